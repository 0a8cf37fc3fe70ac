ptx_add_library(PTXLegalizeExecution
  CodeBuilder.cpp
  EliminateRecursion.cpp
  InlineCalls.cpp
  LiveValues.cpp
  LowerIndirectCalls.cpp
  LowerServices.cpp
  LowerStack.cpp
  Pipelines.cpp

  LINK_LIBS
  PTXSIMTDialect
  PTXSupport
)
