//===- TargetDescription.cpp - Targets as data ----------------------------===//

#include "PTX/Dialect/SIMT/IR/TargetDescription.h"

#include "PTX/Dialect/SIMT/IR/Attributes.h"
#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::simt;

template <typename Description, typename Visitor>
static void forEachField(Description &target, Visitor visit) {
#define PTX_TARGET_FIELD(type, member, key, fallback) visit(key, target.member);
#include "PTX/Dialect/SIMT/IR/TargetFields.def"
}

static bool assign(bool &field, const llvm::json::Value &value) {
  std::optional<bool> flag = value.getAsBoolean();
  field = flag.value_or(field);
  return flag.has_value();
}

static bool assign(uint32_t &field, const llvm::json::Value &value) {
  std::optional<int64_t> number = value.getAsInteger();
  if (!number || !llvm::isUInt<32>(*number))
    return false;
  field = *number;
  return true;
}

static Attribute toAttribute(Builder &builder, bool field) {
  return builder.getBoolAttr(field);
}

static Attribute toAttribute(Builder &builder, uint32_t field) {
  return builder.getI64IntegerAttr(field);
}

static llvm::json::Value toJSONValue(Attribute value) {
  if (auto flag = dyn_cast<BoolAttr>(value))
    return flag.getValue();
  if (auto number = dyn_cast<IntegerAttr>(value))
    return number.getValue().getLimitedValue();
  return nullptr;
}

static llvm::Error setField(TargetDescription &target, StringRef name,
                            const llvm::json::Value &value) {
  std::optional<bool> assigned;
  forEachField(target, [&](StringRef key, auto &field) {
    if (key == name)
      assigned = assign(field, value);
  });
  if (!assigned)
    return llvm::createStringError("unknown target field '" + name + "'");
  if (!*assigned || !llvm::isPowerOf2_32(target.subgroupSize) ||
      target.maxGridExtent == 0)
    return llvm::createStringError("bad value for target field '" + name + "'");
  return llvm::Error::success();
}

TargetDescription TargetDescription::getOpenCLProfile() {
  TargetDescription target;
  target.argumentBytes = 1024;
  target.aggregateArguments = false;
  target.sharedArgument = true;
  // The kernel names its subgroup size, which the driver gives or refuses.
  target.hostChecksSubgroups = true;
  target.genericPointers = true;
  target.maxGridExtent = INT32_MAX;
  target.masksUniformLoads = target.unlimitedLoops = true;
  target.skippedNarrowing = 0;
  target.fusesConstants = true;
  // OpenCL demands all of IEEE 754 for doubles only.
  target.roundedDiv = target.roundedSqrt = 64;
  target.subnormalAdd = target.subnormalFma = target.subnormalDiv = 64;
  target.subnormalSqrt = target.subnormalConvert = target.subnormalCompare = 64;
  return target;
}

TargetDescription TargetDescription::lookup(Operation *op) {
  TargetDescription target;
  while (op && !kTargetAttr.isOn(op))
    op = op->getParentOp();
  if (!op)
    return target;
  DictionaryAttr fields = kTargetAttr.get(op);
  // The verifier has already reported any bad field.
  forEachField(target, [&](StringRef key, auto &field) {
    if (Attribute value = fields.get(key))
      assign(field, toJSONValue(value));
  });
  return target;
}

void TargetDescription::attachTo(Operation *module) const {
  Builder builder(module->getContext());
  NamedAttrList fields;
  forEachField(*this, [&](StringRef key, auto field) {
    fields.append(key, toAttribute(builder, field));
  });
  kTargetAttr.set(module, fields.getDictionary(module->getContext()));
}

llvm::Error TargetDescription::update(DictionaryAttr fields) {
  for (NamedAttribute field : fields)
    if (llvm::Error error =
            setField(*this, field.getName(), toJSONValue(field.getValue())))
      return error;
  return llvm::Error::success();
}

llvm::Error TargetDescription::update(const llvm::json::Object &fields) {
  for (const auto &[name, value] : fields)
    if (llvm::Error error = setField(*this, name, value))
      return error;
  return llvm::Error::success();
}

llvm::Error TargetDescription::update(StringRef setting) {
  auto [name, text] = setting.split('=');
  return setField(
      *this, name,
      llvm::expectedToOptional(llvm::json::parse(text)).value_or(nullptr));
}

llvm::json::Object TargetDescription::toJSON() const {
  llvm::json::Object fields;
  forEachField(*this, [&](StringRef key, auto field) { fields[key] = field; });
  return fields;
}

std::vector<std::string> TargetDescription::toSettings() const {
  std::vector<std::string> settings;
  forEachField(*this, [&](StringRef key, auto field) {
    settings.push_back(llvm::formatv("{0}={1}", key, field));
  });
  return settings;
}
