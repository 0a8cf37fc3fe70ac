ptx_add_library(PTXSupport
  FloatBits.cpp
  IntExpr.cpp
  Remarks.cpp
  SlotPromotion.cpp
  WriteFile.cpp
  )
