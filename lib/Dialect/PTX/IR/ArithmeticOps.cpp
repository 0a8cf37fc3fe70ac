//===- ArithmeticOps.cpp - Arithmetic on any type -------------------------===//

#include "PTX/Dialect/PTX/IR/ArithmeticOps.h"

#include "Families.h"

using namespace mlir;
using namespace mlir::ptx;

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/ArithmeticOps.cpp.inc"

void ptx::registerArithmeticOps(Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "PTX/Dialect/PTX/IR/ArithmeticOps.cpp.inc"
      >(dialect);
}
