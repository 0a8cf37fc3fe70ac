//===- ControlOps.cpp - Guards, branches and calls ------------------------===//

#include "PTX/Dialect/PTX/IR/ControlOps.h"

#include "Families.h"
#include "PTX/Dialect/PTX/IR/ModuleOps.h"

using namespace mlir;
using namespace mlir::ptx;

/// targets ::= `[` successor-and-operands (`,` successor-and-operands)* `]`
static ParseResult parseTargets(
    OpAsmParser &parser, SmallVectorImpl<Block *> &targets,
    SmallVectorImpl<SmallVector<OpAsmParser::UnresolvedOperand>> &operands,
    SmallVectorImpl<SmallVector<Type>> &types) {
  return parser.parseCommaSeparatedList(
      AsmParser::Delimiter::Square, [&]() -> ParseResult {
        operands.emplace_back();
        types.emplace_back();
        if (parser.parseSuccessor(targets.emplace_back()))
          return failure();
        if (failed(parser.parseOptionalLParen()))
          return success();
        return failure(parser.parseOperandList(operands.back()) ||
                       parser.parseColonTypeList(types.back()) ||
                       parser.parseRParen());
      });
}

static void printTargets(OpAsmPrinter &printer, Operation *,
                         SuccessorRange targets, OperandRangeRange operands,
                         const TypeRangeRange &) {
  printer << '[';
  llvm::interleaveComma(llvm::zip(targets, operands), printer,
                        [&](auto target) {
                          printer.printSuccessorAndUseList(std::get<0>(target),
                                                           std::get<1>(target));
                        });
  printer << ']';
}

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/ControlOps.cpp.inc"

void ptx::registerControlOps(Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "PTX/Dialect/PTX/IR/ControlOps.cpp.inc"
      >(dialect);
}

LogicalResult GuardOp::verifyRegions() {
  for (Operation &op : *getBody())
    if (op.hasTrait<OpTrait::IsTerminator>() || op.getNumRegions() != 0)
      return op.emitOpError("cannot be inside a guard");
  return success();
}

//===----------------------------------------------------------------------===//
// Terminators
//===----------------------------------------------------------------------===//

SuccessorOperands BraOp::getSuccessorOperands(unsigned) {
  return SuccessorOperands(getDestOperandsMutable());
}

SuccessorOperands CondBraOp::getSuccessorOperands(unsigned index) {
  return SuccessorOperands(index == 0 ? getTrueOperandsMutable()
                                      : getFalseOperandsMutable());
}

SuccessorOperands BrxIdxOp::getSuccessorOperands(unsigned index) {
  // The interface's verifier asks before ours has compared the counts.
  if (index >= getTargetSegments().size())
    return SuccessorOperands(MutableOperandRange(*this, 0, 0));
  return SuccessorOperands(getTargetOperandsMutable()[index]);
}

Block *BraOp::getSuccessorForOperands(ArrayRef<Attribute>) { return getDest(); }

Block *CondBraOp::getSuccessorForOperands(ArrayRef<Attribute> operands) {
  auto condition = dyn_cast_if_present<IntegerAttr>(operands.front());
  if (!condition)
    return nullptr;
  return condition.getValue().isZero() ? getFalseDest() : getTrueDest();
}

Block *BrxIdxOp::getSuccessorForOperands(ArrayRef<Attribute> operands) {
  auto index = dyn_cast_if_present<IntegerAttr>(operands.front());
  if (!index || index.getValue().uge(getTargets().size()))
    return nullptr;
  return getSuccessor(index.getValue().getZExtValue());
}

LogicalResult BrxIdxOp::verify() {
  if (getTargets().empty() || getTargetSegments().size() != getTargets().size())
    return emitOpError("needs targets, each with its own group of operands");
  return success();
}

LogicalResult RetOp::verify() {
  auto func = dyn_cast_if_present<FunctionOpInterface>((*this)->getParentOp());
  if (!func)
    return emitOpError("must be in the body of a function");
  if (!llvm::equal(getValues().getTypes(), func.getResultTypes()))
    return emitOpError("does not match the results of its function");
  return success();
}

//===----------------------------------------------------------------------===//
// Calls
//===----------------------------------------------------------------------===//

/// Checks that `call` can call the function `name`.
static LogicalResult verifyCallee(CallOpInterface call, FlatSymbolRefAttr name,
                                  SymbolTableCollection &symbolTable) {
  auto callee =
      symbolTable.lookupNearestSymbolFrom<FunctionOpInterface>(call, name);
  if (!callee)
    return call.emitOpError("refers to the unknown function ") << name;
  if (auto func = dyn_cast<FuncOp>(*callee); func && func.getKernel())
    return call.emitError("cannot call the kernel '") << name.getValue() << "'";
  if (llvm::equal(call.getArgOperands().getTypes(),
                  callee.getArgumentTypes()) &&
      llvm::equal(call->getResultTypes(), callee.getResultTypes()))
    return success();
  InFlightDiagnostic error =
      call.emitError("call does not match the parameters of '")
      << name.getValue() << "'";
  error.attachNote(callee.getLoc()) << "declared here";
  return error;
}

CallInterfaceCallable CallOp::getCallableForCallee() { return getCalleeAttr(); }
void CallOp::setCalleeFromCallable(CallInterfaceCallable callee) {
  setCalleeAttr(cast<FlatSymbolRefAttr>(cast<SymbolRefAttr>(callee)));
}
OperandRange CallOp::getArgOperands() { return getArgs(); }
MutableOperandRange CallOp::getArgOperandsMutable() { return getArgsMutable(); }

LogicalResult CallOp::verifySymbolUses(SymbolTableCollection &symbolTable) {
  return verifyCallee(*this, getCalleeAttr(), symbolTable);
}

CallInterfaceCallable CallIndirectOp::getCallableForCallee() {
  return getCallee();
}
void CallIndirectOp::setCalleeFromCallable(CallInterfaceCallable callee) {
  getCalleeMutable().assign(cast<Value>(callee));
}
OperandRange CallIndirectOp::getArgOperands() { return getArgs(); }
MutableOperandRange CallIndirectOp::getArgOperandsMutable() {
  return getArgsMutable();
}

ParamAttr CallIndirectOp::getParam(unsigned index) {
  ArrayAttr attributes = getArgAttrsAttr();
  if (!attributes)
    return nullptr;
  return cast<DictionaryAttr>(attributes[index])
      .getAs<ParamAttr>(PTXDialect::paramAttrName);
}

LogicalResult CallIndirectOp::verify() {
  if (getArgAttrsAttr() && getArgAttrsAttr().size() != getArgs().size())
    return emitOpError("needs one entry of 'arg_attrs' for each argument");
  return success();
}

LogicalResult
CallIndirectOp::verifySymbolUses(SymbolTableCollection &symbolTable) {
  if (ArrayAttr targets = getTargetsAttr())
    for (auto target : targets.getAsRange<FlatSymbolRefAttr>())
      if (failed(verifyCallee(*this, target, symbolTable)))
        return failure();
  return success();
}
