//===- SPIRVBinary.cpp - Serialise and validate SPIR-V --------------------===//

#include "PTX/Compiler/SPIRVBinary.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Target/SPIRV/Serialization.h"
#include "spirv-tools/libspirv.hpp"

using namespace mlir;

static LogicalResult validateBinary(spirv::ModuleOp module,
                                    ArrayRef<uint32_t> words) {
  // The OpenCL environments stop at SPIR-V 1.2.
  spvtools::SpirvTools tools(module.getMemoryModel() ==
                                     spirv::MemoryModel::OpenCL
                                 ? SPV_ENV_UNIVERSAL_1_4
                                 : SPV_ENV_VULKAN_1_3);
  std::string problems;
  tools.SetMessageConsumer([&](spv_message_level_t, const char *,
                               const spv_position_t &,
                               const char *message) { problems += message; });
  if (tools.Validate(words.data(), words.size()))
    return success();
  // Older versions stop at a capability that they do not know.
  if (StringRef(problems).starts_with("Invalid capability operand")) {
    emitWarning(module.getLoc()) << "the SPIR-V is not validated: SPIRV-Tools "
                                 << spvSoftwareVersionString()
                                 << " is older than a capability that it uses, "
                                    "such as cooperative matrices";
    return success();
  }
  return emitError(module.getLoc()) << "the SPIR-V is invalid: " << problems;
}

FailureOr<std::string> ptx::serializeSPIRV(Operation *op, bool validate) {
  auto module = dyn_cast<spirv::ModuleOp>(op);
  if (auto wrapper = dyn_cast<ModuleOp>(op))
    if (auto modules = wrapper.getOps<spirv::ModuleOp>();
        llvm::hasSingleElement(modules))
      module = *modules.begin();
  if (!module)
    return emitError(op->getLoc(), "expected exactly one spirv.module");

  SmallVector<uint32_t> words;
  if (failed(spirv::serialize(module, words)) ||
      (validate && failed(validateBinary(module, words))))
    return failure();
  return std::string(reinterpret_cast<const char *>(words.data()),
                     words.size_in_bytes());
}
