//===- Access.cpp - Addresses and orderings -------------------------------===//

#include "Access.h"

using namespace mlir;
using namespace mlir::ptx;
using simt::Space;

Space ptx::convertSpace(std::optional<StateSpace> space) {
  if (!space)
    return Space::Generic;
  switch (*space) {
  case StateSpace::Global:
    return Space::Global;
  case StateSpace::Const:
    return Space::Const;
  case StateSpace::Local:
    return Space::Local;
  case StateSpace::Param:
    return Space::Param;
  case StateSpace::Shared:
  case StateSpace::SharedCluster: // Every cluster is one block.
    return Space::Shared;
  }
  llvm_unreachable("unknown state space");
}

simt::Scope ptx::convertScope(Scope scope) {
  if (scope == Scope::Cta)
    return simt::Scope::Block;
  return scope == Scope::Sys ? simt::Scope::System : simt::Scope::Device;
}

/// Converts a 64-bit address to the 32-bit one of `target`; `isGeneric` tells
/// what it is now. The conversion is moved up past a few additions to where it
/// cancels, which leaves a variable's address plus an offset for later passes.
static Int narrow(const Int &address, Space target, bool isGeneric,
                  unsigned depth = 0) {
  constexpr unsigned kMaxDepth = 4;
  ImplicitLocOpBuilder &builder = address.getBuilder();
  Value value = address;
  auto sum = value.getDefiningOp<arith::AddIOp>();
  if (sum && depth < kMaxDepth) {
    Int base(builder, sum.getLhs()), offset(builder, sum.getRhs());
    if (offset.getConstant() ||
        sum.getLhs().getDefiningOp<simt::ToGenericOp>()) {
      Int narrowed = narrow(base, target, isGeneric, depth + 1);
      return narrowed + offset.trunc(32);
    }
  }
  if (!isGeneric)
    return address.trunc(32);
  return {builder, builder.createOrFold<simt::FromGenericOp>(
                       builder.getI32Type(), target, value)};
}

Address Address::get(Emitter &emit, std::optional<StateSpace> space, Value base,
                     int64_t offset) {
  Space converted = convertSpace(space);
  unsigned width = simt::getAddressWidth(converted);
  Int value = emit(base);
  if (value.getWidth() > width)
    value = narrow(value, converted, /*isGeneric=*/false);
  return {converted, value.zext(width) + offset};
}

Address Address::in(Space target) const {
  if (space == target || target == Space::Global)
    return {target, value};
  return {target, narrow(value, target, /*isGeneric=*/true)};
}

Value Address::load(Type type) const {
  return simt::LoadOp::create(value.getBuilder(), type, space, value);
}

void Address::store(Value stored) const {
  simt::StoreOp::create(value.getBuilder(), space, value, stored);
}

void ptx::fenceBefore(Emitter &emit, MemoryOrder order, simt::Scope scope) {
  if (order == MemoryOrder::Release || order == MemoryOrder::AcqRel)
    simt::FenceOp::create(emit, simt::Order::Release, scope);
}

void ptx::fenceAfter(Emitter &emit, MemoryOrder order, simt::Scope scope) {
  if (order == MemoryOrder::Acquire || order == MemoryOrder::AcqRel)
    simt::FenceOp::create(emit, simt::Order::Acquire, scope);
}
