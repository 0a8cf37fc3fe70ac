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

/// How many ops a conversion of an address is moved up through.
constexpr unsigned kNarrowingDepth = 4;

/// The low word of a 64-bit value. Where it was computed from words, that is
/// redone in 32 bits, so that the wide arithmetic dies and a variable's address
/// plus an offset stays recognisable.
static Int getLowWord(ImplicitLocOpBuilder &builder, Value value,
                      unsigned depth = kNarrowingDepth) {
  Operation *op = value.getDefiningOp();
  if (depth == 0 || !isa_and_nonnull<arith::AddIOp, arith::MulIOp>(op))
    return Int(builder, value).trunc(32);
  Int lhs = getLowWord(builder, op->getOperand(0), depth - 1);
  Int rhs = getLowWord(builder, op->getOperand(1), depth - 1);
  return isa<arith::AddIOp>(op) ? lhs + rhs : lhs * rhs;
}

static bool isGenericBase(Value value, unsigned depth) {
  auto sum = value.getDefiningOp<arith::AddIOp>();
  if (!sum || depth == 0)
    return value.getDefiningOp<simt::ToGenericOp>() != nullptr;
  return isGenericBase(sum.getLhs(), depth - 1) ||
         isGenericBase(sum.getRhs(), depth - 1);
}

/// Converts a generic address to `target`, cancelling the opposite conversion
/// if only offsets have been added since.
static Int fromGeneric(ImplicitLocOpBuilder &builder, Value address,
                       Space target, unsigned depth = kNarrowingDepth) {
  auto sum = address.getDefiningOp<arith::AddIOp>();
  if (!sum || !isGenericBase(address, depth))
    return {builder, builder.createOrFold<simt::FromGenericOp>(
                         builder.getI32Type(), target, address)};
  Value base = sum.getLhs(), offset = sum.getRhs();
  if (!isGenericBase(base, depth - 1))
    std::swap(base, offset);
  Int converted = fromGeneric(builder, base, target, depth - 1);
  return converted + getLowWord(builder, offset);
}

Address Address::get(Emitter &emit, std::optional<StateSpace> space, Value base,
                     int64_t offset) {
  Space converted = convertSpace(space);
  unsigned width = simt::getAddressWidth(converted);
  Int value = emit(base);
  if (value.getWidth() > width)
    value = getLowWord(emit, base);
  return {converted, value.zext(width) + offset};
}

Address Address::in(Space target) const {
  if (space == target || simt::getAddressWidth(target) == 64)
    return {target, value};
  return {target, fromGeneric(value.getBuilder(), value, target)};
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
