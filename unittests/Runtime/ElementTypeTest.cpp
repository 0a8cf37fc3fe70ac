//===- ElementTypeTest.cpp - Tests of elements as text and .npy -----------===//

#include "PTX/Runtime/ElementType.h"

#include "PTX/Runtime/NumPy.h"
#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>

using namespace mlir;
using namespace mlir::ptx;

/// Reads `text` as one type, and prints its bits as another.
static std::string convert(StringRef from, StringRef text, StringRef to) {
  std::vector<uint8_t> bytes;
  if (llvm::errorToBool(ElementType::lookup(from)->encode(text, bytes)))
    return "refused";
  std::string result;
  llvm::raw_string_ostream os(result);
  ElementType::lookup(to)->print(os, bytes);
  return result;
}

TEST(ElementType, IntegersAreExactOverTheirWholeRange) {
  EXPECT_EQ(convert("u64", "18446744073709551615", "s64"), "-1");
  EXPECT_EQ(convert("s64", "-9223372036854775808", "x64"), "8000000000000000");
  EXPECT_EQ(convert("u64", "9.007199254740993e15", "u64"), "9007199254740993");
  EXPECT_EQ(convert("s8", "0xff", "s8"), "-1");
  EXPECT_EQ(convert("u16", "-0", "x16"), "0000");
}

TEST(ElementType, RefusesWhatDoesNotFit) {
  for (StringRef text : {"256", "-1", "1.5", "0x100", "1e999999999999", "nan",
                         "inf", "", "0x", "-0x1", "one", "1e", "."})
    EXPECT_EQ(convert("u8", text, "u8"), "refused") << text.str();
  EXPECT_EQ(convert("s8", "128", "s8"), "refused");
  EXPECT_EQ(convert("u64", "18446744073709551616", "u64"), "refused");
  EXPECT_EQ(convert("f32", "1e39", "f32"), "refused");
}

TEST(ElementType, FloatsPrintTheFewestDigits) {
  for (StringRef text :
       {"0.1", "-0", "100000", "1e-40", "3.4028235e+38", "nan", "-inf"})
    EXPECT_EQ(convert("f32", text, "f32"), text);
  EXPECT_EQ(convert("f64", "0x1", "f64"), "5e-324");
  EXPECT_EQ(convert("f16", "1.5", "x16"), "3e00");
  EXPECT_EQ(convert("x16", "0x3fc0", "bf16"), "1.5");
}

TEST(ElementType, PrintsBytesThatAreLeftOver) {
  std::string text;
  llvm::raw_string_ostream os(text);
  printBuffer(os, "b", {1, 0, 0xab}, *ElementType::lookup("u16"), false);
  EXPECT_EQ(text, "b: 1 x u16\nb[0]: 1\nb: and the bytes ab\n");
}

/// The type of the array in a file with this header and 8 bytes, or its fault.
static std::string parse(const std::string &header) {
  std::string file = std::string("\x93NUMPY\1\0", 8) +
                     static_cast<char>(header.size()) + '\0' + header +
                     "12345678";
  llvm::Expected<NumPyArray> array = parseNumPy(file);
  if (!array)
    return llvm::toString(array.takeError());
  return (array->type->name + " " + llvm::toStringRef(array->data)).str();
}

TEST(NumPy, ReadsOnlyWhatItUnderstands) {
  EXPECT_EQ(parse("{'descr': '<i2', 'fortran_order': False, 'shape': (2, 2)}"),
            "s16 12345678");
  EXPECT_EQ(parse("{'descr': '<f8', 'fortran_order': False, 'shape': ()}"),
            "f64 12345678");
  EXPECT_EQ(parse("{'descr': '>f4', 'fortran_order': False, 'shape': (2,)}"),
            "f32 43218765");
  EXPECT_EQ(parse("{'descr': '<i2', 'fortran_order': True, 'shape': (2, 2)}"),
            "s16 12563478");
  EXPECT_EQ(parse("{'descr': '|u1', 'fortran_order': False, 'shape': (9,)}"),
            "its length does not match its shape");
  EXPECT_EQ(llvm::toString(parseNumPy("\x93NUMPY\1").takeError()),
            "it has no .npy header");
}

TEST(NumPy, WritesAnAlignedHeader) {
  std::string header =
      getNumPyHeader(*ElementType::lookup("f32"), 12, std::nullopt);
  EXPECT_EQ(header.size(), 128U);
  EXPECT_EQ(StringRef(header).drop_front(10).rtrim(),
            "{'descr': '<f4', 'fortran_order': False, 'shape': (3,)}");
}
