ptx_add_unittest(FloatTests
  ApproximationTest.cpp
  ArithmeticTest.cpp
  ConversionTest.cpp
  FloatTest.cpp
  ModelDevice.cpp
  LINK_LIBS PTXLegalizeFloats
)
