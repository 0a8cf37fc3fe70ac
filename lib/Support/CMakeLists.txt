ptx_add_library(PTXSupport
  Dominators.cpp
  FloatBits.cpp
  IntExpr.cpp
  Remarks.cpp
  SlotPromotion.cpp
  WriteFile.cpp
  Version.cpp
  )
set_source_files_properties(Version.cpp PROPERTIES
  COMPILE_DEFINITIONS PTX_VERSION="${PROJECT_VERSION}")
