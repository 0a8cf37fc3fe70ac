//===- Export.cpp - Writes PTX text ---------------------------------------===//

#include "PTX/Syntax/Export.h"

#include "FunctionPrinter.h"
#include "Lexer.h"
#include "ModulePrinter.h"
#include "PTX/Dialect/PTX/IR/Annotations.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::ptx;

LogicalResult ptx::exportPTX(ModuleOp module, raw_ostream &os) {
  std::string text;
  llvm::raw_string_ostream buffer(text);
  if (failed(ModulePrinter(module, buffer).print()))
    return failure();
  os << text;
  return success();
}

std::string ptx::quote(StringRef text) {
  std::string quoted = "\"";
  for (char c : text)
    quoted += llvm::isPrint(c) && c != '"' ? c : '?';
  return quoted + '"';
}

//===----------------------------------------------------------------------===//
// Names
//===----------------------------------------------------------------------===//

bool ptx::isIdentifier(StringRef name) {
  Token token = Lexer(name).lex();
  return token.is(Token::Identifier) && token.text == name &&
         (name.size() > 1 || llvm::isAlpha(name.front())) && name != "WARP_SZ";
}

void ModulePrinter::chooseNames() {
  SmallVector<StringRef> invalid;
  // The names that are kept for a debugger are mostly of the form `%r1`.
  size_t numUnderscores = debugInfo.keepsNames() ? 1 : 0;
  for (auto symbol : module.getOps<SymbolOpInterface>()) {
    StringRef name = symbol.getName();
    if (isIdentifier(name))
      usedNames.insert(name);
    else
      invalid.push_back(name);
    if (name.starts_with("%"))
      numUnderscores = std::max(
          numUnderscores,
          name.drop_front().take_while([](char c) { return c == '_'; }).size() +
              1);
  }
  localPrefix = "%" + std::string(numUnderscores, '_');

  for (auto [index, name] : llvm::enumerate(invalid)) {
    std::string valid = "$";
    for (char c : name)
      valid += llvm::isAlnum(c) || c == '_' ? c : '$';
    while (valid.size() == 1 || usedNames.contains(valid))
      valid += "_" + std::to_string(index);
    renamed[name] = usedNames.insert(valid).first->getKey();
  }
}

StringRef ModulePrinter::getName(StringRef symbol) const {
  return renamed.lookup_or(symbol, symbol);
}

bool ModulePrinter::isFreeName(StringRef name) const {
  return isIdentifier(name) && !name.starts_with(localPrefix) &&
         !usedNames.contains(name) &&
         !(name.starts_with("%") &&
           symbolizeSpecialRegister(name.drop_front()));
}

SmallVector<std::string> ModulePrinter::getArgumentNames(FuncOp func) const {
  SmallVector<std::string> names;
  llvm::StringSet<> taken;
  for (unsigned index = 0; index < func.getNumArguments(); ++index) {
    ParamAttr param = func.getParam(index);
    StringRef name = param ? param.getName() : "";
    bool isUsable = isFreeName(name) && taken.insert(name).second;
    names.push_back(isUsable ? name.str()
                             : getLocalName("argument" + Twine(index)));
  }
  return names;
}

//===----------------------------------------------------------------------===//
// Variables
//===----------------------------------------------------------------------===//

void ptx::printVariable(raw_ostream &os, LayoutAttr layout, StringRef name,
                        ParamAttr param) {
  DataType type = layout.getElementType();
  if (layout.getAlignment() !=
      getBitWidth(type) / 8 * uint64_t{layout.getVectorWidth()})
    os << ".align " << layout.getAlignment() << ' ';
  if (layout.getVectorWidth() != 1)
    os << ".v" << layout.getVectorWidth() << ' ';
  os << '.' << stringifyDataType(type) << ' ';
  if (param && param.getIsPointer()) {
    os << ".ptr ";
    if (std::optional<StateSpace> space = param.getPointeeSpace())
      os << '.' << stringifyStateSpace(*space) << ' ';
    if (param.getPointeeAlignment())
      os << ".align " << param.getPointeeAlignment() << ' ';
  }
  os << name;
  for (int64_t extent : layout.getExtents())
    os << '[' << (extent ? std::to_string(extent) : "") << ']';
}

static SmallVector<RelocationAttr> getRelocations(VariableOp variable) {
  ArrayAttr all = variable.getRelocationsAttr();
  return all ? llvm::to_vector(all.getAsRange<RelocationAttr>())
             : SmallVector<RelocationAttr>();
}

/// The type in which an initializer is printed: the variable's own, unless
/// literals or addresses cannot be written in that.
static DataType getInitializerType(VariableOp variable) {
  DataType type = variable.getLayout().getElementType();
  unsigned size = getBitWidth(type) / 8;
  bool fits = size <= 8 && (isInteger(type) || type == DataType::F32 ||
                            type == DataType::F64);
  for (RelocationAttr relocation : getRelocations(variable))
    fits &= isInteger(type) && size >= 4 && relocation.getSize() == size &&
            relocation.getOffset() % size == 0 &&
            relocation.getFirstByte() == 0;
  return fits ? type : DataType::U8;
}

static bool isInitialized(VariableOp variable) {
  return variable.getInitializer() || variable.getRelocations();
}

/// An initialized array is printed flat, which leaves its bytes the same.
static LayoutAttr getPrintedLayout(VariableOp variable) {
  LayoutAttr layout = variable.getLayout();
  if (!isInitialized(variable))
    return layout;
  DataType type = getInitializerType(variable);
  auto count = static_cast<int64_t>(layout.getSize() * 8 / getBitWidth(type));
  SmallVector<int64_t, 1> extents;
  if (count != 1 || !layout.getExtents().empty())
    extents.push_back(count);
  return LayoutAttr::get(layout.getContext(), type, 1, extents,
                         layout.getAlignment());
}

void ModulePrinter::printAddress(RelocationAttr relocation,
                                 std::optional<unsigned> byte) {
  StringRef name = getName(relocation.getSymbol().getValue());
  if (byte)
    os << "0xFF" << std::string(2 * size_t{*byte}, '0') << '(';
  os << (relocation.getGeneric() ? "generic(" + name + ")" : Twine(name));
  if (relocation.getAddend())
    os << '+' << relocation.getAddend();
  if (byte)
    os << ')';
}

void ModulePrinter::printInitializer(VariableOp variable, DataType type) {
  ArrayRef<int8_t> bytes =
      variable.getInitializer().value_or(ArrayRef<int8_t>());
  uint64_t end = std::max<uint64_t>(bytes.size(), 1);
  DenseMap<uint64_t, RelocationAttr> relocationAt;
  for (RelocationAttr relocation : getRelocations(variable)) {
    for (unsigned byte = 0; byte < relocation.getSize(); ++byte)
      relocationAt[relocation.getOffset() + byte] = relocation;
    end = std::max(end, relocation.getOffset() + relocation.getSize());
  }

  constexpr unsigned elementsPerLine = 16;
  unsigned size = getBitWidth(type) / 8;
  for (uint64_t offset = 0; offset < end; offset += size) {
    if (offset != 0)
      os << (offset / size % elementsPerLine ? ", " : ",\n\t");
    if (RelocationAttr relocation = relocationAt.lookup(offset)) {
      unsigned byte =
          relocation.getFirstByte() + offset - relocation.getOffset();
      printAddress(relocation, size == 1 ? std::optional(byte) : std::nullopt);
      continue;
    }
    uint64_t bits = 0;
    for (unsigned byte = 0; byte < size && offset + byte < bytes.size(); ++byte)
      bits |= uint64_t{static_cast<uint8_t>(bytes[offset + byte])} << 8 * byte;
    os << spellLiteral(bits, type);
  }
}

static void printFields(raw_ostream &os, DictionaryAttr fields) {
  os << " = {";
  llvm::interleaveComma(fields, os, [&](NamedAttribute field) {
    os << field.getName().getValue() << " = ";
    if (auto word = dyn_cast<StringAttr>(field.getValue()))
      os << word.getValue();
    else
      field.getValue().print(os, /*elideType=*/true);
  });
  os << '}';
}

std::string ptx::spellConstSpace(Operation *op) {
  auto bank = op->getAttrOfType<IntegerAttr>(bankAttrName);
  return bank ? llvm::formatv(".const[{0}]", bank.getInt()).str() : ".const";
}

static void printAttributes(raw_ostream &os, Operation *symbol,
                            bool isManaged) {
  SmallVector<std::string, 2> attributes;
  if (isManaged)
    attributes.push_back(".managed");
  if (auto halves = symbol->getAttrOfType<DenseI64ArrayAttr>(unifiedAttrName))
    attributes.push_back(llvm::formatv(".unified({0:x}, {1:x})",
                                       static_cast<uint64_t>(halves[0]),
                                       static_cast<uint64_t>(halves[1])));
  if (!attributes.empty())
    os << ".attribute(" << llvm::join(attributes, ", ") << ") ";
}

void ModulePrinter::printModuleVariable(VariableOp variable) {
  printLinkage(variable.getLinkage());
  if (variable.getLayout().getElementType() == DataType::TexRef &&
      platform.version < 15) {
    os << ".tex .u32 " << getName(variable.getSymName()) << ";\n";
    return;
  }
  if (variable.getSpace() == StateSpace::Const)
    os << spellConstSpace(variable) << ' ';
  else
    os << '.' << stringifyStateSpace(variable.getSpace()) << ' ';
  printAttributes(os, variable, variable.getManaged());
  LayoutAttr layout = getPrintedLayout(variable);
  printVariable(os, layout, getName(variable.getSymName()));
  if (isInitialized(variable)) {
    bool isArray = !layout.getExtents().empty();
    os << (isArray ? " = {" : " = ");
    printInitializer(variable, layout.getElementType());
    os << (isArray ? "}" : "");
  } else if (DictionaryAttr fields = variable.getFieldsAttr()) {
    printFields(os, fields);
  }
  os << ";\n";
}

//===----------------------------------------------------------------------===//
// Functions and the module
//===----------------------------------------------------------------------===//

void ModulePrinter::printLinkage(std::optional<Linkage> linkage) {
  if (linkage)
    os << '.' << stringifyLinkage(*linkage) << ' ';
}

void ptx::printSignature(raw_ostream &os, StringRef name, FunctionType type,
                         ArrayRef<ParamAttr> params,
                         ArrayRef<std::string> argumentNames,
                         ArrayRef<std::string> resultNames) {
  SmallVector<std::string> inputs, results;
  for (auto [resultType, resultName] :
       llvm::zip_equal(type.getResults(), resultNames))
    results.push_back(declareWholeRegister(resultType, resultName));
  for (auto [argumentType, param, argumentName] :
       llvm::zip_equal(type.getInputs(), params, argumentNames)) {
    if (!param) {
      inputs.push_back(declareWholeRegister(argumentType, argumentName));
      continue;
    }
    llvm::raw_string_ostream text(
        (param.getIsResult() ? results : inputs).emplace_back(".param "));
    printVariable(text, param.getLayout(), argumentName, param);
  }
  if (!results.empty())
    os << '(' << llvm::join(results, ", ") << ") ";
  os << name << (inputs.empty() ? " (" : " (\n\t")
     << llvm::join(inputs, ",\n\t") << ')';
}

void ModulePrinter::printFunctionHead(FuncOp func) {
  printLinkage(func.getLinkage());
  os << (func.getKernel() ? ".entry " : ".func ");
  printAttributes(os, func, /*isManaged=*/false);
  if (hasParametersInBody(func)) {
    os << getName(func.getSymName());
    return;
  }
  SmallVector<ParamAttr> params;
  for (unsigned index = 0; index < func.getNumArguments(); ++index)
    params.push_back(func.getParam(index));
  SmallVector<std::string> resultNames;
  for (unsigned index = 0; index < func.getNumResults(); ++index)
    resultNames.push_back(getResultName(index));
  printSignature(os, getName(func.getSymName()), func.getFunctionType(), params,
                 getArgumentNames(func), resultNames);
  if (func.getNoreturn())
    os << "\n.noreturn";
}

LogicalResult ModulePrinter::printFunction(FuncOp func) {
  os << '\n';
  printFunctionHead(func);
  if (DictionaryAttr directives = func.getDirectivesAttr()) {
    for (NamedAttribute directive : directives) {
      os << "\n." << directive.getName().getValue() << ' ';
      llvm::interleaveComma(
          cast<DenseI32ArrayAttr>(directive.getValue()).asArrayRef(), os);
    }
  }
  return FunctionPrinter(*this, func).print(os);
}

LogicalResult ModulePrinter::printHeader() {
  auto version =
      module->getAttrOfType<IntegerAttr>(PTXDialect::versionAttrName);
  auto target = module->getAttrOfType<ArrayAttr>(PTXDialect::targetAttrName);
  auto addressSize =
      module->getAttrOfType<IntegerAttr>(PTXDialect::addressSizeAttrName);
  if (!version || !target || !addressSize)
    return emitError(module.getLoc(), "PTX needs a module with 'ptx.version', "
                                      "'ptx.target' and 'ptx.address_size'");

  SmallVector<StringRef> words(target.getAsValueRange<StringAttr>());
  // `debug` demands the sections.
  if (!debugInfo.keepsNames())
    llvm::erase(words, "debug");
  // Of several architectures, the newest allows all the code.
  for (StringRef word : words)
    if (Platform named; named.setTarget(word) && named.sm >= platform.sm)
      platform = named;
  llvm::erase_if(words, [&](StringRef word) {
    Platform named;
    return named.setTarget(word) && named.sm < platform.sm;
  });
  if (!llvm::all_of(words, isIdentifier) || platform.sm == 0)
    return emitError(module.getLoc(),
                     "'ptx.target' needs an architecture such as \"sm_80\"");

  platform.version = version.getInt();
  os << ".version " << platform.version / 10 << '.' << platform.version % 10
     << "\n.target " << llvm::join(words, ", ") << '\n';
  if (platform.version >= 23)
    os << ".address_size " << addressSize.getInt() << '\n';
  os << '\n';
  return success();
}

/// The symbols that are mentioned before the module defines them.
static DenseSet<StringRef> findForwardReferences(ModuleOp module) {
  DenseSet<StringRef> defined, referenced;
  auto visit = [&](FlatSymbolRefAttr symbol) {
    if (!defined.contains(symbol.getValue()))
      referenced.insert(symbol.getValue());
  };
  for (auto variable : module.getOps<VariableOp>()) {
    for (RelocationAttr relocation : getRelocations(variable))
      visit(relocation.getSymbol());
    defined.insert(variable.getSymName());
  }
  for (auto func : module.getOps<FuncOp>()) {
    defined.insert(func.getSymName());
    func.walk([&](SymbolUserOpInterface user) {
      user->getAttrDictionary().walk(visit);
    });
  }
  return referenced;
}

/// Whether the names and the words in `op`'s dictionaries can stand in PTX.
static bool hasPrintableWords(Operation &op) {
  DictionaryAttr words;
  if (auto func = dyn_cast<FuncOp>(op))
    words = func.getDirectivesAttr();
  else if (auto variable = dyn_cast<VariableOp>(op))
    words = variable.getFieldsAttr();
  return !words || llvm::all_of(words, [](NamedAttribute entry) {
    auto word = dyn_cast<StringAttr>(entry.getValue());
    return isIdentifier(entry.getName()) &&
           (word ? isIdentifier(word)
                 : isa<IntegerAttr, DenseI32ArrayAttr>(entry.getValue()));
  });
}

LogicalResult ModulePrinter::print() {
  if (failed(printHeader()))
    return failure();
  chooseNames();
  DenseSet<StringRef> forward = findForwardReferences(module);
  for (Operation &op : *module.getBody()) {
    if (auto pragma = dyn_cast<PragmaOp>(op))
      os << ".pragma " << quote(pragma.getText()) << ";\n";
    else if (!isa<FuncOp, VariableOp>(op) || !hasPrintableWords(op))
      return emitError(op.getLoc())
             << "'" << op.getName() << "' cannot be written in PTX";
    if (auto variable = dyn_cast<VariableOp>(op);
        variable && forward.contains(variable.getSymName())) {
      os << ".extern ." << stringifyStateSpace(variable.getSpace()) << ' ';
      printVariable(os, getPrintedLayout(variable),
                    getName(variable.getSymName()));
      os << ";\n";
    }
    auto func = dyn_cast<FuncOp>(op);
    if (func && (func.isExternal() || forward.contains(func.getSymName()))) {
      printFunctionHead(func);
      os << ";\n";
    }
  }

  for (auto variable : module.getOps<VariableOp>())
    printModuleVariable(variable);
  for (auto func : module.getOps<FuncOp>())
    if (!func.isExternal() && failed(printFunction(func)))
      return failure();
  for (auto func : module.getOps<FuncOp>())
    if (std::optional<StringRef> aliasee = func.getAliasee())
      os << ".alias " << getName(func.getSymName()) << ", " << getName(*aliasee)
         << ";\n";
  debugInfo.print(os, [&](StringRef name) { return getName(name); });
  return success();
}
