//===- FormParser.h - Reads the notation of forms ---------------*- C++ -*-===//

#ifndef PTX_LIB_DIALECT_PTX_IR_FORMPARSER_H
#define PTX_LIB_DIALECT_PTX_IR_FORMPARSER_H

#include "PTX/Dialect/PTX/IR/InstructionSyntax.h"

namespace mlir::ptx {

std::optional<unsigned> findField(ArrayRef<Field> fields, StringRef name);

/// The first word of a form.
StringRef getOpcode(StringRef formText);

/// Parses a form of `syntax`. A mistake in it is a fatal error.
Form parseForm(const InstructionSyntax &syntax,
               const InstructionSyntax::FormText &text);

} // namespace mlir::ptx

#endif // PTX_LIB_DIALECT_PTX_IR_FORMPARSER_H
