ptx_add_library(PTXSIMTAnalysis
  Alignment.cpp
  CallGraph.cpp
  CoreForm.cpp
  Divergence.cpp
  FloatRange.cpp
  LaneVariation.cpp
  LaneWaits.cpp
  Legality.cpp
  Meetings.cpp
  RangeAnalysis.cpp
  RoundedOp.cpp
  SyncAnalysis.cpp
  ThreadFormula.cpp

  LINK_LIBS PTXSIMTDialect PTXSupport
)
