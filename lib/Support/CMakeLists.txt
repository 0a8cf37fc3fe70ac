ptx_add_library(PTXSupport
  FloatBits.cpp
  IntExpr.cpp
  SlotPromotion.cpp
  )
