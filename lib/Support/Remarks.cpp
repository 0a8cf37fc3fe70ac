//===- Remarks.cpp - Telling the user what is emulated --------------------===//

#include "PTX/Support/Remarks.h"

#include "mlir/IR/Remarks.h"

#include <mutex>

using namespace mlir;

constexpr StringLiteral kEmulation = "emulation";
constexpr StringLiteral kExecution = "execution";

void ptx::remarkEmulation(Location loc, const Twine &reason) {
  if (loc->getContext()->getRemarkEngine())
    remark::missed(loc,
                   remark::RemarkOpts::name("Emulated").category(kEmulation))
        << reason.str();
}

void ptx::remarkExecution(Location loc, const Twine &message) {
  if (loc->getContext()->getRemarkEngine())
    remark::analysis(loc,
                     remark::RemarkOpts::name("Kernel").category(kExecution))
        << message.str();
}

namespace {
class DiagnosticStreamer : public remark::detail::MLIRRemarkStreamerBase {
public:
  void streamOptimizationRemark(const remark::detail::Remark &remark) override {
    // Inlining wraps the instruction's own place in those of its callers.
    Location loc = remark.getLocation();
    if (auto place = loc->findInstanceOf<FileLineColLoc>())
      loc = place;
    auto reason =
        StringAttr::get(loc->getContext(), remark.getArgs().front().val);
    std::scoped_lock lock(mutex);
    if (reported.insert({loc, reason}).second)
      emitRemark(loc) << (remark.getCategoryName() == kEmulation ? "emulated: "
                                                                 : "")
                      << reason.getValue();
  }

private:
  std::mutex mutex;
  DenseSet<std::pair<Location, StringAttr>> reported;
};
} // namespace

LogicalResult ptx::enableEmulationRemarks(MLIRContext &context) {
  remark::RemarkCategories categories;
  categories.missed = kEmulation;
  categories.analysis = kExecution;
  return remark::enableOptimizationRemarks(
      context, std::make_unique<DiagnosticStreamer>(),
      std::make_unique<remark::RemarkEmittingPolicyAll>(), categories);
}
