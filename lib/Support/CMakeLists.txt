ptx_add_library(PTXSupport SlotPromotion.cpp)
