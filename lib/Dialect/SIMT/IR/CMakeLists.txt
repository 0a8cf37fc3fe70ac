ptx_add_library(PTXSIMTDialect
  CoreForm.cpp
  Interfaces.cpp
  SIMTDialect.cpp
  SIMTOps.cpp
  SIMTProductOps.cpp
  TargetDescription.cpp
)
