//===- LaneVariation.h - What differs within a warp -------------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_ANALYSIS_LANEVARIATION_H
#define PTX_DIALECT_SIMT_ANALYSIS_LANEVARIATION_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::simt {

/// Follows, bit by bit, how the lanes of a warp can come to compute different
/// values in a kernel. It sees only the flow of data, and not that lanes may
/// bring different values because they came different ways.
class LaneVariation {
public:
  enum class Doubt : uint8_t {
    /// What cannot be proved equal varies.
    Varies,
    /// A guess: the sizes that only the launch knows are multiples of the warp
    /// size, and what is pooled over the lanes is the same in all.
    Agrees
  };

  LaneVariation(func::FuncOp kernel, Doubt doubt);

  /// How many of the lowest bits of `value` may differ.
  unsigned getVaryingBits(Value value) const;
  bool varies(Value value) const { return getVaryingBits(value) != 0; }
  /// Whether the choice of the successor of `block` varies.
  bool parts(Block *block) const;

private:
  static constexpr unsigned kAll = 64;

  /// Each number counts from the lowest bit. The default is that of zero.
  struct Bits {
    unsigned varying = 0;
    unsigned zeros = kAll;
    /// The bits that may be set.
    unsigned extent = 0;
    bool isPooled = false;

    static Bits any(bool varies) { return {varies ? kAll : 0, 0, kAll}; }
    Bits join(const Bits &other) const;
  };

  void visit(Operation *op);
  void revisit(OpOperand &use);
  void update(Value value, Bits bits);
  Bits compute(Operation *op) const;
  std::optional<Bits> computeBinary(Operation *op) const;
  bool mayCompareApart(Operation *op) const;
  bool isAligned(Value value, unsigned bits) const;
  Bits getThreadId(unsigned axis) const;

  DenseI32ArrayAttr blockSize;
  /// If the size is unknown: whether the kernel ignores `%tid.y` and `%tid.z`.
  bool hasOneRow;
  bool isGuess;
  DenseMap<Value, Bits> known;
  SmallVector<Value> changed;
};

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_ANALYSIS_LANEVARIATION_H
