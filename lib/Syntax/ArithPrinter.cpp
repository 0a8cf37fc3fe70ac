//===- ArithPrinter.cpp - Prints a few ops of the arith dialect -----------===//
//
// --ptx-expand-predicates turns a guarded write into a select, and
// canonicalization turns some selects into the other ops here.
//
//===----------------------------------------------------------------------===//

#include "FunctionPrinter.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::ptx;

void FunctionPrinter::emitSelect(Value result, const Part &condition,
                                 ArrayRef<Part> ifTrue,
                                 ArrayRef<Part> ifFalse) {
  Parts parts = getParts(result);
  code.copy(parts, ifFalse);
  for (size_t index = 0; index < parts.size(); ++index)
    code.emitGuarded(condition, /*isNegated=*/false,
                     [&] { code.copy(parts[index], ifTrue[index]); });
}

bool FunctionPrinter::emitArithOp(Operation *op) {
  if (auto constant = dyn_cast<arith::ConstantOp>(op))
    return defineConstant(constant, constant.getValue());
  if (op->getNumOperands() == 0 || !op->getOperand(0).getType().isInteger(1))
    return false;

  Part first = getScalar(op->getOperand(0));
  if (auto select = dyn_cast<arith::SelectOp>(op)) {
    Parts ifTrue = getParts(select.getTrueValue());
    emitSelect(select, first, ifTrue, getParts(select.getFalseValue()));
    return true;
  }
  if (auto extend = dyn_cast<arith::ExtUIOp>(op)) {
    unsigned width = getBitWidth(extend.getType());
    emitSelect(extend, first, Part::getLiteral(APInt(width, 1)),
               Part::getLiteral(APInt(width, 0)));
    return true;
  }
  if (!isa<arith::AndIOp, arith::OrIOp, arith::XOrIOp>(op))
    return false;
  std::string a = code.toRegister(first).name;
  std::string b = code.toRegister(getScalar(op->getOperand(1))).name;
  code.emit(llvm::formatv("{0}.pred {1}, {2}, {3}",
                          op->getName().stripDialect().drop_back(),
                          getScalar(op->getResult(0)).name, a, b));
  return true;
}
