//===- BulkOps.cpp - Bulk and tensor copies -------------------------------===//

#include "PTX/Dialect/PTX/IR/BulkOps.h"

#include "Families.h"

using namespace mlir;
using namespace mlir::ptx;

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/BulkOps.cpp.inc"

void ptx::registerBulkOps(Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "PTX/Dialect/PTX/IR/BulkOps.cpp.inc"
      >(dialect);
}
