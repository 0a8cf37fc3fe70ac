ptx_add_library(PTXTransforms
  ExpandPredicates.cpp
  InferAddressSpaces.cpp
  PromoteRegisters.cpp

  LINK_LIBS PTXDialect PTXSupport
  )
