//===- FunctionPrinter.cpp - Prints the body of a function ----------------===//

#include "FunctionPrinter.h"

#include "Coalescing.h"

#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::ptx;

LogicalResult FunctionPrinter::print(raw_ostream &os) {
  implicitCarries = findImplicitCarries(func.getBody());
  bindArguments();
  keepLabels();

  // In this order a value comes before its uses. Unreachable blocks are
  // dropped.
  DenseMap<Block *, std::vector<std::string>> linesOf;
  for (Block *block : llvm::ReversePostOrderTraversal<Block *>(&func.front())) {
    sourceFrames.clear();
    emitOps(*block);
    linesOf[block] = code.takeLines();
  }

  os << "\n{\n";
  code.printRegisters(os);
  for (const std::string &declaration : declarations)
    os << '\t' << declaration << ";\n";
  for (Block &block : func) {
    if (auto label = labels.find(&block); label != labels.end())
      os << label->second << ":\n";
    for (const std::string &line : linesOf[&block])
      os << line << '\n';
  }
  os << "}\n";
  return failure(hadError);
}

void FunctionPrinter::refuse(Operation *op, const Twine &why) {
  if (!std::exchange(hadError, true))
    emitError(op->getLoc())
        << "'" << op->getName() << "' cannot be written in PTX" << why;
}

void FunctionPrinter::bindArguments() {
  for (auto [argument, name] :
       llvm::zip_equal(func.getArguments(), module.getArgumentNames(func))) {
    Type type = argument.getType();
    claimedNames.insert(name);
    ParamAttr param = func.getParam(argument.getArgNumber());
    if (!param) {
      code.copy(getParts(argument), getMembers(type, name));
      continue;
    }
    values[argument] = {
        Part::getSymbol(getBitWidth(type), name, StateSpace::Param)};
    if (module.hasParametersInBody(func)) {
      llvm::raw_string_ostream os(declarations.emplace_back(".param "));
      printVariable(os, param.getLayout(), name);
    }
  }
}

bool FunctionPrinter::claimName(StringRef name) {
  return module.getDebugInfo().keepsNames() && module.isFreeName(name) &&
         claimedNames.insert(name).second;
}

void FunctionPrinter::keepLabels() {
  for (Block &block : func)
    if (StringRef label = module.getDebugInfo().getLabel(block);
        claimName(label))
      labels[&block] = label;
}

void FunctionPrinter::keepRegisterName(RegOp reg) {
  Type type = reg.getType().getValueType();
  if (getPartWidth(type) != getBitWidth(type) || !claimName(reg.getName()))
    return;
  declarations.push_back(declareWholeRegister(type, reg.getName()));
  values[reg] = getMembers(type, reg.getName());
}

/// A value gets its registers when it is first mentioned.
Parts FunctionPrinter::getParts(Value value) {
  Type type = value.getType();
  if (auto reg = dyn_cast<RegisterType>(type))
    type = reg.getValueType();
  Parts &parts = values[value];
  if (parts.empty())
    parts = code.createRegisters(type);
  return parts;
}

void FunctionPrinter::assignResults(Operation *op) {
  SmallVector<DirectWrite> writes = findDirectWrites(op);
  for (Value result : op->getResults()) {
    if (implicitCarries.contains(result))
      continue;
    unsigned width = getPartWidth(result.getType());
    Parts parts(getBitWidth(result.getType()) / width);
    for (const DirectWrite &write : writes)
      if (write.result == result)
        llvm::copy(getParts(write.reg), &parts[write.firstPart]);
    for (Part &part : parts)
      if (part.name.empty())
        part = code.createRegister(width);
    values[result] = parts;
  }
}

/// Whether PTX has registers for all the values that `op` touches. Registers
/// themselves cannot be passed along.
static bool hasPrintableTypes(Operation *op) {
  if (isa<RegOp, ReadOp, WriteOp>(op))
    return true;
  return llvm::all_of(op->getOperandTypes(), isValueType) &&
         llvm::all_of(op->getResultTypes(), isValueType);
}

void FunctionPrinter::emitOps(Block &block) {
  findStableReads(block, stableReads);
  for (Operation &op : block) {
    if (hadError)
      return;
    if (!hasPrintableTypes(&op))
      return refuse(&op, ": no register has its type");
    if (emitValueOp(&op))
      continue;
    emitSourceLocation(&op);
    if (isa<InstructionOpInterface>(op))
      emitInstruction(&op);
    else if (!emitControlOp(&op) && !emitArithOp(&op))
      refuse(&op, "");
  }
}

void FunctionPrinter::emitSourceLocation(Operation *op) {
  SmallVector<SourceFrame> frames = getSourceFrames(op->getLoc());
  if (frames.empty() || frames == sourceFrames)
    return;
  // The outer calls that the two have in common are already said.
  auto firstNew = std::mismatch(frames.rbegin(), std::prev(frames.rend()),
                                sourceFrames.rbegin(), sourceFrames.rend())
                      .first;
  SmallVector<std::string> lines = module.getDebugInfo().spellFrames(frames);
  for (const std::string &line :
       llvm::drop_begin(lines, firstNew - frames.rbegin()))
    code.emitLine(line);
  sourceFrames = std::move(frames);
}

static std::string getName(SpecialRegisterOp op) {
  SpecialRegisterInfo info = getInfo(op.getKind());
  std::string name = "%" + stringifySpecialRegister(op.getKind()).str();
  std::string index = std::to_string(op.getIndex());
  if (info.isVector)
    return name + '.' + "xyz"[op.getIndex()];
  if (op.getKind() == SpecialRegister::Pm64)
    return "%pm" + index + "_64";
  if (op.getKind() == SpecialRegister::ReservedSmemOffset)
    return name + "_" + index;
  return info.setSize ? name + index : name;
}

void FunctionPrinter::emitResize(Operation *op, bool isSigned) {
  Part source = code.toRegister(getScalar(op->getOperand(0)));
  assignResults(op);
  Part result = getScalar(op->getResult(0));
  code.emit(llvm::formatv("cvt.{0}{1}.{0}{2} {3}, {4}", isSigned ? 's' : 'u',
                          result.width, source.width, result.name,
                          source.name));
}

bool FunctionPrinter::defineConstant(Value result, Attribute value) {
  if (auto real = dyn_cast<FloatAttr>(value))
    define(result, Part::getLiteral(real.getValue().bitcastToAPInt()));
  else if (auto integer = dyn_cast<IntegerAttr>(value))
    define(result, Part::getLiteral(integer.getValue()));
  return values.contains(result);
}

/// The elements of a vector, one in each part.
Parts FunctionPrinter::getElements(Value vector) {
  return code.regroup(
      getParts(vector),
      cast<VectorType>(vector.getType()).getElementTypeBitWidth());
}

void FunctionPrinter::define(Value value, ArrayRef<Part> bits) {
  Parts parts = code.regroup(bits, getPartWidth(value.getType()));
  values[value] = std::move(parts);
}

bool FunctionPrinter::emitAddressOp(Operation *op) {
  if (auto variable = dyn_cast<FrameVariableOp>(op)) {
    std::string name =
        claimName(variable.getName())
            ? variable.getName().str()
            : code.createName(stringifyStateSpace(variable.getSpace()));
    llvm::raw_string_ostream os(declarations.emplace_back());
    os << '.' << stringifyStateSpace(variable.getSpace()) << ' ';
    printVariable(os, variable.getLayout(), name);
    define(variable, Part::getSymbol(getBitWidth(variable.getType()), name,
                                     variable.getSpace()));
    return true;
  }
  auto address = dyn_cast<AddressOfOp>(op);
  if (!address)
    return false;
  auto variable = dyn_cast<VariableOp>(module.lookup(address.getSymbol()));
  define(address, Part::getSymbol(getBitWidth(address.getType()),
                                  module.getName(address.getSymbol()).str(),
                                  variable ? std::optional(variable.getSpace())
                                           : std::nullopt));
  return true;
}

bool FunctionPrinter::emitValueOp(Operation *op) {
  bool isHandled = true;
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](RegOp reg) { keepRegisterName(reg); })
      .Case([&](ReadOp read) {
        if (implicitCarries.contains(read.getReg()))
          return;
        if (stableReads.contains(read))
          return define(read, getParts(read.getReg()));
        code.copy(getParts(read), getParts(read.getReg()));
      })
      .Case([&](WriteOp write) {
        if (!implicitCarries.contains(write.getReg()))
          code.copy(getParts(write.getReg()), getParts(write.getValue()));
      })
      .Case([&](ConstantOp constant) {
        defineConstant(constant, constant.getValue());
      })
      .Case([&](SpecialRegisterOp special) {
        Part part =
            Part::getSymbol(getBitWidth(special.getType()), getName(special));
        define(special, getInfo(special.getKind()).isVolatile
                            ? code.toRegister(part)
                            : part);
      })
      .Case([&](BitcastOp bitcast) {
        define(bitcast, getParts(bitcast.getSource()));
      })
      .Case([&](TruncateOp) { emitResize(op, /*isSigned=*/false); })
      .Case([&](ExtendOp extend) { emitResize(op, extend.getIsSigned()); })
      .Case([&](PackOp pack) {
        Parts elements;
        for (Value element : pack.getElements())
          elements.push_back(getScalar(element));
        define(pack, elements);
      })
      .Case([&](ExtractOp extract) {
        define(extract, getElements(extract.getVector())[extract.getIndex()]);
      })
      .Case([&](InsertOp insert) {
        Parts elements = getElements(insert.getVector());
        elements[insert.getIndex()] = getScalar(insert.getElement());
        define(insert, elements);
      })

      .Case([&](PragmaOp pragma) {
        code.emit(".pragma " + quote(pragma.getText()));
      })
      .Default([&](Operation *) { isHandled = emitAddressOp(op); });
  return isHandled;
}
