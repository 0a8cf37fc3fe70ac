//===- PTXDialect.h - The PTX dialect ---------------------------*- C++ -*-===//
//
// The dialect, its type and its attributes. Each family of ops has a header of
// its own.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_DIALECT_PTX_IR_PTXDIALECT_H
#define PTX_DIALECT_PTX_IR_PTXDIALECT_H

#include "PTX/Dialect/PTX/IR/DataTypes.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "PTX/Dialect/PTX/IR/PTXDialect.h.inc"

#define GET_TYPEDEF_CLASSES
#include "PTX/Dialect/PTX/IR/PTXTypes.h.inc"

#define GET_ATTRDEF_CLASSES
#include "PTX/Dialect/PTX/IR/PTXAttrs.h.inc"

namespace mlir::ptx {

/// The resource that `ptx.read` and `ptx.write` touch.
struct RegisterFile : SideEffects::Resource::Base<RegisterFile> {
  StringRef getName() final { return "RegisterFile"; }
};

/// Adds the position that a `.loc` directive gave to a position in PTX.
Location attachSourceLocation(Location inPTX, FileLineColLoc inSource);

/// The position in the program that was compiled to PTX; null without `.loc`.
FileLineColLoc getSourceLocation(Location loc);

} // namespace mlir::ptx

#endif // PTX_DIALECT_PTX_IR_PTXDIALECT_H
