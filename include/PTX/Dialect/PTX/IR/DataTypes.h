//===- DataTypes.h - PTX's types and modifiers ------------------*- C++ -*-===//

#ifndef PTX_DIALECT_PTX_IR_DATATYPES_H
#define PTX_DIALECT_PTX_IR_DATATYPES_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/OpImplementation.h"

namespace mlir::ptx {
/// Whether `attribute` stores a case of an enum that has `numCases`.
bool isEnumAttr(Attribute attribute, unsigned numCases);
} // namespace mlir::ptx

#include "PTX/Dialect/PTX/IR/PTXEnums.h.inc"

namespace mlir::ptx {

/// The width of the whole type: 32 for `.f16x2`, 1 for `.pred`.
unsigned getBitWidth(DataType type);

/// `.bN`.
bool isBits(DataType type);
/// `.sN` and `.s16x2`.
bool isSigned(DataType type);
/// `.uN` and `.u16x2`.
bool isUnsigned(DataType type);
/// Signed, unsigned or bits.
bool isInteger(DataType type);
/// Any floating-point format, packed or not.
bool isFloat(DataType type);
/// `.texref`, `.samplerref` and `.surfref`.
bool isOpaque(DataType type);

/// The `.bN` type of a register with `width` bits, if there is one.
std::optional<DataType> getBitsType(unsigned width);

/// The MLIR type of a `type` value. Packed f16, bf16 and f32 are vectors, and
/// `.b128` is `vector<2xi64>`; formats that MLIR's arithmetic lacks are
/// integers.
Type getValueType(MLIRContext *context, DataType type);

/// The MLIR type of `count` values. Packed elements are held as integers.
VectorType getVectorType(MLIRContext *context, DataType element,
                         unsigned count);

/// Whether a register or an operand can have this type.
bool isValueType(Type type);

/// The total width of a type that satisfies isValueType.
unsigned getBitWidth(Type type);

/// The extents of `d[m][n] = a[m][k] * b[k][n]`; `k` is 0 for a lone matrix.
struct MatrixDimensions {
  unsigned m = 0, n = 0, k = 0;
};
MatrixDimensions getDimensions(MatrixShape shape);
/// The extents in a modifier such as "m16n8k16".
MatrixDimensions getDimensions(StringRef shape);

/// How a special register is written and read.
struct SpecialRegisterInfo {
  DataType type = DataType::U32;
  /// Has the members `.x`, `.y`, `.z` and an unused `.w`.
  bool isVector = false;
  /// The number of registers in a set such as `%envreg0`..`%envreg31`, or 0.
  unsigned setSize = 0;
  /// Can change between two reads by one thread.
  bool isVolatile = false;
  unsigned leastVersion = 10;
  unsigned leastSm = 10;
};
SpecialRegisterInfo getInfo(SpecialRegister reg);

} // namespace mlir::ptx

#endif // PTX_DIALECT_PTX_IR_DATATYPES_H
