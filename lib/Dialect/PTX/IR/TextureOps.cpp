//===- TextureOps.cpp - Textures and surfaces -----------------------------===//

#include "PTX/Dialect/PTX/IR/TextureOps.h"

#include "Families.h"

using namespace mlir;
using namespace mlir::ptx;

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/TextureOps.cpp.inc"

void ptx::registerTextureOps(Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "PTX/Dialect/PTX/IR/TextureOps.cpp.inc"
      >(dialect);
}
