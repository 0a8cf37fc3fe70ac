//===- ValueOps.cpp - Registers, constants and casts ----------------------===//

#include "PTX/Dialect/PTX/IR/ValueOps.h"

#include "Families.h"

using namespace mlir;
using namespace mlir::ptx;

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/ValueOps.cpp.inc"

void ptx::registerValueOps(Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "PTX/Dialect/PTX/IR/ValueOps.cpp.inc"
      >(dialect);
}

Operation *PTXDialect::materializeConstant(OpBuilder &builder, Attribute value,
                                           Type type, Location loc) {
  if (!isa<IntegerAttr, FloatAttr>(value) || !isValueType(type) ||
      cast<TypedAttr>(value).getType() != type)
    return nullptr;
  return ConstantOp::create(builder, loc, cast<TypedAttr>(value));
}

void SpecialRegisterOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  if (getInfo(getKind()).isVolatile) {
    effects.emplace_back(MemoryEffects::Read::get());
    effects.emplace_back(MemoryEffects::Write::get());
  }
}

Speculation::Speculatability SpecialRegisterOp::getSpeculatability() {
  return getInfo(getKind()).isVolatile ? Speculation::NotSpeculatable
                                       : Speculation::Speculatable;
}

LogicalResult SpecialRegisterOp::verify() {
  SpecialRegisterInfo info = getInfo(getKind());
  if (getIndex() >= (info.isVector ? 3 : std::max(info.setSize, 1u)))
    return emitOpError("has an index that the register lacks");
  if (Type type = getValueType(getContext(), info.type); getType() != type)
    return emitOpError("must give ") << type;
  return success();
}

OpFoldResult ConstantOp::fold(FoldAdaptor) { return getValue(); }

LogicalResult ConstantOp::verify() {
  if (!isa<IntegerAttr, FloatAttr>(getValue()))
    return emitOpError("must be a scalar integer or float");
  return success();
}

LogicalResult BitcastOp::verify() {
  if (getBitWidth(getSource().getType()) != getBitWidth(getType()))
    return emitOpError("cannot change the number of bits");
  return success();
}

OpFoldResult BitcastOp::fold(FoldAdaptor adaptor) {
  if (getSource().getType() == getType())
    return getSource();
  if (auto inner = getSource().getDefiningOp<BitcastOp>()) {
    if (inner.getSource().getType() == getType())
      return inner.getSource();
    if (inner != *this) {
      getSourceMutable().assign(inner.getSource());
      return getResult();
    }
  }
  auto integer = dyn_cast_if_present<IntegerAttr>(adaptor.getSource());
  if (auto type = dyn_cast<FloatType>(getType()); type && integer)
    return FloatAttr::get(
        type, APFloat(type.getFloatSemantics(), integer.getValue()));
  auto real = dyn_cast_if_present<FloatAttr>(adaptor.getSource());
  if (real && isa<IntegerType>(getType()))
    return IntegerAttr::get(getType(), real.getValue().bitcastToAPInt());
  return {};
}

static LogicalResult verifyWidening(Operation *op, Type narrow, Type wide) {
  if (!isValueType(narrow) || !isValueType(wide) || narrow.isInteger(1) ||
      getBitWidth(narrow) >= getBitWidth(wide))
    return op->emitOpError("cannot convert between these widths");
  return success();
}

LogicalResult TruncateOp::verify() {
  return verifyWidening(*this, getType(), getSource().getType());
}

OpFoldResult TruncateOp::fold(FoldAdaptor adaptor) {
  if (auto value = dyn_cast_if_present<IntegerAttr>(adaptor.getSource()))
    return IntegerAttr::get(getType(),
                            value.getValue().trunc(getType().getWidth()));
  auto extend = getSource().getDefiningOp<ExtendOp>();
  if (extend && extend.getSource().getType() == getType())
    return extend.getSource();
  return {};
}

LogicalResult ExtendOp::verify() {
  return verifyWidening(*this, getSource().getType(), getType());
}

OpFoldResult ExtendOp::fold(FoldAdaptor adaptor) {
  auto source = dyn_cast_if_present<IntegerAttr>(adaptor.getSource());
  if (!source)
    return {};
  unsigned width = getType().getWidth();
  return IntegerAttr::get(getType(), getIsSigned()
                                         ? source.getValue().sext(width)
                                         : source.getValue().zext(width));
}

/// The vector of which `element` is number `index`, or null.
static Value getOrigin(Value element, size_t index) {
  auto extract = element.getDefiningOp<ExtractOp>();
  return extract && extract.getIndex() == index ? extract.getVector() : Value();
}

OpFoldResult PackOp::fold(FoldAdaptor) {
  Value whole = getOrigin(getElements().front(), 0);
  for (auto [index, element] : llvm::enumerate(getElements()))
    if (!whole || getOrigin(element, index) != whole)
      return {};
  return whole.getType() == getType() ? whole : Value();
}

static LogicalResult verifyIndex(Operation *op, VectorType type,
                                 uint32_t index) {
  if (index >= type.getNumElements())
    return op->emitOpError("has an index past the end of the vector");
  return success();
}

LogicalResult ExtractOp::verify() {
  return verifyIndex(*this, getVector().getType(), getIndex());
}

OpFoldResult ExtractOp::fold(FoldAdaptor) {
  if (auto pack = getVector().getDefiningOp<PackOp>())
    return pack.getElements()[getIndex()];
  auto insert = getVector().getDefiningOp<InsertOp>();
  if (insert && insert.getIndex() == getIndex())
    return insert.getElement();
  return {};
}

LogicalResult InsertOp::verify() {
  return verifyIndex(*this, getType(), getIndex());
}

OpFoldResult InsertOp::fold(FoldAdaptor) {
  if (getOrigin(getElement(), getIndex()) == getVector())
    return getVector();
  return {};
}
