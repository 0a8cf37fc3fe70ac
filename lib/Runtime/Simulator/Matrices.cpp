//===- Matrices.cpp - WMMA and MFMA ---------------------------------------===//
//
// For a product of side n, lane `n * q + i` holds part `q` of row `i` of A, and
// of column `i` of B, C and D.
//
//===----------------------------------------------------------------------===//

#include "Operations.h"

#include <numeric>

using namespace mlir;
using namespace mlir::ptx;
using namespace mlir::ptx::sim;

namespace {
enum class Element : uint8_t { F16, BF16, I8, U8 };

struct Product {
  void operator()(Wave &wave) const;
  /// The elements of every lane in turn, which a `double` holds exactly.
  SmallVector<double, 0> unpack(Wave &wave, unsigned position) const;
  /// The row of word `word` of the accumulator, in lanes of part `part`.
  unsigned getRow(unsigned word, unsigned part, unsigned numParts) const;

  sim::Operand result;
  std::array<sim::Operand, 2> factors;
  std::array<Element, 2> elements;
  sim::Operand accumulator;
  unsigned side = 16;
  unsigned generation = 0;
  bool flushes = false;
};
} // namespace

static double getValue(Element element, uint32_t bits, bool flushes) {
  switch (element) {
  case Element::F16:
    return flushes && (bits & 0x7c00) == 0 ? 0.0 : Encoding<Half>::decode(bits);
  case Element::BF16:
    return flushes && (bits & 0x7f80) == 0 ? 0 : widenBFloat(bits);
  case Element::I8:
    return static_cast<int8_t>(bits);
  case Element::U8:
    return static_cast<uint8_t>(bits);
  }
  llvm_unreachable("unknown element");
}

static bool isInteger(Element element) { return element >= Element::I8; }

SmallVector<double, 0> Product::unpack(Wave &wave, unsigned position) const {
  const sim::Operand &factor = factors[position];
  unsigned bits = isInteger(elements[position]) ? 8 : 16;
  SmallVector<double, 0> values;
  for (unsigned lane = 0; lane < wave.size; ++lane)
    for (unsigned bit = 0; bit < 32 * factor.words; bit += bits)
      values.push_back(
          getValue(elements[position],
                   wave.getLanes(factor, bit / 32)[lane] >> bit % 32, flushes));
  return values;
}

unsigned Product::getRow(unsigned word, unsigned part,
                         unsigned numParts) const {
  if (generation == 11)
    return numParts * word + part;
  unsigned run = generation == 12 ? result.words : 4;
  return (word / run * numParts + part) * run + word % run;
}

void Product::operator()(Wave &wave) const {
  if (wave.getExec() != wave.getAllLanes())
    return wave.fail("multiplied matrices without the rest of its wave");
  SmallVector<double, 0> a = unpack(wave, 0);
  SmallVector<double, 0> b = unpack(wave, 1);
  size_t length = a.size() / wave.size;
  unsigned numParts = wave.size / side;

  SmallVector<uint32_t, 0> results;
  for (unsigned word = 0; word < result.words; ++word) {
    for (unsigned lane = 0; lane < wave.size; ++lane) {
      unsigned row = getRow(word, lane / side, numParts);
      uint32_t addend = accumulator.hasLanes()
                            ? wave.getLanes(accumulator, word)[lane]
                            : accumulator.constant;
      double sum = 0;
      for (unsigned part = 0; part < numParts; ++part) {
        // On RDNA 3 every part holds the whole of both factors.
        if (generation == 11 && part != lane / side)
          continue;
        const double *left = &a[(part * side + row) * length];
        const double *right = &b[(part * side + lane % side) * length];
        sum = std::inner_product(left, left + length, right, sum);
      }
      results.push_back(
          isInteger(elements[0])
              ? addend + static_cast<int32_t>(sum)
              : Encoding<float>::encode(sum + Encoding<float>::decode(addend)));
    }
  }
  llvm::copy(results, wave.getLanes(result));
}

Action sim::decodeMatrixProduct(Statement &statement) {
  static constexpr std::pair<StringLiteral, Element> kProducts[] = {
      {"v_wmma_f32_16x16x16_f16", Element::F16},
      {"v_wmma_f32_16x16x16_bf16", Element::BF16},
      {"v_wmma_i32_16x16x16_iu8", Element::U8},
      {"v_mfma_f32_16x16x16f16", Element::F16},
      {"v_mfma_f32_16x16x16_f16", Element::F16},
      {"v_mfma_f32_32x32x8f16", Element::F16},
      {"v_mfma_f32_32x32x8_f16", Element::F16},
      {"v_mfma_f32_16x16x16bf16_1k", Element::BF16},
      {"v_mfma_f32_16x16x16_bf16", Element::BF16},
      {"v_mfma_i32_16x16x16i8", Element::I8},
      {"v_mfma_i32_16x16x32_i8", Element::I8}};
  const auto *entry = llvm::find_if(kProducts, [&](const auto &candidate) {
    return candidate.first == statement.getName();
  });
  if (entry == std::end(kProducts))
    return nullptr;

  Product product;
  product.result = statement.getOperand(0);
  product.factors = {statement.readOperand(1), statement.readOperand(2)};
  product.elements = {entry->second, entry->second};
  product.accumulator = statement.readOperand(3);
  product.side = entry->first.contains("32x32") ? 32 : 16;
  product.generation = statement.getChip().version.Major;
  product.flushes = statement.getChip().isEarlyCDNA();
  if (product.accumulator.kind == Operand::Kind::InlineFloat)
    product.accumulator.constant = Encoding<float>::encode(
        llvm::bit_cast<double>(product.accumulator.constant));
  if (entry->second == Element::U8)
    for (auto [isSigned, element] :
         llvm::zip(statement.takeList("neg_lo"), product.elements))
      element = isSigned ? Element::I8 : Element::U8;
  if (!product.factors[0].hasLanes() || !product.factors[1].hasLanes() ||
      product.accumulator.kind == Operand::Kind::Scalar)
    return nullptr;
  return product;
}
