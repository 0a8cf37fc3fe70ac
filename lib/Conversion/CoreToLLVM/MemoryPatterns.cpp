//===- MemoryPatterns.cpp - Addresses, accesses and fences ----------------===//

#include "PTX/Conversion/CoreToLLVM/CoreToLLVM.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::ptx;
using namespace mlir::ptx::to_llvm;
using LLVM::AtomicOrdering;
using simt::Space;

//===----------------------------------------------------------------------===//
// Addresses
//===----------------------------------------------------------------------===//

/// Whether addresses in `space` are offsets into a part of constant memory.
static bool isWindow(Space space) {
  return space == Space::Const || space == Space::Param;
}

/// The start of the window `space`. Only a kernel can see its parameters.
static FailureOr<Value> getWindowStart(ImplicitLocOpBuilder &builder,
                                       Space space, Operation *op,
                                       const Platform &platform) {
  if (space == Space::Param)
    return platform.getParameters(builder, op);
  Type type = getPointerType(builder.getContext(), space);
  if (platform.constantBankBytes == 0)
    return LLVM::ZeroOp::create(builder, type).getResult();
  return createAddressOf(builder, platform.constantBankName, space);
}

/// The generic address `generic` less that of the start of the window `space`.
static FailureOr<Value> getWindowOffset(ImplicitLocOpBuilder &builder,
                                        Space space, Value generic,
                                        Operation *op,
                                        const Platform &platform) {
  FailureOr<Value> start = getWindowStart(builder, space, op, platform);
  if (failed(start))
    return failure();
  Value base = LLVM::PtrToIntOp::create(builder, generic.getType(), *start);
  return LLVM::SubOp::create(builder, generic, base).getResult();
}

/// The pointer that `op` means by its space and address.
template <typename OpT>
static FailureOr<Value> getPointer(ImplicitLocOpBuilder &builder, OpT op,
                                   const Platform &platform) {
  Value address = op.getAddress();
  if (!isWindow(op.getSpace()))
    return castToPointer(builder, op.getSpace(), address);
  FailureOr<Value> start = getWindowStart(builder, op.getSpace(), op, platform);
  if (failed(start))
    return failure();
  // An offset is small, so its constant part can be added in 64 bits, where it
  // folds into the instruction. LLVM would have to assume that it wraps.
  auto sum = address.getDefiningOp<arith::AddIOp>();
  if (!sum || !matchPattern(sum.getRhs(), m_Constant()))
    return createByteOffset(builder, *start, address);
  return createByteOffset(
      builder, createByteOffset(builder, *start, sum.getLhs()), sum.getRhs());
}

static Value castToAddress(ImplicitLocOpBuilder &builder, Value pointer,
                           Space space) {
  Value cast = LLVM::AddrSpaceCastOp::create(
      builder, getPointerType(builder.getContext(), space), pointer);
  return LLVM::PtrToIntOp::create(
      builder, builder.getIntegerType(simt::getAddressWidth(space)), cast);
}

/// A cast extends a shared or local address with zeros, and takes -1 for null.
/// So how far an address lies below its space is added afterwards.
static Value extendToGeneric(ImplicitLocOpBuilder &builder, Space space,
                             Value address) {
  auto cast = [&](Value inside) {
    return castToAddress(builder, castToPointer(builder, space, inside),
                         Space::Generic);
  };
  if (isa_and_nonnull<LLVM::PtrToIntOp, simt::DynamicSharedOp>(
          address.getDefiningOp()))
    return cast(address);
  Value zero = createConstant(builder, address.getType(), 0);
  Value generic = cast(LLVM::SMaxOp::create(builder, address, zero));
  Value below = LLVM::SMinOp::create(builder, address, zero);
  return LLVM::AddOp::create(
      builder, generic,
      LLVM::SExtOp::create(builder, generic.getType(), below));
}

static FailureOr<Value> lowerToGeneric(ImplicitLocOpBuilder &builder,
                                       simt::ToGenericOp op,
                                       const Platform &platform) {
  if (op.getAddress().getType() == op.getType())
    return Value(op.getAddress());
  if (!isWindow(op.getSpace()))
    return extendToGeneric(builder, op.getSpace(), op.getAddress());
  FailureOr<Value> pointer = getPointer(builder, op, platform);
  if (failed(pointer))
    return failure();
  return castToAddress(builder, *pointer, Space::Generic);
}

static FailureOr<Value> lowerFromGeneric(ImplicitLocOpBuilder &builder,
                                         simt::FromGenericOp op,
                                         const Platform &platform) {
  Value generic = op.getGeneric();
  if (generic.getType() == op.getType())
    return generic;
  if (!isWindow(op.getSpace()))
    return castToAddress(builder,
                         castToPointer(builder, Space::Generic, generic),
                         op.getSpace());
  FailureOr<Value> offset =
      getWindowOffset(builder, op.getSpace(), generic, op, platform);
  if (failed(offset))
    return failure();
  return LLVM::TruncOp::create(builder, op.getType(), *offset).getResult();
}

/// Whether the operand of `op` points into `space`, which is not `global`.
static FailureOr<Value> isInSpace(ImplicitLocOpBuilder &builder, Space space,
                                  simt::IsSpaceOp op,
                                  const Platform &platform) {
  Value generic = op.getGeneric();
  if (!isWindow(space))
    return platform.isSharedOrLocal(builder, space, generic);
  FailureOr<Value> offset =
      getWindowOffset(builder, space, generic, op, platform);
  if (failed(offset))
    return failure();
  uint32_t size = space == Space::Const ? platform.constantBankBytes
                                        : platform.getParameterBytes(op);
  return LLVM::ICmpOp::create(builder, LLVM::ICmpPredicate::ult, *offset,
                              createConstant(builder, generic.getType(), size))
      .getResult();
}

static FailureOr<Value> lowerIsSpace(ImplicitLocOpBuilder &builder,
                                     simt::IsSpaceOp op,
                                     const Platform &platform) {
  Value always = createConstant(builder, op.getType(), -1);
  if (op.getSpace() == Space::Generic)
    return always;
  if (op.getSpace() != Space::Global)
    return isInSpace(builder, op.getSpace(), op, platform);
  // The parameters lie inside the global window, as in PTX.
  Value elsewhere = createConstant(builder, op.getType(), 0);
  for (Space space : {Space::Shared, Space::Local, Space::Const})
    elsewhere = LLVM::OrOp::create(builder, elsewhere,
                                   *isInSpace(builder, space, op, platform));
  return LLVM::XOrOp::create(builder, elsewhere, always).getResult();
}

//===----------------------------------------------------------------------===//
// Accesses
//===----------------------------------------------------------------------===//

/// The type in which to move a value of `type`. An atomic access cannot be of
/// a vector.
template <typename OpT>
static Type getAccessType(OpT op, Type type) {
  unsigned size = simt::getSizeInBytes(type);
  if (!op.getScope() || size > sizeof(uint64_t))
    return type;
  return IntegerType::get(op.getContext(), 8 * size);
}

/// Gives `access` the scope of `op`.
template <typename AccessT, typename OpT>
static void applyScope(AccessT access, OpT op, const Platform &platform) {
  if (!op.getScope() || isWindow(op.getSpace()) ||
      op.getSpace() == Space::Local)
    return;
  // There are no 16-byte atomics. A volatile access is one instruction too, and
  // passes the same caches as an atomic one of system scope.
  if (simt::getSizeInBytes(op.getValue().getType()) > sizeof(uint64_t))
    return access.setVolatile_(true);
  access.setOrdering(AtomicOrdering::monotonic);
  if (StringRef scope = platform.getSyncScope(*op.getScope()); !scope.empty())
    access.setSyncscope(scope);
}

static FailureOr<Value> lowerLoad(ImplicitLocOpBuilder &builder,
                                  simt::LoadOp op, const Platform &platform) {
  FailureOr<Value> pointer = getPointer(builder, op, platform);
  if (failed(pointer))
    return failure();
  Type type = op.getType();
  auto load = LLVM::LoadOp::create(builder, getAccessType(op, type), *pointer,
                                   simt::getSizeInBytes(type));
  load.setInvariant(op.getInvariant() || isWindow(op.getSpace()));
  applyScope(load, op, platform);
  return builder.createOrFold<LLVM::BitcastOp>(type, load);
}

static FailureOr<Value> lowerStore(ImplicitLocOpBuilder &builder,
                                   simt::StoreOp op, const Platform &platform) {
  if (isWindow(op.getSpace()))
    return failure();
  Type type = op.getValue().getType();
  Value value = builder.createOrFold<LLVM::BitcastOp>(getAccessType(op, type),
                                                      op.getValue());
  Value pointer = castToPointer(builder, op.getSpace(), op.getAddress());
  applyScope(LLVM::StoreOp::create(builder, value, pointer,
                                   simt::getSizeInBytes(type)),
             op, platform);
  return Value();
}

static LLVM::AtomicBinOp getBinaryOp(simt::AtomicKind kind) {
  switch (kind) {
  case simt::AtomicKind::Exchange:
    return LLVM::AtomicBinOp::xchg;
  case simt::AtomicKind::Add:
    return LLVM::AtomicBinOp::add;
  case simt::AtomicKind::And:
    return LLVM::AtomicBinOp::_and;
  case simt::AtomicKind::Or:
    return LLVM::AtomicBinOp::_or;
  case simt::AtomicKind::Xor:
    return LLVM::AtomicBinOp::_xor;
  case simt::AtomicKind::SMin:
    return LLVM::AtomicBinOp::min;
  case simt::AtomicKind::SMax:
    return LLVM::AtomicBinOp::max;
  case simt::AtomicKind::UMin:
    return LLVM::AtomicBinOp::umin;
  case simt::AtomicKind::UMax:
    return LLVM::AtomicBinOp::umax;
  case simt::AtomicKind::Increment:
    return LLVM::AtomicBinOp::uinc_wrap;
  case simt::AtomicKind::Decrement:
    return LLVM::AtomicBinOp::udec_wrap;
  case simt::AtomicKind::FAdd:
    return LLVM::AtomicBinOp::fadd;
  }
  llvm_unreachable("unknown atomic operation");
}

static FailureOr<Value> lowerAtomic(ImplicitLocOpBuilder &builder,
                                    simt::AtomicOp op,
                                    const Platform &platform) {
  auto atomic = LLVM::AtomicRMWOp::create(
      builder, getBinaryOp(op.getKind()),
      castToPointer(builder, op.getSpace(), op.getAddress()), op.getValue(),
      AtomicOrdering::monotonic, platform.getSyncScope(op.getScope()));
  platform.annotate(atomic, op.getScope());
  return atomic.getResult();
}

static FailureOr<Value> lowerCompareExchange(ImplicitLocOpBuilder &builder,
                                             simt::CompareExchangeOp op,
                                             const Platform &platform) {
  Value pair = LLVM::AtomicCmpXchgOp::create(
      builder, castToPointer(builder, op.getSpace(), op.getAddress()),
      op.getExpected(), op.getValue(), AtomicOrdering::monotonic,
      AtomicOrdering::monotonic, platform.getSyncScope(op.getScope()));
  return LLVM::ExtractValueOp::create(builder, pair, 0).getResult();
}

static AtomicOrdering getOrdering(simt::Order order) {
  switch (order) {
  case simt::Order::Relaxed:
    return AtomicOrdering::monotonic;
  case simt::Order::Acquire:
    return AtomicOrdering::acquire;
  case simt::Order::Release:
    return AtomicOrdering::release;
  case simt::Order::AcqRel:
    return AtomicOrdering::acq_rel;
  case simt::Order::SeqCst:
    return AtomicOrdering::seq_cst;
  }
  llvm_unreachable("unknown order");
}

static FailureOr<Value> lowerFence(ImplicitLocOpBuilder &builder,
                                   simt::FenceOp op, const Platform &platform) {
  if (op.getOrder() != simt::Order::Relaxed)
    LLVM::FenceOp::create(builder, getOrdering(op.getOrder()),
                          platform.getSyncScope(op.getScope()));
  return Value();
}

void to_llvm::populateMemoryPatterns(RewritePatternSet &patterns,
                                     const Platform &platform) {
  addLowerings(patterns, platform, lowerToGeneric, lowerFromGeneric,
               lowerIsSpace, lowerLoad, lowerStore, lowerAtomic,
               lowerCompareExchange, lowerFence);
}
