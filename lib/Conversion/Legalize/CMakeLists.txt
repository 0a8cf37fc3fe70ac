ptx_add_library(PTXLegalize
  Accesses.cpp
  AssignArguments.cpp
  Bits.cpp
  DeadCode.cpp
  ExpandAtomics.cpp
  ExpandProducts.cpp
  FlattenBlock.cpp
  LayOutMemory.cpp
  Layout.cpp
  LoopForest.cpp
  LowerGenericAddresses.cpp
  NarrowBarriers.cpp
  MatrixUnit.cpp
  PromoteLocals.cpp
  Reducible.cpp
  SetTarget.cpp
  Simplify.cpp
  SimplifyBranches.cpp
  SpecializeLaunch.cpp
  SplitAccesses.cpp
  Structurize.cpp
  Structurizer.cpp
  LINK_LIBS PTXSIMTDialect PTXSupport
)
add_subdirectory(Execution)

add_subdirectory(Floats)
