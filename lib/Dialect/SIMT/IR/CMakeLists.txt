ptx_add_library(PTXSIMTDialect
  Interfaces.cpp
  Layout.cpp
  MatrixUnit.cpp
  SIMTDialect.cpp
  SIMTOps.cpp
  SIMTProductOps.cpp
  TargetDescription.cpp

  LINK_LIBS PTXSupport
)
