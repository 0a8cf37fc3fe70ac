//===- Addresses.cpp - What an address is made of -------------------------===//

#include "PTX/Dialect/SIMT/Analysis/Addresses.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::simt;

MLIR_DEFINE_EXPLICIT_TYPE_ID(mlir::simt::AddressAnalysis)

static bool canBeAddress(Value value) {
  return value.getType().isInteger(32) || value.getType().isInteger(64);
}

bool simt::isAddressCast(Operation *op) {
  return isa<arith::ExtSIOp, arith::ExtUIOp, arith::TruncIOp, FromGenericOp,
             ToGenericOp>(op) &&
         canBeAddress(op->getOperand(0)) && canBeAddress(op->getResult(0));
}

std::optional<int64_t> simt::getDisplacement(Operation *op, uint64_t zeros) {
  APInt constant;
  if (!isa_and_present<arith::AddIOp, arith::OrIOp>(op) ||
      !matchPattern(op->getOperand(1), m_ConstantInt(&constant)) ||
      !constant.isSignedIntN(32))
    return std::nullopt;
  if (isa<arith::OrIOp>(op) && (constant.getSExtValue() & ~zeros) != 0)
    return std::nullopt;
  return constant.getSExtValue();
}

std::pair<Value, int64_t> simt::splitConstantOffset(Value address) {
  Operation *op = address.getDefiningOp();
  if (std::optional<int64_t> offset = getDisplacement(op))
    return {op->getOperand(0), *offset};
  return {address, 0};
}

static void addTerm(AddressSum &sum, Value value, unsigned &numParts) {
  constexpr unsigned kMaxParts = 64;
  auto addition = value.getDefiningOp<arith::AddIOp>();
  if (APInt constant; matchPattern(value, m_ConstantInt(&constant)) &&
                      constant.isSignedIntN(32)) {
    sum.offset += constant.getSExtValue();
  } else if (addition && ++numParts <= kMaxParts) {
    addTerm(sum, addition.getLhs(), numParts);
    addTerm(sum, addition.getRhs(), numParts);
    sum.additions.push_back(addition);
  } else {
    sum.terms.push_back(value);
  }
}

AddressSum::AddressSum(Value address) {
  unsigned numParts = 0;
  addTerm(*this, address, numParts);
}

//===----------------------------------------------------------------------===//
// AddressAnalysis
//===----------------------------------------------------------------------===//

bool AddressAnalysis::Origin::join(const Origin &other) {
  if (kind == Kind::Unknown || (kind == other.kind && base == other.base))
    return false;
  *this = {Kind::Unknown};
  return true;
}

AddressAnalysis::Origin AddressAnalysis::lookup(Value value) const {
  const Origin *origin = solver.find(value);
  return origin ? *origin : Origin{Origin::Kind::Unknown};
}

/// The base that `op` gives the address of, or null.
static AddressAnalysis::Base getOwnBase(Operation *op) {
  using Base = AddressAnalysis::Base;
  return TypeSwitch<Operation *, Base>(op)
      .Case([](AddressOfOp address) -> Base {
        if (auto global =
                address.getVariable().getDefiningOp<memref::GetGlobalOp>())
          return global.getNameAttr();
        return address.getVariable().getDefiningOp();
      })
      .Case([](DynamicSharedOp start) {
        return UnitAttr::get(start.getContext());
      })
      .Case([](HiddenArgumentOp argument) -> Base {
        return argument.getType().isInteger(64) ? argument.getKindAttr()
                                                : nullptr;
      })
      .Case([](LoadOp load) {
        Attribute offset;
        if (load.getSpace() == Space::Param && load.getType().isInteger(64))
          matchPattern(load.getAddress(), m_Constant(&offset));
        return offset;
      })
      .Default(Base());
}

AddressAnalysis::Origin AddressAnalysis::infer(Operation *op) const {
  using Kind = Origin::Kind;
  if (Base base = getOwnBase(op))
    return {Kind::Based, base};
  if (isa<arith::AddIOp, arith::SubIOp>(op)) {
    Origin lhs = lookup(op->getOperand(0)), rhs = lookup(op->getOperand(1));
    if (rhs.kind == Kind::Offset)
      return lhs;
    return lhs.kind == Kind::Offset && isa<arith::AddIOp>(op)
               ? rhs
               : Origin{Kind::Unknown};
  }
  if (isa<arith::SelectOp>(op)) {
    Origin chosen = lookup(op->getOperand(1));
    chosen.join(lookup(op->getOperand(2)));
    return chosen;
  }
  if (isAddressCast(op)) {
    Origin source = lookup(op->getOperand(0));
    // A word is too narrow for a global address.
    bool isIndex =
        source.kind == Kind::Unknown && isa<arith::ExtSIOp, arith::ExtUIOp>(op);
    return isIndex ? Origin{Kind::Offset} : source;
  }
  // No address is scaled.
  bool isOffset = op->hasTrait<OpTrait::ConstantLike>() ||
                  isa<arith::IndexCastUIOp, arith::MulIOp, arith::ShLIOp>(op);
  return {isOffset ? Kind::Offset : Kind::Unknown};
}

AddressAnalysis::AddressAnalysis(Operation *function) : solver(canBeAddress) {
  Region &body = function->getRegion(0);
  if (body.empty())
    return;
  auto transfer = [&](Operation *op) {
    for (Value result : op->getResults())
      solver.raise(result, infer(op));
  };
  solver.sweep(body, transfer,
               [](Value) { return Origin{Origin::Kind::Unknown}; });
  solver.propagate([&](OpOperand &use) { transfer(use.getOwner()); });
}

AddressAnalysis::Base AddressAnalysis::getBase(Value address) const {
  return lookup(address).base;
}

bool AddressAnalysis::accesses(Operation *op, HiddenKind buffer) const {
  auto access = dyn_cast<AccessOpInterface>(op);
  return access && getBase(access.getAddress()) ==
                       Base(HiddenKindAttr::get(op->getContext(), buffer));
}
