//===- KnownBits.h - The known bits of arith values -------------*- C++ -*-===//

#ifndef PTX_SUPPORT_KNOWNBITS_H
#define PTX_SUPPORT_KNOWNBITS_H

#include "mlir/IR/Operation.h"
#include "llvm/Support/KnownBits.h"

namespace mlir::ptx {

/// Nothing known of a value of `type`. An index has 64 bits, and whatever is
/// not an integer counts as one bit.
llvm::KnownBits getUnknownBits(Type type);

/// What is known of `result`, given what is of its op's operands, by number.
llvm::KnownBits
inferKnownBits(OpResult result,
               function_ref<llvm::KnownBits(unsigned)> ofOperand);

/// What the few ops that lead up to `value` tell of it.
llvm::KnownBits computeKnownBits(Value value);

/// Whether `value` is sure to be a multiple of `alignment`, a power of two.
inline bool isKnownMultiple(Value value, uint32_t alignment) {
  return computeKnownBits(value).countMinTrailingZeros() >=
         llvm::Log2_32(alignment);
}

} // namespace mlir::ptx

#endif // PTX_SUPPORT_KNOWNBITS_H
