//===- HintOps.cpp - Cache and scheduling hints ---------------------------===//

#include "PTX/Dialect/PTX/IR/HintOps.h"

#include "Families.h"

using namespace mlir;
using namespace mlir::ptx;

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/HintOps.cpp.inc"

void ptx::registerHintOps(Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "PTX/Dialect/PTX/IR/HintOps.cpp.inc"
      >(dialect);
}
