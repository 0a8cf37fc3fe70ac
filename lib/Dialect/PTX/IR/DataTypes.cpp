//===- DataTypes.cpp - PTX's types and modifiers --------------------------===//

#include "PTX/Dialect/PTX/IR/DataTypes.h"

#include "mlir/IR/Builders.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::ptx;

#include "PTX/Dialect/PTX/IR/PTXEnums.cpp.inc"

bool ptx::isEnumAttr(Attribute attribute, unsigned numCases) {
  auto integer = dyn_cast<IntegerAttr>(attribute);
  return integer && integer.getType().isSignlessInteger(32) &&
         integer.getValue().ult(numCases);
}

namespace {
enum class Category { Predicate, Bits, Unsigned, Signed, Float, Opaque };

struct DataTypeInfo {
  DataType type;
  Category category;
  unsigned width;
};
} // namespace

static const DataTypeInfo &getTypeInfo(DataType type) {
  using C = Category;
  using T = DataType;
  // In the order of the enum.
  static constexpr DataTypeInfo table[] = {{T::Pred, C::Predicate, 1},
                                           {T::B8, C::Bits, 8},
                                           {T::B16, C::Bits, 16},
                                           {T::B32, C::Bits, 32},
                                           {T::B64, C::Bits, 64},
                                           {T::B128, C::Bits, 128},
                                           {T::U8, C::Unsigned, 8},
                                           {T::U16, C::Unsigned, 16},
                                           {T::U32, C::Unsigned, 32},
                                           {T::U64, C::Unsigned, 64},
                                           {T::S8, C::Signed, 8},
                                           {T::S16, C::Signed, 16},
                                           {T::S32, C::Signed, 32},
                                           {T::S64, C::Signed, 64},
                                           {T::F16, C::Float, 16},
                                           {T::BF16, C::Float, 16},
                                           {T::F32, C::Float, 32},
                                           {T::F64, C::Float, 64},
                                           {T::F16x2, C::Float, 32},
                                           {T::BF16x2, C::Float, 32},
                                           {T::F32x2, C::Float, 64},
                                           {T::U16x2, C::Unsigned, 32},
                                           {T::S16x2, C::Signed, 32},
                                           {T::TF32, C::Float, 32},
                                           {T::E4M3, C::Float, 8},
                                           {T::E5M2, C::Float, 8},
                                           {T::E2M3, C::Float, 8},
                                           {T::E3M2, C::Float, 8},
                                           {T::E2M1, C::Float, 4},
                                           {T::UE8M0, C::Float, 8},
                                           {T::UE4M3, C::Float, 8},
                                           {T::E4M3x2, C::Float, 16},
                                           {T::E5M2x2, C::Float, 16},
                                           {T::E2M3x2, C::Float, 16},
                                           {T::E3M2x2, C::Float, 16},
                                           {T::E2M1x2, C::Float, 8},
                                           {T::UE8M0x2, C::Float, 16},
                                           {T::E4M3x4, C::Float, 32},
                                           {T::E5M2x4, C::Float, 32},
                                           {T::E2M3x4, C::Float, 32},
                                           {T::E3M2x4, C::Float, 32},
                                           {T::E2M1x4, C::Float, 16},
                                           {T::U4, C::Unsigned, 4},
                                           {T::S4, C::Signed, 4},
                                           {T::U2, C::Unsigned, 2},
                                           {T::S2, C::Signed, 2},
                                           {T::B1, C::Bits, 1},
                                           {T::TexRef, C::Opaque, 64},
                                           {T::SamplerRef, C::Opaque, 64},
                                           {T::SurfRef, C::Opaque, 64}};
  static_assert(std::size(table) == getMaxEnumValForDataType() + 1);
  const DataTypeInfo &info = table[static_cast<unsigned>(type)];
  assert(info.type == type && "the table is out of order");
  return info;
}

static Category getCategory(DataType type) {
  return getTypeInfo(type).category;
}

unsigned ptx::getBitWidth(DataType type) { return getTypeInfo(type).width; }
bool ptx::isBits(DataType type) { return getCategory(type) == Category::Bits; }
bool ptx::isSigned(DataType type) {
  return getCategory(type) == Category::Signed;
}
bool ptx::isUnsigned(DataType type) {
  return getCategory(type) == Category::Unsigned;
}
bool ptx::isInteger(DataType type) {
  return isBits(type) || isSigned(type) || isUnsigned(type);
}
bool ptx::isFloat(DataType type) {
  return getCategory(type) == Category::Float;
}
bool ptx::isOpaque(DataType type) {
  return getCategory(type) == Category::Opaque;
}

std::optional<DataType> ptx::getBitsType(unsigned width) {
  for (DataType type : {DataType::B8, DataType::B16, DataType::B32,
                        DataType::B64, DataType::B128})
    if (getBitWidth(type) == width)
      return type;
  return std::nullopt;
}

Type ptx::getValueType(MLIRContext *context, DataType type) {
  switch (type) {
  case DataType::F16:
    return Float16Type::get(context);
  case DataType::BF16:
    return BFloat16Type::get(context);
  case DataType::F32:
    return Float32Type::get(context);
  case DataType::F64:
    return Float64Type::get(context);
  case DataType::F16x2:
    return getVectorType(context, DataType::F16, 2);
  case DataType::BF16x2:
    return getVectorType(context, DataType::BF16, 2);
  case DataType::F32x2:
    return getVectorType(context, DataType::F32, 2);
  case DataType::B128:
    return getVectorType(context, DataType::B64, 2);
  default:
    return IntegerType::get(context, getBitWidth(type));
  }
}

VectorType ptx::getVectorType(MLIRContext *context, DataType element,
                              unsigned count) {
  Type type = getValueType(context, element);
  if (isa<VectorType>(type))
    type = IntegerType::get(context, getBitWidth(element));
  return VectorType::get(count, type);
}

static bool isElementType(Type type) {
  if (auto integer = dyn_cast<IntegerType>(type))
    return integer.isSignless() &&
           llvm::is_contained({8u, 16u, 32u, 64u}, integer.getWidth());
  return isa<Float16Type, BFloat16Type, Float32Type, Float64Type>(type);
}

bool ptx::isValueType(Type type) {
  constexpr int64_t maxElements = 128;
  if (auto vector = dyn_cast<VectorType>(type))
    return vector.getRank() == 1 && !vector.isScalable() &&
           vector.getDimSize(0) <= maxElements &&
           isElementType(vector.getElementType());
  return type.isSignlessInteger(1) || isElementType(type);
}

unsigned ptx::getBitWidth(Type type) {
  if (auto vector = dyn_cast<VectorType>(type))
    return vector.getDimSize(0) * vector.getElementTypeBitWidth();
  return type.getIntOrFloatBitWidth();
}

MatrixDimensions ptx::getDimensions(StringRef shape) {
  auto consumeExtent = [&](StringRef letter) {
    unsigned extent = 0;
    if (shape.consume_front(letter))
      shape.consumeInteger(10, extent);
    return extent;
  };
  return {consumeExtent("m"), consumeExtent("n"), consumeExtent("k")};
}

MatrixDimensions ptx::getDimensions(MatrixShape shape) {
  return getDimensions(stringifyMatrixShape(shape));
}

SpecialRegisterInfo ptx::getInfo(SpecialRegister reg) {
  using R = SpecialRegister;
  constexpr DataType u32 = DataType::U32, u64 = DataType::U64,
                     b32 = DataType::B32;
  // {type, isVector, setSize, isVolatile, leastVersion, leastSm}
  switch (reg) {
  case R::Tid:
  case R::Ntid:
  case R::Ctaid:
  case R::Nctaid:
    return {u32, true};
  case R::Laneid:
    return {u32};
  case R::Warpid:
  case R::Smid:
  case R::Clock:
    return {u32, false, 0, true};
  case R::Nwarpid:
  case R::Nsmid:
  case R::LanemaskEq:
  case R::LanemaskLe:
  case R::LanemaskLt:
  case R::LanemaskGe:
  case R::LanemaskGt:
    return {u32, false, 0, false, 20, 20};
  case R::Gridid:
    return {u64};
  case R::ClockHi:
    return {u32, false, 0, true, 50, 20};
  case R::Clock64:
    return {u64, false, 0, true, 20, 20};
  case R::Globaltimer:
    return {u64, false, 0, true, 31, 30};
  case R::GlobaltimerLo:
  case R::GlobaltimerHi:
    return {u32, false, 0, true, 31, 30};
  case R::TotalSmemSize:
  case R::DynamicSmemSize:
    return {u32, false, 0, false, 41, 20};
  case R::AggrSmemSize:
    return {u32, false, 0, false, 81, 90};
  case R::IsExplicitCluster:
    return {DataType::Pred, false, 0, false, 78, 90};
  case R::Clusterid:
  case R::Nclusterid:
  case R::ClusterCtaid:
  case R::ClusterNctaid:
    return {u32, true, 0, false, 78, 90};
  case R::ClusterCtarank:
  case R::ClusterNctarank:
    return {u32, false, 0, false, 78, 90};
  case R::Envreg:
    return {b32, false, 32, false, 21};
  case R::Pm:
    return {u32, false, 8, true};
  case R::Pm64:
    return {u64, false, 8, true, 40, 50};
  case R::ReservedSmemOffsetBegin:
  case R::ReservedSmemOffsetEnd:
  case R::ReservedSmemOffsetCap:
    return {b32, false, 0, false, 76, 80};
  case R::ReservedSmemOffset:
    return {b32, false, 2, false, 76, 80};
  case R::CurrentGraphExec:
    return {u64, false, 0, false, 80, 50};
  }
  llvm_unreachable("unknown special register");
}
