//===- SpecialRegisters.cpp - Special registers ---------------------------===//

#include "Families.h"
#include "Lowering.h"
#include "PTX/Dialect/PTX/IR/ValueOps.h"
#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;
using namespace mlir::ptx;

/// As on sm_80 and sm_90.
constexpr int64_t kWarpsPerMultiprocessor = 64;
constexpr int64_t kSharedAllocationUnit = 128;

template <typename OpT>
static Int readIndex(Emitter &emit, unsigned dimension) {
  // The fourth member of `%tid` and its kin is unused, and zero.
  std::optional<gpu::Dimension> axis = gpu::symbolizeDimension(dimension);
  if (!axis)
    return emit.constant(32, 0);
  return emit(arith::IndexCastUIOp::create(emit, emit.getI32Type(),
                                           OpT::create(emit, *axis)));
}

static Int getWarpId(Emitter &emit) {
  Int thread = readIndex<gpu::ThreadIdOp>(emit, 2);
  for (unsigned dimension : {1, 0}) {
    thread = thread * readIndex<gpu::BlockDimOp>(emit, dimension);
    thread = thread + readIndex<gpu::ThreadIdOp>(emit, dimension);
  }
  return thread.lshr(llvm::Log2_32(simt::kWarpSize));
}

static Int getDynamicSharedSize(Emitter &emit) {
  return emit(simt::HiddenArgumentOp::create(
      emit, simt::HiddenKind::DynamicSharedSize));
}

static Int getTotalSharedSize(Emitter &emit) {
  Int size = emit(simt::StaticSharedSizeOp::create(emit));
  size = size + getDynamicSharedSize(emit);
  return (size + (kSharedAllocationUnit - 1)) & -kSharedAllocationUnit;
}

static Lowered lowerSpecialRegister(SpecialRegisterOp op, Emitter &emit) {
  auto shiftToLane = [&](int64_t bits) {
    return emit.constant(32, bits) << emit.laneId();
  };
  // Every cluster is one block, as when CUDA launches without clusters.
  switch (op.getKind()) {
  case SpecialRegister::Tid:
    return readIndex<gpu::ThreadIdOp>(emit, op.getIndex());
  case SpecialRegister::Ntid:
    return readIndex<gpu::BlockDimOp>(emit, op.getIndex());
  case SpecialRegister::Ctaid:
  case SpecialRegister::Clusterid:
    return readIndex<gpu::BlockIdOp>(emit, op.getIndex());
  case SpecialRegister::Nctaid:
  case SpecialRegister::Nclusterid:
    return readIndex<gpu::GridDimOp>(emit, op.getIndex());
  case SpecialRegister::IsExplicitCluster:
  case SpecialRegister::ClusterCtaid:
  case SpecialRegister::ClusterCtarank:
    return emit.zero(op.getType());
  case SpecialRegister::ClusterNctaid:
  case SpecialRegister::ClusterNctarank:
    return emit.constant(32, op.getIndex() < 3);
  case SpecialRegister::Laneid:
    return emit.laneId();
  case SpecialRegister::Warpid:
    return getWarpId(emit);
  case SpecialRegister::Nwarpid:
    return emit.constant(32, kWarpsPerMultiprocessor);
  case SpecialRegister::LanemaskEq:
    return shiftToLane(1);
  case SpecialRegister::LanemaskGe:
    return shiftToLane(-1);
  case SpecialRegister::LanemaskGt:
    return shiftToLane(-2);
  case SpecialRegister::LanemaskLt:
    return ~shiftToLane(-1);
  case SpecialRegister::LanemaskLe:
    return ~shiftToLane(-2);
  case SpecialRegister::DynamicSmemSize:
    return getDynamicSharedSize(emit);
  case SpecialRegister::TotalSmemSize:
    return getTotalSharedSize(emit);
  // The cycles are those of a multiprocessor that runs at 1 GHz.
  case SpecialRegister::Clock64:
  case SpecialRegister::Globaltimer:
    return simt::TimerOp::create(emit);
  case SpecialRegister::Clock:
  case SpecialRegister::GlobaltimerLo:
    return emit(simt::TimerOp::create(emit)).trunc(32);
  case SpecialRegister::ClockHi:
  case SpecialRegister::GlobaltimerHi:
    return emit(simt::TimerOp::create(emit)).lshr(32).trunc(32);
  default:
    return Lowered::refuse("%" + stringifySpecialRegister(op.getKind()) +
                           " has no counterpart on other devices");
  }
}

void ptx::populateSpecialRegisterPatterns(RewritePatternSet &patterns) {
  addLowering(patterns, lowerSpecialRegister);
}
