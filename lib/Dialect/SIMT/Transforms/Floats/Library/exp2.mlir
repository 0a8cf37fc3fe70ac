// 2^x within two ulp, for a normal result; exact for whole numbers.
func.func private @exp2(%x: f32) -> f32 {
  %lowest = arith.constant -160.0 : f32
  %highest = arith.constant 160.0 : f32
  %is_low = arith.cmpf olt, %x, %lowest : f32
  %is_high = arith.cmpf ogt, %x, %highest : f32
  %raised = arith.select %is_low, %lowest, %x : f32
  %clamped = arith.select %is_high, %highest, %raised : f32
  %whole = math.roundeven %clamped : f32
  %f = arith.subf %clamped, %whole : f32

  // The Taylor series: the coefficient of f^k is ln(2)^k / k!.
  %c7 = arith.constant 1.52527338e-5 : f32
  %c6 = arith.constant 1.54035304e-4 : f32
  %c5 = arith.constant 1.33335581e-3 : f32
  %c4 = arith.constant 9.61812911e-3 : f32
  %c3 = arith.constant 5.55041087e-2 : f32
  %c2 = arith.constant 2.40226507e-1 : f32
  %c1 = arith.constant 6.93147181e-1 : f32
  %c0 = arith.constant 1.0 : f32
  %p6 = math.fma %c7, %f, %c6 : f32
  %p5 = math.fma %p6, %f, %c5 : f32
  %p4 = math.fma %p5, %f, %c4 : f32
  %p3 = math.fma %p4, %f, %c3 : f32
  %p2 = math.fma %p3, %f, %c2 : f32
  %p1 = math.fma %p2, %f, %c1 : f32
  %p0 = math.fma %p1, %f, %c0 : f32

  // 2^whole may be out of range, but each half of it is not.
  %one = arith.constant 1 : i32
  %bias = arith.constant #bias
  %fraction_bits = arith.constant #fraction_bits
  %is_nan = arith.cmpf uno, %x, %x : f32
  %number = arith.select %is_nan, %c0, %whole : f32
  %power = arith.fptosi %number : f32 to i32
  %first = arith.shrsi %power, %one : i32
  %second = arith.subi %power, %first : i32
  %first_field = arith.addi %first, %bias : i32
  %second_field = arith.addi %second, %bias : i32
  %first_bits = arith.shli %first_field, %fraction_bits : i32
  %second_bits = arith.shli %second_field, %fraction_bits : i32
  %first_factor = arith.bitcast %first_bits : i32 to f32
  %second_factor = arith.bitcast %second_bits : i32 to f32
  %partial = arith.mulf %p0, %first_factor : f32
  %result = arith.mulf %partial, %second_factor : f32
  return %result : f32
}
