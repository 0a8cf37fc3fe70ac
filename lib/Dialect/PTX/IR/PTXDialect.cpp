//===- PTXDialect.cpp - The PTX dialect -----------------------------------===//

#include "PTX/Dialect/PTX/IR/PTXDialect.h"

#include "Bytecode.h"
#include "Families.h"
#include "Interfaces.h"
#include "PTX/Dialect/PTX/IR/Annotations.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace mlir::ptx;

#include "PTX/Dialect/PTX/IR/PTXDialect.cpp.inc"

#define GET_TYPEDEF_CLASSES
#include "PTX/Dialect/PTX/IR/PTXTypes.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "PTX/Dialect/PTX/IR/PTXAttrs.cpp.inc"

void PTXDialect::initialize() {
  addInterfaces<PTXBytecodeInterface>();
  addFoldInterface(*this);
  addInlinerInterface(*this);
  addTypes<RegisterType>();
  addAttributes<
#define GET_ATTRDEF_LIST
#include "PTX/Dialect/PTX/IR/PTXAttrs.cpp.inc"
      >();
#define FAMILY(Name) register##Name##Ops(*this);
#include "Families.def"
}

LogicalResult PTXDialect::verifyOperationAttribute(Operation *op,
                                                   NamedAttribute attribute) {
  StringRef name = attribute.getName();
  auto integer = dyn_cast<IntegerAttr>(attribute.getValue());
  bool isI32 = integer && integer.getType().isSignlessInteger(32);
  if (name == versionAttrName && !(isI32 && integer.getInt() >= 10))
    return op->emitError() << "'" << name << "' must be an i32 of at least 10";
  if (name == addressSizeAttrName &&
      !(isI32 && (integer.getInt() == 32 || integer.getInt() == 64)))
    return op->emitError() << "'" << name << "' must be the i32 32 or 64";
  auto words = dyn_cast<ArrayAttr>(attribute.getValue());
  if (name == targetAttrName &&
      !(words && llvm::all_of(words, llvm::IsaPred<StringAttr>)))
    return op->emitError() << "'" << name << "' must be an array of strings";
  if (name == bankAttrName &&
      !(isI32 && integer.getInt() >= 1 && integer.getInt() <= lastBank))
    return op->emitError() << "'" << name << "' must be an i32 from 1 to "
                           << lastBank;
  auto halves = dyn_cast<DenseI64ArrayAttr>(attribute.getValue());
  if (name == unifiedAttrName && isa<SymbolOpInterface>(op) &&
      !(halves && halves.size() == 2))
    return op->emitError() << "'" << name << "' must be an array of two i64";
  return success();
}

LogicalResult PTXDialect::verifyRegionArgAttribute(Operation *op, unsigned,
                                                   unsigned,
                                                   NamedAttribute attribute) {
  if (attribute.getName() == paramAttrName &&
      !isa<ParamAttr>(attribute.getValue()))
    return op->emitError() << "'" << paramAttrName << "' must be a #ptx.param";
  return success();
}

/// The size in bytes, saturated; an unsized extent counts as `unsizedExtent`.
static uint64_t computeSize(DataType elementType, unsigned vectorWidth,
                            ArrayRef<int64_t> extents, uint64_t unsizedExtent) {
  uint64_t size = uint64_t{getBitWidth(elementType)} / 8 * vectorWidth;
  for (int64_t extent : extents)
    size = llvm::SaturatingMultiply<uint64_t>(size,
                                              extent ? extent : unsizedExtent);
  return size;
}

LogicalResult LayoutAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                 DataType elementType, unsigned vectorWidth,
                                 ArrayRef<int64_t> extents,
                                 uint64_t alignment) {
  constexpr uint64_t maxSize = uint64_t{1} << 48;
  if (getBitWidth(elementType) < 8)
    return emitError() << "a variable in memory cannot have type '."
                       << stringifyDataType(elementType) << "'";
  if (!llvm::is_contained({1u, 2u, 4u, 8u}, vectorWidth))
    return emitError() << "a vector must have 2, 4 or 8 members";
  if (!llvm::isPowerOf2_64(alignment) || !llvm::isUInt<32>(alignment))
    return emitError() << "alignment must be a power of two below 2^32";
  for (auto [index, extent] : llvm::enumerate(extents))
    if (extent < 0 || (extent == 0 && index != 0))
      return emitError() << "array extents must be positive";
  if (computeSize(elementType, vectorWidth, extents, 1) > maxSize)
    return emitError() << "variable is larger than the limit of 2^48 bytes";
  return success();
}

uint64_t LayoutAttr::getSize() const {
  return computeSize(getElementType(), getVectorWidth(), getExtents(), 0);
}
