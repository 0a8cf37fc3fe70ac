// a * b + c, rounded once. Sums and products are special cases of it.
func.func private @fma(%a: i64, %b: i64, %c: i64, %rounding: i32) -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %sign_bit = arith.constant #sign64
  %infinity = arith.constant #infinity64
  %all_ones = arith.subi %sign_bit, %one : i64

  %a_abs = arith.andi %a, %all_ones : i64
  %b_abs = arith.andi %b, %all_ones : i64
  %c_abs = arith.andi %c, %all_ones : i64
  %ab = arith.xori %a, %b : i64
  %product_is_negative = arith.cmpi uge, %ab, %sign_bit : i64
  %c_is_negative = arith.cmpi uge, %c, %sign_bit : i64
  %subtracts = arith.xori %product_is_negative, %c_is_negative : i1
  %greater_factor = arith.maxui %a_abs, %b_abs : i64
  %greatest = arith.maxui %greater_factor, %c_abs : i64
  %is_finite = arith.cmpi ult, %greatest, %infinity : i64
  cf.cond_br %is_finite, ^finite, ^special

^special:
  %lesser_factor = arith.minui %a_abs, %b_abs : i64
  %has_nan = arith.cmpi ugt, %greatest, %infinity : i64
  %has_infinite_factor = arith.cmpi eq, %greater_factor, %infinity : i64
  %has_zero_factor = arith.cmpi eq, %lesser_factor, %zero : i64
  %c_is_infinite = arith.cmpi eq, %c_abs, %infinity : i64
  %cancels = arith.andi %c_is_infinite, %subtracts : i1
  %spoils_infinity = arith.ori %has_zero_factor, %cancels : i1
  %is_invalid = arith.andi %has_infinite_factor, %spoils_infinity : i1
  %is_nan = arith.ori %has_nan, %is_invalid : i1
  %product_sign = arith.andi %ab, %sign_bit : i64
  %infinite_product = arith.ori %product_sign, %infinity : i64
  %infinite = arith.select %has_infinite_factor, %infinite_product, %c : i64
  %special = arith.select %is_nan, %all_ones, %infinite : i64
  cf.br ^done(%special : i64)

^finite:
  // Both terms get 128 bits, with the bit of their exponent at bit 124.
  %two = arith.constant 2 : i64
  %half_word = arith.constant 32 : i64
  %low_half = arith.constant 0xFFFFFFFF : i64
  %x = func.call @significand(%a_abs) : (i64) -> i64
  %y = func.call @significand(%b_abs) : (i64) -> i64
  %z = func.call @significand(%c_abs) : (i64) -> i64
  %c_high = arith.shrui %z, %two : i64
  %x0 = arith.andi %x, %low_half : i64
  %y0 = arith.andi %y, %low_half : i64
  %x1 = arith.shrui %x, %half_word : i64
  %y1 = arith.shrui %y, %half_word : i64
  %p00 = arith.muli %x0, %y0 : i64
  %p01 = arith.muli %x0, %y1 : i64
  %p10 = arith.muli %x1, %y0 : i64
  %p11 = arith.muli %x1, %y1 : i64
  // The upper halves have 31 bits, so this sum cannot overflow.
  %crossed = arith.addi %p01, %p10 : i64
  %p00_high = arith.shrui %p00, %half_word : i64
  %middle = arith.addi %crossed, %p00_high : i64
  %middle_high = arith.shrui %middle, %half_word : i64
  %product_high = arith.addi %p11, %middle_high : i64
  %crossed_low = arith.shli %crossed, %half_word : i64
  %product_low = arith.addi %crossed_low, %p00 : i64

  %bias = arith.constant #bias
  %a_exponent = func.call @exponent(%a_abs) : (i64) -> i32
  %b_exponent = func.call @exponent(%b_abs) : (i64) -> i32
  %c_exponent = func.call @exponent(%c_abs) : (i64) -> i32
  %twice_biased = arith.addi %a_exponent, %b_exponent : i32
  %product_exponent = arith.subi %twice_biased, %bias : i32

  // The major term is the one with the greater exponent.
  %c_is_major = arith.cmpi sgt, %c_exponent, %product_exponent : i32
  %major_high = arith.select %c_is_major, %c_high, %product_high : i64
  %major_low = arith.select %c_is_major, %zero, %product_low : i64
  %minor_high = arith.select %c_is_major, %product_high, %c_high : i64
  %minor_low = arith.select %c_is_major, %product_low, %zero : i64
  %major_is_negative =
      arith.select %c_is_major, %c_is_negative, %product_is_negative : i1
  %major_exponent = arith.maxsi %c_exponent, %product_exponent : i32
  %minor_exponent = arith.minsi %c_exponent, %product_exponent : i32
  %distance = arith.subi %major_exponent, %minor_exponent : i32

  // Align the minor term. Beyond a word, its low word is only a sticky bit.
  %top = arith.constant 63 : i32
  %word = arith.constant 64 : i32
  %near = arith.minui %distance, %top : i32
  %near64 = arith.extui %near : i32 to i64
  %rest = arith.subi %top, %near : i32
  %rest64 = arith.extui %rest : i32 to i64
  %near_high = arith.shrui %minor_high, %near64 : i64
  %doubled = arith.shli %minor_high, %one : i64
  %near_carried = arith.shli %doubled, %rest64 : i64
  %far = arith.subi %distance, %word : i32
  %far_carried = func.call @shift_sticky(%minor_high, %far) : (i64, i32) -> i64
  %is_far = arith.cmpi uge, %distance, %word : i32
  %aligned_high = arith.select %is_far, %zero, %near_high : i64
  %carried = arith.select %is_far, %far_carried, %near_carried : i64
  %remaining = func.call @shift_sticky(%minor_low, %near) : (i64, i32) -> i64
  %aligned_low = arith.ori %carried, %remaining : i64

  // Add the lesser term, in two's complement, to the greater.
  %high_is_less = arith.cmpi ult, %major_high, %aligned_high : i64
  %high_is_equal = arith.cmpi eq, %major_high, %aligned_high : i64
  %low_is_less = arith.cmpi ult, %major_low, %aligned_low : i64
  %swaps = arith.select %high_is_equal, %low_is_less, %high_is_less : i1
  %greater_high = arith.select %swaps, %aligned_high, %major_high : i64
  %greater_low = arith.select %swaps, %aligned_low, %major_low : i64
  %lesser_high = arith.select %swaps, %major_high, %aligned_high : i64
  %lesser_low = arith.select %swaps, %major_low, %aligned_low : i64
  %flip = arith.extsi %subtracts : i1 to i64
  // x - y is ~(~x + y).
  %flipped_high = arith.xori %greater_high, %flip : i64
  %flipped_low = arith.xori %greater_low, %flip : i64
  %added_low = arith.addi %flipped_low, %lesser_low : i64
  %carries = arith.cmpi ult, %added_low, %lesser_low : i64
  %carry = arith.extui %carries : i1 to i64
  %partial_high = arith.addi %flipped_high, %lesser_high : i64
  %added_high = arith.addi %partial_high, %carry : i64
  %sum_high = arith.xori %added_high, %flip : i64
  %sum_low = arith.xori %added_low, %flip : i64

  // Keep the leading 64 bits.
  %zeros = func.call @leading_zeros(%sum_high) : (i64) -> i32
  %lift = arith.minui %zeros, %top : i32
  %lift64 = arith.extui %lift : i32 to i64
  %drop = arith.subi %word, %lift : i32
  %from_high = arith.shli %sum_high, %lift64 : i64
  %from_low = func.call @shift_sticky(%sum_low, %drop) : (i64, i32) -> i64
  %significand = arith.ori %from_high, %from_low : i64
  %above_124 = arith.constant 3 : i32
  %of_bit_127 = arith.addi %major_exponent, %above_124 : i32
  %exponent = arith.subi %of_bit_127, %lift : i32

  // Terms that cancel give +0, or -0 when rounding down.
  %down = arith.constant #down
  %rounds_down = arith.cmpi eq, %rounding, %down : i32
  %is_zero = arith.cmpi eq, %significand, %zero : i64
  %has_cancelled = arith.andi %is_zero, %subtracts : i1
  %sign_flips = arith.andi %swaps, %subtracts : i1
  %sum_is_negative = arith.xori %major_is_negative, %sign_flips : i1
  %is_negative = arith.select %has_cancelled, %rounds_down, %sum_is_negative : i1
  %rounded = func.call @round(%is_negative, %exponent, %significand, %rounding)
      : (i1, i32, i64, i32) -> i64
  cf.br ^done(%rounded : i64)

^done(%result: i64):
  return %result : i64
}
