//===- Probes.cpp - What a device does not say of itself ------------------===//

#include "PTX/Runtime/Probes.h"

#include "Prober.h"
#include "mlir/IR/Diagnostics.h"

using namespace mlir;
using namespace mlir::ptx;

/// Counts to the first word, into the second. The hash in the third keeps the
/// driver from replacing the loop with a formula.
static constexpr StringLiteral kLoopProbe = R"(
.version 7.0
.target sm_70
.address_size 64
.entry probe(.param .u64 buffer) {
  .reg .u64 %words;
  .reg .u32 %limit, %count, %hash;
  .reg .pred %more;
  ld.param.u64 %words, [buffer];
  ld.global.u32 %limit, [%words];
  mov.u32 %count, 0;
  mov.u32 %hash, 1;
again:
  mad.lo.u32 %hash, %hash, %hash, %limit;
  add.u32 %count, %count, 1;
  setp.lt.u32 %more, %count, %limit;
  @%more bra again;
  st.global.u32 [%words+4], %count;
  st.global.u32 [%words+8], %hash;
  ret;
})";

/// Older versions of Mesa's CPU driver silently leave a long loop.
static LogicalResult probeLoopLimit(Device &device, MLIRContext *context) {
  constexpr uint32_t kIterations = 200000;
  const DeviceInfo &info = device.getInfo();
  if (info.isGPU || info.target.backend != Backend::Vulkan)
    return success();
  uint32_t words[] = {kIterations, 0, 0};
  if (failed(runProbe(device, context, info.target, kLoopProbe, words)))
    return failure();
  if (words[1] != kIterations)
    emitWarning(UnknownLoc::get(context))
        << info.name << " stops looping after " << words[1]
        << " iterations, so a kernel that runs more gives wrong results; use a "
           "GPU or a newer Mesa";
  return success();
}

LogicalResult ptx::probeDevice(Device &device, MLIRContext *context) {
  return probeLoopLimit(device, context);
}
