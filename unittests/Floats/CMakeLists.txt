ptx_add_unittest(FloatTests
  ApproximationTest.cpp
  ArithmeticTest.cpp
  ConversionTest.cpp
  FloatTest.cpp
  ModelDevice.cpp
  ProgramTest.cpp
  RangeTest.cpp
  LINK_LIBS PTXSIMTTransforms
)
