//===- BitOps.cpp - Logic, shifts and bit fields --------------------------===//

#include "PTX/Dialect/PTX/IR/BitOps.h"

#include "Families.h"

using namespace mlir;
using namespace mlir::ptx;

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/BitOps.cpp.inc"

void ptx::registerBitOps(Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "PTX/Dialect/PTX/IR/BitOps.cpp.inc"
      >(dialect);
}
