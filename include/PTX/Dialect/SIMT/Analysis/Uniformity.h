//===- Uniformity.h - Which values the threads agree on ---------*- C++ -*-===//

#ifndef PTX_DIALECT_SIMT_ANALYSIS_UNIFORMITY_H
#define PTX_DIALECT_SIMT_ANALYSIS_UNIFORMITY_H

#include "PTX/Dialect/SIMT/Analysis/Reconvergence.h"
#include "PTX/Support/SparseSolver.h"
#include "mlir/Pass/AnalysisManager.h"
#include "llvm/Support/KnownBits.h"

namespace mlir::simt {

enum class ThreadGroup : uint8_t { Warp, Block };

/// How a value may differ between threads that compute it together.
class Variation {
public:
  static constexpr uint64_t kEveryBit = ~uint64_t{0};

  Variation(llvm::KnownBits known, uint64_t inWarp, bool inBlock)
      : known(std::move(known)), inWarp(inWarp), inBlock(inBlock) {}
  /// Of a value about which nothing is known.
  static Variation getUnknown(Type type);
  /// That of `result`, given those of its op's operands. `blockSize` may be
  /// null.
  static Variation infer(OpResult result, DenseI32ArrayAttr blockSize,
                         function_ref<Variation(Value)> ofOperand);

  const llvm::KnownBits &getKnownBits() const { return known; }
  /// The bits in which the lanes of a warp may differ. A value that is no
  /// integer of at most 64 bits has all of them or none.
  uint64_t getLaneBits() const;
  bool isUniform(ThreadGroup group) const;

  bool join(const Variation &other);

private:
  llvm::KnownBits known;
  uint64_t inWarp;
  bool inBlock;
};

/// An analysis that proves values of a kernel to be the same in all threads of
/// a warp, or of a block, that are together in the sense of `Divergence`.
///
/// Within a warp it works bit by bit. In a block of 128 threads, `%tid.x`
/// varies in its five lowest bits, so `%tid.x >> 5` and `%tid.x < 64` are
/// uniform. Nothing is assumed of a block's shape unless the kernel fixes it.
class Uniformity {
public:
  Uniformity(Operation *function, AnalysisManager &analyses);

  Variation lookup(Value value) const;
  /// False means that it is not known.
  bool isUniform(Value value, ThreadGroup group) const {
    return lookup(value).isUniform(group);
  }
  /// Whether the threads at the end of `block` all take the same successor.
  bool hasUniformBranch(Block *block, ThreadGroup group) const;

  const ReconvergenceGraph &getGraph() const { return graph; }

private:
  ReconvergenceGraph graph;
  ptx::SparseSolver<Variation> solver;
};

} // namespace mlir::simt

MLIR_DECLARE_EXPLICIT_TYPE_ID(mlir::simt::Uniformity)

#endif // PTX_DIALECT_SIMT_ANALYSIS_UNIFORMITY_H
