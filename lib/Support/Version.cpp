//===- Version.cpp - The release ------------------------------------------===//

#include "PTX/Support/Version.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/raw_ostream.h"

using namespace mlir;

const char *ptx::getVersion() { return PTX_VERSION; }

void ptx::printVersion(raw_ostream &os) {
  os << "mlir-ptx " << getVersion() << ", on LLVM " LLVM_VERSION_STRING "\n";
}
