//===- LoadedModule.cpp - A PTX module on a device ------------------------===//

#include "LoadedModule.h"

#include "Cache/CachingCompiler.h"
#include "Diagnose.h"
#include "PTX/Compiler/AMDGPU/AMDGPU.h"
#include "PTX/Config.h"
#include "PTX/Runtime/GridParts.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/ThreadPool.h"

using namespace mlir;
using namespace mlir::ptx;

static SmallVector<StringRef>
getKernelNames(ArrayRef<const LaunchSpec *> launches) {
  llvm::SetVector<StringRef, SmallVector<StringRef>> names;
  for (const LaunchSpec *launch : launches)
    names.insert(launch->kernel);
  return names.takeVector();
}

/// A code object or a CUDA module holds its variables itself, so all launches
/// must share one.
bool LoadedModule::isSpecialized() const {
  return options.target.backend != Backend::AMDGPU && !device.getInfo().runsPTX;
}

LoadedModule::Specialization
LoadedModule::getSpecialization(const LaunchSpec &launch) const {
  if (!isSpecialized())
    return {};
  return {launch.kernel, launch.block, launch.dynamicSharedBytes};
}

LogicalResult LoadedModule::compile(CachingCompiler &compiler,
                                    ArrayRef<const LaunchSpec *> launches,
                                    bool isLast, CompiledModule &result) const {
  const LaunchSpec &first = *launches.front();
  CompileOptions request = options;
  SmallVector<StringRef> names = getKernelNames(launches);
  request.kernels.assign(names.begin(), names.end());
  simt::TargetDescription &target = request.target.description;
  // `Device::load` refuses a kernel whose subgroup size it cannot give.
  target.hostChecksSubgroups = true;
  target.splitGrids |= llvm::any_of(launches, [&](const LaunchSpec *launch) {
    return needsSplitGrid(device.getInfo(), launch->grid, launch->block);
  });
  if (isSpecialized()) {
    request.blockSize = first.block;
    request.dynamicShared = first.dynamicSharedBytes;
  }

  ScopedDiagnosticHandler addNote(
      first.loc.getContext(), [&](Diagnostic &diagnostic) {
        if (names.size() == 1)
          diagnostic.attachNote(first.loc) << "compiled for this launch";
        return failure();
      });
  return compiler.compile(request, isLast, result);
}

LogicalResult
LoadedModule::loadTranslated(llvm::SourceMgr &source,
                             ArrayRef<const LaunchSpec *> launches,
                             StepCallback onStep) {
  CachingCompiler compiler(source, launches.front()->loc.getContext(),
                           device.getCache());
  if (failed(compiler.checkSource()))
    return failure();
  llvm::MapVector<Binary *, SmallVector<const LaunchSpec *>> users;
  for (const LaunchSpec *launch : launches)
    users[&binaries[getSpecialization(*launch)]].push_back(launch);

  // The driver works on each binary while the next ones are compiled.
  std::vector<std::string> problems(users.size());
  llvm::DefaultThreadPool driverThreads;
  for (auto [index, user] : llvm::enumerate(users)) {
    onStep("compiling kernel " + Twine(index + 1) + " of " +
           Twine(users.size()));
    bool isLast = index + 1 == users.size();
    if (failed(compile(compiler, user.second, isLast, user.first->compiled)))
      return failure();
    auto load = [this, binary = user.first, problem = &problems[index]] {
      if (llvm::Error error =
              device.load(binary->compiled).moveInto(binary->program))
        *problem = llvm::toString(std::move(error));
    };
    if (!isLast) {
      driverThreads.async(load);
      continue;
    }
    onStep("waiting for the driver's compiler");
    load();
  }
  driverThreads.wait();
  for (auto [user, problem] : llvm::zip_equal(users, problems))
    if (!user.first->program)
      return emitError(user.second.front()->loc, problem);
  return success();
}

llvm::Error LoadedModule::createData() {
  const ModuleABI &abi = binaries.begin()->second.compiled.abi;
  if (abi.dataBytes == 0)
    return llvm::Error::success();
  uint64_t padding =
      abi.dataAlignment > kBufferAlignment ? abi.dataAlignment : 0;
  if (llvm::Error error =
          device.allocate(abi.dataBytes + padding).moveInto(dataAddress))
    return error;
  dataAddress = llvm::alignTo(dataAddress, abi.dataAlignment);

  std::vector<uint8_t> data(abi.dataBytes);
  for (const VariableABI &variable : abi.variables)
    llvm::copy(variable.initialValue, data.data() + variable.offset);
  for (const RelocationABI &relocation : abi.relocations) {
    uint64_t value = dataAddress + relocation.target;
    for (uint32_t byte = 0; byte < relocation.size; ++byte)
      data[relocation.offset + byte] =
          value >> 8 * (relocation.firstByte + byte);
  }
  return device.write(dataAddress, data);
}

#if PTX_ENABLE_AMDGPU
LogicalResult LoadedModule::loadAMDGPU(llvm::MemoryBufferRef file,
                                       ArrayRef<const LaunchSpec *> launches) {
  Location loc = launches.front()->loc;
  bool isIR = file.getBufferIdentifier().ends_with(".ll");
  if (options.target.backend != Backend::AMDGPU)
    return emitError(loc, "only the AMDGPU simulator runs ")
           << (isIR ? "LLVM IR" : "a code object");
  for (const LaunchSpec *launch : launches)
    if (needsSplitGrid(device.getInfo(), launch->grid, launch->block))
      return emitError(launch->loc, "the grid is too large for one dispatch, "
                                    "and only PTX can be launched in parts");
  StringRef chip = options.target.chip;
  Binary &binary = binaries[{}];
  if (failed(diagnose(loc,
                      isIR ? compileLLVMForAMDGPU(file, chip)
                           : describeCodeObject(file.getBuffer().str(), chip),
                      binary.compiled)))
    return failure();
  for (const LaunchSpec *launch : launches)
    if (llvm::none_of(binary.compiled.abi.kernels, [&](const KernelABI &abi) {
          return abi.name == launch->kernel;
        }))
      return emitError(launch->loc, "the module has no kernel '")
             << launch->kernel << "'";
  return diagnose(loc, device.load(binary.compiled), binary.program);
}
#endif

LogicalResult
LoadedModule::loadUntranslated(StringRef text,
                               ArrayRef<const LaunchSpec *> launches) {
  Binary &binary = binaries[{}];
  std::vector<KernelABI> &kernels = binary.compiled.abi.kernels;
  for (StringRef name : getKernelNames(launches))
    kernels.emplace_back().name = name;
  return diagnose(launches.front()->loc, device.loadPTX(text, kernels),
                  binary.program);
}

LogicalResult LoadedModule::load(llvm::SourceMgr &source,
                                 ArrayRef<const LaunchSpec *> launches,
                                 StepCallback onStep) {
  llvm::MemoryBufferRef file = *source.getMemoryBuffer(source.getMainFileID());
  if (device.getInfo().runsPTX)
    return loadUntranslated(file.getBuffer(), launches);
#if PTX_ENABLE_AMDGPU
  if (llvm::is_contained(
          {".ll", ".hsaco", ".co"},
          llvm::sys::path::extension(file.getBufferIdentifier())))
    return loadAMDGPU(file, launches);
#endif
  return loadTranslated(source, launches, onStep);
}

LoadedKernel LoadedModule::getKernel(const LaunchSpec &launch) const {
  const Binary &binary = binaries.at(getSpecialization(launch));
  auto kernel =
      llvm::find_if(binary.compiled.abi.kernels, [&](const KernelABI &abi) {
        return abi.name == launch.kernel;
      });
  return {binary.program.get(), &*kernel};
}

std::optional<DeviceRange> LoadedModule::findVariable(StringRef name) const {
  const Binary &binary = binaries.begin()->second;
  for (const VariableABI &variable : binary.compiled.abi.variables)
    if (variable.name == name)
      return DeviceRange{dataAddress + variable.offset, variable.size};
  return binary.program->findVariable(name);
}

void LoadedModule::printStatistics(raw_ostream &os) const {
  for (const Binary &binary : llvm::make_second_range(binaries))
    binary.program->printStatistics(os);
}
