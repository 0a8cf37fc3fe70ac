ptx_add_unittest(RuntimeTests
  ElementTypeTest.cpp
  LaunchFileTest.cpp
  StatusTest.cpp
  LINK_LIBS
  PTXRuntime
)
