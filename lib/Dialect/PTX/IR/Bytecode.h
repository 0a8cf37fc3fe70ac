//===- Bytecode.h - The version of the dialect's bytecode -------*- C++ -*-===//

#ifndef PTX_LIB_DIALECT_PTX_IR_BYTECODE_H
#define PTX_LIB_DIALECT_PTX_IR_BYTECODE_H

#include "mlir/Bytecode/BytecodeImplementation.h"

namespace mlir::ptx {

/// Stamps bytecode with the dialect's version, and refuses any other.
class PTXBytecodeInterface : public BytecodeDialectInterface {
public:
  explicit PTXBytecodeInterface(Dialect *dialect)
      : BytecodeDialectInterface(dialect) {}

  void writeVersion(DialectBytecodeWriter &writer) const override;
  std::unique_ptr<DialectVersion>
  readVersion(DialectBytecodeReader &reader) const override;
};

} // namespace mlir::ptx

#endif // PTX_LIB_DIALECT_PTX_IR_BYTECODE_H
