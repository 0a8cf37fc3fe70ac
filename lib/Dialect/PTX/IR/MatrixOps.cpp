//===- MatrixOps.cpp - Warp-wide matrices ---------------------------------===//

#include "PTX/Dialect/PTX/IR/MatrixOps.h"

#include "Families.h"

using namespace mlir;
using namespace mlir::ptx;

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/MatrixOps.cpp.inc"

void ptx::registerMatrixOps(Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "PTX/Dialect/PTX/IR/MatrixOps.cpp.inc"
      >(dialect);
}
