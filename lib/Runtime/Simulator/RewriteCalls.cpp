//===- RewriteCalls.cpp - Calls and intrinsics ----------------------------===//
//
// Each intrinsic does what AMD's ISA guides say of its instruction.
//
//===----------------------------------------------------------------------===//

#include "Rewrite.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace mlir::ptx;
using namespace mlir::ptx::sim;

static std::optional<Register> getRegister(Intrinsic::ID id) {
  switch (id) {
  case Intrinsic::amdgcn_workitem_id_x:
    return kWorkItemX;
  case Intrinsic::amdgcn_workitem_id_y:
    return kWorkItemY;
  case Intrinsic::amdgcn_workitem_id_z:
    return kWorkItemZ;
  case Intrinsic::amdgcn_workgroup_id_x:
    return kWorkGroupX;
  case Intrinsic::amdgcn_workgroup_id_y:
    return kWorkGroupY;
  case Intrinsic::amdgcn_workgroup_id_z:
    return kWorkGroupZ;
  case Intrinsic::amdgcn_wavefrontsize:
    return kWaveSize;
  case Intrinsic::amdgcn_kernarg_segment_ptr:
    return kKernargSegment;
  case Intrinsic::amdgcn_implicitarg_ptr:
    return kImplicitArguments;
  case Intrinsic::amdgcn_dispatch_ptr:
    return kDispatchPacket;
  case Intrinsic::amdgcn_groupstaticsize:
    return kStaticSharedBytes;
  case Intrinsic::stacksave:
    return kStackPointer;
  case Intrinsic::readsteadycounter:
    return kSteadyCounter;
  default:
    return std::nullopt;
  }
}

/// Whether `id` is only a hint to the compiler or the hardware.
static bool isHint(Intrinsic::ID id) {
  return is_contained<Intrinsic::ID>(
      {Intrinsic::assume, Intrinsic::experimental_noalias_scope_decl,
       Intrinsic::lifetime_start, Intrinsic::lifetime_end, Intrinsic::prefetch,
       Intrinsic::sideeffect, Intrinsic::amdgcn_s_sleep,
       Intrinsic::amdgcn_sched_barrier},
      id);
}

namespace {
/// Rewrites one call. Each method gives its replacement: the call itself if it
/// stays, and null if the method does not know it.
class CallRewriter {
public:
  CallRewriter(CallInst &call, uint32_t point)
      : call(call), builder(&call), point(point) {}

  Value *rewrite();

private:
  Value *rewriteFunctionCall();
  Value *rewriteLaneIntrinsic();
  Value *rewriteFloatIntrinsic();
  Value *rewriteDotIntrinsic();
  Value *rewriteMemoryIntrinsic();

  Value *getArgument(unsigned index) { return call.getArgOperand(index); }
  Value *getLane() { return builder.readRegister(kLane, builder.getInt32Ty()); }
  Value *countLanesBelow(unsigned firstLane);
  Value *readLane(Value *value, function_ref<Value *()> getSource);
  Value *getSwizzleSource(uint32_t pattern);
  Value *flush(Value *value);
  Value *approximate(function_ref<Value *(Value *)> compute);

  CallInst &call;
  ServiceBuilder builder;
  uint32_t point;
};
} // namespace

Value *CallRewriter::rewriteFunctionCall() {
  Function *callee = call.getCalledFunction();
  if (call.isInlineAsm() || call.hasByValArgument() ||
      (callee && callee->isDeclaration()))
    return nullptr;
  Value *code = callee;
  if (!callee)
    code = builder.call(services::findFunction, call.getCalledOperand(),
                        getTypeId(call.getFunctionType()));
  builder.call(services::enterCall, point);
  Value *result = builder.CreateCall(call.getFunctionType(), code,
                                     SmallVector<Value *>(call.args()));
  builder.call(services::leaveCall);
  return result;
}

/// `v_mbcnt`, whose mask stands for the 32 lanes from `firstLane` on.
Value *CallRewriter::countLanesBelow(unsigned firstLane) {
  Value *own = builder.CreateShl(
      builder.getInt64(1), builder.readRegister(kLane, builder.getInt64Ty()));
  Value *below = builder.CreateTrunc(
      builder.CreateLShr(builder.CreateSub(own, builder.getInt64(1)),
                         firstLane),
      builder.getInt32Ty());
  Value *count = builder.CreateUnaryIntrinsic(
      Intrinsic::ctpop, builder.CreateAnd(getArgument(0), below));
  return builder.CreateAdd(count, getArgument(1));
}

Value *CallRewriter::readLane(Value *value, function_ref<Value *()> getSource) {
  Type *type = value->getType();
  if (!type->isSingleValueType() ||
      call.getDataLayout().getTypeSizeInBits(type) > 64)
    return nullptr;
  builder.call(services::exchange, point, value);
  return builder.fromInteger(builder.call(services::readLane, getSource()),
                             type);
}

/// `ds_swizzle` in its bit-mask mode, which acts on groups of 32 lanes.
Value *CallRewriter::getSwizzleSource(uint32_t pattern) {
  Value *kept = builder.CreateAnd(getLane(), (pattern & 31) | 32);
  return builder.CreateXor(builder.CreateOr(kept, pattern >> 5 & 31),
                           pattern >> 10 & 31);
}

Value *CallRewriter::rewriteLaneIntrinsic() {
  switch (call.getIntrinsicID()) {
  case Intrinsic::amdgcn_mbcnt_lo:
    return countLanesBelow(0);
  case Intrinsic::amdgcn_mbcnt_hi:
    return countLanesBelow(32);
  case Intrinsic::amdgcn_ballot:
    return builder.fromInteger(
        builder.call(services::exchange, point, getArgument(0)),
        call.getType());
  case Intrinsic::amdgcn_ds_bpermute:
    return readLane(getArgument(1),
                    [&] { return builder.CreateLShr(getArgument(0), 2); });
  case Intrinsic::amdgcn_ds_swizzle: {
    uint32_t pattern = cast<ConstantInt>(getArgument(1))->getZExtValue();
    if (!isUInt<15>(pattern))
      return nullptr;
    return readLane(getArgument(0), [&] { return getSwizzleSource(pattern); });
  }
  case Intrinsic::amdgcn_readlane:
    return readLane(getArgument(0), [&] { return getArgument(1); });
  case Intrinsic::amdgcn_readfirstlane:
    return readLane(getArgument(0),
                    [&] { return builder.call(services::getFirstActiveLane); });
  case Intrinsic::amdgcn_wave_barrier:
    return builder.call(services::converge, point);
  case Intrinsic::amdgcn_s_barrier:
    return builder.call(services::barrier, point);
  case Intrinsic::trap:
  case Intrinsic::debugtrap:
    return builder.call(services::trap);
  default:
    return nullptr;
  }
}

Value *CallRewriter::flush(Value *value) {
  Value *zero =
      builder.CreateCopySign(ConstantFP::getZero(value->getType()), value);
  return builder.CreateSelect(builder.createIsFPClass(value, fcSubnormal), zero,
                              value);
}

/// The f32 transcendental unit, which knows no subnormals. It is good to 1 ulp;
/// we give the nearest result, for want of its tables.
Value *CallRewriter::approximate(function_ref<Value *(Value *)> compute) {
  if (!call.getType()->isFloatTy())
    return nullptr;
  Value *wide =
      builder.CreateFPExt(flush(getArgument(0)), builder.getDoubleTy());
  return flush(builder.CreateFPTrunc(compute(wide), call.getType()));
}

Value *CallRewriter::rewriteFloatIntrinsic() {
  auto apply = [&](Intrinsic::ID id) {
    return [this, id](Value *x) { return builder.CreateUnaryIntrinsic(id, x); };
  };
  auto invert = [&](Value *x) {
    return builder.CreateFDiv(ConstantFP::get(x->getType(), 1), x);
  };
  auto toRadians = [&](Value *turns) {
    Value *fraction =
        builder.CreateFRem(turns, ConstantFP::get(turns->getType(), 1));
    return builder.CreateFMul(
        fraction, ConstantFP::get(turns->getType(), 2 * numbers::pi));
  };
  switch (call.getIntrinsicID()) {
  case Intrinsic::amdgcn_rcp:
    return approximate(invert);
  case Intrinsic::amdgcn_sqrt:
    return approximate(apply(Intrinsic::sqrt));
  case Intrinsic::amdgcn_rsq:
    return approximate(
        [&](Value *x) { return invert(apply(Intrinsic::sqrt)(x)); });
  case Intrinsic::amdgcn_exp2:
    return approximate(apply(Intrinsic::exp2));
  case Intrinsic::amdgcn_log:
    return approximate(apply(Intrinsic::log2));
  case Intrinsic::amdgcn_sin:
    return approximate(
        [&](Value *x) { return apply(Intrinsic::sin)(toRadians(x)); });
  case Intrinsic::amdgcn_cos:
    return approximate(
        [&](Value *x) { return apply(Intrinsic::cos)(toRadians(x)); });
  default:
    return nullptr;
  }
}

Value *CallRewriter::rewriteDotIntrinsic() {
  auto isSet = [&](unsigned index) {
    return cast<ConstantInt>(getArgument(index))->isOne();
  };
  auto getBytes = [&](unsigned index, bool isSigned) {
    Value *bytes = builder.CreateBitCast(
        getArgument(index), FixedVectorType::get(builder.getInt8Ty(), 4));
    return builder.CreateIntCast(
        bytes, FixedVectorType::get(builder.getInt32Ty(), 4), isSigned);
  };
  Intrinsic::ID id = call.getIntrinsicID();
  bool isMixed = id == Intrinsic::amdgcn_sudot4;
  bool isSigned = id == Intrinsic::amdgcn_sdot4;
  // The last two arguments are the addend, and whether to saturate.
  unsigned last = call.arg_size() - 1;
  if ((!isMixed && !isSigned && id != Intrinsic::amdgcn_udot4) || isSet(last))
    return nullptr;
  Value *lhs = isMixed ? getBytes(1, isSet(0)) : getBytes(0, isSigned);
  Value *rhs = isMixed ? getBytes(3, isSet(2)) : getBytes(1, isSigned);
  return builder.CreateAdd(builder.CreateAddReduce(builder.CreateMul(lhs, rhs)),
                           getArgument(last - 1));
}

Value *CallRewriter::rewriteMemoryIntrinsic() {
  if (auto *fill = dyn_cast<MemSetInst>(&call)) {
    Value *bytes = fill->getLength();
    return builder.CreateMemSet(
        builder.translate(fill->getRawDest(), bytes, true), fill->getValue(),
        bytes, Align());
  }
  if (auto *copy = dyn_cast<MemTransferInst>(&call)) {
    Value *bytes = copy->getLength();
    Value *from = builder.translate(copy->getRawSource(), bytes, false);
    Value *to = builder.translate(copy->getRawDest(), bytes, true);
    return builder.CreateMemMove(to, Align(), from, Align(), bytes);
  }
  auto getAddress = [&] {
    return builder.toInteger(getArgument(0), builder.getInt64Ty());
  };
  auto isIn = [&](uint64_t aperture) {
    return builder.CreateICmpEQ(builder.CreateAnd(getAddress(), kApertureMask),
                                builder.getInt64(aperture));
  };
  switch (call.getIntrinsicID()) {
  case Intrinsic::amdgcn_is_shared:
    return isIn(kSharedAperture);
  case Intrinsic::amdgcn_is_private:
    return isIn(kPrivateAperture);
  case Intrinsic::ptrmask: {
    Value *mask = builder.toInteger(getArgument(1), builder.getInt64Ty());
    return builder.fromInteger(builder.CreateAnd(getAddress(), mask),
                               call.getType());
  }
  case Intrinsic::stackrestore:
    return builder.call(services::setStackPointer, getArgument(0));
  default:
    return nullptr;
  }
}

Value *CallRewriter::rewrite() {
  Intrinsic::ID id = call.getIntrinsicID();
  if (id == Intrinsic::not_intrinsic)
    return rewriteFunctionCall();
  if (std::optional<Register> name = getRegister(id))
    return builder.readRegister(*name, call.getType());
  for (auto method : {&CallRewriter::rewriteLaneIntrinsic,
                      &CallRewriter::rewriteFloatIntrinsic,
                      &CallRewriter::rewriteDotIntrinsic,
                      &CallRewriter::rewriteMemoryIntrinsic})
    if (Value *replacement = (this->*method)())
      return replacement;
  if (Value *product = rewriteMatrixProduct(call, point))
    return product;
  // Plain arithmetic means the same on the host.
  bool isPortable = !Intrinsic::isTargetIntrinsic(id) &&
                    call.doesNotAccessMemory() &&
                    none_of(call.args(), [](const Use &argument) {
                      return argument->getType()->isPtrOrPtrVectorTy();
                    });
  return isPortable ? &call : nullptr;
}

Error sim::rewriteCalls(Function &function, const Points &points) {
  for (Instruction &instruction :
       make_early_inc_range(instructions(function))) {
    if (!isa<CallBase>(instruction) ||
        ServiceBuilder::isServiceCall(&instruction))
      continue;
    auto *call = dyn_cast<CallInst>(&instruction);
    if (!call)
      return refuse(instruction);
    if (!isHint(call->getIntrinsicID())) {
      Value *replacement = CallRewriter(*call, points.lookup(call)).rewrite();
      if (!replacement)
        return refuse(*call);
      if (replacement == call)
        continue;
      if (!call->use_empty())
        call->replaceAllUsesWith(replacement);
    }
    call->eraseFromParent();
  }
  return Error::success();
}
