// x * scale, without handing the device a subnormal.
func.func private @scale_up(%x: !bits) -> !float {
  %scale = arith.constant #scale
  %sign_bit = arith.constant #sign
  %float = arith.bitcast %x : !bits to !float
  %of_normal = arith.mulf %float, %scale : !float

  // Give the fraction a leading bit, and subtract that bit.
  %threshold = arith.constant #scaled_min_normal
  %sign = arith.andi %x, %sign_bit : !bits
  %sum_bits = arith.ori %x, %threshold : !bits
  %leading_bits = arith.ori %sign, %threshold : !bits
  %sum = arith.bitcast %sum_bits : !bits to !float
  %leading = arith.bitcast %leading_bits : !bits to !float
  %of_subnormal = arith.subf %sum, %leading : !float

  %is_subnormal = func.call @is_subnormal(%x) : (!bits) -> i1
  %result = arith.select %is_subnormal, %of_subnormal, %of_normal : !float
  return %result : !float
}
