// a * b + c to nearest, through f64, which holds the product exactly and in
// which nothing underflows. For f32 only.
func.func private @wide_fma(%a: !float, %b: !float, %c: !float) -> !float {
  %x = arith.extf %a : !float to f64
  %y = arith.extf %b : !float to f64
  %addend = arith.extf %c : !float to f64
  %product = arith.mulf %x, %y : f64
  %sum = arith.addf %product, %addend : f64

  // One of these two is the error of the sum. The other has its sign, or is 0.
  %without_product = arith.subf %sum, %product : f64
  %without_addend = arith.subf %sum, %addend : f64
  %lost_of_addend = arith.subf %addend, %without_product : f64
  %lost_of_product = arith.subf %product, %without_addend : f64
  %lost = arith.addf %lost_of_addend, %lost_of_product : f64

  // Round to odd, so that the second rounding meets no false tie.
  %zero = arith.constant 0.0 : f64
  %one = arith.constant 1 : i64
  %sign_position = arith.constant 63 : i64
  %is_inexact = arith.cmpf one, %lost, %zero : f64
  %sum_bits = arith.bitcast %sum : f64 to i64
  %lost_bits = arith.bitcast %lost : f64 to i64
  %signs = arith.xori %sum_bits, %lost_bits : i64
  %overshoot = arith.shrui %signs, %sign_position : i64
  %truncated = arith.subi %sum_bits, %overshoot : i64
  %odd = arith.ori %truncated, %one : i64
  %bits = arith.select %is_inexact, %odd, %sum_bits : i64
  %wide = arith.bitcast %bits : i64 to f64
  %narrow = arith.truncf %wide : f64 to !float
  return %narrow : !float
}
