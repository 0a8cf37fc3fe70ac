//===- MatrixProbe.cpp - The layout of cooperative matrices ---------------===//
//
// Vulkan does not say which lane holds which element. So the device computes an
// `mma.sync` of scrambled small integers, on which every type is exact, under
// each order that a target can describe, until one gives the right product.
//
//===----------------------------------------------------------------------===//

#include "MatrixProbe.h"

#include "PTX/Dialect/SIMT/IR/MatrixUnit.h"
#include "Prober.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

#include <cmath>
#include <random>

using namespace mlir;
using namespace mlir::ptx;
using simt::kWarpSize;
using simt::MatrixElement;
using simt::MatrixUnit;

/// Each lane has 12 words: four of A, four of the accumulator, two of B, and
/// padding. There are two MMAs. The first loads A from shared memory, and the
/// second B.
static constexpr char kMmaProbe[] = R"(
.version 7.0
.target sm_80
.address_size 64
.entry probe(.param .u64 buffer) {{
  .reg .u64 %words;
  .reg .b32 %lane, %row, %slice, %at, %a<4>, %b<2>, %c<4>, %x<4>, %y<2>;
  .shared .align 16 .b8 tile[768];
  ld.param.u64 %words, [buffer];
  mov.u32 %lane, %tid.x;
  mad.wide.u32 %words, %lane, 48, %words;
  ld.global.v4.b32 {{%a0, %a1, %a2, %a3}, [%words];
  ld.global.v4.b32 {{%c0, %c1, %c2, %c3}, [%words+16];
  ld.global.v2.b32 {{%b0, %b1}, [%words+32];
  shr.u32 %row, %lane, 2;
  and.b32 %slice, %lane, 3;
  mov.u32 %at, tile;
  mad.lo.u32 %at, %row, 32, %at;
  mad.lo.u32 %at, %slice, 4, %at;
  st.shared.b32 [%at], %a0;
  st.shared.b32 [%at+256], %a1;
  st.shared.b32 [%at+16], %a2;
  st.shared.b32 [%at+272], %a3;
  st.shared.b32 [%at+512], %b0;
  st.shared.b32 [%at+528], %b1;
  bar.sync 0;
  ld.shared.b32 %x0, [%at];
  ld.shared.b32 %x1, [%at+256];
  ld.shared.b32 %x2, [%at+16];
  ld.shared.b32 %x3, [%at+272];
  ld.shared.b32 %y0, [%at+512];
  ld.shared.b32 %y1, [%at+528];
  mma.sync.aligned.m16n8k{0}.row.col.{1}.{2}.{2}.{1}
      {3}, {{%x0, %x1, %x2, %x3}, {{%b0, %b1}, {3};
  mma.sync.aligned.m16n8k{0}.row.col.{1}.{2}.{2}.{1}
      {3}, {{%a0, %a1, %a2, %a3}, {{%y0, %y1}, {3};
  st.global.v4.b32 [%words+16], {{%c0, %c1, %c2, %c3};
  ret;
})";
constexpr unsigned kLaneWords = 12, kFirstOfA = 0, kFirstOfC = 4, kFirstOfB = 8;
constexpr unsigned kRows = 16, kColumns = 8;

static uint32_t encode(int value, MatrixElement element, int exponent) {
  APFloat number(std::ldexp(static_cast<float>(value), exponent));
  bool isInexact = false;
  if (element == MatrixElement::F16 || element == MatrixElement::BF16)
    number.convert(element == MatrixElement::F16 ? APFloat::IEEEhalf()
                                                 : APFloat::BFloat(),
                   APFloat::rmNearestTiesToEven, &isInexact);
  else if (element != MatrixElement::F32)
    return value & llvm::maxUIntN(simt::MmaOp::getWidth(element));
  return number.bitcastToAPInt().getZExtValue();
}

namespace {
/// The operands and the expected result of one MMA, in the probe's buffer.
class Example {
public:
  /// Factors that are floats are scaled by these powers of two.
  explicit Example(const MatrixUnit::Kind &kind, int exponentOfA = 0,
                   int exponentOfB = 0);
  std::string getSource() const;

  std::vector<uint32_t> before, after;

private:
  /// An arbitrary element of the operand that starts at word `operand`.
  int choose(uint8_t operand, uint8_t rowOrColumn, uint8_t position) const {
    uint8_t key[] = {operand, rowOrColumn, position};
    int value = static_cast<int>(llvm::xxh3_64bits(key) % 15) - 7;
    // Bytes use their top bit, whose meaning depends on the type.
    return kind.input == MatrixElement::U8 ? value & 0xff : value;
  }
  void putOperand(unsigned operand, unsigned extent, unsigned rowOrColumn,
                  unsigned k);
  void putAccumulator(MutableArrayRef<uint32_t> words, unsigned row,
                      unsigned column, int value) const;

  MatrixUnit::Kind kind;
  unsigned depth;
  int exponentOfA, exponentOfB;
};
} // namespace

Example::Example(const MatrixUnit::Kind &kind, int exponentOfA, int exponentOfB)
    : before(size_t{kWarpSize} * kLaneWords), kind(kind),
      depth(MatrixUnit::getDepth(kind.input)), exponentOfA(exponentOfA),
      exponentOfB(exponentOfB) {
  for (unsigned k : llvm::seq(depth)) {
    for (unsigned row : llvm::seq(kRows))
      putOperand(kFirstOfA, kRows, row, k);
    for (unsigned column : llvm::seq(kColumns))
      putOperand(kFirstOfB, kColumns, column, k);
  }
  after = before;
  for (unsigned row : llvm::seq(kRows)) {
    for (unsigned column : llvm::seq(kColumns)) {
      int sum = choose(kFirstOfC, row, column);
      putAccumulator(before, row, column, sum);
      for (unsigned k : llvm::seq(depth))
        sum += 2 * choose(kFirstOfA, row, k) * choose(kFirstOfB, column, k);
      putAccumulator(after, row, column, sum);
    }
  }
}

void Example::putOperand(unsigned operand, unsigned extent,
                         unsigned rowOrColumn, unsigned k) {
  unsigned bit = k * simt::MmaOp::getWidth(kind.input), slice = bit / 32;
  unsigned lane = 4 * (rowOrColumn % 8) + slice % 4;
  unsigned word = operand + (slice / 4) * (extent / 8) + rowOrColumn / 8;
  before[lane * kLaneWords + word] |=
      encode(choose(operand, rowOrColumn, k), kind.input,
             operand == kFirstOfA ? exponentOfA : exponentOfB)
      << (bit % 32);
}

void Example::putAccumulator(MutableArrayRef<uint32_t> words, unsigned row,
                             unsigned column, int value) const {
  unsigned lane = 4 * (row % 8) + column / 2;
  unsigned bit = (2 * (row / 8) + column % 2) * simt::MmaOp::getWidth(kind.sum);
  words[lane * kLaneWords + kFirstOfC + bit / 32] |=
      encode(value, kind.sum, exponentOfA + exponentOfB) << (bit % 32);
}

std::string Example::getSource() const {
  return llvm::formatv(
      kMmaProbe, depth, stringifyEnum(kind.sum), stringifyEnum(kind.input),
      kind.sum == MatrixElement::F16 ? "{%c0, %c1}" : "{%c0, %c1, %c2, %c3}");
}

/// The value for the field of `kind`, which so far holds the columns.
static FailureOr<uint32_t> findLayout(Device &device, MLIRContext *context,
                                      const MatrixUnit::Kind &kind) {
  Target target = device.getInfo().target;
  uint32_t columns = target.description.*kind.field;
  // With one tile across, only `a` has two orders.
  uint32_t lastOrder = columns == kColumns
                           ? MatrixUnit::A
                           : MatrixUnit::A | MatrixUnit::B | MatrixUnit::Sums;
  Example example(kind);
  for (uint32_t order : llvm::seq_inclusive(0U, lastOrder)) {
    target.description.*kind.field = columns + order;
    std::vector<uint32_t> words = example.before;
    if (failed(runProbe(device, context, target, example.getSource(), words,
                        kWarpSize)))
      return failure();
    if (words == example.after)
      return columns + order;
  }
  return 0;
}

/// The probe of row loads: a lane's words are a row of the tile, and then its
/// results. Lanes name the rows in an order that no stride gives, and by an
/// `xor`, without which the compiler would not try such loads.
static constexpr StringLiteral kRowProbe = R"(
.version 7.0
.target sm_80
.address_size 64
.entry probe(.param .u64 buffer) {
  .reg .u64 %words;
  .reg .b32 %lane, %tile, %at, %x<4>;
  .shared .align 16 .b8 tile[512];
  ld.param.u64 %words, [buffer];
  mov.u32 %lane, %tid.x;
  mad.wide.u32 %words, %lane, 80, %words;
  mov.u32 %tile, tile;
  mad.lo.u32 %at, %lane, 16, %tile;
  ld.global.v4.b32 {%x0, %x1, %x2, %x3}, [%words];
  st.shared.v4.b32 [%at], {%x0, %x1, %x2, %x3};
  bar.sync 0;
  ld.global.b32 %at, [%words+64];
  xor.b32 %at, %at, %lane;
  mad.lo.u32 %at, %at, 16, %tile;
  ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%x0, %x1, %x2, %x3}, [%at];
  st.global.v4.b32 [%words+16], {%x0, %x1, %x2, %x3};
  ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%x0, %x1, %x2, %x3}, [%at];
  st.global.v4.b32 [%words+32], {%x0, %x1, %x2, %x3};
  ldmatrix.sync.aligned.m8n8.x2.shared.b16 {%x0, %x1}, [%at];
  ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%x2, %x3}, [%at];
  st.global.v4.b32 [%words+48], {%x0, %x1, %x2, %x3};
  ret;
})";

/// Whether cooperative loads give what the loads of single words do.
static FailureOr<bool> loadsRows(Device &device, MLIRContext *context) {
  constexpr unsigned kWords = 20, kRowWord = 16;
  std::vector<uint32_t> words(size_t{kWarpSize} * kWords);
  // Among these halves are subnormals and signalling NaNs, which must survive.
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
  std::generate(words.begin(), words.end(), random);
  for (unsigned lane : llvm::seq(kWarpSize))
    words[lane * kWords + kRowWord] =
        lane ^ ((lane * (2 * lane + 5) + 8) % kWarpSize);
  std::vector<uint32_t> expected = words;
  Target plain = device.getInfo().target, hopeful = plain;
  hopeful.description.matrixRowLoads = true;
  if (!MatrixUnit::findForRowLoads(hopeful.description))
    return false;
  if (failed(
          runProbe(device, context, plain, kRowProbe, expected, kWarpSize)) ||
      failed(runProbe(device, context, hopeful, kRowProbe, words, kWarpSize)))
    return failure();
  return words == expected;
}

/// Whether the product of bf16 is still right if `a` is subnormal.
static FailureOr<bool> keepsSubnormals(Device &device, MLIRContext *context) {
  const Target &target = device.getInfo().target;
  if (target.description.matrixBF16F32 == 0)
    return false;
  Example example({MatrixElement::BF16, MatrixElement::F32, nullptr},
                  /*exponentOfA=*/-133, /*exponentOfB=*/120);
  std::vector<uint32_t> words = example.before;
  if (failed(runProbe(device, context, target, example.getSource(), words,
                      kWarpSize)))
    return failure();
  return words == example.after;
}

LogicalResult ptx::probeMatrices(Device &device, MLIRContext *context) {
  simt::TargetDescription &target = device.getInfo().target.description;
  for (const MatrixUnit::Kind &kind : MatrixUnit::getKinds()) {
    if (target.*kind.field == 0)
      continue;
    FailureOr<uint32_t> layout = findLayout(device, context, kind);
    if (failed(layout))
      return failure();
    target.*kind.field = *layout;
  }
  FailureOr<bool> hasSubnormals = keepsSubnormals(device, context);
  FailureOr<bool> hasRowLoads = loadsRows(device, context);
  if (failed(hasSubnormals) || failed(hasRowLoads))
    return failure();
  target.matrixSubnormals = *hasSubnormals;
  target.matrixRowLoads = *hasRowLoads;
  return success();
}
