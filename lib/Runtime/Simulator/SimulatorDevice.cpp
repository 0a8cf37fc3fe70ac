//===- SimulatorDevice.cpp - An AMD GPU, simulated ------------------------===//

#include "PTX/Runtime/Simulator/SimulatorDevice.h"

#include "Launch.h"
#include "PTX/Conversion/CoreToAMDGPU/Chip.h"
#include "llvm/Config/llvm-config.h"

using namespace mlir;
using namespace mlir::ptx;

namespace {
struct SimulatorProgram : Program {
  explicit SimulatorProgram(std::unique_ptr<sim::Executable> executable)
      : executable(std::move(executable)) {}

  std::optional<DeviceRange> findVariable(StringRef name) override {
    const auto &variables = executable->getVariables();
    auto found = variables.find(name);
    if (found == variables.end())
      return std::nullopt;
    return DeviceRange{found->second.address, found->second.size};
  }

  void printStatistics(raw_ostream &os) override {
    const auto &kernels = executable->getKernels();
    auto names = llvm::to_vector(kernels.keys());
    llvm::sort(names);
    for (StringRef name : names) {
      const KernelMetadata &kernel = kernels.at(name).metadata;
      os << name << ": " << kernel.vectorRegisters << " VGPRs, "
         << kernel.scalarRegisters << " SGPRs, " << kernel.staticSharedBytes
         << " bytes of LDS, " << kernel.privateBytes << " bytes of scratch\n";
    }
  }

  std::unique_ptr<sim::Executable> executable;
};

class SimulatorDevice : public Device {
public:
  explicit SimulatorDevice(const Chip &chip) : architecture(chip.name) {
    info.name = ("simulated " + chip.name).str();
    info.driver = "LLVM " LLVM_VERSION_STRING;
    info.target = {Backend::AMDGPU, chip.name.str(), chip.getDescription()};
  }

  llvm::Expected<DeviceAddress> allocate(uint64_t bytes) override {
    return memory.allocate(bytes);
  }

  void setName(DeviceAddress address, const Twine &name) override {
    memory.setName(address, name);
  }

  llvm::Error checkRaces() override {
    checksRaces = true;
    return llvm::Error::success();
  }

  llvm::Error write(DeviceAddress to, ArrayRef<uint8_t> from) override {
    uint8_t *bytes = memory.translate(to, from.size());
    if (!bytes)
      return llvm::createStringError("cannot write at " + memory.describe(to));
    llvm::copy(from, bytes);
    return llvm::Error::success();
  }

  llvm::Error read(DeviceAddress from, MutableArrayRef<uint8_t> to) override {
    const uint8_t *bytes = memory.translate(from, to.size());
    if (!bytes)
      return llvm::createStringError("cannot read at " + memory.describe(from));
    std::copy_n(bytes, to.size(), to.begin());
    return llvm::Error::success();
  }

  llvm::Expected<std::unique_ptr<Program>>
  load(const CompiledModule &module) override {
    auto executable =
        sim::Executable::load(module.binary, architecture, memory);
    if (!executable)
      return executable.takeError();
    return std::make_unique<SimulatorProgram>(std::move(*executable));
  }

  llvm::Error run(const Dispatch &dispatch) override {
    sim::Executable &executable =
        *static_cast<SimulatorProgram *>(dispatch.program)->executable;
    return sim::run(executable,
                    executable.getKernels().at(dispatch.kernel->name),
                    {dispatch.grid, dispatch.block, dispatch.dynamicSharedBytes,
                     dispatch.arguments, checksRaces},
                    memory);
  }

private:
  sim::Architecture architecture;
  sim::GlobalMemory memory;
  bool checksRaces = false;
};
} // namespace

llvm::Expected<std::unique_ptr<Device>>
ptx::createSimulatorDevice(StringRef chipName) {
  llvm::Expected<Chip> chip = Chip::get(chipName);
  if (!chip)
    return chip.takeError();
  return std::make_unique<SimulatorDevice>(*chip);
}
