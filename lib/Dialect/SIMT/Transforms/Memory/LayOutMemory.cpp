//===- LayOutMemory.cpp - Give every variable an offset -------------------===//

#include "BufferSpaces.h"
#include "PTX/Dialect/SIMT/IR/TargetDescription.h"
#include "PTX/Dialect/SIMT/Transforms/Passes.h"
#include "PTX/Support/Parallel.h"
#include "Utils/PassDetail.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::simt {
#define GEN_PASS_DEF_LAYOUTMEMORYPASS
#include "PTX/Dialect/SIMT/Transforms/Passes.h.inc"
} // namespace mlir::simt

using namespace mlir;
using namespace mlir::simt;

/// The widest access, to which each range of memory is padded.
static constexpr uint64_t kGranule = 16;

namespace {
/// A range of bytes that variables are placed in, one after another.
struct Arena {
  template <typename VariableOp>
  uint64_t place(VariableOp variable) {
    uint64_t offset = llvm::alignTo(size, variable.getAlignment().value_or(1));
    size = offset + variable.getType().getNumElements();
    return offset;
  }

  uint64_t size = 0;
};

class KernelLayout {
public:
  KernelLayout(func::FuncOp kernel, const SymbolTable &symbols)
      : kernel(kernel), symbols(symbols) {}

  LogicalResult run(const TargetDescription &target);

private:
  LogicalResult replaceAddress(AddressOfOp op);
  LogicalResult recordSizes(const TargetDescription &target,
                            uint64_t staticShared, bool usesDynamicShared);

  func::FuncOp kernel;
  const SymbolTable &symbols;
  Arena shared, local;
  DenseMap<Operation *, uint64_t> offsets;
};
} // namespace

LogicalResult KernelLayout::replaceAddress(AddressOfOp op) {
  ValueBuilder builder(op);
  auto placeOnce = [&](Arena &arena, auto variable) {
    auto [entry, isNew] = offsets.try_emplace(variable);
    if (isNew)
      entry->second = arena.place(variable);
    replaceAndErase(op, builder.word(static_cast<int64_t>(entry->second)));
    return success();
  };
  if (auto alloca = op.getVariable().getDefiningOp<memref::AllocaOp>())
    return placeOnce(local, alloca);
  auto reference = op.getVariable().getDefiningOp<memref::GetGlobalOp>();
  if (!reference)
    return op.emitOpError("needs a memref.alloca or a memref.get_global");

  auto global = symbols.lookup<memref::GlobalOp>(reference.getName());
  std::optional<Space> space = getSpace(global.getType());
  if (space == Space::Shared)
    return placeOnce(shared, global);
  if (space == Space::Local)
    return placeOnce(local, global);
  if (global.isExternal())
    return emitError(op.getLoc()) << "variable '" << global.getName()
                                  << "' is not defined in this module";
  ptx::Int address(builder, APInt(op.getType().getIntOrFloatBitWidth(),
                                  kDataOffsetAttr.getBytes(global),
                                  /*isSigned=*/false, /*implicitTrunc=*/true));
  if (space == Space::Global)
    address = builder.wrap(
                  HiddenArgumentOp::create(builder, HiddenKind::ModuleData)) +
              address;
  replaceAndErase(op, address);
  return success();
}

LogicalResult KernelLayout::recordSizes(const TargetDescription &target,
                                        uint64_t staticShared,
                                        bool usesDynamicShared) {
  std::optional<uint32_t> requested = getKernelAttr(kernel).getDynamicShared();
  uint64_t needed = staticShared + requested.value_or(0);
  if (needed > target.sharedBytes)
    return emitError(kernel.getLoc())
           << "kernel '" << kernel.getName() << "' needs " << needed
           << " bytes of shared memory, but the target has "
           << target.sharedBytes;
  if (local.size > kMaxLocalBytes)
    return emitError(kernel.getLoc())
           << "kernel '" << kernel.getName() << "' needs " << local.size
           << " bytes of local memory, but the limit is " << kMaxLocalBytes;
  kStaticSharedBytesAttr.setBytes(kernel, staticShared);
  kDynamicSharedBytesAttr.setBytes(
      kernel, requested.value_or(
                  usesDynamicShared ? target.sharedBytes - staticShared : 0));
  kLocalBytesAttr.setBytes(kernel, llvm::alignTo(local.size, kGranule));
  return success();
}

LogicalResult KernelLayout::run(const TargetDescription &target) {
  SmallVector<AddressOfOp> addresses;
  SmallVector<Operation *> variables, sizes;
  uint64_t dynamicAlignment = kGranule;
  bool usesDynamicShared = false;
  kernel.walk([&](Operation *op) {
    if (auto address = dyn_cast<AddressOfOp>(op))
      addresses.push_back(address);
    else if (isa<memref::AllocaOp, memref::GetGlobalOp>(op))
      variables.push_back(op);
    else if (isa<DynamicSharedOp, StaticSharedSizeOp>(op))
      sizes.push_back(op);
    if (auto dynamic = dyn_cast<DynamicSharedOp>(op)) {
      usesDynamicShared = true;
      dynamicAlignment =
          std::max<uint64_t>(dynamicAlignment, dynamic.getAlignment());
    }
  });

  for (AddressOfOp address : addresses)
    if (failed(replaceAddress(address)))
      return failure();
  for (Operation *variable : variables)
    if (variable->use_empty())
      variable->erase();
  uint64_t staticShared = llvm::alignTo(shared.size, dynamicAlignment);
  for (Operation *op : sizes)
    replaceAndErase(op,
                    ValueBuilder(op).word(static_cast<int64_t>(staticShared)));
  return recordSizes(target, staticShared, usesDynamicShared);
}

namespace {
struct LayOutMemoryPass
    : CoreFormPass<simt::impl::LayOutMemoryPassBase<LayOutMemoryPass>,
                   ControlFlow::MayBeStructured> {
  /// Places the defined variables of `space`.
  void placeData(Arena &data, Space space) {
    for (auto global : getOperation().getOps<memref::GlobalOp>())
      if (getSpace(global.getType()) == space && !global.isExternal())
        kDataOffsetAttr.setBytes(global, data.place(global));
  }

  LogicalResult transform() override {
    ModuleOp module = getOperation();
    // Const variables come first, so that a const address is a data offset.
    Arena data;
    placeData(data, Space::Const);
    uint64_t constBytes = data.size;
    placeData(data, Space::Global);

    TargetDescription target = TargetDescription::lookup(module);
    SymbolTable symbols(module);
    auto layOut = [&](func::FuncOp kernel) {
      if (!getKernelAttr(kernel) || kLocalBytesAttr.isOn(kernel))
        return success();
      if (failed(KernelLayout(kernel, symbols).run(target)))
        return failure();
      kernel.walk([&](Operation *op) {
        moveSpaceToBuffer(op, Space::Const, HiddenKind::ModuleData, constBytes);
      });
      return success();
    };
    if (failed(ptx::forEachFunction<func::FuncOp>(module, layOut)))
      return failure();
    return success();
  }
};
} // namespace
