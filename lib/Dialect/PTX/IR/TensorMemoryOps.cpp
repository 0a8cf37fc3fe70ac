//===- TensorMemoryOps.cpp - The tcgen05 instructions ---------------------===//

#include "PTX/Dialect/PTX/IR/TensorMemoryOps.h"

#include "Families.h"

using namespace mlir;
using namespace mlir::ptx;

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/TensorMemoryOps.cpp.inc"

void ptx::registerTensorMemoryOps(Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "PTX/Dialect/PTX/IR/TensorMemoryOps.cpp.inc"
      >(dialect);
}
