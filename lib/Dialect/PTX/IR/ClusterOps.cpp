//===- ClusterOps.cpp - Clusters and multimem -----------------------------===//

#include "PTX/Dialect/PTX/IR/ClusterOps.h"

#include "Families.h"

using namespace mlir;
using namespace mlir::ptx;

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/ClusterOps.cpp.inc"

void ptx::registerClusterOps(Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "PTX/Dialect/PTX/IR/ClusterOps.cpp.inc"
      >(dialect);
}
