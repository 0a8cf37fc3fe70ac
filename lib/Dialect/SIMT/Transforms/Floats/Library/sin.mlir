// sin(x + phase * pi), within 2^-21 for x up to 100 pi. The phase is 0 or 1/2.
func.func private @sin(%x: f32, %phase: f32) -> f32 {
  // Take out half turns. The first part of pi has so few bits that its product
  // is exact even if fma is not fused.
  %over_pi = arith.constant 3.18309886e-1 : f32
  %pi_high = arith.constant 3.140625 : f32
  %pi_low = arith.constant 9.67653590e-4 : f32
  %position = math.fma %x, %over_pi, %phase : f32
  %half_turns = math.roundeven %position : f32
  %shift = arith.subf %phase, %half_turns : f32
  %coarse = math.fma %shift, %pi_high, %x : f32
  %reduced = math.fma %shift, %pi_low, %coarse : f32
  // A huge x reduces to noise, which must still give a value in [-1, 1].
  %zero = arith.constant 0.0 : f32
  %quarter_turn = arith.constant 1.6 : f32
  %distance = math.absf %reduced : f32
  %is_noise = arith.cmpf ogt, %distance, %quarter_turn : f32
  %r = arith.select %is_noise, %zero, %reduced : f32

  // The Taylor series.
  %c11 = arith.constant -2.50521084e-8 : f32
  %c9 = arith.constant 2.75573192e-6 : f32
  %c7 = arith.constant -1.98412698e-4 : f32
  %c5 = arith.constant 8.33333333e-3 : f32
  %c3 = arith.constant -1.66666667e-1 : f32
  %c1 = arith.constant 1.0 : f32
  %square = arith.mulf %r, %r : f32
  %p9 = math.fma %c11, %square, %c9 : f32
  %p7 = math.fma %p9, %square, %c7 : f32
  %p5 = math.fma %p7, %square, %c5 : f32
  %p3 = math.fma %p5, %square, %c3 : f32
  %p1 = math.fma %p3, %square, %c1 : f32
  %sine = arith.mulf %p1, %r : f32

  %half = arith.constant 0.5 : f32
  %turns = arith.mulf %half_turns, %half : f32
  %whole_turns = math.floor %turns : f32
  %is_odd = arith.cmpf one, %turns, %whole_turns : f32
  %negated = arith.negf %sine : f32
  %signed = arith.select %is_odd, %negated, %sine : f32
  // The reduction loses the sign of a zero.
  %is_zero = arith.cmpf oeq, %position, %zero : f32
  %is_origin = arith.cmpf oeq, %x, %position : f32
  %keeps_x = arith.andi %is_zero, %is_origin : i1
  %result = arith.select %keeps_x, %x, %signed : f32
  return %result : f32
}
