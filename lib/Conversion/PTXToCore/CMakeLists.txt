ptx_add_library(PTXToCore
  Access.cpp
  Async.cpp
  Atomics.cpp
  Bits.cpp
  Compare.cpp
  Control.cpp
  FloatArithmetic.cpp
  FloatCompare.cpp
  FloatConversion.cpp
  Floats.cpp
  Functions.cpp
  Integer.cpp
  Lowering.cpp
  Matrix.cpp
  MatrixMoves.cpp
  Memory.cpp
  PTXToCore.cpp
  Services.cpp
  SpecialRegisters.cpp
  Sync.cpp
  Values.cpp
  Variables.cpp
  Video.cpp
  Warp.cpp

  LINK_LIBS PTXDialect PTXSupport PTXTransforms PTXSIMTDialect
  )
