//===- TargetDescription.h - Targets as data --------------------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_IR_TARGETDESCRIPTION_H
#define PTX_DIALECT_SIMT_IR_TARGETDESCRIPTION_H

#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/JSON.h"

namespace mlir::simt {

/// What a device can do. Passes ask this, and never who made the device.
struct TargetDescription {
#define PTX_TARGET_FIELD(type, member, key, fallback) type member = fallback;
#include "PTX/Dialect/SIMT/IR/TargetFields.def"

  /// The offline profiles.
  static TargetDescription getVulkanProfile() { return {}; }
  static TargetDescription getOpenCLProfile();

  /// The description on the module that is or holds `op`; without one, the
  /// Vulkan profile.
  static TargetDescription lookup(Operation *op);
  void attachTo(Operation *module) const;

  /// Overwrites the fields that `fields` names.
  llvm::Error update(DictionaryAttr fields);
  llvm::Error update(const llvm::json::Object &fields);
  /// Takes one `key=value` setting.
  llvm::Error update(StringRef setting);

  llvm::json::Object toJSON() const;
  /// Every field as a `key=value` setting.
  std::vector<std::string> toSettings() const;
};

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_IR_TARGETDESCRIPTION_H
