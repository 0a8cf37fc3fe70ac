func.func private @is_subnormal(%x: !bits) -> i1 {
  %one = arith.constant 1 : !bits
  %all_ones = arith.constant #magnitude_mask
  %min_normal = arith.constant #min_normal
  %magnitude = arith.andi %x, %all_ones : !bits
  // Zero wraps around.
  %below = arith.subi %magnitude, %one : !bits
  %largest = arith.subi %min_normal, %one : !bits
  %result = arith.cmpi ult, %below, %largest : !bits
  return %result : i1
}
