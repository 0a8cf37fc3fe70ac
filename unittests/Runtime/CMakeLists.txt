ptx_add_unittest(RuntimeTests
  ElementTypeTest.cpp
  LaunchFileTest.cpp
  LINK_LIBS
  PTXRuntime
)
