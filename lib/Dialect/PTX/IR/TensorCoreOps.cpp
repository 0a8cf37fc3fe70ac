//===- TensorCoreOps.cpp - Sparse and warpgroup products ------------------===//

#include "PTX/Dialect/PTX/IR/TensorCoreOps.h"

#include "Families.h"

using namespace mlir;
using namespace mlir::ptx;

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/TensorCoreOps.cpp.inc"

void ptx::registerTensorCoreOps(Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "PTX/Dialect/PTX/IR/TensorCoreOps.cpp.inc"
      >(dialect);
}
