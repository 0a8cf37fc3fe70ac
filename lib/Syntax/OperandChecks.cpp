//===- OperandChecks.cpp - Rules that the forms cannot state --------------===//

#include "OperandChecks.h"

#include "LiteralLimits.h"
#include "PTX/Dialect/PTX/IR/Annotations.h"

using namespace mlir;
using namespace mlir::ptx;

static ParseResult emitMisuse(Parser &parser, const Operand &operand,
                              const Twine &problem) {
  return parser.emitError(operand.loc, problem + " '" + operand.name.text + "'",
                          operand.symbol->getLoc(), "declared here");
}

/// The state space among the modifiers; none if the address is generic.
static std::optional<StateSpace> getSpace(const FormInstance &instance) {
  OperandSyntax address;
  address.spaceField = instance.syntax->findArgument("space");
  return instance.getSpace(address);
}

static ParseResult checkVariable(Parser &parser, const FormInstance &instance,
                                 const Operand &operand, bool isGuarded) {
  StringRef opcode = instance.form->opcode;
  Symbol::Role role = operand.symbol->role;
  if (opcode == "st" && (role == Symbol::Input || role == Symbol::KernelInput))
    return emitMisuse(parser, operand, "cannot store to the input parameter");
  if (opcode == "ld" && role == Symbol::Result)
    return emitMisuse(parser, operand, "cannot load from the result parameter");
  if (isGuarded && role == Symbol::Argument)
    return emitMisuse(parser, operand,
                      "cannot guard an access to the call's parameter");
  if (opcode == "cvt")
    return emitMisuse(parser, operand,
                      "only 'mov' and 'cvta' can take the address of");
  return success();
}

/// `cvta` and its like take an address in the space that they name.
static ParseResult checkSpace(Parser &parser, const FormInstance &instance,
                              const Operand &operand) {
  std::optional<StateSpace> space = getSpace(instance);
  if (space == StateSpace::SharedCluster)
    space = StateSpace::Shared;
  if (!space || space == operand.symbol->declaration.space)
    return success();
  return emitMisuse(parser, operand,
                    "'." + stringifyStateSpace(*space) +
                        "' is not the state space of");
}

static ParseResult checkHandle(Parser &parser, const FormInstance &instance,
                               const OperandSyntax &syntax,
                               const Operand &operand) {
  if (!operand.symbol || operand.offset != 0)
    return parser.emitError(operand.loc,
                            "expected a texture, a sampler or a surface");
  if (operand.isRegister())
    return parser.require({31, 20}, operand.loc,
                          "a register as a texture, sampler or surface");
  StringRef opcode = instance.form->opcode;
  DataType actual = operand.symbol->declaration.type;
  DataType needed = syntax.name == "sampler"   ? DataType::SamplerRef
                    : opcode.starts_with("su") ? DataType::SurfRef
                                               : DataType::TexRef;
  if (actual == needed || (opcode == "txq" && actual == DataType::SamplerRef))
    return success();
  return emitMisuse(parser, operand,
                    "expected a '." + stringifyDataType(needed) + "', not");
}

static ParseResult checkUnified(Parser &parser, const FormInstance &instance,
                                const Operand &operand) {
  if (instance.form->opcode != "ld" ||
      getSpace(instance).value_or(StateSpace::Global) != StateSpace::Global)
    return parser.emitError(
        operand.loc, "only a global or generic 'ld' can have '.unified'");
  if (operand.symbol && operand.symbol->op &&
      !operand.symbol->op->hasAttr(unifiedAttrName))
    return emitMisuse(parser, operand, "'.unified' is not an attribute of");
  return parser.require({80, 90}, operand.loc, "'.unified'");
}

static ParseResult checkResult(Parser &parser, const FormInstance &instance,
                               const OperandSyntax &syntax,
                               const Operand &operand) {
  if (syntax.name == "resident")
    return parser.require({71, 60}, operand.loc, "a second destination");
  if (instance.form->opcode == "mbarrier" && operand.kind != Operand::Sink &&
      getSpace(instance) == StateSpace::SharedCluster)
    return parser.emitError(
        operand.loc, "with '.shared::cluster', the destination must be '_'");
  return success();
}

ParseResult ptx::checkOperand(Parser &parser, const FormInstance &instance,
                              const OperandSyntax &syntax,
                              const Operand &operand, bool isGuarded) {
  if (operand.isUnified && checkUnified(parser, instance, operand))
    return failure();
  if (syntax.isResult)
    return checkResult(parser, instance, syntax, operand);
  if (syntax.fixedSpace == "handle")
    return checkHandle(parser, instance, syntax, operand);
  if (operand.kind == Operand::Literal && !syntax.isImmediate) {
    const Constant &literal = operand.literal;
    uint64_t bits =
        literal.isInteger()
            ? literal.bits
            : literal.getFloatBits(getBitWidth(instance.getDataType(syntax)));
    std::string needed =
        checkLiteral(instance, syntax, static_cast<int64_t>(bits));
    if (!needed.empty())
      return parser.emitError(operand.loc, "this operand must be " + needed);
  }
  if (!operand.symbol || operand.isRegister())
    return success();
  return failure(
      (operand.symbol->kind == Symbol::Variable &&
       checkVariable(parser, instance, operand, isGuarded)) ||
      (syntax.allowsSymbol && checkSpace(parser, instance, operand)));
}
