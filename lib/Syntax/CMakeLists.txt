ptx_add_library(PTXSyntax
  AddressBuilder.cpp
  BranchParser.cpp
  CallParser.cpp
  Constant.cpp
  Declaration.cpp
  Definitions.cpp
  FunctionParser.cpp
  Import.cpp
  Initializer.cpp
  InstructionParser.cpp
  Lexer.cpp
  ModuleParser.cpp
  Operand.cpp
  OperandBuilder.cpp
  Parser.cpp
  Scopes.cpp
  LINK_LIBS PTXDialect)
