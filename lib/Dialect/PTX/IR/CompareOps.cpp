//===- CompareOps.cpp - Comparison and selection --------------------------===//

#include "PTX/Dialect/PTX/IR/CompareOps.h"

#include "Families.h"

using namespace mlir;
using namespace mlir::ptx;

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/CompareOps.cpp.inc"

void ptx::registerCompareOps(Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "PTX/Dialect/PTX/IR/CompareOps.cpp.inc"
      >(dialect);
}
