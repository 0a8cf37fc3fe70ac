// log2(x) for any x but a subnormal; the error is below 2^-22, relative or
// absolute.
func.func private @log2(%x: f32) -> f32 {
  // x is m * 2^power, with m between sqrt(1/2) and sqrt(2).
  %sqrt_half = arith.constant 0x3F3504F3 : i32
  %fraction_bits = arith.constant #fraction_bits
  %bits = arith.bitcast %x : f32 to i32
  %relative = arith.subi %bits, %sqrt_half : i32
  %power = arith.shrsi %relative, %fraction_bits : i32
  %power_bits = arith.shli %power, %fraction_bits : i32
  %m_bits = arith.subi %bits, %power_bits : i32
  %m = arith.bitcast %m_bits : i32 to f32

  // With s = (m - 1) / (m + 1), the coefficient of s^k is 2 / (k ln 2).
  %one = arith.constant 1.0 : f32
  %c9 = arith.constant 3.20598898e-1 : f32
  %c7 = arith.constant 4.12198583e-1 : f32
  %c5 = arith.constant 5.77078016e-1 : f32
  %c3 = arith.constant 9.61796694e-1 : f32
  %c1 = arith.constant 2.88539008 : f32
  %below = arith.subf %m, %one : f32
  %above = arith.addf %m, %one : f32
  %s = arith.divf %below, %above : f32
  %square = arith.mulf %s, %s : f32
  %p7 = math.fma %c9, %square, %c7 : f32
  %p5 = math.fma %p7, %square, %c5 : f32
  %p3 = math.fma %p5, %square, %c3 : f32
  %p1 = math.fma %p3, %square, %c1 : f32
  %whole = arith.sitofp %power : i32 to f32
  %ordinary = math.fma %p1, %s, %whole : f32

  %zero = arith.constant 0.0 : f32
  %infinity = arith.constant 0x7F800000 : f32
  %minus_infinity = arith.constant 0xFF800000 : f32
  %nan = arith.constant 0x7FFFFFFF : f32
  %is_finite = arith.cmpf olt, %x, %infinity : f32
  %is_zero = arith.cmpf oeq, %x, %zero : f32
  %is_negative = arith.cmpf olt, %x, %zero : f32
  %of_positive = arith.select %is_finite, %ordinary, %x : f32
  %of_valid = arith.select %is_zero, %minus_infinity, %of_positive : f32
  %result = arith.select %is_negative, %nan, %of_valid : f32
  return %result : f32
}
