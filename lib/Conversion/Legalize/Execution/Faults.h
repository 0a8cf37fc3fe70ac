//===- Faults.h - Tell the host why a launch fails --------------*- C++ -*-===//

#ifndef PTX_CONVERSION_LEGALIZE_EXECUTION_FAULTS_H
#define PTX_CONVERSION_LEGALIZE_EXECUTION_FAULTS_H

#include "CodeBuilder.h"

namespace mlir::simt {

/// The address of the status buffer.
Int getStatus(CodeBuilder &builder);

/// Records a fault at the builder's location, if it is the launch's first. The
/// thread goes on.
void recordFault(CodeBuilder &builder, Fault fault,
                 AssertFailOp assertion = nullptr);

} // namespace mlir::simt

#endif // PTX_CONVERSION_LEGALIZE_EXECUTION_FAULTS_H
