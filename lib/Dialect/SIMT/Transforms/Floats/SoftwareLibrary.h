//===- SoftwareLibrary.h - Links library functions --------------*- C++ -*-===//
//
// `Library/NAME.mlir` defines the function NAME once for all float types, in
// terms of the aliases that `describeFormat` lists. Integer code holds a float
// of any type in an `i64`.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_DIALECT_SIMT_TRANSFORMS_FLOATS_SOFTWARELIBRARY_H
#define PTX_DIALECT_SIMT_TRANSFORMS_FLOATS_SOFTWARELIBRARY_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"

#include <map>
#include <mutex>

namespace mlir::simt {

class SoftwareLibrary {
public:
  explicit SoftwareLibrary(ModuleOp module) : module(module) {}

  /// The function `name` for floats of `type`. Threads may ask at once.
  func::FuncOp link(StringRef name, FloatType type);
  /// Adds the functions that were asked for, and their callees.
  void addToModule();

private:
  ModuleOp module;
  std::recursive_mutex mutex;
  std::optional<SymbolTable> symbols;
  /// Sorted, so that the output does not depend on which thread came first.
  std::map<std::string, OwningOpRef<func::FuncOp>> linked;
};

} // namespace mlir::simt

#endif // PTX_DIALECT_SIMT_TRANSFORMS_FLOATS_SOFTWARELIBRARY_H
