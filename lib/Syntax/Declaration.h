//===- Declaration.h - Variables and parameters -----------------*- C++ -*-===//

#ifndef PTX_LIB_SYNTAX_DECLARATION_H
#define PTX_LIB_SYNTAX_DECLARATION_H

#include "PTX/Dialect/PTX/IR/PTXDialect.h"
#include "Parser.h"

namespace mlir::ptx {

/// What `.attribute` says about a variable or a function.
struct Attributes {
  bool isManaged = false;
  /// The identifier of `.unified`; null without it.
  DenseI64ArrayAttr unified;
};

/// What the text says about one register, variable or parameter.
struct Declaration {
  Token name;
  /// None for `.reg`.
  std::optional<StateSpace> space;
  DataType type = DataType::B8;
  unsigned vectorWidth = 1;
  /// 0 if it is not given.
  unsigned alignment = 0;
  /// The first is 0 for an array without a size.
  SmallVector<int64_t, 1> extents;
  /// The N of `name<N>`.
  std::optional<unsigned> rangeSize;
  Attributes attributes;
  /// The N of `.const[N]`.
  unsigned bank = 0;

  bool isPointer = false;
  std::optional<StateSpace> pointeeSpace;
  unsigned pointeeAlignment = 0;

  /// The bytes in one element of an array, or in the whole of anything else.
  uint64_t getElementSize() const {
    return getBitWidth(type) / 8 * uint64_t{vectorWidth};
  }
  /// The type of a register's value.
  Type getValueType(MLIRContext *context) const;
  /// The layout of a variable; null after reporting why there is none.
  LayoutAttr getLayout(Parser &parser) const;
  /// The type as PTX writes it, such as ".v2.f32".
  std::string getTypeName() const;
  /// The same with a type that `ld` and `st` can move.
  Declaration asBits() const;
};

/// Whether the current token starts a declaration.
bool atDeclaration(const Parser &parser);

/// Parses the `[N]` that may follow `.const`.
ParseResult parseOptionalBank(Parser &parser, unsigned &bank);

/// Parses what comes before the names.
ParseResult parseDeclarationHead(Parser &parser, Declaration &declaration);
/// Parses one name, with its extents.
ParseResult parseDeclarator(Parser &parser, Declaration &declaration);
/// Parses `.attribute(...)` if it is there.
ParseResult parseOptionalAttributes(Parser &parser, Attributes &attributes);

/// The parameters of a function or a call prototype.
struct Signature {
  struct Parameter {
    Declaration declaration;
    /// Null for `.reg`.
    ParamAttr param;
  };
  SmallVector<Parameter, 0> inputs, results;

  /// The parameters that are arguments of a `ptx.func`, in order.
  SmallVector<const Parameter *> getArguments() const;
  FunctionType getFunctionType(Type addressType) const;
  /// The `arg_attrs` of a `ptx.func`; null if it needs none.
  ArrayAttr getArgumentAttributes(MLIRContext *context) const;
  /// Whether the two differ at most in their names.
  bool matches(const Signature &other) const;

  enum Owner { Kernel, Function, Prototype };
  /// Reports the first parameter that `owner` cannot have.
  ParseResult check(Parser &parser, Owner owner) const;
};

/// Describes a `.param` parameter; null after reporting an error.
ParamAttr getParamAttr(Parser &parser, const Declaration &declaration,
                       bool isResult);

/// Parses a parenthesized list of parameters if there is one.
ParseResult parseOptionalParameters(Parser &parser, Signature &signature,
                                    bool areResults);

} // namespace mlir::ptx

#endif // PTX_LIB_SYNTAX_DECLARATION_H
