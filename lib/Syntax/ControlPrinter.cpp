//===- ControlPrinter.cpp - Prints guards, branches and calls -------------===//

#include "FunctionPrinter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::ptx;

static std::string withUniform(StringRef opcode, bool isUniform) {
  return (opcode + (isUniform ? ".uni" : "")).str();
}

std::string FunctionPrinter::getLabel(Block *block) {
  std::string &label = labels[block];
  if (label.empty())
    label = code.createName("L");
  return label;
}

static OperandRange getOperandsFor(BranchOpInterface branch,
                                   unsigned successor) {
  return branch.getSuccessorOperands(successor).getForwardedOperands();
}

/// Gives a successor its arguments and goes there.
void FunctionPrinter::emitJump(BranchOpInterface branch, unsigned successor,
                               bool canFallThrough) {
  Block *target = branch->getSuccessor(successor);
  Parts to, from;
  for (auto [argument, value] : llvm::zip_equal(
           target->getArguments(), getOperandsFor(branch, successor))) {
    llvm::append_range(to, getParts(argument));
    llvm::append_range(from, getParts(value));
  }
  code.copy(to, from);
  auto bra = dyn_cast<BraOp>(*branch);
  if (!canFallThrough || target != branch->getBlock()->getNextNode())
    code.emit(withUniform("bra", bra && bra.getUni()) + " " + getLabel(target));
}

void FunctionPrinter::emitCondBra(CondBraOp op) {
  bool isNegated = op.getTrueDest() == op->getBlock()->getNextNode();
  unsigned taken = isNegated ? 1 : 0;
  code.emitGuarded(getScalar(op.getCondition()), isNegated, [&] {
    if (getOperandsFor(op, taken).empty())
      code.emit(withUniform("bra", op.getUni()) + " " +
                getLabel(op->getSuccessor(taken)));
    else
      emitJump(op, taken, /*canFallThrough=*/false);
  });
  emitJump(op, 1 - taken, /*canFallThrough=*/true);
}

void FunctionPrinter::emitBrx(BrxIdxOp op) {
  // A target that takes arguments is reached through a stub that moves them.
  SmallVector<std::string> targets;
  for (Block *target : op.getTargets())
    targets.push_back(target->args_empty() ? getLabel(target)
                                           : code.createName("L"));
  std::string list = code.createName("targets");
  std::string index = code.toRegister(getScalar(op.getIndex())).name;
  code.emitLine(list + ": .branchtargets " + llvm::join(targets, ", ") + ";");
  code.emit(withUniform("brx.idx", op.getUni()) + " " + index + ", " + list);
  for (auto [successor, target] : llvm::enumerate(op.getTargets())) {
    if (target->args_empty())
      continue;
    code.emitLine(targets[successor] + ":");
    emitJump(op, successor, /*canFallThrough=*/false);
  }
}

/// Declares a register that holds a whole value.
std::string FunctionPrinter::declareTemporary(Type type) {
  std::string name = code.createName("whole");
  declarations.push_back(declareWholeRegister(type, name));
  return name;
}

/// `declaration` is the prototype or the list of an indirect call.
void FunctionPrinter::emitCall(CallOpInterface call, StringRef opcode,
                               StringRef callee, ArrayRef<ParamAttr> params,
                               StringRef declaration) {
  SmallVector<std::string> inputs, results;
  for (Type type : call->getResultTypes())
    results.push_back(declareTemporary(type));
  for (auto [argument, param] :
       llvm::zip_equal(call.getArgOperands(), params)) {
    if (!param) {
      inputs.push_back(declareTemporary(argument.getType()));
      code.copy(getMembers(argument.getType(), inputs.back()),
                getParts(argument));
      continue;
    }
    auto variable = argument.getDefiningOp<FrameVariableOp>();
    if (!variable || variable.getSpace() != StateSpace::Param)
      return refuse(call,
                    ": a .param argument must be a 'ptx.frame_variable param'");
    (param.getIsResult() ? results : inputs)
        .push_back(getScalar(argument).name);
  }

  std::string text = opcode.str() + " ";
  if (!results.empty())
    text += "(" + llvm::join(results, ", ") + "), ";
  text += (callee + ", (" + llvm::join(inputs, ", ") + ")").str();
  code.emit(declaration.empty() ? text : text + ", " + declaration.str());
  for (auto [result, name] : llvm::zip(call->getResults(), results))
    define(result, getMembers(result.getType(), name));
}

template <typename OpT>
static SmallVector<ParamAttr> getParams(OpT op, unsigned count) {
  SmallVector<ParamAttr> params;
  for (unsigned index = 0; index < count; ++index)
    params.push_back(op.getParam(index));
  return params;
}

void FunctionPrinter::emitDirectCall(CallOp call) {
  auto callee = cast<FuncOp>(module.lookup(call.getCallee()));
  emitCall(call, withUniform("call", call.getUni()),
           module.getName(call.getCallee()),
           getParams(callee, callee.getNumArguments()), "");
}

void FunctionPrinter::emitIndirectCall(CallIndirectOp call) {
  SmallVector<ParamAttr> params = getParams(call, call.getArgs().size());
  std::string name = code.createName("callees");
  llvm::raw_string_ostream os(declarations.emplace_back(name));
  if (ArrayAttr targets = call.getTargetsAttr(); targets && !targets.empty()) {
    os << ": .calltargets ";
    llvm::interleaveComma(
        targets.getAsValueRange<FlatSymbolRefAttr>(), os,
        [&](StringRef target) { os << module.getName(target); });
  } else {
    os << ": .callprototype ";
    printSignature(os, "_",
                   FunctionType::get(call.getContext(),
                                     call.getArgs().getTypes(),
                                     call.getResultTypes()),
                   params, SmallVector<std::string>(params.size(), "_"),
                   SmallVector<std::string>(call.getNumResults(), "_"));
  }
  emitCall(call, withUniform("call", call.getUni()),
           code.toRegister(getScalar(call.getCallee())).name, params, name);
}

bool FunctionPrinter::emitControlOp(Operation *op) {
  bool isHandled = true;
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](GuardOp guard) {
        code.emitGuarded(getScalar(guard.getPredicate()), guard.getNegated(),
                         [&] { emitOps(*guard.getBody()); });
      })
      .Case([&](BraOp bra) { emitJump(bra, 0, /*canFallThrough=*/true); })
      .Case([&](CondBraOp bra) { emitCondBra(bra); })
      .Case([&](BrxIdxOp brx) { emitBrx(brx); })
      .Case([&](CallOp call) { emitDirectCall(call); })
      .Case([&](CallIndirectOp call) { emitIndirectCall(call); })
      .Case([&](ExitOp) { code.emit("exit"); })
      .Case([&](TrapOp) { code.emit("trap"); })
      .Case([&](RetOp ret) {
        for (auto [index, value] : llvm::enumerate(ret.getValues()))
          code.copy(getMembers(value.getType(), module.getResultName(index)),
                    getParts(value));
        code.emit(withUniform("ret", ret.getUni()));
      })
      .Default([&](Operation *) { isHandled = false; });
  return isHandled;
}
