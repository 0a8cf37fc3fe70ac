//===- MatrixPatterns.cpp - Cooperative matrices --------------------------===//
//
// Each MMA inserts its registers into cooperative matrices, and extracts its
// results from one. No element changes lane, so for a driver that is only a
// renaming of registers.
//
//===----------------------------------------------------------------------===//

#include "PTX/Dialect/SIMT/IR/MatrixUnit.h"
#include "Patterns.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::simt;
using spirv::Capability;
using MatrixUse = spirv::CooperativeMatrixUseKHR;

static Type getElementType(Builder &builder, MatrixElement element) {
  switch (element) {
  case MatrixElement::F16:
    return builder.getF16Type();
  case MatrixElement::BF16:
    return builder.getBF16Type();
  case MatrixElement::F32:
    return builder.getF32Type();
  default:
    return builder.getIntegerType(MmaOp::getWidth(element));
  }
}

namespace {
/// Where the registers of one operand of `simt.mma` lie among a lane's elements
/// of a cooperative matrix.
class Fragment {
public:
  /// The registers fill `filledRows` x `filledColumns` of the matrix's tiles.
  Fragment(ImplicitLocOpBuilder &builder, MatrixUnit unit, MatrixUse use,
           MatrixElement element, unsigned filledRows, unsigned filledColumns);

  Type getType() const { return type; }
  /// The elements that no register covers are zero.
  Value pack(ValueRange registers) const;
  SmallVector<Value, 2> unpack(Value matrix, TypeRange registers) const;

private:
  Value findUnpacked(ValueRange registers) const;
  VectorType getRegisterAsVector() const {
    return VectorType::get(perRegister, type.getElementType());
  }

  ImplicitLocOpBuilder &builder;
  spirv::CooperativeMatrixType type;
  int32_t perRegister;
  /// The first element of each register.
  SmallVector<int32_t, 4> positions;
};
} // namespace

Fragment::Fragment(ImplicitLocOpBuilder &builder, MatrixUnit unit,
                   MatrixUse use, MatrixElement element, unsigned filledRows,
                   unsigned filledColumns)
    : builder(builder) {
  perRegister = static_cast<int32_t>(32 / MmaOp::getWidth(element));
  // In each tile, a lane has two elements of an accumulator, or one register of
  // an A or B operand.
  int32_t perTile = use == MatrixUse::MatrixAcc ? 2 : perRegister;

  unsigned rows = MatrixUnit::kRowTiles, columns = unit.getColumnTiles();
  unsigned tileHeight = 8, tileWidth = 8;
  MatrixUnit::RowMajor operand = MatrixUnit::Sums;
  if (use == MatrixUse::MatrixA) {
    operand = MatrixUnit::A;
    columns = MatrixUnit::kSlices;
    tileWidth = 4 * perRegister;
  } else if (use == MatrixUse::MatrixB) {
    operand = MatrixUnit::B;
    rows = MatrixUnit::kSlices;
    tileHeight = 4 * perRegister;
  }
  type = spirv::CooperativeMatrixType::get(
      getElementType(builder, element), rows * tileHeight, columns * tileWidth,
      spirv::Scope::Subgroup, use);

  for (unsigned column : llvm::seq(filledColumns)) {
    for (unsigned row : llvm::seq(filledRows)) {
      auto tile =
          static_cast<int32_t>(unit.isRowMajor(operand) ? row * columns + column
                                                        : column * rows + row);
      for (int32_t first = 0; first < perTile; first += perRegister)
        positions.push_back(tile * perTile + first);
    }
  }
}

/// The matrix that `unpack` took all these registers from, if there is one.
Value Fragment::findUnpacked(ValueRange registers) const {
  if (registers.size() * perRegister * kWarpSize !=
      size_t{type.getRows()} * type.getColumns())
    return {};
  Value matrix;
  for (auto [packed, first] : llvm::zip_equal(registers, positions)) {
    SmallVector<Value, 4> elements = {packed};
    if (auto cast = packed.getDefiningOp<spirv::BitcastOp>();
        cast && perRegister > 1)
      if (auto vector =
              cast.getOperand().getDefiningOp<spirv::CompositeConstructOp>())
        elements = vector.getConstituents();
    if (elements.size() != static_cast<size_t>(perRegister))
      return {};
    for (auto [index, element] : llvm::enumerate(elements)) {
      auto extract = element.getDefiningOp<spirv::CompositeExtractOp>();
      if (!extract || extract.getComposite().getType() != type ||
          (matrix && extract.getComposite() != matrix) ||
          extract.getIndices() != builder.getI32ArrayAttr(first + index))
        return {};
      matrix = extract.getComposite();
    }
  }
  return matrix;
}

Value Fragment::pack(ValueRange registers) const {
  if (Value matrix = findUnpacked(registers))
    return matrix;
  Value zero = spirv::ConstantOp::getZero(type.getElementType(),
                                          builder.getLoc(), builder);
  Value matrix = spirv::CompositeConstructOp::create(builder, type, zero);
  for (auto [packed, first] : llvm::zip_equal(registers, positions)) {
    if (perRegister == 1) {
      matrix = spirv::CompositeInsertOp::create(builder, packed, matrix, first);
      continue;
    }
    Value elements =
        spirv::BitcastOp::create(builder, getRegisterAsVector(), packed);
    for (int32_t index : llvm::seq(perRegister))
      matrix = spirv::CompositeInsertOp::create(
          builder, spirv::CompositeExtractOp::create(builder, elements, index),
          matrix, first + index);
  }
  return matrix;
}

SmallVector<Value, 2> Fragment::unpack(Value matrix,
                                       TypeRange registers) const {
  SmallVector<Value, 2> values;
  for (auto [packed, first] : llvm::zip_equal(registers, positions)) {
    SmallVector<Value, 2> elements;
    for (int32_t index : llvm::seq(first, first + perRegister))
      elements.push_back(
          spirv::CompositeExtractOp::create(builder, matrix, index));
    if (perRegister == 1)
      values.push_back(elements.front());
    else
      values.push_back(spirv::BitcastOp::create(
          builder, packed,
          spirv::CompositeConstructOp::create(builder, getRegisterAsVector(),
                                              elements)));
  }
  return values;
}

static void requireMatrices(Flavor &flavor, MatrixElement input) {
  flavor.require(spirv::Extension::SPV_KHR_cooperative_matrix);
  flavor.require(Capability::CooperativeMatrixKHR);
  if (input == MatrixElement::BF16) {
    flavor.require(spirv::Extension::SPV_KHR_bfloat16);
    flavor.require(Capability::BFloat16TypeKHR);
    flavor.require(Capability::BFloat16CooperativeMatrixKHR);
  }
}

/// The registers of factor `a` or `b`, whose lines start at the shared
/// `address` and are `stride` bytes apart; nothing if it cannot be reached.
static std::optional<SmallVector<Value, 2>>
loadFactor(ImplicitLocOpBuilder &builder, Flavor &flavor, MatrixUnit unit,
           MatrixElement element, TypeRange registers, Value address,
           uint32_t stride, bool isTransposed) {
  bool isLeft = registers.size() == 4;
  if (!isLeft && unit.getColumnTiles() != 1)
    return std::nullopt;
  // The stride counts in what the pointer points to.
  Type chunk = VectorType::get(4, builder.getI32Type());
  Value pointer = flavor.getPointer(builder, Space::Shared, address, chunk);
  if (!pointer)
    return std::nullopt;
  requireMatrices(flavor, element);

  using Layout = spirv::CooperativeMatrixLayoutKHR;
  Fragment factor(builder, unit,
                  isLeft ? MatrixUse::MatrixA : MatrixUse::MatrixB, element, 2,
                  isLeft ? 2 : 1);
  Value matrix = spirv::KHRCooperativeMatrixLoadOp::create(
      builder, factor.getType(), pointer,
      isLeft != isTransposed ? Layout::RowMajor : Layout::ColumnMajor,
      createI32(builder, stride / getSizeInBytes(chunk)),
      builder.getAttr<spirv::MemoryAccessAttr>(flavor.getSharingAccess()),
      /*alignment=*/nullptr);
  return factor.unpack(matrix, registers);
}

/// `address`, less the 16 bytes that the driver adds in the lanes that have
/// `laneBit`. A constant part stays last, where it folds into the load.
static Value cancelColumnOffset(ImplicitLocOpBuilder &builder, Flavor &flavor,
                                Value address, int64_t laneBit) {
  constexpr int64_t kRowBytes = 16;
  flavor.require(Capability::GroupNonUniform);
  Value lane = flavor.loadBuiltIn(
      builder, spirv::BuiltIn::SubgroupLocalInvocationId, builder.getI32Type());
  Value added = builder.createOrFold<spirv::IMulOp>(
      spirv::BitwiseAndOp::create(builder, lane, createI32(builder, laneBit)),
      createI32(builder, kRowBytes / laneBit));
  auto sum = address.getDefiningOp<spirv::IAddOp>();
  if (!sum || !matchPattern(sum.getOperand2(), m_Constant()))
    return spirv::ISubOp::create(builder, address, added);
  Value base = spirv::ISubOp::create(builder, sum.getOperand1(), added);
  return spirv::IAddOp::create(builder, base, sum.getOperand2());
}

namespace {
struct LoadFactorLowering final : FlavorPattern<LoadFactorOp> {
  using FlavorPattern::FlavorPattern;

  Replacement lower(LoadFactorOp op, OpAdaptor operands,
                    ImplicitLocOpBuilder &builder) const override {
    std::optional<MatrixUnit> unit =
        MatrixUnit::find(op.getElement(), op.getSum(), flavor.getTarget());
    if (!unit)
      return std::nullopt;
    return loadFactor(builder, flavor, *unit, op.getElement(),
                      op.getResultTypes(), operands.getAddress(),
                      op.getStride(), op.getTransposed());
  }
};

/// The driver has each lane find one row of an 8 x 8 tile: from the lane's own
/// pointer, a multiple of the stride, and 16 bytes for the second half of a
/// line. With a stride of zero, and those bytes taken off, the pointer is all.
struct LoadMatricesLowering final : FlavorPattern<LoadMatricesOp> {
  using FlavorPattern::FlavorPattern;

  Replacement lower(LoadMatricesOp op, OpAdaptor operands,
                    ImplicitLocOpBuilder &builder) const override {
    std::optional<MatrixUnit> unit =
        MatrixUnit::findForRowLoads(flavor.getTarget());
    if (!unit || op.getNumResults() == 1)
      return std::nullopt;
    bool isLeft = op.getNumResults() == 4;
    Value address = operands.getAddress();
    // The lines of a transposed `b` have only one half.
    if (isLeft || !op.getTransposed())
      address = cancelColumnOffset(builder, flavor, address,
                                   isLeft && !op.getTransposed() ? 16 : 8);
    return loadFactor(builder, flavor, *unit, MatrixElement::F16,
                      op.getResultTypes(), address, /*stride=*/0,
                      op.getTransposed());
  }
};

struct MmaLowering final : FlavorPattern<MmaOp> {
  using FlavorPattern::FlavorPattern;

  Replacement lower(MmaOp op, OpAdaptor operands,
                    ImplicitLocOpBuilder &builder) const override {
    std::optional<MatrixUnit> unit = MatrixUnit::find(op, flavor.getTarget());
    if (!unit)
      return std::nullopt;
    requireMatrices(flavor, op.getAType());

    using Flags = spirv::CooperativeMatrixOperandsKHR;
    spirv::CooperativeMatrixOperandsKHRAttr flags;
    if (op.getAType() == MatrixElement::S8)
      flags = builder.getAttr<spirv::CooperativeMatrixOperandsKHRAttr>(
          Flags::ASigned | Flags::BSigned | Flags::CSigned |
          Flags::ResultSigned);

    unsigned rows = op.getRowTiles(), slices = op.getB().size();
    Fragment accumulator(builder, *unit, MatrixUse::MatrixAcc, op.getCType(),
                         rows, 1);
    Value a = Fragment(builder, *unit, MatrixUse::MatrixA, op.getAType(), rows,
                       slices)
                  .pack(operands.getA());
    Value b =
        Fragment(builder, *unit, MatrixUse::MatrixB, op.getBType(), slices, 1)
            .pack(operands.getB());
    Value d = spirv::KHRCooperativeMatrixMulAddOp::create(
        builder, a, b, accumulator.pack(operands.getC()), flags);
    return accumulator.unpack(d, op.getResultTypes());
  }
};
} // namespace

void simt::populateMatrixPatterns(Flavor &flavor, RewritePatternSet &patterns) {
  patterns.add<LoadFactorLowering, LoadMatricesLowering, MmaLowering>(
      patterns.getContext(), flavor);
}
