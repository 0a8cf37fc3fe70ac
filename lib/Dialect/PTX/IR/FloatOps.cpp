//===- FloatOps.cpp - Floating-point arithmetic ---------------------------===//

#include "PTX/Dialect/PTX/IR/FloatOps.h"

#include "Families.h"

using namespace mlir;
using namespace mlir::ptx;

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/FloatOps.cpp.inc"

void ptx::registerFloatOps(Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "PTX/Dialect/PTX/IR/FloatOps.cpp.inc"
      >(dialect);
}
