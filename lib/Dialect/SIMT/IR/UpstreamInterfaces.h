//===- UpstreamInterfaces.h - For upstream's own passes ---------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_IR_UPSTREAMINTERFACES_H
#define PTX_DIALECT_SIMT_IR_UPSTREAMINTERFACES_H

#include "mlir/IR/Dialect.h"

namespace mlir::simt {

/// Needs the dialect's ops to be registered.
void addGenericInterfaces(Dialect &dialect);

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_IR_UPSTREAMINTERFACES_H
