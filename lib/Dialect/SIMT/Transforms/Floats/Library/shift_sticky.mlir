// Shifts right by any unsigned amount, and sets bit 0 if a set bit was lost.
func.func private @shift_sticky(%x: i64, %amount: i32) -> i64 {
  %most = arith.constant 63 : i32
  %clamped = arith.minui %amount, %most : i32
  %count = arith.extui %clamped : i32 to i64
  %kept = arith.shrui %x, %count : i64
  %restored = arith.shli %kept, %count : i64
  %is_inexact = arith.cmpi ne, %restored, %x : i64
  %sticky = arith.extui %is_inexact : i1 to i64
  %result = arith.ori %kept, %sticky : i64
  return %result : i64
}
