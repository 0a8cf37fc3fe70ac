//===- SIMT.h - The SIMT dialect --------------------------------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_IR_SIMT_H
#define PTX_DIALECT_SIMT_IR_SIMT_H

#include "PTX/Dialect/SIMT/IR/SIMTInterfaces.h"
#include "PTX/Support/ValueBuilder.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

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

/// An initial value is held whole, so a short file could exhaust memory.
constexpr uint64_t kMaxInitializedBytes = uint64_t{1} << 28;
/// CUDA's limit on the local memory of a thread.
constexpr uint64_t kMaxLocalBytes = uint64_t{512} * 1024;
/// The most elements of a vector or a slot.
constexpr int64_t kMaxVectorElements = 1024;

/// Whether a `memref.alloca` of `type` is a slot: one value or an array of
/// them, which has no address and is reached by `memref.load` and `store`.
/// For SPIR-V, an index is a constant or an `arith.index_castui`.
bool isSlot(MemRefType type);

using ptx::getSizeInBytes;
using ptx::Int;
using ptx::ValueBuilder;

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_IR_SIMT_H
