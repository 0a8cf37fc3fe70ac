//===- ConversionOps.cpp - Moves and conversions --------------------------===//

#include "PTX/Dialect/PTX/IR/ConversionOps.h"

#include "Families.h"

using namespace mlir;
using namespace mlir::ptx;

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/ConversionOps.cpp.inc"

void ptx::registerConversionOps(Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "PTX/Dialect/PTX/IR/ConversionOps.cpp.inc"
      >(dialect);
}

OpFoldResult MovOp::fold(FoldAdaptor) { return getA(); }
