ptx_add_library(PTXSupport
  IntExpr.cpp
  SlotPromotion.cpp
  )
