//===- AcceleratorEnums.cpp - Modifiers of NVIDIA's units -----------------===//

#include "PTX/Dialect/PTX/IR/AcceleratorEnums.h"

#include "mlir/IR/Builders.h"

#include "PTX/Dialect/PTX/IR/AcceleratorEnums.cpp.inc"
