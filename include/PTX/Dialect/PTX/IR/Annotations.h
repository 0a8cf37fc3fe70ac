//===- Annotations.h - Marks that few programs use --------------*- C++ -*-===//
//
// Discardable attributes, so that the ops' bytecode stays the same.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_DIALECT_PTX_IR_ANNOTATIONS_H
#define PTX_DIALECT_PTX_IR_ANNOTATIONS_H

#include "llvm/ADT/StringRef.h"

namespace mlir::ptx {

/// On a variable or a function, the two halves of its `.unified` identifier
/// (array of i64). On `ptx.ld`, the `.unified` after its address (unit).
constexpr llvm::StringLiteral unifiedAttrName = "ptx.unified";

/// On a variable or `ptx.ld`, the N of `.const[N]` (i32, from 1 to `lastBank`).
constexpr llvm::StringLiteral bankAttrName = "ptx.bank";
constexpr unsigned lastBank = 10;

} // namespace mlir::ptx

#endif // PTX_DIALECT_PTX_IR_ANNOTATIONS_H
