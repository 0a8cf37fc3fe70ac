//===- ModelDevice.h - The worst device that fits a description -*- C++ -*-===//

#ifndef UNITTESTS_FLOATS_MODELDEVICE_H
#define UNITTESTS_FLOATS_MODELDEVICE_H

#include "PTX/Dialect/SIMT/IR/TargetDescription.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

#include <deque>
#include <map>

namespace mlir::simt {

/// Interprets legalised scalar code. Whatever the target description does not
/// promise goes wrong: subnormals are flushed, `fma` is not fused, results are
/// off in their last bits.
class ModelDevice {
public:
  ModelDevice(func::FuncOp function, const TargetDescription &target);

  /// Floats are passed as their bits.
  APInt run(ArrayRef<APInt> arguments);

private:
  struct Step;
  using Steps = std::vector<Step>;
  struct Step {
    /// Gives the result of an op that is not a call or a terminator.
    std::function<APInt()> compute;
    Operation *op = nullptr;
    SmallVector<APInt *, 3> operands;
    APInt *result = nullptr;
    Block *callee = nullptr;
  };

  /// Nothing recurses, so each value needs one slot.
  APInt *getSlot(Value value);
  const Steps &getSteps(Block *block);
  std::function<APInt()> decodeLookup(Operation *op, ArrayRef<APInt *> in);
  std::function<APInt()> decodeInteger(Operation *op, ArrayRef<APInt *> in);
  std::function<APInt()> decodeFloat(Operation *op, ArrayRef<APInt *> in);
  APInt execute(Block *block, ArrayRef<APInt *> arguments);

  func::FuncOp function;
  TargetDescription target;
  std::deque<APInt> storage;
  DenseMap<Value, APInt *> slots;
  std::map<Operation *, std::vector<APInt>> arrays;
  DenseMap<Block *, std::unique_ptr<Steps>> blocks;
};

/// `value` in another format.
APFloat convertTo(APFloat value, const llvm::fltSemantics &semantics,
                  llvm::RoundingMode mode = APFloat::rmNearestTiesToEven);
APFloat flushed(const APFloat &value);

} // namespace mlir::simt

#endif // UNITTESTS_FLOATS_MODELDEVICE_H
