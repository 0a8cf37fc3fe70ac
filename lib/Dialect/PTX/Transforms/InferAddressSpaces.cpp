//===- InferAddressSpaces.cpp - Resolve generic accesses ------------------===//

#include "PTX/Dialect/PTX/IR/ArithmeticOps.h"
#include "PTX/Dialect/PTX/IR/BitOps.h"
#include "PTX/Dialect/PTX/IR/CompareOps.h"
#include "PTX/Dialect/PTX/IR/ConversionOps.h"
#include "PTX/Dialect/PTX/IR/MatrixOps.h"
#include "PTX/Dialect/PTX/IR/MemoryOps.h"
#include "PTX/Dialect/PTX/IR/ModuleOps.h"
#include "PTX/Dialect/PTX/IR/ValueOps.h"
#include "PTX/Dialect/PTX/Transforms/Passes.h"
#include "PTX/Support/Parallel.h"
#include "PTX/Support/SparseSolver.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/Threading.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::ptx {
#define GEN_PASS_DEF_INFERADDRESSSPACESPASS
#include "PTX/Dialect/PTX/Transforms/Passes.h.inc"
} // namespace mlir::ptx

using namespace mlir;
using namespace mlir::ptx;

namespace {

/// Where a 64-bit value comes from, if it is taken as a generic address.
enum class Origin : uint8_t {
  Unreached,
  /// Zero, which no thread dereferences.
  Null,
  /// A number that no address went into.
  Offset,
  /// From the host: a number, or a pointer to global memory.
  Host,
  // Pointers into one space.
  Global,
  Shared,
  Local,
  Const,
  Param,
  /// A number or a pointer, from memory, a call or other arithmetic.
  Opaque,
  /// Made from a pointer, but perhaps not pointing into its space.
  Mixed,
};

} // namespace

static bool isNumberOrHost(Origin origin) { return origin <= Origin::Host; }

static bool isPointer(Origin origin) {
  return origin >= Origin::Global && origin <= Origin::Param;
}

constexpr std::pair<Origin, StateSpace> kPointerSpaces[] = {
    {Origin::Global, StateSpace::Global}, {Origin::Host, StateSpace::Global},
    {Origin::Shared, StateSpace::Shared}, {Origin::Local, StateSpace::Local},
    {Origin::Const, StateSpace::Const},   {Origin::Param, StateSpace::Param}};

static Origin getPointerTo(StateSpace space) {
  for (auto [origin, candidate] : kPointerSpaces)
    if (candidate == space)
      return origin;
  return Origin::Mixed;
}

static std::optional<StateSpace> getPointeeSpace(Origin origin) {
  for (auto [candidate, space] : kPointerSpaces)
    if (candidate == origin)
      return space;
  return std::nullopt;
}

/// The origin of a value that is one or the other.
static Origin join(Origin lhs, Origin rhs) {
  auto [low, high] = std::minmax(lhs, rhs);
  if (low == high || low <= Origin::Null || isNumberOrHost(high) ||
      (low == Origin::Host && high == Origin::Global))
    return high;
  return isPointer(low) || isPointer(high) ? Origin::Mixed : high;
}

/// Whatever is added to a pointer is an offset, unless it is a pointer too.
static Origin add(Origin lhs, Origin rhs) {
  auto [low, high] = std::minmax(lhs, rhs);
  if (low == Origin::Unreached)
    return low;
  if (isPointer(low))
    return high == Origin::Opaque ? low : Origin::Mixed;
  return std::max(high, Origin::Offset);
}

static Origin subtract(Origin lhs, Origin rhs) {
  if (lhs == Origin::Unreached || rhs <= Origin::Offset)
    return add(lhs, rhs);
  if (lhs == rhs && isPointer(lhs))
    return Origin::Offset;
  // The difference could turn a pointer to one space into one to another.
  return isNumberOrHost(lhs) && rhs == Origin::Host ? Origin::Host
                                                    : Origin::Mixed;
}

/// A product of anything unknown could be a pointer that is being realigned.
static Origin multiply(Origin lhs, Origin rhs) {
  auto [low, high] = std::minmax(lhs, rhs);
  if (low == Origin::Unreached)
    return low;
  return isNumberOrHost(high) ? Origin::Offset : Origin::Opaque;
}

namespace {

/// A sparse, optimistic analysis of one function.
class OriginAnalysis {
public:
  explicit OriginAnalysis(FuncOp function)
      : function(function), solver(isWide) {
    auto transfer = [&](Operation *op) {
      for (Value result : op->getResults())
        if (isWide(result))
          solver.raise(result, {evaluate(op)});
    };
    solver.sweep(function.getBody(), transfer, [](Value argument) {
      return Fact{argument.getParentBlock()->isEntryBlock() ? Origin::Opaque
                                                            : Origin::Mixed};
    });
    solver.propagate([&](OpOperand &use) { transfer(use.getOwner()); });
  }

  Origin lookup(Value value) const {
    if (!isWide(value))
      return Origin::Offset;
    const Fact *fact = solver.find(value);
    return fact ? fact->origin : Origin::Unreached;
  }

private:
  struct Fact {
    bool join(Fact other) {
      Origin joined = ::join(origin, other.origin);
      return std::exchange(origin, joined) != joined;
    }

    Origin origin;
  };

  static bool isWide(Value value) { return value.getType().isInteger(64); }

  bool loadsKernelParameter(Operation *op) {
    auto load = dyn_cast_if_present<LdOp>(op);
    return load && load.getSpace() == StateSpace::Param &&
           function.getKernel() &&
           llvm::is_contained(function.getArguments(), load.getAddress());
  }

  Origin evaluate(Operation *op) {
    auto operand = [&](unsigned index) {
      return lookup(op->getOperand(index));
    };
    APInt constant;
    bool hasConstant =
        op->getNumOperands() == 2 &&
        matchPattern(op->getOperand(1), m_ConstantInt(&constant));
    return TypeSwitch<Operation *, Origin>(op)
        .Case([](ConstantOp number) {
          return matchPattern(number.getValue(), m_Zero()) ? Origin::Null
                                                           : Origin::Offset;
        })
        .Case([](CvtaOp cvta) {
          return cvta.getTo() && cvta.getSpace() != StateSpace::Global
                     ? Origin::Offset
                     : getPointerTo(cvta.getSpace());
        })
        .Case([&](LdOp) {
          return loadsKernelParameter(op) ? Origin::Host : Origin::Opaque;
        })
        .Case([&](ExtractOp extract) {
          return loadsKernelParameter(extract.getVector().getDefiningOp())
                     ? Origin::Host
                     : Origin::Opaque;
        })
        .Case<MovOp, CvtOp, ExtendOp>([&](auto) { return operand(0); })
        .Case([&](SelpOp) { return join(operand(0), operand(1)); })
        .Case([&](arith::SelectOp) { return join(operand(1), operand(2)); })
        .Case([&](AddOp) { return add(operand(0), operand(1)); })
        .Case([&](SubOp) { return subtract(operand(0), operand(1)); })
        .Case([&](MulOp) { return multiply(operand(0), operand(1)); })
        .Case([&](MadOp) {
          return add(multiply(operand(0), operand(1)), operand(2));
        })
        .Case([&](ShlOp) {
          // A longer shift could be putting a pointer together from halves.
          return hasConstant && constant.ult(32)
                     ? multiply(operand(0), Origin::Offset)
                     : Origin::Opaque;
        })
        .Case<AndOp, OrOp, XorOp>([&](auto) {
          if (!hasConstant)
            return Origin::Opaque;
          APInt changedBits = isa<AndOp>(op) ? ~constant : constant;
          if (changedBits.isIntN(16))
            return add(operand(0), Origin::Offset);
          return isa<AndOp>(op) && constant.isIntN(32) ? Origin::Offset
                                                       : Origin::Opaque;
        })
        .Default(Origin::Opaque);
  }

  FuncOp function;
  SparseSolver<Fact> solver;
};

} // namespace

/// Whether a generic address of anything but global memory can exist.
static bool hasWindowAddresses(ModuleOp module) {
  SymbolTable symbols(module);
  auto isWindowAddress = [&](RelocationAttr relocation) {
    auto target = symbols.lookup<VariableOp>(relocation.getSymbol().getAttr());
    return relocation.getGeneric() && target &&
           target.getSpace() != StateSpace::Global;
  };
  return llvm::any_of(
      collectOps<CvtaOp, VariableOp>(module), [&](Operation *op) {
        if (auto cvta = dyn_cast<CvtaOp>(op))
          return !cvta.getTo() && cvta.getSpace() != StateSpace::Global;
        ArrayAttr relocations = cast<VariableOp>(op).getRelocationsAttr();
        return relocations &&
               llvm::any_of(relocations.getAsRange<RelocationAttr>(),
                            isWindowAddress);
      });
}

static unsigned getAccessWidth(LdOp op) { return getBitWidth(op.getType()); }
static unsigned getAccessWidth(StOp op) {
  return getBitWidth(op.getValue().getType());
}

/// Whether `op` is still a PTX instruction when it names `space`.
template <typename OpT>
static bool allowsSpace(OpT op, StateSpace space) {
  if (space == StateSpace::Global)
    return true;
  if constexpr (llvm::is_one_of<OpT, LdOp, StOp>::value) {
    constexpr bool isLoad = std::is_same_v<OpT, LdOp>;
    if constexpr (isLoad)
      if (op.getPrefetchSize())
        return false;
    if (op.getCacheHint() || op.getL1Eviction() || op.getMmio() ||
        getAccessWidth(op) > 128)
      return false;
    return isLoad || space == StateSpace::Shared || space == StateSpace::Local;
  } else if constexpr (llvm::is_one_of<OpT, AtomOp, RedOp>::value) {
    return space == StateSpace::Shared && !op.getCacheHint() && !op.getVec();
  } else {
    return space == StateSpace::Shared && !std::is_same_v<OpT, LduOp>;
  }
}

template <typename OpT>
static void resolveAccess(OpT op, StateSpace space) {
  if (!allowsSpace(op, space))
    return;
  op.setSpace(space);
  if (space == StateSpace::Global)
    return;
  OpBuilder builder(op);
  op.getAddressMutable().assign(
      createInstruction(
          builder, op.getLoc(),
          ("cvta.to." + stringifyStateSpace(space) + ".u64").str(),
          {op.getAddress()})
          ->getResult(0));
  // No other thread can write to the remaining spaces: order means nothing.
  if constexpr (llvm::is_one_of<OpT, LdOp, StOp>::value) {
    if (space != StateSpace::Shared) {
      op.setOrder(std::nullopt);
      op.setScope(std::nullopt);
    }
  }
}

static void inferSpaces(FuncOp function, bool onlyGlobal) {
  std::optional<OriginAnalysis> analysis;
  auto findSpace = [&](Value address) -> std::optional<StateSpace> {
    if (onlyGlobal)
      return StateSpace::Global;
    if (!analysis)
      analysis.emplace(function);
    return getPointeeSpace(analysis->lookup(address));
  };
  for (Operation &op : function.getOps())
    TypeSwitch<Operation *>(&op)
        .Case<LdOp, LduOp, StOp, AtomOp, RedOp, WmmaLoadOp, WmmaStoreOp>(
            [&](auto access) {
              if (access.getSpace())
                return;
              if (std::optional<StateSpace> space =
                      findSpace(access.getAddress()))
                resolveAccess(access, *space);
            });
}

namespace {
struct InferAddressSpacesPass
    : ptx::impl::InferAddressSpacesPassBase<InferAddressSpacesPass> {
  void runOnOperation() override {
    bool onlyGlobal = !hasWindowAddresses(getOperation());
    parallelForEach(
        &getContext(), llvm::to_vector(getOperation().getOps<FuncOp>()),
        [&](FuncOp function) { inferSpaces(function, onlyGlobal); });
  }
};
} // namespace
