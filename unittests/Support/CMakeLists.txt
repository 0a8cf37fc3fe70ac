ptx_add_unittest(SupportTests
  IntExprTest.cpp
  SlotPromotionTest.cpp
  LINK_LIBS PTXSupport
)
