//===- SIMTDialect.cpp - SIMT dialect and attributes ----------------------===//

#include "Interfaces.h"
#include "PTX/Dialect/SIMT/IR/SIMT.h"
#include "PTX/Dialect/SIMT/IR/TargetDescription.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::simt;

#include "PTX/Dialect/SIMT/IR/SIMTDialect.cpp.inc"
#include "PTX/Dialect/SIMT/IR/SIMTEnums.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "PTX/Dialect/SIMT/IR/SIMTAttrs.cpp.inc"

void SIMTDialect::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "PTX/Dialect/SIMT/IR/SIMTAttrs.cpp.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "PTX/Dialect/SIMT/IR/SIMTOps.cpp.inc"
      >();
  addGenericInterfaces(*this);
}

static LogicalResult verifyRelocations(Operation *op, Attribute value) {
  auto entries = dyn_cast<ArrayAttr>(value);
  if (!entries || !llvm::all_of(entries, llvm::IsaPred<RelocationAttr>))
    return op->emitOpError("'simt.relocations' must list #simt.relocation");
  auto global = dyn_cast<memref::GlobalOp>(op);
  MemRefType type = global ? global.getType() : nullptr;
  if (!type || type.getRank() != 1 || !type.hasStaticShape())
    return op->emitOpError("'simt.relocations' must be on a global variable");
  uint64_t size = type.getNumElements();
  for (auto entry : entries.getAsRange<RelocationAttr>())
    if (entry.getSize() == 0 ||
        uint64_t{entry.getSize()} + entry.getFirstByte() > 8 ||
        llvm::SaturatingAdd<uint64_t>(entry.getOffset(), entry.getSize()) >
            size)
      return op->emitOpError("has a relocation that does not fit");
  return success();
}

LogicalResult SIMTDialect::verifyOperationAttribute(Operation *op,
                                                    NamedAttribute attr) {
  Attribute value = attr.getValue();
  // These checks read the op, whose own verifier would only run after them.
  if ((attr.getName() == KernelAttrHelper::getNameStr() ||
       attr.getName() == RelocationsAttrHelper::getNameStr()) &&
      failed(op->getName().verifyInvariants(op)))
    return failure();
  if (attr.getName() == KernelAttrHelper::getNameStr()) {
    auto function = dyn_cast<FunctionOpInterface>(op);
    if (!isa<KernelAttr>(value) || !function || function.isExternal() ||
        function.getNumArguments() != 0 || function.getNumResults() != 0)
      return op->emitOpError("'simt.kernel' must be a #simt.kernel on a "
                             "defined function without arguments or results");
  } else if (attr.getName() == TargetAttrHelper::getNameStr()) {
    auto fields = dyn_cast<DictionaryAttr>(value);
    if (!fields)
      return op->emitOpError("'simt.target' must be a dictionary");
    if (llvm::Error error = TargetDescription().update(fields))
      return op->emitOpError(llvm::toString(std::move(error)));
  } else if (attr.getName() == RelocationsAttrHelper::getNameStr()) {
    return verifyRelocations(op, value);
  }
  return success();
}

LogicalResult KernelAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                 ArrayAttr parameters, DenseI32ArrayAttr size,
                                 std::optional<uint32_t>,
                                 std::optional<uint32_t>) {
  if (!llvm::all_of(parameters, llvm::IsaPred<ParameterAttr>))
    return emitError() << "'parameters' must list #simt.parameter";
  auto isExtent = [](int32_t extent) { return extent >= 1 && extent <= 1024; };
  if (size && (size.size() != 3 || !llvm::all_of(size.asArrayRef(), isExtent)))
    return emitError() << "a block size is three numbers from 1 to 1024";
  return success();
}

uint32_t KernelAttr::getParameterBytes() const {
  uint32_t end = 0;
  for (auto parameter : getParameters().getAsRange<ParameterAttr>())
    end = std::max(end, parameter.getOffset() + parameter.getSize());
  return end;
}

std::optional<uint32_t> KernelAttr::getNumThreads() const {
  if (DenseI32ArrayAttr size = getBlockSize())
    return size[0] * size[1] * size[2];
  return std::nullopt;
}

KernelAttr simt::getKernelAttr(Operation *function) {
  return function->getAttrOfType<KernelAttr>(
      SIMTDialect::KernelAttrHelper::getNameStr());
}

void simt::setKernelAttr(Operation *function, KernelAttr kernel) {
  function->setAttr(SIMTDialect::KernelAttrHelper::getNameStr(), kernel);
}

MemRefType simt::getVariableType(MLIRContext *context, Space space,
                                 int64_t size) {
  return MemRefType::get({size}, IntegerType::get(context, 8),
                         MemRefLayoutAttrInterface(),
                         SpaceAttr::get(context, space));
}

std::optional<Space> simt::getSpace(MemRefType type) {
  if (auto space = dyn_cast_if_present<SpaceAttr>(type.getMemorySpace()))
    return space.getValue();
  return std::nullopt;
}
