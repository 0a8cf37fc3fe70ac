// The significand of a finite magnitude, with its leading bit at bit 62; zero
// for zero.
func.func private @significand(%magnitude: i64) -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %leading_bit = arith.constant 0x4000000000000000 : i64
  %top = arith.constant 63 : i32
  %fraction_bits = arith.constant #fraction_bits

  // Move the leading bit, implicit or not, to bit 63.
  %zeros = func.call @leading_zeros(%magnitude) : (i64) -> i32
  %for_normal = arith.subi %top, %fraction_bits : i32
  %needed = arith.maxui %zeros, %for_normal : i32
  %amount = arith.minui %needed, %top : i32
  %amount64 = arith.extui %amount : i32 to i64
  %at_top = arith.shli %magnitude, %amount64 : i64

  %lowered = arith.shrui %at_top, %one : i64
  %nonzero = arith.ori %lowered, %leading_bit : i64
  %is_zero = arith.cmpi eq, %magnitude, %zero : i64
  %result = arith.select %is_zero, %zero, %nonzero : i64
  return %result : i64
}
