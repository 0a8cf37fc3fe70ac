//===- SoftwareLibrary.h - Links library functions --------------*- C++ -*-===//
//
// `Library/NAME.mlir` defines the function NAME once for all float types, in
// terms of the aliases that `describeFormat` lists. Integer code holds a float
// of any type in an `i64`.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_CONVERSION_LEGALIZE_FLOATS_SOFTWARELIBRARY_H
#define PTX_CONVERSION_LEGALIZE_FLOATS_SOFTWARELIBRARY_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::simt {

class SoftwareLibrary {
public:
  explicit SoftwareLibrary(ModuleOp module) : module(module) {}

  /// The function `name` for floats of `type`. The first request adds it to the
  /// module, with its callees.
  func::FuncOp link(StringRef name, FloatType type);

private:
  ModuleOp module;
  std::optional<SymbolTable> symbols;
  llvm::StringMap<func::FuncOp> linked;
};

} // namespace mlir::simt

#endif // PTX_CONVERSION_LEGALIZE_FLOATS_SOFTWARELIBRARY_H
