//===- IdiomProbe.h - Tries a driver's optimiser ----------------*- C++ -*-===//

#ifndef PTX_RUNTIME_PROBES_IDIOMPROBE_H
#define PTX_RUNTIME_PROBES_IDIOMPROBE_H

#include "PTX/Runtime/Device.h"

namespace mlir::ptx {

/// Sets the fields that `--simt-hide-idioms` reads. The float operations must
/// have been measured.
void probeIdioms(Device &device, MLIRContext *context);

} // namespace mlir::ptx

#endif // PTX_RUNTIME_PROBES_IDIOMPROBE_H
