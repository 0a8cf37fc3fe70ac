//===- AssignArguments.cpp - Lay out the argument block -------------------===//

#include "BufferSpaces.h"
#include "PTX/Dialect/SIMT/IR/ArgumentBlock.h"
#include "PTX/Dialect/SIMT/IR/TargetDescription.h"
#include "PTX/Dialect/SIMT/IR/Upgrade.h"
#include "PTX/Dialect/SIMT/Transforms/Passes.h"
#include "Utils/PassDetail.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

#include <set>

namespace mlir::simt {
#define GEN_PASS_DEF_ASSIGNARGUMENTSPASS
#include "PTX/Dialect/SIMT/Transforms/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

/// Whether `op` needs the parameters to have real addresses.
static bool addressesParameters(Operation *op) {
  return TypeSwitch<Operation *, bool>(op)
      .Case([](LoadOp load) {
        return load.getSpace() == Space::Param &&
               !matchPattern(load.getAddress(), m_Constant());
      })
      .Case<ToGenericOp, FromGenericOp, IsSpaceOp>(
          [](auto cast) { return cast.getSpace() == Space::Param; })
      .Default(false);
}

static bool isAggregate(ParameterAttr parameter) {
  return parameter.getSize() > 8 || !llvm::isPowerOf2_32(parameter.getSize());
}

/// The hidden arguments that `kernel` needs, wide ones first.
static FailureOr<SmallVector<HiddenKind>> chooseHidden(func::FuncOp kernel) {
  TargetDescription target = TargetDescription::lookup(kernel);
  KernelAttr launch = getKernelAttr(kernel);
  std::set<HiddenKind> kinds;
  WalkResult walk = kernel.walk([&](Operation *op) -> WalkResult {
    // The passes that remove these ask for hidden arguments.
    if (isa<gpu::BlockDimOp, gpu::ThreadIdOp>(op))
      return emitMissingPass(op, "--simt-flatten-block");
    if (isa<AddressOfOp, DynamicSharedOp>(op))
      return emitMissingPass(op, "--simt-lay-out-memory");
    if (auto hidden = dyn_cast<HiddenArgumentOp>(op))
      kinds.insert(hidden.getKind());
    else if (addressesParameters(op))
      kinds.insert(HiddenKind::Parameters);
    return WalkResult::advance();
  });
  if (walk.wasInterrupted())
    return failure();
  if (target.sharedArgument && (kStaticSharedBytesAttr.getBytes(kernel) ||
                                kDynamicSharedBytesAttr.getBytes(kernel)))
    kinds.insert(HiddenKind::SharedMemory);

  ArgumentBlock block(launch, llvm::to_vector(kinds));
  if (block.size > target.argumentBytes ||
      (!target.aggregateArguments &&
       llvm::any_of(block.parameters, isAggregate)))
    kinds.insert(HiddenKind::Parameters);
  return llvm::to_vector(kinds);
}

namespace {
struct AssignArgumentsPass
    : CoreFormPass<simt::impl::AssignArgumentsPassBase<AssignArgumentsPass>,
                   ControlFlow::MayBeStructured> {
  LogicalResult transform() override {
    func::FuncOp kernel = getOperation();
    KernelAttr launch = getKernelAttr(kernel);
    if (!launch || kHiddenArgumentsAttr.isOn(kernel))
      return unchanged();

    upgradeThreadIndex(kernel);
    FailureOr<SmallVector<HiddenKind>> chosen = chooseHidden(kernel);
    if (failed(chosen))
      return failure();
    ArrayRef<HiddenKind> kinds = *chosen;
    if (llvm::is_contained(kinds, HiddenKind::Parameters))
      kernel.walk([&](Operation *op) {
        moveSpaceToBuffer(op, Space::Param, HiddenKind::Parameters,
                          launch.getParameterBytes());
      });

    ArgumentBlock block(launch, kinds);
    kernel.walk([&](HiddenArgumentOp op) {
      ValueBuilder builder(op);
      size_t index = llvm::find(kinds, op.getKind()) - kinds.begin();
      replaceAndErase(op,
                      LoadOp::create(builder, op.getType(), Space::Param,
                                     builder.word(block.hidden[index].offset)));
    });

    SmallVector<Attribute> list;
    for (HiddenKind kind : kinds)
      list.push_back(HiddenKindAttr::get(&getContext(), kind));
    kHiddenArgumentsAttr.set(kernel, ArrayAttr::get(&getContext(), list));
    return success();
  }
};
} // namespace
