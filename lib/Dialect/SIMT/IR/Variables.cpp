//===- Variables.cpp - The initial values of variables --------------------===//

#include "PTX/Dialect/SIMT/IR/Variables.h"

#include "PTX/Dialect/SIMT/IR/Attributes.h"

using namespace mlir;
using namespace mlir::simt;

std::vector<uint8_t> simt::getInitialBytes(memref::GlobalOp variable) {
  std::vector<uint8_t> bytes;
  auto values =
      dyn_cast_if_present<DenseIntElementsAttr>(variable.getInitialValueAttr());
  if (!values || (values.isSplat() && values.getSplatValue<APInt>().isZero()))
    return bytes;
  llvm::append_range(bytes, values.getValues<uint8_t>());
  while (!bytes.empty() && bytes.back() == 0)
    bytes.pop_back();
  return bytes;
}

SmallVector<RelocationAttr> simt::getRelocations(memref::GlobalOp variable) {
  if (ArrayAttr entries = kRelocationsAttr.get(variable))
    return llvm::to_vector(entries.getAsRange<RelocationAttr>());
  return {};
}

void simt::writeRelocation(std::vector<uint8_t> &bytes,
                           RelocationAttr relocation, uint64_t address) {
  uint64_t start = relocation.getOffset();
  bytes.resize(std::max<size_t>(bytes.size(), start + relocation.getSize()));
  // The sum wraps, as addresses do.
  address += relocation.getAddend();
  for (uint32_t index : llvm::seq(relocation.getSize()))
    bytes[start + index] = address >> (8 * (relocation.getFirstByte() + index));
}
