//===- MatrixMoves.cpp - ldmatrix, stmatrix and movmatrix -----------------===//
//
// Lane `4 * g + t` holds word `t` of row `g` of each 8 x 8 matrix of halves.
//
//===----------------------------------------------------------------------===//

#include "Access.h"
#include "Families.h"
#include "PTX/Dialect/PTX/IR/MatrixOps.h"

using namespace mlir;
using namespace mlir::ptx;

constexpr StringLiteral kOnlyHalves =
    "only sm_100 has matrices of bytes; compile the source for sm_80 or sm_89";

static Value transpose(Emitter &emit, Value word) {
  Int lane = emit.laneId();
  // Rows 2t and 2t + 1 hold column g in their word g / 2.
  Int source = (lane & 3) << 3;
  source = source | lane.lshr(3);
  Int next = source | 4, shift = (lane & 4) << 2;
  Int upperRow = emit.shuffle(word, source),
      lowerRow = emit.shuffle(word, next);
  Int low = upperRow.lshr(shift);
  return low.withField(16, 16, lowerRow.lshr(shift));
}

/// The bytes at `column` of these `rows` of each of `count` matrices. Lane
/// `8 * i + g` supplies the address of row `g` of matrix `i`.
template <typename OpT>
static SmallVector<Address, 8> locate(OpT op, size_t count, ArrayRef<Int> rows,
                                      const Int &column, Emitter &emit) {
  // The offset is added afterwards, where it can fold into the access.
  Address supplied = Address::get(emit, op.getSpace(), op.getAddress(), 0)
                         .in(simt::Space::Shared);
  SmallVector<Address, 8> places;
  for (size_t matrix : llvm::seq(count))
    for (const Int &row : rows)
      places.push_back({supplied.space,
                        emit.shuffle(supplied.value,
                                     row | static_cast<int64_t>(8 * matrix))});
  for (Address &place : places)
    place = place + column + op.getOffset();
  return places;
}

/// This lane's word in each of `count` matrices.
template <typename OpT>
static SmallVector<Address, 8> locateWords(OpT op, size_t count,
                                           Emitter &emit) {
  Int lane = emit.laneId();
  Int row = lane.lshr(2);
  return locate(op, count, row, (lane & 3) << 2, emit);
}

/// Two narrow loads cost less than a wide one and the shuffles to transpose it.
static SmallVector<Value> loadTransposed(LdmatrixOp op, size_t count,
                                         Emitter &emit) {
  Int lane = emit.laneId();
  Int row = (lane & 3) << 1, column = lane.lshr(2) << 1;
  SmallVector<Value> words;
  for (auto [index, half] :
       llvm::enumerate(locate(op, count, {row, row | 1}, column, emit))) {
    Int bits = emit(half.load(emit.getI16Type())).zext(32);
    if (index % 2 == 0)
      words.push_back(bits);
    else
      words.back() = emit(words.back()) | (bits << 16);
  }
  return words;
}

static Lowered lowerLdmatrix(LdmatrixOp op, Emitter &emit) {
  if (op.getShape() != MatrixShape::M8N8)
    return Lowered::refuse(kOnlyHalves);
  size_t count = getBitWidth(op.getType()) / 32;
  if (op.getTrans())
    return emit.pack(op.getType(), loadTransposed(op, count, emit));
  SmallVector<Value> words;
  for (const Address &word : locateWords(op, count, emit))
    words.push_back(word.load(emit.getI32Type()));
  return emit.pack(op.getType(), words);
}

/// A lane writes rows that other lanes will read, so a warp barrier follows.
static Lowered lowerStmatrix(StmatrixOp op, Emitter &emit) {
  if (op.getShape() != MatrixShape::M8N8)
    return Lowered::refuse(kOnlyHalves);
  SmallVector<Value> words = emit.unpack(op.getValue());
  if (op.getTrans())
    for (Value &word : words)
      word = transpose(emit, word);
  for (auto [address, word] :
       llvm::zip_equal(locateWords(op, words.size(), emit), words))
    address.store(word);
  return simt::WarpBarrierOp::create(emit, emit.constant(32, -1));
}

static Lowered lowerMovmatrix(MovmatrixOp op, Emitter &emit) {
  return transpose(emit, op.getA());
}

void ptx::populateMatrixMovePatterns(RewritePatternSet &patterns) {
  addLowering(patterns, lowerLdmatrix);
  addLowering(patterns, lowerStmatrix);
  addLowering(patterns, lowerMovmatrix);
}
