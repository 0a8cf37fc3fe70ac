//===- ModulePrinter.h - Prints a module's directives -----------*- C++ -*-===//

#ifndef PTX_LIB_SYNTAX_MODULEPRINTER_H
#define PTX_LIB_SYNTAX_MODULEPRINTER_H

#include "DebugPrinter.h"
#include "PTX/Dialect/PTX/IR/InstructionSyntax.h"
#include "PTX/Dialect/PTX/IR/ModuleOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::ptx {

bool isIdentifier(StringRef name);

/// ".const[N]" if `op` has a bank; else ".const".
std::string spellConstSpace(Operation *op);

/// A string literal. PTX has no escapes, so what it cannot hold becomes `?`.
std::string quote(StringRef text);

/// Prints a declaration such as ".align 4 .b8 name[16]".
void printVariable(raw_ostream &os, LayoutAttr layout, StringRef name,
                   ParamAttr param = {});

/// Prints "(results) name (inputs)". `params` has null for each `.reg`.
void printSignature(raw_ostream &os, StringRef name, FunctionType type,
                    ArrayRef<ParamAttr> params,
                    ArrayRef<std::string> argumentNames,
                    ArrayRef<std::string> resultNames);

/// Prints a module, and holds what its functions share.
class ModulePrinter {
public:
  ModulePrinter(ModuleOp module, raw_ostream &os)
      : module(module), symbols(module), debugInfo(module), os(os) {}

  LogicalResult print();

  const Platform &getPlatform() const { return platform; }
  Operation *lookup(StringRef symbol) const { return symbols.lookup(symbol); }
  /// The name of a symbol in the PTX.
  StringRef getName(StringRef symbol) const;
  /// A name for a register, a label or the like, which hides no symbol.
  std::string getLocalName(const Twine &stem) const {
    return (localPrefix + stem).str();
  }
  SmallVector<std::string> getArgumentNames(FuncOp func) const;
  std::string getResultName(unsigned index) const {
    return getLocalName("result" + Twine(index));
  }
  /// Whether a function can use `name` without hiding anything.
  bool isFreeName(StringRef name) const;
  /// Before PTX 1.4, a kernel declares its parameters in its body.
  bool hasParametersInBody(FuncOp func) const {
    return func.getKernel() && platform.version < 14;
  }
  DebugPrinter &getDebugInfo() { return debugInfo; }

private:
  LogicalResult printHeader();
  void chooseNames();
  void printLinkage(std::optional<Linkage> linkage);
  void printFunctionHead(FuncOp func);
  LogicalResult printFunction(FuncOp func);
  void printModuleVariable(VariableOp variable);
  void printInitializer(VariableOp variable, DataType type);
  void printAddress(RelocationAttr relocation, std::optional<unsigned> byte);

  ModuleOp module;
  SymbolTable symbols;
  DebugPrinter debugInfo;
  raw_ostream &os;
  Platform platform;
  std::string localPrefix;
  llvm::StringSet<> usedNames;
  DenseMap<StringRef, StringRef> renamed;
};

} // namespace mlir::ptx

#endif // PTX_LIB_SYNTAX_MODULEPRINTER_H
