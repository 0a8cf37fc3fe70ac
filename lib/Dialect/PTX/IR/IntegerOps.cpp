//===- IntegerOps.cpp - Integer arithmetic --------------------------------===//

#include "PTX/Dialect/PTX/IR/IntegerOps.h"

#include "Families.h"

using namespace mlir;
using namespace mlir::ptx;

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/IntegerOps.cpp.inc"

void ptx::registerIntegerOps(Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "PTX/Dialect/PTX/IR/IntegerOps.cpp.inc"
      >(dialect);
}
