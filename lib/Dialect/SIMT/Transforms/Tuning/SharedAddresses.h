//===- SharedAddresses.h - Addresses across a block -------------*- C++ -*-===//
//
// An address is taken apart into a sum. The terms that depend on the thread
// alone are tabulated for the whole block, which shows how the addresses of a
// warp lie to each other, however they were computed.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_TUNING_SHAREDADDRESSES_H
#define PTX_DIALECT_SIMT_TRANSFORMS_TUNING_SHAREDADDRESSES_H

#include "PTX/Dialect/SIMT/Analysis/ThreadFormula.h"
#include "Utils/CodeBuilder.h"

#include <map>

namespace mlir::simt {

/// Analyses and rewrites the shared addresses of a kernel with flattened
/// blocks.
class SharedAddresses {
public:
  /// A number for each thread of the block.
  using Table = SmallVector<uint32_t>;

  /// A value as the thread has it or, with a `lane`, as that lane of its warp
  /// has.
  struct Term {
    Value value;
    Value lane;
  };

  /// An address is the thread's entry of `table`, plus the `terms`.
  struct Sum {
    Table table;
    SmallVector<Term> terms;
    /// What the table is the sum of.
    SmallVector<Term> tabulated;
    uint32_t offset = 0;
    /// The additions and shuffles that join all terms, operands first.
    SmallVector<Operation *> joints;
  };

  SharedAddresses(func::FuncOp kernel, const Uniformity &uniformity);

  std::optional<Sum> describe(Value address);
  bool isUniform(Value value) const {
    return uniformity.isUniform(value, ThreadGroup::Block);
  }

  /// Computes an address without the shuffles in it, if that is possible.
  /// Addresses that are a constant apart share a register. Those of one block
  /// must come in order.
  void bypassShuffles(OpOperand &address);
  /// Erases the shuffles that are no longer needed.
  void eraseUnused();

private:
  struct Analysis {
    std::optional<ThreadFormula> formula;
    std::optional<Table> table;
  };
  /// The terms that were first found to give some table, less `origin`.
  struct Pattern {
    SmallVector<Term> terms;
    uint32_t origin;
  };

  const Analysis &analyze(Value value);
  bool takeApart(Term term, Sum &sum);
  bool addIfTabulated(Term term, Table &total);
  Int emit(ArrayRef<Term> terms, bool mayReuse);

  CodeBuilder builder;
  unsigned numThreads;
  const Uniformity &uniformity;
  DenseMap<Value, std::unique_ptr<Analysis>> analyses;
  std::map<Table, Pattern> patterns;
  DenseMap<std::pair<const Pattern *, Block *>, Value> emitted;
  llvm::SetVector<Operation *> bypassed;
};

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_TUNING_SHAREDADDRESSES_H
