ptx_add_unittest(SupportTests
  DominatorsTest.cpp
  IntExprTest.cpp
  SlotPromotionTest.cpp
  LINK_LIBS PTXSupport
)
