//===- Step.cpp - An operation on its operands ----------------------------===//

#include "Step.h"

#include <cfenv>

using namespace mlir;
using namespace mlir::ptx;
using namespace mlir::ptx::sim;
using llvm::maskTrailingOnes;
using Kind = sim::Operand::Kind;

/// The place of the result among `Wave::indexedOperands`.
static constexpr unsigned kResultPosition = 3;

/// `operand`, with M0 added to its number where the instruction or the wave
/// asks for that. A register out of range reads as zero, and is not written.
static sim::Operand resolve(const Wave &wave, const Step &step,
                            sim::Operand operand, unsigned position) {
  AluOperation::Trait trait = position == kResultPosition
                                  ? AluOperation::kIndexesResult
                                  : AluOperation::kIndexesSource;
  bool isVector = operand.kind == Kind::Vector;
  if (!step.operation->has(trait) &&
      !(isVector && (wave.indexedOperands >> position & 1)))
    return operand;
  uint64_t index = uint64_t{operand.index} + wave.scalars[kM0];
  unsigned count = isVector ? wave.launch.kernel.numVectors : unsigned{kVCC};
  if (index + operand.words > count)
    return {};
  operand.index = index;
  return operand;
}

static unsigned getModeField(const Wave &wave, ValueType type,
                             Wave::ModeField single, Wave::ModeField other) {
  return wave.mode >> (type.bits == 32 ? single : other) & 3;
}

/// Flushes floats of `type` unless the mode has the bit `allowing`: 1 for
/// sources, and 2 for results.
static void flushSubnormals(const Wave &wave, const AluOperation &operation,
                            ValueType type, unsigned allowing,
                            MutableArrayRef<uint64_t> values) {
  if (type.kind != ValueType::Float)
    return;
  bool isForced = type.bits == 32 && operation.has(AluOperation::kFlushes);
  if (!isForced &&
      (getModeField(wave, type, Wave::kSubnormalSingle, Wave::kSubnormalOther) &
       allowing))
    return;
  uint64_t sign = uint64_t{1} << (type.bits - 1);
  unsigned fractionBits = type.bits == 16 ? 10 : type.bits == 32 ? 23 : 52;
  for (uint64_t &value : values)
    if ((value & (sign - 1)) >> fractionBits == 0)
      value &= sign;
}

static void applyModifiers(const sim::Operand &operand, unsigned bits,
                           MutableArrayRef<uint64_t> values) {
  if (operand.width != 0)
    for (uint64_t &value : values) {
      value =
          value >> operand.shift & maskTrailingOnes<uint64_t>(operand.width);
      if (operand.extendsSign)
        value = llvm::SignExtend64(value, operand.width);
    }
  if (!operand.takesAbsolute && !operand.negates)
    return;
  uint64_t sign = uint64_t{1} << (bits - 1);
  for (uint64_t &value : values)
    value = (value & ~(operand.takesAbsolute ? sign : 0)) ^
            (operand.negates ? sign : 0);
}

/// Permutes `values`, and gives those of `lanes` that are still to be written.
static uint64_t permute(const LanePattern &pattern, uint64_t lanes,
                        Lanes &values) {
  Lanes original = values;
  uint64_t written = lanes & pattern.writtenLanes;
  forEachLane(written, [&](unsigned lane) {
    int8_t source = pattern.sources[lane];
    bool isValid = source != LanePattern::kNoLane &&
                   (pattern.readsInactive || (lanes >> source & 1));
    values[lane] = isValid ? original[source] : 0;
    if (!isValid && !pattern.readsZero)
      written &= ~(uint64_t{1} << lane);
  });
  return written;
}

template <typename T>
static uint64_t clampToUnit(uint64_t bits) {
  T value = Encoding<T>::decode(bits);
  // A NaN and -0 become +0.
  return value > 1 ? Encoding<T>::encode(T(1.0)) : value > 0 ? bits : 0;
}

static uint64_t clamp(ValueType type, uint64_t bits) {
  auto exact = static_cast<int64_t>(bits);
  if (type.kind == ValueType::Signed)
    return std::clamp(exact, llvm::minIntN(type.bits),
                      llvm::maxIntN(type.bits));
  if (type.kind == ValueType::Unsigned)
    return std::clamp<int64_t>(exact, 0, llvm::maxUIntN(type.bits));
  return type.bits == 16   ? clampToUnit<Half>(bits)
         : type.bits == 32 ? clampToUnit<float>(bits)
                           : clampToUnit<double>(bits);
}

static int getHostRounding(const Wave &wave, const AluOperation &operation) {
  static constexpr int kModes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD,
                                   FE_TOWARDZERO};
  if (operation.result.kind != ValueType::Float ||
      operation.has(AluOperation::kRoundsToNearest))
    return FE_TONEAREST;
  return kModes[getModeField(wave, operation.result, Wave::kRoundSingle,
                             Wave::kRoundOther)];
}

uint64_t Step::compute(Wave &wave, Results &results) const {
  unsigned count = isScalar ? 1 : wave.size;
  uint64_t lanes = isScalar ? 1 : wave.getExec();
  AluOperation::Sources inputs;
  for (auto [position, type] : llvm::enumerate(operation->sources)) {
    Operand source = sources[position];
    if (position < kResultPosition)
      source = resolve(wave, *this, source, position);
    MutableArrayRef<uint64_t> values(inputs[position].data(), count);
    if (type.bits == 1) {
      uint64_t mask = wave.readScalar(source);
      for (auto [lane, value] : llvm::enumerate(values))
        value = mask >> lane & 1;
      continue;
    }
    if (isScalar)
      values.front() = wave.readScalar(source);
    else
      wave.read(source, inputs[position]);
    if (position == 0 && pattern)
      lanes = permute(*pattern, lanes, inputs[position]);
    bool isWidened = widenedSources >> position & 1;
    applyModifiers(source, isWidened ? 16 : type.bits, values);
    if (isWidened)
      for (uint64_t &value : values)
        value = Encoding<float>::encode(Encoding<Half>::decode(value));
    flushSubnormals(wave, *operation, type, /*allowing=*/1, values);
  }

  MutableArrayRef<uint64_t> values(results.values.data(), count);
  llvm::fill(values, 0);
  int rounding = getHostRounding(wave, *operation);
  if (rounding != FE_TONEAREST)
    std::fesetround(rounding);
  operation->apply(inputs, lanes, results);
  if (rounding != FE_TONEAREST)
    std::fesetround(FE_TONEAREST);

  flushSubnormals(wave, *operation, operation->result, /*allowing=*/2, values);
  if (clamps)
    for (uint64_t &value : values)
      value = clamp(operation->result, value);
  if (isScalar && operation->has(AluOperation::kTestsResult))
    results.flags = values.front() != 0;
  return lanes;
}

/// Puts `value` into the field of `old` that `operand` selects.
static uint32_t merge(const sim::Operand &operand, uint32_t old,
                      uint32_t value) {
  uint32_t field = maskTrailingOnes<uint32_t>(operand.width);
  if (operand.fill == sim::Operand::Fill::Sign)
    return static_cast<uint32_t>(llvm::SignExtend32(value, operand.width))
           << operand.shift;
  uint32_t rest = operand.fill == sim::Operand::Fill::Keep
                      ? old & ~(field << operand.shift)
                      : 0;
  return rest | (value & field) << operand.shift;
}

void Step::write(Wave &wave, const Results &results, uint64_t lanes) const {
  Operand target = resolve(wave, *this, result, kResultPosition);
  const Lanes &values = results.values;
  if (!target.hasLanes()) {
    wave.writeScalar(target, values.front());
  } else if (uint32_t *low = wave.getLanes(target); target.width != 0) {
    forEachLane(lanes, [&](unsigned lane) {
      low[lane] = merge(target, low[lane], values[lane]);
    });
  } else {
    forEachLane(lanes, [&](unsigned lane) { low[lane] = values[lane]; });
    if (target.words > 1)
      forEachLane(lanes, [&, high = wave.getLanes(target, 1)](unsigned lane) {
        high[lane] = values[lane] >> 32;
      });
  }
  wave.writeScalar(flags, results.flags);
  if (masksLanes)
    wave.writeScalar(wave.getMaskRegister(kExec), results.flags);
}
