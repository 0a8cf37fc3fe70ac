// Rounds and encodes a number. %exponent is the biased exponent of bit 63 of
// %significand. A caller that has dropped set bits sets bit 0, and keeps at
// least two bits more than the format has.
func.func private @round(%is_negative: i1, %exponent: i32, %significand: i64,
                         %rounding: i32) -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %two = arith.constant 2 : i64
  %three = arith.constant 3 : i64
  %least_field = arith.constant 1 : i32
  %top = arith.constant 63 : i32
  %fraction_bits = arith.constant #fraction_bits
  %bias = arith.constant #bias
  %infinity = arith.constant #infinity64
  %sign_bit = arith.constant #sign64

  %zeros = func.call @leading_zeros(%significand) : (i64) -> i32
  %lift = arith.minui %zeros, %top : i32
  %lift64 = arith.extui %lift : i32 to i64
  %normalized = arith.shli %significand, %lift64 : i64
  %leading = arith.subi %exponent, %lift : i32

  // Keep the bits that fit, a half bit and a sticky bit.
  %field = arith.maxsi %leading, %least_field : i32
  %underflow = arith.subi %field, %leading : i32
  %below_leading = arith.constant 61 : i32
  %surplus = arith.subi %below_leading, %fraction_bits : i32
  %dropped = arith.addi %surplus, %underflow : i32
  %quarters = func.call @shift_sticky(%normalized, %dropped) : (i64, i32) -> i64

  %nearest = arith.constant #nearest
  %down = arith.constant #down
  %up = arith.constant #up
  %outward = arith.select %is_negative, %down, %up : i32
  %is_nearest = arith.cmpi eq, %rounding, %nearest : i32
  %is_outward = arith.cmpi eq, %rounding, %outward : i32
  %truncated = arith.shrui %quarters, %two : i64
  %odd = arith.andi %truncated, %one : i64
  %to_even = arith.addi %odd, %one : i64
  %directed = arith.select %is_outward, %three, %zero : i64
  %increment = arith.select %is_nearest, %to_even, %directed : i64
  %incremented = arith.addi %quarters, %increment : i64
  %rounded = arith.shrui %incremented, %two : i64

  // The leading bit, and any carry out of it, is added to the exponent field.
  %base = arith.subi %field, %least_field : i32
  %largest_field = arith.addi %bias, %bias : i32
  %clamped = arith.minsi %base, %largest_field : i32
  %clamped64 = arith.extui %clamped : i32 to i64
  %fraction_bits64 = arith.extui %fraction_bits : i32 to i64
  %placed = arith.shli %clamped64, %fraction_bits64 : i64
  %unbounded = arith.addi %placed, %rounded : i64

  %reaches_infinity = arith.ori %is_nearest, %is_outward : i1
  %largest = arith.subi %infinity, %one : i64
  %limit = arith.select %reaches_infinity, %infinity, %largest : i64
  %bounded = arith.minui %unbounded, %limit : i64
  %is_zero = arith.cmpi eq, %significand, %zero : i64
  %magnitude = arith.select %is_zero, %zero, %bounded : i64
  %sign = arith.select %is_negative, %sign_bit, %zero : i64
  %result = arith.ori %sign, %magnitude : i64
  return %result : i64
}
