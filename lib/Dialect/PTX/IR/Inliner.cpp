//===- Inliner.cpp - Inlining of device functions -------------------------===//
//
// A `.param` exists only for a call, and is passed by value. When the call goes
// away, it becomes a `.local` variable.
//
//===----------------------------------------------------------------------===//

#include "Interfaces.h"
#include "PTX/Dialect/PTX/IR/ControlOps.h"
#include "PTX/Dialect/PTX/IR/ConversionOps.h"
#include "PTX/Dialect/PTX/IR/MemoryOps.h"
#include "PTX/Dialect/PTX/IR/ModuleOps.h"
#include "PTX/Dialect/PTX/IR/ValueOps.h"
#include "mlir/Transforms/InliningUtils.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::ptx;

/// A larger parameter is not worth the loads and stores that may copy it.
constexpr uint64_t kMaxParamBytes = 1024;

/// The address in the `.param` space that `op` accesses or converts, or null.
static Value getParamAddress(Operation *op) {
  return llvm::TypeSwitch<Operation *, Value>(op)
      .Case<LdOp, StOp, CvtaOp>([](auto access) {
        return access.getSpace() == StateSpace::Param ? access->getOperand(0)
                                                      : Value();
      })
      .Default(Value());
}

static void redirectToLocal(Operation *op) {
  llvm::TypeSwitch<Operation *>(op).Case<LdOp, StOp, CvtaOp>(
      [](auto access) { access.setSpace(StateSpace::Local); });
}

static Block &getEntryBlock(Operation *op) {
  return op->getParentOfType<FuncOp>().front();
}

/// A new variable like `model`, in the function of `user`.
static FrameVariableOp createVariable(FrameVariableOp model, StateSpace space,
                                      Operation *user) {
  auto variable =
      cast<FrameVariableOp>(OpBuilder::atBlockBegin(&getEntryBlock(user))
                                .clone(*model.getOperation()));
  variable.setSpace(space);
  return variable;
}

static void copy(OpBuilder &builder, Location loc, FrameVariableOp from,
                 FrameVariableOp to) {
  uint64_t size = from.getLayout().getSize();
  uint64_t word = llvm::MinAlign(size | from.getLayout().getAlignment(), 8);
  auto spell = [&](StringRef opcode, FrameVariableOp variable) -> std::string {
    return llvm::formatv("{0}.{1}.b{2}", opcode,
                         stringifyStateSpace(variable.getSpace()), 8 * word);
  };
  for (uint64_t start = 0; start < size; start += word) {
    NamedAttribute offset = builder.getNamedAttr(
        "offset", builder.getI64IntegerAttr(static_cast<int64_t>(start)));
    Operation *load = createInstruction(builder, loc, spell("ld", from),
                                        from.getResult(), offset);
    createInstruction(builder, loc, spell("st", to),
                      {to.getResult(), load->getResult(0)}, offset);
  }
}

/// Describes the parameter that the operand `use` of a call is passed to.
static ParamAttr getParam(OpOperand &use) {
  if (auto call = dyn_cast<CallIndirectOp>(use.getOwner()))
    return use.getOperandNumber() == 0
               ? nullptr
               : call.getParam(use.getOperandNumber() - 1);
  auto call = dyn_cast<CallOp>(use.getOwner());
  auto callee = call ? SymbolTable::lookupNearestSymbolFrom<FuncOp>(
                           call, call.getCalleeAttr())
                     : nullptr;
  return callee ? callee.getParam(use.getOperandNumber()) : nullptr;
}

/// Moves `variable` to the `.local` space. The calls other than `inlined` that
/// share it each get a `.param` of their own.
static void makeLocal(FrameVariableOp variable, Operation *inlined) {
  variable.setSpace(StateSpace::Local);
  for (OpOperand *use :
       llvm::to_vector(llvm::make_pointer_range(variable->getUses()))) {
    Operation *user = use->getOwner();
    if (getParamAddress(user) == variable) {
      redirectToLocal(user);
    } else if (ParamAttr param = user == inlined ? nullptr : getParam(*use)) {
      FrameVariableOp own = createVariable(variable, StateSpace::Param, user);
      use->set(own);
      OpBuilder builder(user);
      if (!param.getIsResult()) {
        copy(builder, user->getLoc(), variable, own);
        continue;
      }
      builder.setInsertionPointAfter(user);
      copy(builder, user->getLoc(), own, variable);
    }
  }
}

/// Whether `makeLocal` can find every access to the argument `address`.
static bool canMakeLocal(Value address, ParamAttr param) {
  auto variable = address.getDefiningOp<FrameVariableOp>();
  if (!variable || variable.getSpace() != StateSpace::Param ||
      variable.getLayout().getSize() > kMaxParamBytes ||
      variable.getLayout().getAlignment() < param.getLayout().getAlignment())
    return false;
  return llvm::all_of(address.getUsers(), [&](Operation *user) {
    return isa<CallOpInterface>(user) ||
           (isa<LdOp, StOp>(user) && getParamAddress(user) == address);
  });
}

/// Whether `op` means what it does only in a function of its own.
static bool needsItsFunction(Operation *op, FuncOp function) {
  // The return frees the memory.
  if (isa<AllocaOp>(op))
    return true;
  // Here it applies to every loop.
  if (auto pragma = dyn_cast<PragmaOp>(op))
    return pragma.getText() == "nounroll" && op->getBlock()->isEntryBlock();
  // A computed address may be that of a parameter, or that of a kernel's.
  auto isParameter = [&](Value value) {
    auto argument = dyn_cast<BlockArgument>(value);
    return argument && argument.getOwner() == &function.front() &&
           function.getParam(argument.getArgNumber());
  };
  Value address = getParamAddress(op);
  return address && !isParameter(address) &&
         !address.getDefiningOp<FrameVariableOp>();
}

/// Whether the body of `function` is only a list of instructions.
static bool isStraight(FuncOp function) {
  return function.getBody().hasOneBlock() &&
         isa<RetOp>(function.front().back()) &&
         llvm::all_of(function.front(),
                      [](Operation &op) { return op.getNumRegions() == 0; });
}

/// Whether the callee may change the input `param` of `call`, or see it change.
static bool needsCopy(Operation *call, FuncOp callee, ParamAttr param,
                      Value argument) {
  if (llvm::count(call->getOperands(), argument) > 1)
    return true;
  return llvm::any_of(callee.getArguments(), [&](BlockArgument formal) {
    return callee.getParam(formal.getArgNumber()) == param &&
           !llvm::all_of(formal.getUsers(), llvm::IsaPred<LdOp>);
  });
}

namespace {
struct PTXInlinerInterface final : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(Operation *call, Operation *callable, bool) const final {
    auto callee = dyn_cast<FuncOp>(callable);
    // The linker may replace a weak function.
    if (!isa<CallOp>(call) || !call->getParentOfType<FuncOp>() || !callee ||
        callee.getLinkage() == Linkage::Weak ||
        (!isa<FuncOp>(call->getParentOp()) && !isStraight(callee)))
      return false;
    for (auto [index, argument] : llvm::enumerate(call->getOperands()))
      if (ParamAttr param = callee.getParam(index);
          param && !canMakeLocal(argument, param))
        return false;
    WalkResult walk = callee.walk([&](Operation *op) {
      return needsItsFunction(op, callee) ? WalkResult::interrupt()
                                          : WalkResult::advance();
    });
    return !walk.wasInterrupted();
  }
  bool isLegalToInline(Region *, Region *, bool, IRMapping &) const final {
    return true;
  }
  bool isLegalToInline(Operation *, Region *, bool, IRMapping &) const final {
    return true;
  }

  Value handleArgument(OpBuilder &builder, Operation *call, Operation *callable,
                       Value argument, DictionaryAttr attributes) const final {
    auto param = attributes.getAs<ParamAttr>(PTXDialect::paramAttrName);
    if (!param)
      return argument;
    auto variable = argument.getDefiningOp<FrameVariableOp>();
    makeLocal(variable, call);
    if (param.getIsResult() ||
        !needsCopy(call, cast<FuncOp>(callable), param, argument))
      return argument;
    FrameVariableOp own = createVariable(variable, StateSpace::Local, call);
    copy(builder, call->getLoc(), variable, own);
    return own;
  }

  void processInlinedCallBlocks(
      Operation *call, iterator_range<Region::iterator> blocks) const final {
    SmallVector<Operation *> declarations;
    for (Block &block : blocks) {
      block.walk([&](Operation *op) {
        if (isa<RegOp, FrameVariableOp>(op))
          declarations.push_back(op);
        Value address = getParamAddress(op);
        auto variable =
            address ? address.getDefiningOp<FrameVariableOp>() : nullptr;
        if (variable && variable.getSpace() == StateSpace::Local)
          redirectToLocal(op);
      });
    }
    Block &entry = getEntryBlock(call);
    for (Operation *declaration : llvm::reverse(declarations))
      declaration->moveBefore(&entry, entry.begin());
  }

  /// A block that ends the thread must keep its terminator.
  bool allowSingleBlockOptimization(
      iterator_range<Region::iterator> blocks) const final {
    return !isa<ExitOp, TrapOp>(blocks.begin()->back());
  }

  void handleTerminator(Operation *op, Block *continuation) const final {
    if (!isa<RetOp>(op))
      return;
    OpBuilder builder(op);
    BraOp::create(builder, op->getLoc(), continuation, op->getOperands());
    op->erase();
  }
  void handleTerminator(Operation *op, ValueRange results) const final {
    for (auto [result, value] : llvm::zip_equal(results, op->getOperands()))
      result.replaceAllUsesWith(value);
  }
};
} // namespace

void ptx::addInlinerInterface(Dialect &dialect) {
  dialect.addInterfaces<PTXInlinerInterface>();
}
