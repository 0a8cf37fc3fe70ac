//===- VideoOps.cpp - Scalar and SIMD video instructions ------------------===//

#include "PTX/Dialect/PTX/IR/VideoOps.h"

#include "Families.h"

using namespace mlir;
using namespace mlir::ptx;

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/VideoOps.cpp.inc"

void ptx::registerVideoOps(Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "PTX/Dialect/PTX/IR/VideoOps.cpp.inc"
      >(dialect);
}

LogicalResult VmadOp::verify() {
  if (getANegated() != getBNegated() && getCNegated())
    return emitError("'vmad' cannot negate both the product and 'c'");
  return success();
}
