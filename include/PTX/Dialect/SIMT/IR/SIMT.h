//===- SIMT.h - The SIMT dialect --------------------------------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_IR_SIMT_H
#define PTX_DIALECT_SIMT_IR_SIMT_H

#include "PTX/Dialect/SIMT/IR/SIMTEnums.h"
#include "PTX/Support/ValueBuilder.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace mlir::simt {
/// See SIMT_Convergent.
template <typename ConcreteType>
class Convergent : public OpTrait::TraitBase<ConcreteType, Convergent> {};
} // namespace mlir::simt

#define GET_ATTRDEF_CLASSES
#include "PTX/Dialect/SIMT/IR/SIMTAttrs.h.inc"

#include "PTX/Dialect/SIMT/IR/SIMTDialect.h.inc"

#define GET_OP_CLASSES
#include "PTX/Dialect/SIMT/IR/SIMTOps.h.inc"

namespace mlir::simt {

/// The launch description of `function`, or null if it is not a kernel.
KernelAttr getKernelAttr(Operation *function);
void setKernelAttr(Operation *function, KernelAttr kernel);

/// The type of a variable of `size` bytes.
MemRefType getVariableType(MLIRContext *context, Space space, int64_t size);

/// The space of a variable, or nothing for any other memref.
std::optional<Space> getSpace(MemRefType type);

using ptx::getSizeInBytes;
using ptx::Int;
using ptx::ValueBuilder;

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_IR_SIMT_H
