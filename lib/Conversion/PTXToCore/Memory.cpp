//===- Memory.cpp - Loads, stores and address conversions -----------------===//

#include "Access.h"
#include "Families.h"
#include "PTX/Dialect/PTX/IR/Annotations.h"
#include "PTX/Dialect/PTX/IR/ConversionOps.h"
#include "PTX/Dialect/PTX/IR/HintOps.h"
#include "PTX/Dialect/PTX/IR/MemoryOps.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::ptx;
using simt::Space;

/// The type of the pieces in which `type` is accessed: at most four elements
/// and 16 bytes. Only `.v8` and 256-bit accesses have two pieces.
static Type getPieceType(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  if (!vector || (vector.getNumElements() <= 4 && getBitWidth(type) <= 128))
    return type;
  return VectorType::get(vector.getNumElements() / 2, vector.getElementType());
}

namespace {
/// How a load or a store is ordered. A weak one has no scope.
struct Ordering {
  template <typename OpT>
  explicit Ordering(OpT op) : order(op.getOrder().value_or(MemoryOrder::Weak)) {
    bool isShared =
        !llvm::is_contained({Space::Local, Space::Const, Space::Param},
                            convertSpace(op.getSpace()));
    if (order != MemoryOrder::Weak && isShared)
      scope = simt::ScopeAttr::get(
          op.getContext(), convertScope(op.getScope().value_or(Scope::Sys)));
  }

  MemoryOrder order;
  simt::ScopeAttr scope;
};
} // namespace

static Value load(Emitter &emit, Type type, const Address &address,
                  simt::ScopeAttr scope, bool isInvariant) {
  Type pieceType = getPieceType(type);
  auto loadPiece = [&](unsigned offset) -> Value {
    return simt::LoadOp::create(emit, pieceType, address.space,
                                (address + offset).value, scope, isInvariant);
  };
  if (pieceType == type)
    return loadPiece(0);
  SmallVector<Value> elements = emit.unpack(loadPiece(0));
  elements.append(emit.unpack(loadPiece(simt::getSizeInBytes(pieceType))));
  return emit.pack(type, elements);
}

static void store(Emitter &emit, Value value, const Address &address,
                  simt::ScopeAttr scope) {
  Type pieceType = getPieceType(value.getType());
  auto storePiece = [&](unsigned offset, Value piece) {
    simt::StoreOp::create(emit, address.space, (address + offset).value, piece,
                          scope);
  };
  if (pieceType == value.getType())
    return storePiece(0, value);
  SmallVector<Value> elements = emit.unpack(value);
  size_t half = elements.size() / 2;
  storePiece(0, emit.pack(pieceType, ArrayRef(elements).take_front(half)));
  storePiece(simt::getSizeInBytes(pieceType),
             emit.pack(pieceType, ArrayRef(elements).drop_front(half)));
}

/// Whether all 128 bits must move at once, which no target promises.
template <typename OpT>
static bool isAtomic128(OpT op) {
  return op.getDtype() == DataType::B128 && op.getScope();
}

constexpr StringLiteral kNoAtomic128 = "no target has 128-bit atomic accesses";

/// Whether a short loop runs `op` again, with the same address.
static bool isRepeated(LdOp op) {
  constexpr size_t kMaxBlocks = 32;
  Block *definition = op.getAddress().getParentBlock();
  llvm::SmallSetVector<Block *, kMaxBlocks> reached;
  reached.insert_range(op->getBlock()->getSuccessors());
  for (size_t i = 0; i < std::min(reached.size(), kMaxBlocks); ++i) {
    if (reached[i] == definition)
      continue;
    if (reached[i] == op->getBlock())
      return true;
    reached.insert_range(reached[i]->getSuccessors());
  }
  return false;
}

static Lowered lowerLd(LdOp op, Emitter &emit) {
  if (op->getDiscardableAttr(bankAttrName))
    return Lowered::refuse("constant banks other than 0 are not supported");
  if (isAtomic128(op))
    return Lowered::refuse(kNoAtomic128);
  Address address = Address::of(op, emit);
  Ordering ordering(op);
  // `.cv` asks for a fresh copy each time.
  if (op.getCacheOperator() == CacheOperator::Cv &&
      simt::getAddressWidth(address.space) == 64)
    ordering.scope = emit.getAttr<simt::ScopeAttr>(simt::Scope::System);
  // `.cg` is only a hint, but code from before the memory model polls with it.
  if (op.getCacheOperator() == CacheOperator::Cg && !op.getNc() &&
      simt::getAddressWidth(address.space) == 64 && isRepeated(op))
    ordering.scope = emit.getAttr<simt::ScopeAttr>(simt::Scope::Device);
  Value value = load(emit, op.getType(), address, ordering.scope,
                     op.getNc() || address.space == Space::Const);
  if (ordering.scope)
    fenceAfter(emit, ordering.order, ordering.scope.getValue());
  return value;
}

static Lowered lowerLdu(LduOp op, Emitter &emit) {
  return load(emit, op.getType(), Address::of(op, emit).in(Space::Global),
              /*scope=*/{}, /*isInvariant=*/true);
}

static Lowered lowerSt(StOp op, Emitter &emit) {
  if (isAtomic128(op))
    return Lowered::refuse(kNoAtomic128);
  if (op.getSpace() == StateSpace::Param)
    return Lowered::refuse("a kernel's parameters are read-only");
  Ordering ordering(op);
  if (ordering.scope)
    fenceBefore(emit, ordering.order, ordering.scope.getValue());
  store(emit, op.getValue(), Address::of(op, emit), ordering.scope);
  return {};
}

static Lowered lowerCvta(CvtaOp op, Emitter &emit) {
  if (!op.getType().isInteger(64))
    return Lowered::refuse("a generic address needs 64 bits");
  Space space = convertSpace(op.getSpace());
  if (op.getTo())
    return Address{Space::Generic, emit(op.getA())}.in(space).value.zext(64);
  return emit.createOrFold<simt::ToGenericOp>(
      emit.getI64Type(), space,
      Address::get(emit, op.getSpace(), op.getA(), 0).value.getValue());
}

static Lowered lowerIsspacep(IsspacepOp op, Emitter &emit) {
  return simt::IsSpaceOp::create(emit, convertSpace(op.getSpace()),
                                 emit(op.getA()).zext(64));
}

/// Cache policies are ignored, so any value will do.
static Lowered lowerCreatepolicy(CreatepolicyOp op, Emitter &emit) {
  return emit.zero(op.getType());
}

void ptx::populateMemoryPatterns(RewritePatternSet &patterns) {
  addLowering(patterns, lowerLd);
  addLowering(patterns, lowerLdu);
  addLowering(patterns, lowerSt);
  addLowering(patterns, lowerCvta);
  addLowering(patterns, lowerIsspacep);
  addLowering(patterns, lowerCreatepolicy);
  addNoOps<PrefetchOp, PrefetchuOp, ApplypriorityOp, DiscardOp, NanosleepOp,
           PmeventOp>(patterns);
}
