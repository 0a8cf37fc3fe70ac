//===- TextureOps.h - Textures and surfaces ---------------------*- C++ -*-===//

#ifndef PTX_DIALECT_PTX_IR_TEXTUREOPS_H
#define PTX_DIALECT_PTX_IR_TEXTUREOPS_H

#include "PTX/Dialect/PTX/IR/AcceleratorEnums.h"
#include "PTX/Dialect/PTX/IR/Instruction.h"

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/TextureOps.h.inc"

#endif // PTX_DIALECT_PTX_IR_TEXTUREOPS_H
