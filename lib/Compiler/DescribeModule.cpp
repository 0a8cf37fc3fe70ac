//===- DescribeModule.cpp - Read the ABI off legalised IR -----------------===//

#include "DescribeModule.h"

#include "PTX/Dialect/SIMT/IR/Layout.h"
#include "PTX/Dialect/SIMT/IR/TargetDescription.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::ptx;
using simt::getLayoutValue;

KernelABI ptx::describeLaunch(Operation *function) {
  simt::KernelAttr launch = simt::getKernelAttr(function);
  KernelABI abi;
  abi.name = SymbolTable::getSymbolName(function).str();
  for (auto parameter :
       launch.getParameters().getAsRange<simt::ParameterAttr>())
    abi.parameters.push_back(
        {parameter.getOffset(), parameter.getSize(), parameter.getAlignment()});
  if (DenseI32ArrayAttr shape = launch.getBlockSize())
    llvm::copy(shape.asArrayRef(), abi.blockSize.emplace().begin());
  abi.maxThreads =
      std::min(launch.getMaxThreads().value_or(UINT32_MAX),
               simt::TargetDescription::lookup(function).maxThreads);
  abi.scratchBytesPerBlock = getLayoutValue(function, simt::kScratchBytes);
  return abi;
}

static KernelABI describeKernel(func::FuncOp kernel) {
  KernelABI abi = describeLaunch(kernel);
  simt::ArgumentBlock block = simt::ArgumentBlock::get(kernel);
  for (auto [kind, offset] : block.hidden)
    abi.hiddenArguments.push_back({kind, offset});
  abi.argumentBytes = block.size;
  abi.staticSharedBytes = getLayoutValue(kernel, simt::kStaticSharedBytes);
  abi.maxDynamicSharedBytes = getLayoutValue(kernel, simt::kDynamicSharedBytes);
  return abi;
}

static std::vector<uint8_t> getInitialBytes(memref::GlobalOp global) {
  std::vector<uint8_t> bytes;
  auto values =
      dyn_cast_if_present<DenseIntElementsAttr>(global.getInitialValueAttr());
  if (!values || (values.isSplat() && values.getSplatValue<APInt>().isZero()))
    return bytes;
  llvm::append_range(bytes, values.getValues<uint8_t>());
  while (!bytes.empty() && bytes.back() == 0)
    bytes.pop_back();
  return bytes;
}

static LogicalResult addRelocation(ModuleABI &abi, memref::GlobalOp holder,
                                   simt::RelocationAttr relocation,
                                   const SymbolTable &symbols) {
  auto target =
      symbols.lookup<memref::GlobalOp>(relocation.getSymbol().getAttr());
  if (!target || !target->hasAttr(simt::kDataOffset))
    return emitError(holder.getLoc())
           << "'" << holder.getName() << "' holds the address of '"
           << relocation.getSymbol().getValue()
           << "', which is not a global or const variable of this module";
  // The sum wraps, as addresses do.
  auto address = static_cast<int64_t>(
      getLayoutValue(target, simt::kDataOffset) + relocation.getAddend());
  VariableABI &variable = abi.variables.back();
  if (relocation.getGeneric() ||
      simt::getSpace(target.getType()) != simt::Space::Const) {
    abi.relocations.push_back({variable.offset + relocation.getOffset(),
                               relocation.getSize(), relocation.getFirstByte(),
                               address});
    return success();
  }

  // A const address is an offset into the data, so it is known already.
  std::vector<uint8_t> &bytes = variable.initialValue;
  bytes.resize(std::max<size_t>(bytes.size(),
                                relocation.getOffset() + relocation.getSize()));
  for (uint32_t index : llvm::seq(relocation.getSize()))
    bytes[relocation.getOffset() + index] =
        address >> (8 * (relocation.getFirstByte() + index));
  return success();
}

FailureOr<ModuleABI> ptx::describeSPIRVModule(ModuleOp module) {
  ModuleABI abi;
  for (auto function : module.getOps<func::FuncOp>())
    if (simt::getKernelAttr(function))
      abi.kernels.push_back(describeKernel(function));

  SymbolTable symbols(module);
  for (auto global : module.getOps<memref::GlobalOp>()) {
    if (!global->hasAttr(simt::kDataOffset))
      continue;
    uint64_t offset = getLayoutValue(global, simt::kDataOffset);
    uint64_t size = global.getType().getNumElements();
    abi.variables.push_back(
        {global.getName().str(), offset, size, getInitialBytes(global)});
    abi.dataBytes = std::max(abi.dataBytes, offset + size);
    abi.dataAlignment =
        std::max(abi.dataAlignment, global.getAlignment().value_or(1));
    if (auto relocations = global->getAttrOfType<ArrayAttr>(
            simt::SIMTDialect::RelocationsAttrHelper::getNameStr()))
      for (auto relocation : relocations.getAsRange<simt::RelocationAttr>())
        if (failed(addRelocation(abi, global, relocation, symbols)))
          return failure();
  }
  return abi;
}
