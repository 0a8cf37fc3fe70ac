//===- NumPy.cpp - Buffers as .npy files ----------------------------------===//

#include "PTX/Runtime/NumPy.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace mlir;
using namespace mlir::ptx;

static constexpr StringLiteral kMagic = "\x93NUMPY";

/// Splits a file into its header, which is a Python dictionary, and its data.
static std::optional<std::pair<StringRef, StringRef>> split(StringRef file) {
  if (!file.consume_front(kMagic))
    return std::nullopt;
  llvm::DataExtractor reader(file, /*IsLittleEndian=*/true, /*AddressSize=*/8);
  llvm::DataExtractor::Cursor cursor(0);
  uint8_t majorVersion = reader.getU8(cursor);
  reader.skip(cursor, 1);
  uint64_t length = reader.getUnsigned(cursor, majorVersion == 1 ? 2 : 4);
  StringRef header = reader.getBytes(cursor, length);
  if (llvm::errorToBool(cursor.takeError()))
    return std::nullopt;
  return std::pair(header, file.drop_front(cursor.tell()));
}

static const ElementType *findType(StringRef header) {
  SmallVector<StringRef> groups;
  if (!llvm::Regex("'descr': *'[<|]([biuf])([1248])'").match(header, &groups))
    return nullptr;
  StringRef kind = groups[1] == "i" ? "s" : groups[1] == "f" ? "f" : "u";
  return ElementType::lookup((kind + Twine(8 * (groups[2][0] - '0'))).str());
}

static std::optional<uint64_t> findElementCount(StringRef header) {
  SmallVector<StringRef> groups, extents;
  if (!llvm::Regex(R"('shape': *\(([0-9, ]*)\))").match(header, &groups))
    return std::nullopt;
  llvm::SplitString(groups[1], extents, ", ");
  uint64_t count = 1;
  for (StringRef text : extents) {
    uint64_t extent = 0;
    if (text.getAsInteger(10, extent))
      return std::nullopt;
    count = llvm::SaturatingMultiply(count, extent);
  }
  return count;
}

llvm::Expected<NumPyArray> ptx::parseNumPy(StringRef file) {
  auto parts = split(file);
  if (!parts)
    return llvm::createStringError("it has no .npy header");
  auto [header, data] = *parts;
  const ElementType *type = findType(header);
  if (!type)
    return llvm::createStringError(
        "its elements are not little-endian integers or floats");
  if (!llvm::Regex("'fortran_order': *False").match(header))
    return llvm::createStringError("it is not in C order");
  if (data.size() % type->bytes ||
      findElementCount(header) != data.size() / type->bytes)
    return llvm::createStringError("its length does not match its shape");
  return NumPyArray{type, data};
}

std::string ptx::getNumPyHeader(const ElementType &type, uint64_t bytes) {
  char kind = type.name[0] == 's' ? 'i' : type.name[0] == 'f' ? 'f' : 'u';
  unsigned size = type.bytes;
  if (bytes % size) {
    kind = 'u';
    size = 1;
  }
  // Version 1.0, with a dictionary of 118 bytes, so that the data is aligned.
  constexpr size_t kHeaderBytes = 128;
  std::string header = (kMagic + StringRef("\1\0\x76\0", 4)).str();
  header += llvm::formatv(
      "{{'descr': '<{0}{1}', 'fortran_order': False, 'shape': ({2},)}", kind,
      size, bytes / size);
  header.resize(kHeaderBytes - 1, ' ');
  return header + "\n";
}
