// a / b, by long division.
func.func private @div(%a: i64, %b: i64, %rounding: i32) -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %sign_bit = arith.constant #sign64
  %infinity = arith.constant #infinity64
  %all_ones = arith.subi %sign_bit, %one : i64

  %a_abs = arith.andi %a, %all_ones : i64
  %b_abs = arith.andi %b, %all_ones : i64
  %ab = arith.xori %a, %b : i64
  %sign = arith.andi %ab, %sign_bit : i64
  %greater = arith.maxui %a_abs, %b_abs : i64
  %lesser = arith.minui %a_abs, %b_abs : i64
  %are_finite = arith.cmpi ult, %greater, %infinity : i64
  %are_nonzero = arith.cmpi ne, %lesser, %zero : i64
  %are_ordinary = arith.andi %are_finite, %are_nonzero : i1
  cf.cond_br %are_ordinary, ^ordinary, ^special

^special:
  %has_nan = arith.cmpi ugt, %greater, %infinity : i64
  %is_invalid = arith.cmpi eq, %a_abs, %b_abs : i64
  %is_nan = arith.ori %has_nan, %is_invalid : i1
  %is_infinite = arith.cmpi ugt, %a_abs, %b_abs : i64
  %extreme = arith.select %is_infinite, %infinity, %zero : i64
  %signed = arith.ori %sign, %extreme : i64
  %special = arith.select %is_nan, %all_ones, %signed : i64
  cf.br ^done(%special : i64)

^ordinary:
  %dividend = func.call @significand(%a_abs) : (i64) -> i64
  %divisor = func.call @significand(%b_abs) : (i64) -> i64
  %unit = arith.constant 0x8000000000000000 : i64
  // The quotient may start a bit late, and rounding needs two bits more.
  %eighth = arith.constant 0x1000000000000000 : i64
  %fraction_bits = arith.constant #fraction_bits
  %fraction_bits64 = arith.extui %fraction_bits : i32 to i64
  %last_bit = arith.shrui %eighth, %fraction_bits64 : i64
  cf.br ^digit(%dividend, %zero, %unit : i64, i64, i64)

^digit(%remainder: i64, %digits: i64, %bit: i64):
  %fits = arith.cmpi uge, %remainder, %divisor : i64
  %taken = arith.select %fits, %divisor, %zero : i64
  %digit = arith.select %fits, %bit, %zero : i64
  %left = arith.subi %remainder, %taken : i64
  %quotient = arith.ori %digits, %digit : i64
  %next_remainder = arith.shli %left, %one : i64
  %next_bit = arith.shrui %bit, %one : i64
  %is_last = arith.cmpi eq, %bit, %last_bit : i64
  cf.cond_br %is_last, ^round,
      ^digit(%next_remainder, %quotient, %next_bit : i64, i64, i64)

^round:
  %sticky = arith.minui %left, %one : i64
  %significand = arith.ori %quotient, %sticky : i64
  %bias = arith.constant #bias
  %a_exponent = func.call @exponent(%a_abs) : (i64) -> i32
  %b_exponent = func.call @exponent(%b_abs) : (i64) -> i32
  %unbiased = arith.subi %a_exponent, %b_exponent : i32
  %exponent = arith.addi %unbiased, %bias : i32
  %is_negative = arith.cmpi ne, %sign, %zero : i64
  %rounded = func.call @round(%is_negative, %exponent, %significand, %rounding)
      : (i1, i32, i64, i32) -> i64
  cf.br ^done(%rounded : i64)

^done(%result: i64):
  return %result : i64
}
