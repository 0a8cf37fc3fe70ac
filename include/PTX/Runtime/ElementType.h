//===- ElementType.h - Buffer elements as text ------------------*- C++ -*-===//

#ifndef PTX_RUNTIME_ELEMENTTYPE_H
#define PTX_RUNTIME_ELEMENTTYPE_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/Support/Error.h"

#include <vector>

namespace mlir::ptx {

/// How the bytes of a buffer or an argument are read from and shown as text.
struct ElementType {
  enum class Kind : uint8_t { Unsigned, Signed, Hex, Float };

  StringLiteral name;
  Kind kind;
  unsigned bytes;
  const llvm::fltSemantics *semantics = nullptr;

  /// Finds `u8`, `s16`, `x32`, `f64` and the like; null for any other name.
  static const ElementType *lookup(StringRef name);
  /// Every name, for messages.
  static std::string getNames();

  /// Appends the little-endian bytes of a decimal number, or of the bits that
  /// `0x...` spells. Fails unless the type can hold it.
  llvm::Error encode(StringRef text, std::vector<uint8_t> &data) const;
  /// Converts the values in `data` from type `from` to this one. A float is
  /// rounded to the nearest; any other change of a value is an error.
  llvm::Expected<std::vector<uint8_t>> convert(const ElementType &from,
                                               ArrayRef<uint8_t> data) const;
  APInt getBits(ArrayRef<uint8_t> element) const;
  void print(raw_ostream &os, ArrayRef<uint8_t> element) const;
};

/// Prints a heading and rows of eight elements: all, or the first and last few.
void printBuffer(raw_ostream &os, StringRef name, ArrayRef<uint8_t> data,
                 const ElementType &type, bool everyRow);

} // namespace mlir::ptx

#endif // PTX_RUNTIME_ELEMENTTYPE_H
