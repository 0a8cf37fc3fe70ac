//===- Initializer.h - Initial values of variables --------------*- C++ -*-===//

#ifndef PTX_LIB_SYNTAX_INITIALIZER_H
#define PTX_LIB_SYNTAX_INITIALIZER_H

#include "Scopes.h"

namespace mlir::ptx {

struct Initializer {
  /// Up to the last element that was given.
  std::vector<int8_t> bytes;
  SmallVector<Attribute> relocations;
  /// Of a texture, sampler or surface.
  NamedAttrList fields;
};

/// Parses what follows the `=`, and gives an array without a size its extent.
ParseResult parseInitializer(Parser &parser, Scopes &scopes,
                             Declaration &declaration, Initializer &result);

} // namespace mlir::ptx

#endif // PTX_LIB_SYNTAX_INITIALIZER_H
