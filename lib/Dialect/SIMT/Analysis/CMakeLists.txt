ptx_add_library(PTXSIMTAnalysis
  Addresses.cpp
  BoundedLoops.cpp
  CallGraph.cpp
  Conditions.cpp
  Convergence.cpp
  CoreForm.cpp
  FloatRange.cpp
  LaneWaits.cpp
  Legality.cpp
  PrintPasses.cpp
  Progress.cpp
  RangeAnalysis.cpp
  Reconvergence.cpp
  RoundedOp.cpp
  ThreadFormula.cpp
  Uniformity.cpp
  Variation.cpp

  LINK_LIBS PTXSIMTDialect PTXSupport
)
