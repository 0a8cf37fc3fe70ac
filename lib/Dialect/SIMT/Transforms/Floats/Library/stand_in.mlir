// x, or for a subnormal a tiny normal number of the same sign.
func.func private @stand_in(%x: !bits) -> !float {
  %min_normal = arith.constant #min_normal
  %is_subnormal = func.call @is_subnormal(%x) : (!bits) -> i1
  %tiny = arith.ori %x, %min_normal : !bits
  %bits = arith.select %is_subnormal, %tiny, %x : !bits
  %result = arith.bitcast %bits : !bits to !float
  return %result : !float
}
