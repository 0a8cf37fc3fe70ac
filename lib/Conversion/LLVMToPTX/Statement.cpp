//===- Statement.cpp - One statement of inline PTX ------------------------===//

#include "Statement.h"

#include "PTX/Dialect/PTX/IR/Mnemonic.h"
#include "PTX/Dialect/PTX/IR/ValueOps.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TargetParser/Triple.h"

using namespace mlir;
using namespace mlir::ptx;
using Constraint = llvm::InlineAsm::ConstraintInfo;

/// The width of the register that a constraint asks for; 0 if it asks for none.
static unsigned getRegisterWidth(StringRef code) {
  return llvm::StringSwitch<unsigned>(code)
      .Case("b", 1)
      .Cases({"c", "h"}, 16)
      .Cases({"r", "f"}, 32)
      .Cases({"l", "N", "d", "m"}, 64)
      .Case("q", 128)
      .Default(0);
}

static bool isImmediate(StringRef code) { return code == "n" || code == "i"; }

//===----------------------------------------------------------------------===//
// Telling PTX from other assembly
//===----------------------------------------------------------------------===//

/// Whether `constraint` is for some other target.
static bool isForeign(const Constraint &constraint) {
  return llvm::none_of(constraint.Codes, [&](StringRef code) {
    if (constraint.Type == llvm::InlineAsm::isClobber)
      return code == "{memory}" || code == "{cc}";
    return getRegisterWidth(code) != 0 || isImmediate(code) ||
           llvm::isDigit(code.front());
  });
}

static StringRef skipComments(StringRef text) {
  while (true) {
    text = text.ltrim();
    if (text.consume_front("//"))
      text = text.split('\n').second;
    else if (text.consume_front("/*"))
      text = text.split("*/").second;
    else
      return text;
  }
}

static llvm::Triple getTriple(Operation *op) {
  for (; op; op = op->getParentOp())
    if (auto triple = op->getAttrOfType<StringAttr>(
            LLVM::LLVMDialect::getTargetTripleAttrName()))
      return llvm::Triple(triple.getValue());
  return llvm::Triple();
}

/// PTX has no codes that start with `^` or `@`. LLVM's parser trusts their
/// length, and may read past the end.
static bool hasLongCode(LLVM::InlineAsmOp op) {
  return op.getConstraints().find_first_of("^@") != StringRef::npos;
}

bool ptx::holdsPTX(LLVM::InlineAsmOp op) {
  llvm::Triple triple = getTriple(op);
  if (triple.getArch() != llvm::Triple::UnknownArch && !triple.isNVPTX() &&
      !triple.isAMDGCN())
    return false;
  StringRef text = skipComments(op.getAsmString());
  bool hasForeignConstraint =
      hasLongCode(op) ||
      llvm::any_of(llvm::InlineAsm::ParseConstraints(op.getConstraints()),
                   isForeign);
  if (text.empty())
    return triple.isNVPTX() && !hasForeignConstraint;

  StringRef word = text.take_while([](char c) {
    return llvm::isAlnum(c) || StringRef("_.:${}").contains(c);
  });
  StringRef mnemonic = word.split("::").first;
  bool hasSemicolon = text.contains(';');
  // Only PTX has these, whatever the constraints.
  if (text.starts_with("@") || text.starts_with(".reg") ||
      llvm::is_contained({"exit;", "trap;"}, text.rtrim()) ||
      !matchMnemonic(op.getContext(), word).empty())
    return hasSemicolon || !hasForeignConstraint;
  if (hasForeignConstraint)
    return false;
  bool looksLikePTX = text.starts_with("{") || mnemonic.contains('.');
  if (triple.isNVPTX())
    return looksLikePTX || hasSemicolon;
  // A label says nothing of what follows it.
  if (mnemonic.ends_with(":"))
    looksLikePTX = text.contains('.');
  return looksLikePTX && hasSemicolon;
}

//===----------------------------------------------------------------------===//
// Values and registers
//===----------------------------------------------------------------------===//

Type ptx::getRegisterType(MLIRContext *context, unsigned width) {
  return getValueType(context,
                      width == 1 ? DataType::Pred
                                 : getBitsType(width).value_or(DataType::B32));
}

/// The bits that matter in a value of `type`; 0 if no register can hold it.
static unsigned getSignificantWidth(Type type) {
  // The shared, const and local spaces are small.
  if (auto pointer = dyn_cast<LLVM::LLVMPointerType>(type))
    return pointer.getAddressSpace() <= 1 ? 64 : 32;
  if (auto vector = dyn_cast<VectorType>(type))
    return vector.getElementType().isIntOrFloat() && !vector.isScalable()
               ? vector.getNumElements() * vector.getElementTypeBitWidth()
               : 0;
  return type.isIntOrFloat() ? type.getIntOrFloatBitWidth() : 0;
}

static Value bitcast(ImplicitLocOpBuilder &builder, Value value, Type type) {
  if (value.getType() == type)
    return value;
  // One of ours cancels with those that the instructions have.
  if (isValueType(value.getType()) && isValueType(type))
    return BitcastOp::create(builder, type, value);
  return LLVM::BitcastOp::create(builder, type, value);
}

Value ptx::convertOperand(ImplicitLocOpBuilder &builder, Value value,
                          Type type) {
  unsigned from = getSignificantWidth(value.getType());
  unsigned to = getSignificantWidth(type);
  if (isa<LLVM::LLVMPointerType>(value.getType()))
    return bitcast(
        builder,
        LLVM::PtrToIntOp::create(builder, builder.getIntegerType(to), value),
        type);
  if (isa<LLVM::LLVMPointerType>(type))
    return LLVM::IntToPtrOp::create(
        builder, type, bitcast(builder, value, builder.getIntegerType(from)));
  if (from == to)
    return bitcast(builder, value, type);
  Value bits = bitcast(builder, value, builder.getIntegerType(from));
  if (from < to)
    bits = LLVM::ZExtOp::create(builder, builder.getIntegerType(to), bits);
  else
    bits = LLVM::TruncOp::create(builder, builder.getIntegerType(to), bits);
  return bitcast(builder, bits, type);
}

//===----------------------------------------------------------------------===//
// Operands and text
//===----------------------------------------------------------------------===//

namespace {
/// What `$N` stands for.
struct Operand {
  std::string text;
  std::optional<APInt> number = std::nullopt;
  /// Its place in `Statement::registers`.
  std::optional<size_t> reg = std::nullopt;
};

class StatementBuilder {
public:
  StatementBuilder(LLVM::InlineAsmOp op, unsigned number)
      : statement{op, {}, {}}, number(number) {}

  FailureOr<Statement> build();

private:
  InFlightDiagnostic emitError() const {
    return mlir::emitError(statement.op->getLoc(), "in inline PTX: ");
  }
  LogicalResult checkFits(Type type, unsigned width) const;
  LogicalResult addOperand(const Constraint &constraint);
  LogicalResult addTiedInput(StringRef code, unsigned input);
  bool addImmediate(Value input);
  LogicalResult expand(StringRef name, StringRef modifier);
  LogicalResult expandText();

  Statement statement;
  unsigned number;
  unsigned numInputsTaken = 0;
  /// The results that no constraint has taken yet.
  ArrayRef<Type> outputs;
  SmallVector<Operand> operands;
};
} // namespace

LogicalResult StatementBuilder::checkFits(Type type, unsigned width) const {
  unsigned needed = getSignificantWidth(type);
  if (needed != 0 && needed <= width)
    return success();
  return emitError() << "operand " << operands.size() << " has the type "
                     << type << ", which a register of " << width
                     << " bits cannot hold";
}

LogicalResult StatementBuilder::addTiedInput(StringRef code, unsigned input) {
  size_t index;
  if (code.getAsInteger(10, index) || index >= operands.size())
    return emitError() << "'" << code << "' is not the number of an output";
  Operand output = operands[index];
  if (!output.reg || statement.registers[*output.reg].input)
    return emitError() << "no input can be tied to operand " << index;
  Statement::Register &reg = statement.registers[*output.reg];
  if (failed(checkFits(statement.op->getOperand(input).getType(), reg.width)))
    return failure();
  reg.input = input;
  operands.push_back(output);
  return success();
}

bool StatementBuilder::addImmediate(Value input) {
  if (APInt value; matchPattern(input, m_ConstantInt(&value)) &&
                   input.getType().isInteger()) {
    // As LLVM prints it: a Boolean is 0 or 1, and all else is signed.
    value = value.getBitWidth() == 1 ? value.zext(64) : value.sextOrTrunc(64);
    operands.push_back({llvm::toString(value, 10, /*Signed=*/true), value});
  } else if (APFloat real(0.0);
             matchPattern(input, m_ConstantFloat(&real)) &&
             (input.getType().isF32() || input.getType().isF64())) {
    bool isWide = input.getType().isF64();
    operands.push_back({(isWide ? "0d" : "0f") +
                        llvm::utohexstr(real.bitcastToAPInt().getZExtValue(),
                                        /*LowerCase=*/false, isWide ? 16 : 8)});
  } else if (auto address = input.getDefiningOp<LLVM::AddressOfOp>()) {
    operands.push_back({address.getGlobalName().str()});
  } else {
    return false;
  }
  return true;
}

LogicalResult StatementBuilder::addOperand(const Constraint &constraint) {
  Statement::Register reg{llvm::formatv("%asm{0}_{1}", number, operands.size()),
                          0, std::nullopt, nullptr};
  bool isResult =
      constraint.Type == llvm::InlineAsm::isOutput && !constraint.isIndirect;
  if (isResult ? outputs.empty()
               : numInputsTaken == statement.op->getNumOperands())
    return emitError() << "there are more constraints than operands";
  Value input;
  if (isResult) {
    reg.output = outputs.consume_front();
  } else {
    reg.input = numInputsTaken;
    input = statement.op->getOperand(numInputsTaken++);
  }

  bool mayBeImmediate = llvm::any_of(constraint.Codes, isImmediate);
  if (!isResult && mayBeImmediate && addImmediate(input))
    return success();
  for (StringRef code : constraint.Codes) {
    if (!isResult && llvm::isDigit(code.front()))
      return addTiedInput(code, numInputsTaken - 1);
    reg.width = getRegisterWidth(code);
    if (reg.width == 0 || (code == "m") != constraint.isIndirect)
      continue;
    if (failed(checkFits(isResult ? reg.output : input.getType(), reg.width)))
      return failure();
    operands.push_back({constraint.isIndirect ? "[" + reg.name + "]" : reg.name,
                        std::nullopt, statement.registers.size()});
    statement.registers.push_back(reg);
    return success();
  }
  if (mayBeImmediate)
    return emitError() << "operand " << operands.size()
                       << " must be a constant";
  return emitError() << "PTX has no constraint '"
                     << llvm::join(constraint.Codes, "") << "' for operand "
                     << operands.size();
}

/// Appends what `${name:modifier}` stands for.
LogicalResult StatementBuilder::expand(StringRef name, StringRef modifier) {
  std::string &text = statement.text;
  if (name.empty() && modifier == "uid") {
    text += std::to_string(number);
    return success();
  }
  if (name.empty() && (modifier == "comment" || modifier == "private")) {
    text += modifier == "comment" ? "//" : "$L__";
    return success();
  }
  size_t index;
  if (name.getAsInteger(10, index) || index >= operands.size())
    return emitError() << "'$" << name << "' names no operand";
  const Operand &operand = operands[index];
  if (modifier.empty() || modifier == "r" || (modifier == "c" && !operand.reg))
    text += operand.text;
  else if (modifier == "n" && operand.number)
    text += llvm::toString(-*operand.number, 10, /*Signed=*/true);
  else if (modifier == "a")
    text += operand.reg && operand.text.front() != '['
                ? "[" + operand.text + "]"
                : operand.text;
  else
    return emitError() << "the modifier '" << modifier
                       << "' does not apply to operand " << index;
  return success();
}

/// text ::= (character | `$$` | `$` number | `${` number? (`:` modifier)? `}`
///           | `$(` text (`$|` text)* `$)`)*
LogicalResult StatementBuilder::expandText() {
  StringRef rest = statement.op.getAsmString();
  while (true) {
    StringRef plain = rest.take_until([](char c) { return c == '$'; });
    statement.text += plain;
    rest = rest.drop_front(plain.size());
    if (!rest.consume_front("$"))
      return success();

    StringRef name, modifier;
    if (rest.consume_front("$")) {
      statement.text += '$';
      continue;
    }
    // Of the variants for several assemblers, NVPTX takes the first.
    if (rest.consume_front("|")) {
      rest = rest.split("$)").second;
      continue;
    }
    if (rest.consume_front("(") || rest.consume_front(")"))
      continue;
    if (rest.consume_front("{")) {
      std::tie(name, rest) = rest.split('}');
      std::tie(name, modifier) = name.split(':');
    } else {
      name = rest.take_while(llvm::isDigit);
      rest = rest.drop_front(name.size());
    }
    if (failed(expand(name, modifier)))
      return failure();
  }
}

FailureOr<Statement> StatementBuilder::build() {
  Type result =
      statement.op.getRes() ? statement.op.getRes().getType() : Type();
  if (auto structure = dyn_cast_if_present<LLVM::LLVMStructType>(result))
    outputs = structure.getBody();
  else if (result && !isa<LLVM::LLVMVoidType>(result))
    outputs = result;

  if (hasLongCode(statement.op))
    return emitError() << "PTX has no constraint that starts with '^' or '@'";
  for (const Constraint &constraint :
       llvm::InlineAsm::ParseConstraints(statement.op.getConstraints()))
    if (constraint.Type != llvm::InlineAsm::isClobber &&
        failed(addOperand(constraint)))
      return failure();
  if (numInputsTaken != statement.op->getNumOperands() || !outputs.empty())
    return emitError() << "the constraints '" << statement.op.getConstraints()
                       << "' do not match the operands and results";
  if (failed(expandText()))
    return failure();
  return std::move(statement);
}

FailureOr<Statement> Statement::get(LLVM::InlineAsmOp op, unsigned number) {
  return StatementBuilder(op, number).build();
}
