//===- ModuleOps.cpp - Functions and variables ----------------------------===//

#include "PTX/Dialect/PTX/IR/ModuleOps.h"

#include "Families.h"
#include "mlir/Interfaces/FunctionImplementation.h"

using namespace mlir;
using namespace mlir::ptx;

#define GET_OP_CLASSES
#include "PTX/Dialect/PTX/IR/ModuleOps.cpp.inc"

void ptx::registerModuleOps(Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "PTX/Dialect/PTX/IR/ModuleOps.cpp.inc"
      >(dialect);
}

//===----------------------------------------------------------------------===//
// FuncOp
//===----------------------------------------------------------------------===//

void FuncOp::build(OpBuilder &builder, OperationState &state, StringRef name,
                   FunctionType type) {
  state.addAttribute(getSymNameAttrName(state.name),
                     builder.getStringAttr(name));
  state.addAttribute(getFunctionTypeAttrName(state.name), TypeAttr::get(type));
  state.addRegion();
}

ParseResult FuncOp::parse(OpAsmParser &parser, OperationState &result) {
  StringRef word;
  if (succeeded(
          parser.parseOptionalKeyword(&word, {"visible", "extern", "weak"})))
    if (std::optional<Linkage> linkage = symbolizeLinkage(word))
      result.addAttribute(getLinkageAttrName(result.name),
                          LinkageAttr::get(parser.getContext(), *linkage));
  if (succeeded(parser.parseOptionalKeyword("kernel")))
    result.addAttribute(getKernelAttrName(result.name),
                        parser.getBuilder().getUnitAttr());
  auto buildType = [](Builder &builder, ArrayRef<Type> inputs,
                      ArrayRef<Type> results,
                      function_interface_impl::VariadicFlag, std::string &) {
    return builder.getFunctionType(inputs, results);
  };
  return function_interface_impl::parseFunctionOp(
      parser, result, /*allowVariadic=*/false,
      getFunctionTypeAttrName(result.name), buildType,
      getArgAttrsAttrName(result.name), getResAttrsAttrName(result.name));
}

void FuncOp::print(OpAsmPrinter &printer) {
  if (std::optional<Linkage> linkage = getLinkage())
    printer << ' ' << stringifyLinkage(*linkage);
  if (getKernel())
    printer << " kernel";
  if (std::optional<StringRef> visibility = getSymVisibility())
    printer << ' ' << *visibility;
  printer << ' ';
  printer.printSymbolName(getSymName());
  function_interface_impl::printFunctionSignature(
      printer, *this, getArgumentTypes(), /*isVariadic=*/false,
      getResultTypes());
  function_interface_impl::printFunctionAttributes(
      printer, *this,
      {getSymVisibilityAttrName(), getFunctionTypeAttrName(),
       getArgAttrsAttrName(), getResAttrsAttrName(), getLinkageAttrName(),
       getKernelAttrName()});
  if (!isExternal()) {
    printer << ' ';
    printer.printRegion(getBody(), /*printEntryBlockArgs=*/false);
  }
}

ParamAttr FuncOp::getParam(unsigned index) {
  return getArgAttrOfType<ParamAttr>(index, PTXDialect::paramAttrName);
}

DenseI32ArrayAttr FuncOp::getDirective(StringRef name) {
  DictionaryAttr directives = getDirectivesAttr();
  return directives ? directives.getAs<DenseI32ArrayAttr>(name) : nullptr;
}

static LogicalResult verifyParameters(FuncOp func) {
  bool afterResult = false;
  for (auto [index, type] : llvm::enumerate(func.getArgumentTypes())) {
    ParamAttr param = func.getParam(index);
    bool isResult = param && param.getIsResult();
    if (param && !type.isSignlessInteger(32) && !type.isSignlessInteger(64))
      return func.emitOpError("needs an address for .param argument ") << index;
    if (func.getKernel() && (!param || isResult))
      return func.emitError("a kernel takes only .param inputs");
    if (afterResult && !isResult)
      return func.emitOpError("has an input after a .param result");
    afterResult = isResult;
  }
  return success();
}

LogicalResult FuncOp::verify() {
  if (!llvm::all_of(getArgumentTypes(), isValueType) ||
      !llvm::all_of(getResultTypes(), isValueType))
    return emitOpError("has a type that no PTX register can hold");
  if (getKernel() && getNumResults() != 0)
    return emitError("a kernel has no results");
  if (!isExternal() && (getLinkage() == Linkage::Extern || getAliasee()))
    return emitError("an .extern function or an alias cannot have a body");
  if (getLinkage() == Linkage::Common)
    return emitError("a function cannot be .common");
  if (DictionaryAttr directives = getDirectivesAttr()) {
    for (NamedAttribute directive : directives) {
      auto numbers = dyn_cast<DenseI32ArrayAttr>(directive.getValue());
      if (!numbers || numbers.size() > 3 ||
          llvm::any_of(numbers.asArrayRef(), [](int32_t n) { return n < 0; }))
        return emitOpError("needs up to three counts for the directive ")
               << directive.getName();
    }
  }
  return verifyParameters(*this);
}

//===----------------------------------------------------------------------===//
// Variables
//===----------------------------------------------------------------------===//

void VariableOp::build(OpBuilder &builder, OperationState &state,
                       StringRef name, StateSpace space, LayoutAttr layout) {
  state.addAttribute(getSymNameAttrName(state.name),
                     builder.getStringAttr(name));
  state.addAttribute(getSpaceAttrName(state.name),
                     StateSpaceAttr::get(builder.getContext(), space));
  state.addAttribute(getLayoutAttrName(state.name), layout);
}

static LogicalResult verifyInitializer(VariableOp variable) {
  if (variable.getSpace() != StateSpace::Global &&
      variable.getSpace() != StateSpace::Const)
    return variable.emitError(
        "only .global and .const variables can have an initializer");
  if (variable.getLinkage() == Linkage::Extern)
    return variable.emitError("an .extern variable cannot have an initializer");
  uint64_t size = variable.getLayout().getSize();
  if (variable.getInitializer().value_or(ArrayRef<int8_t>()).size() > size)
    return variable.emitOpError("has an initializer larger than itself");
  if (ArrayAttr relocations = variable.getRelocationsAttr())
    for (auto entry : relocations.getAsRange<RelocationAttr>())
      if (entry.getSize() == 0 ||
          uint64_t{entry.getSize()} + entry.getFirstByte() > 8 ||
          entry.getOffset() > size ||
          entry.getSize() > size - entry.getOffset())
        return variable.emitOpError("has a relocation that does not fit");
  return success();
}

LogicalResult VariableOp::verify() {
  if (getSpace() == StateSpace::Param ||
      getSpace() == StateSpace::SharedCluster)
    return emitError("a module cannot have a variable in '.")
           << stringifyStateSpace(getSpace()) << "'";
  if (getLayout().isUnsized() && getLinkage() != Linkage::Extern)
    return emitError("only an .extern array can go without a size");
  if (getLinkage() == Linkage::Common && getSpace() != StateSpace::Global)
    return emitError("a .common variable must be .global");
  if (getInitializer() || getRelocations())
    return verifyInitializer(*this);
  return success();
}

static LogicalResult verifyAddressable(Operation *user,
                                       FlatSymbolRefAttr symbol,
                                       SymbolTableCollection &symbolTable) {
  // While a module is lowered, the symbol may belong to another dialect.
  if (!symbolTable.lookupNearestSymbolFrom(user, symbol))
    return user->emitOpError("refers to the unknown symbol ") << symbol;
  return success();
}

LogicalResult VariableOp::verifySymbolUses(SymbolTableCollection &symbolTable) {
  if (ArrayAttr relocations = getRelocationsAttr())
    for (auto relocation : relocations.getAsRange<RelocationAttr>())
      if (failed(verifyAddressable(*this, relocation.getSymbol(), symbolTable)))
        return failure();
  return success();
}

LogicalResult
AddressOfOp::verifySymbolUses(SymbolTableCollection &symbolTable) {
  return verifyAddressable(*this, getSymbolAttr(), symbolTable);
}

LogicalResult FrameVariableOp::verify() {
  if (getSpace() != StateSpace::Local && getSpace() != StateSpace::Param)
    return emitOpError("must be in the local or the param space");
  if (getLayout().isUnsized())
    return emitError("only an .extern array can go without a size");
  return success();
}
