//===- SIMTOps.cpp - SIMT verifiers and folders ---------------------------===//

#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;
using namespace mlir::simt;

#define GET_OP_CLASSES
#include "PTX/Dialect/SIMT/IR/SIMTOps.cpp.inc"

//===----------------------------------------------------------------------===//
// Addresses
//===----------------------------------------------------------------------===//

static LogicalResult verifyAddress(Operation *op, Space space, Value address) {
  if (address.getType().isInteger(getAddressWidth(space)))
    return success();
  return op->emitOpError() << "an address in the " << stringifySpace(space)
                           << " space has " << getAddressWidth(space)
                           << " bits";
}

LogicalResult AddressOfOp::verify() {
  std::optional<Space> space = getSpace(getVariable().getType());
  if (!space || *space == Space::Generic || *space == Space::Param)
    return emitOpError("needs a global, const, shared or local variable");
  return verifyAddress(*this, *space, getAddress());
}

LogicalResult DynamicSharedOp::verify() {
  if (!llvm::isPowerOf2_32(getAlignment()))
    return emitOpError("alignment must be a power of two");
  return success();
}

LogicalResult HiddenArgumentOp::verify() {
  if (getSizeInBytes(getType()) != getHiddenArgumentSize(getKind()))
    return emitOpError() << "'" << stringifyHiddenKind(getKind()) << "' has "
                         << getHiddenArgumentSize(getKind()) << " bytes";
  return success();
}

LogicalResult ToGenericOp::verify() {
  return verifyAddress(*this, getSpace(), getAddress());
}

OpFoldResult ToGenericOp::fold(FoldAdaptor) {
  if (getAddressWidth(getSpace()) == 64)
    return getAddress();
  return {};
}

LogicalResult FromGenericOp::verify() {
  return verifyAddress(*this, getSpace(), getAddress());
}

OpFoldResult FromGenericOp::fold(FoldAdaptor) {
  if (getAddressWidth(getSpace()) == 64)
    return getGeneric();
  auto source = getGeneric().getDefiningOp<ToGenericOp>();
  if (source && source.getSpace() == getSpace())
    return source.getAddress();
  return {};
}

//===----------------------------------------------------------------------===//
// Accesses
//===----------------------------------------------------------------------===//

static LogicalResult verifyRead(Operation *op, Space space, Value address,
                                Type type) {
  if (auto vector = dyn_cast<VectorType>(type); vector && vector.getRank() != 1)
    return op->emitOpError("accesses a vector of several dimensions");
  if (getSizeInBytes(type) > 16)
    return op->emitOpError("accesses more than 16 bytes");
  return verifyAddress(op, space, address);
}

static LogicalResult verifyWrite(Operation *op, Space space, Value address,
                                 Type type) {
  if (space == Space::Const || space == Space::Param)
    return op->emitOpError("writes to a read-only space");
  return verifyRead(op, space, address, type);
}

LogicalResult LoadOp::verify() {
  return verifyRead(*this, getSpace(), getAddress(), getType());
}

LogicalResult StoreOp::verify() {
  return verifyWrite(*this, getSpace(), getAddress(), getValue().getType());
}

LogicalResult AtomicOp::verify() {
  if (isa<FloatType>(getType()) != (getKind() == AtomicKind::FAdd))
    return emitOpError("'fadd', and no other kind, takes a float");
  return verifyWrite(*this, getSpace(), getAddress(), getType());
}

LogicalResult CompareExchangeOp::verify() {
  return verifyWrite(*this, getSpace(), getAddress(), getType());
}

LogicalResult AtomicUpdateOp::verify() {
  Block &body = *getBody();
  auto yield = dyn_cast<YieldOp>(body.back());
  if (!yield || body.getArgumentTypes() != (*this)->getResultTypes() ||
      yield.getOperandTypes() != (*this)->getResultTypes())
    return emitOpError("body must take and yield one ") << getType();
  for (Operation &op : body)
    if (op.getNumRegions() != 0 ||
        (!isMemoryEffectFree(&op) && !isa<CallOpInterface>(op)))
      return op.emitOpError("cannot be in an atomic update, which may repeat");
  return verifyWrite(*this, getSpace(), getAddress(), getType());
}

//===----------------------------------------------------------------------===//
// Warps, barriers and loops
//===----------------------------------------------------------------------===//

bool ShuffleOp::hidesVariationOf(OpOperand &operand) {
  return getMode() == ShuffleMode::Index && operand == getValueMutable();
}

bool ReduceOp::hidesVariationOf(OpOperand &operand) {
  return operand == getValueMutable();
}

bool BallotOp::hidesVariationOf(OpOperand &operand) {
  return operand == getPredicateMutable();
}

LogicalResult NamedBarrierOp::verify() {
  if (static_cast<bool>(getPredicate()) != static_cast<bool>(getCount()))
    return emitOpError("gives a count exactly when it takes a predicate");
  if (getMode() == BarrierMode::Arrive && (getPredicate() || !getThreads()))
    return emitOpError("'arrive' takes a thread count and no predicate");
  return success();
}

LogicalResult LoopOp::verifyRegions() {
  Block &body = *getBody();
  auto yield = dyn_cast<YieldOp>(body.back());
  if (!yield || body.getArgumentTypes() != getInits().getTypes() ||
      yield.getOperandTypes() != getInits().getTypes())
    return emitOpError("body must take and yield the types of the operands");
  for (auto exit : body.getOps<BreakIfOp>())
    if (exit.getValues().getTypes() != getResultTypes())
      return exit.emitOpError("values must match the loop's results");
  return success();
}

//===----------------------------------------------------------------------===//
// Floats
//===----------------------------------------------------------------------===//

LogicalResult ApproximateOp::verify() {
  bool isReciprocal =
      getFunction() == Function::Reciprocal || getFunction() == Function::Rsqrt;
  if (getType().isF64() && !(isReciprocal && getFtz()))
    return emitOpError("takes f64 only for rcp and rsqrt with ftz");
  return success();
}
