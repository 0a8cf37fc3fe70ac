// a * b + c to nearest, from a fused fma that may flush subnormals. Drivers
// inline every call, and this is a sixth of the size of the integer fma.
func.func private @scaled_fma(%a: !bits, %b: !bits, %c: !bits) -> !bits {
  %a_float = arith.bitcast %a : !bits to !float
  %b_float = arith.bitcast %b : !bits to !float
  %c_float = arith.bitcast %c : !bits to !float
  %native = math.fma %a_float, %b_float, %c_float : !float
  %native_bits = arith.bitcast %native : !float to !bits
  %needs_slow_path = func.call @may_have_flushed(%a_float, %b_float, %c_float,
      %native) : (!float, !float, !float, !float) -> i1
  cf.cond_br %needs_slow_path, ^scale, ^done(%native_bits : !bits)

^scale:
  %zero = arith.constant 0 : !bits
  %sign_bit = arith.constant #sign
  %all_ones = arith.constant #magnitude_mask
  %min_normal = arith.constant #min_normal
  %infinity = arith.constant #infinity
  %threshold = arith.constant #scaled_min_normal
  %scale = arith.constant #scale

  // Scale the lesser factor and the addend. If the greater factor is subnormal
  // too, only the sign of the product matters.
  %a_abs = arith.andi %a, %all_ones : !bits
  %b_abs = arith.andi %b, %all_ones : !bits
  %a_is_lesser = arith.cmpi ult, %a_abs, %b_abs : !bits
  %lesser = arith.select %a_is_lesser, %a, %b : !bits
  %greater = arith.select %a_is_lesser, %b, %a : !bits
  %x = func.call @scale_up(%lesser) : (!bits) -> !float
  %y = func.call @stand_in(%greater) : (!bits) -> !float
  %z = func.call @scale_up(%c) : (!bits) -> !float
  %scaled = math.fma %x, %y, %z : !float
  %scaled_bits = arith.bitcast %scaled : !float to !bits
  %scaled_abs = arith.andi %scaled_bits, %all_ones : !bits
  %scale_in_exponent = arith.subi %threshold, %min_normal : !bits
  %normal = arith.subi %scaled_bits, %scale_in_exponent : !bits

  // If that overflows, a term is so large that a subnormal can at most break a
  // tie.
  %x_plain = func.call @stand_in(%lesser) : (!bits) -> !float
  %z_plain = func.call @stand_in(%c) : (!bits) -> !float
  %plain = math.fma %x_plain, %y, %z_plain : !float
  %large = arith.bitcast %plain : !float to !bits

  // A subnormal result must be rounded once, at a coarser bit. An offset moves
  // it to where floats have that spacing: plus one threshold or minus two,
  // whichever opposes the addend, so that adding it to the addend is exact.
  %z_bits = arith.bitcast %z : !float to !bits
  %signs = arith.xori %scaled_bits, %z_bits : !bits
  %opposes = arith.cmpi slt, %signs, %zero : !bits
  %two_thresholds = arith.addi %threshold, %min_normal : !bits
  %offset_abs = arith.select %opposes, %threshold, %two_thresholds : !bits
  %z_sign = arith.andi %z_bits, %sign_bit : !bits
  %offset_sign = arith.xori %z_sign, %sign_bit : !bits
  %offset_bits = arith.ori %offset_sign, %offset_abs : !bits
  %offset = arith.bitcast %offset_bits : !bits to !float
  %z_moved = arith.addf %z, %offset : !float
  %moved_before = math.fma %x, %y, %z_moved : !float
  // A much larger addend has cancelled against the product with no rounding.
  %moved_after = arith.addf %scaled, %offset : !float
  %threshold_float = arith.bitcast %threshold : !bits to !float
  %cancelling = arith.mulf %threshold_float, %scale : !float
  %z_abs = math.absf %z : !float
  %is_exact = arith.cmpf oge, %z_abs, %cancelling : !float
  %moved = arith.select %is_exact, %moved_after, %moved_before : !float
  %moved_bits = arith.bitcast %moved : !float to !bits
  %outward = arith.subi %moved_bits, %offset_bits : !bits
  %inward = arith.subi %offset_bits, %moved_bits : !bits
  %steps = arith.select %opposes, %outward, %inward : !bits
  %sign = arith.andi %scaled_bits, %sign_bit : !bits
  %subnormal = arith.ori %sign, %steps : !bits

  %is_tiny = arith.cmpi ult, %scaled_abs, %threshold : !bits
  %is_finite = arith.cmpi ult, %scaled_abs, %infinity : !bits
  %finite = arith.select %is_tiny, %subnormal, %normal : !bits
  %exact = arith.select %is_finite, %finite, %large : !bits
  cf.br ^done(%exact : !bits)

^done(%result: !bits):
  return %result : !bits
}
