//===- Access.h - Addresses and orderings -----------------------*- C++ -*-===//

#ifndef PTX_CONVERSION_PTXTOCORE_ACCESS_H
#define PTX_CONVERSION_PTXTOCORE_ACCESS_H

#include "Lowering.h"
#include "PTX/Dialect/SIMT/IR/SIMT.h"

namespace mlir::ptx {

/// An instruction without a state space takes a generic address.
simt::Space convertSpace(std::optional<StateSpace> space);
simt::Scope convertScope(Scope scope);

/// A place in memory.
struct Address {
  /// `[base + offset]` in `space`. The register may have either width.
  static Address get(Emitter &emit, std::optional<StateSpace> space, Value base,
                     int64_t offset);

  /// The address operand of an instruction.
  template <typename OpT>
  static Address of(OpT op, Emitter &emit) {
    return get(emit, op.getSpace(), op.getAddress(), op.getOffset());
  }

  /// The same place, given that it lies in `target`.
  Address in(simt::Space target) const;

  Address operator+(const Int &bytes) const {
    return {space, value + bytes.sext(value.getWidth())};
  }
  Address operator+(int64_t bytes) const { return {space, value + bytes}; }

  Value load(Type type) const;
  void store(Value stored) const;

  simt::Space space;
  Int value;
};

/// The fences that give a relaxed access the stronger `order`.
void fenceBefore(Emitter &emit, MemoryOrder order, simt::Scope scope);
void fenceAfter(Emitter &emit, MemoryOrder order, simt::Scope scope);

} // namespace mlir::ptx

#endif // PTX_CONVERSION_PTXTOCORE_ACCESS_H
