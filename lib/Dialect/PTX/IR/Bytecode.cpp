//===- Bytecode.cpp - The version of the dialect's bytecode ---------------===//

#include "Bytecode.h"

using namespace mlir;
using namespace mlir::ptx;

/// Raise this with any change to the operands or attributes of an existing op.
static constexpr uint64_t currentVersion = 1;

void PTXBytecodeInterface::writeVersion(DialectBytecodeWriter &writer) const {
  writer.writeVarInt(currentVersion);
}

std::unique_ptr<DialectVersion>
PTXBytecodeInterface::readVersion(DialectBytecodeReader &reader) const {
  uint64_t version;
  if (failed(reader.readVarInt(version)))
    return nullptr;
  if (version != currentVersion) {
    reader.emitError() << "this bytecode has version " << version
                       << " of the ptx dialect, but only version "
                       << currentVersion << " can be read";
    return nullptr;
  }
  return std::make_unique<DialectVersion>();
}
