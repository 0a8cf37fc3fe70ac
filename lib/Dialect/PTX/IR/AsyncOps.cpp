//===- AsyncOps.cpp - Asynchronous copies and mbarriers -------------------===//

#include "PTX/Dialect/PTX/IR/AsyncOps.h"

#include "Families.h"

using namespace mlir;
using namespace mlir::ptx;

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/AsyncOps.cpp.inc"

void ptx::registerAsyncOps(Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "PTX/Dialect/PTX/IR/AsyncOps.cpp.inc"
      >(dialect);
}
