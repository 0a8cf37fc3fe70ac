// The square root, one bit at a time.
func.func private @sqrt(%a: i64, %rounding: i32) -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %sign_bit = arith.constant #sign64
  %infinity = arith.constant #infinity64
  %is_nonzero = arith.cmpi ne, %a, %zero : i64
  %is_below_infinity = arith.cmpi ult, %a, %infinity : i64
  %is_ordinary = arith.andi %is_nonzero, %is_below_infinity : i1
  cf.cond_br %is_ordinary, ^ordinary, ^special

^special:
  %all_ones = arith.subi %sign_bit, %one : i64
  %is_positive = arith.cmpi ule, %a, %infinity : i64
  %is_minus_zero = arith.cmpi eq, %a, %sign_bit : i64
  %is_own_root = arith.ori %is_positive, %is_minus_zero : i1
  %special = arith.select %is_own_root, %a, %all_ones : i64
  cf.br ^done(%special : i64)

^ordinary:
  // Make the exponent even. The radicand is in [1, 4), with 1 at bit 59.
  %one32 = arith.constant 1 : i32
  %above_59 = arith.constant 3 : i32
  %bias = arith.constant #bias
  %a_exponent = func.call @exponent(%a) : (i64) -> i32
  %a_significand = func.call @significand(%a) : (i64) -> i64
  %unbiased = arith.subi %a_exponent, %bias : i32
  %odd = arith.andi %unbiased, %one32 : i32
  %amount = arith.subi %above_59, %odd : i32
  %amount64 = arith.extui %amount : i32 to i64
  %radicand = arith.shrui %a_significand, %amount64 : i64
  %unit = arith.constant 0x0800000000000000 : i64
  %quarter = arith.constant 0x0200000000000000 : i64
  %fraction_bits = arith.constant #fraction_bits
  %fraction_bits64 = arith.extui %fraction_bits : i32 to i64
  %last_bit = arith.shrui %quarter, %fraction_bits64 : i64
  cf.br ^digit(%radicand, %zero, %unit : i64, i64, i64)

^digit(%remainder: i64, %digits: i64, %bit: i64):
  // (digits + bit)^2 - digits^2 is bit * (2 * digits + bit).
  %doubled = arith.shli %digits, %one : i64
  %growth = arith.ori %doubled, %bit : i64
  %fits = arith.cmpi uge, %remainder, %growth : i64
  %taken = arith.select %fits, %growth, %zero : i64
  %digit = arith.select %fits, %bit, %zero : i64
  %left = arith.subi %remainder, %taken : i64
  %root = arith.ori %digits, %digit : i64
  %next_remainder = arith.shli %left, %one : i64
  %next_bit = arith.shrui %bit, %one : i64
  %is_last = arith.cmpi eq, %bit, %last_bit : i64
  cf.cond_br %is_last, ^round,
      ^digit(%next_remainder, %root, %next_bit : i64, i64, i64)

^round:
  %sticky = arith.minui %left, %one : i64
  %significand = arith.ori %root, %sticky : i64
  %halved = arith.shrsi %unbiased, %one32 : i32
  %of_unit = arith.addi %halved, %bias : i32
  %above_unit = arith.constant 4 : i32
  %exponent = arith.addi %of_unit, %above_unit : i32
  %false = arith.constant false
  %rounded = func.call @round(%false, %exponent, %significand, %rounding)
      : (i1, i32, i64, i32) -> i64
  cf.br ^done(%rounded : i64)

^done(%result: i64):
  return %result : i64
}
