// The square root to nearest, from a fused fma and an rsqrt of at least 14 good
// bits. Drivers unroll the integer version to twenty times this size. For f32
// only.
func.func private @scaled_sqrt(%x: i32) -> i32 {
  %one = arith.constant 1 : i32

  // Converting twice its bits multiplies a subnormal by 2^150.
  %is_subnormal = func.call @is_subnormal(%x) : (i32) -> i1
  %doubled = arith.shli %x, %one : i32
  %scaled = arith.sitofp %doubled : i32 to f32
  %scaled_bits = arith.bitcast %scaled : f32 to i32
  %normal = arith.select %is_subnormal, %scaled_bits, %x : i32

  // Move it to [0.5, 2) by an even power of two.
  %fraction_and_parity = arith.constant 0x00ffffff : i32
  %half_bits = arith.constant 0x3f000000 : i32
  %kept = arith.andi %normal, %fraction_and_parity : i32
  %radicand_bits = arith.ori %kept, %half_bits : i32
  %radicand = arith.bitcast %radicand_bits : i32 to f32

  // One Newton step leaves the root or its neighbour.
  %minus_half = arith.constant -0.5 : f32
  %negated = arith.negf %radicand : f32
  %reciprocal = math.rsqrt %radicand fastmath<afn> : f32
  %estimate = arith.mulf %radicand, %reciprocal : f32
  %slope = arith.mulf %reciprocal, %minus_half : f32
  %excess = math.fma %estimate, %estimate, %negated : f32
  %near = math.fma %excess, %slope, %estimate : f32

  // The product of two neighbours divides the radicands of one from those of
  // the other.
  %zero = arith.constant 0.0 : f32
  %near_bits = arith.bitcast %near : f32 to i32
  %below_bits = arith.subi %near_bits, %one : i32
  %above_bits = arith.addi %near_bits, %one : i32
  %below = arith.bitcast %below_bits : i32 to f32
  %above = arith.bitcast %above_bits : i32 to f32
  %excess_below = math.fma %below, %near, %negated : f32
  %excess_above = math.fma %above, %near, %negated : f32
  %is_below = arith.cmpf oge, %excess_below, %zero : f32
  %is_above = arith.cmpf olt, %excess_above, %zero : f32
  %not_above = arith.select %is_below, %below_bits, %near_bits : i32
  %root = arith.select %is_above, %above_bits, %not_above : i32

  %root_of_scale = arith.constant 0x25800000 : i32
  %moved = arith.subi %normal, %radicand_bits : i32
  %halved = arith.shrsi %moved, %one : i32
  %of_normal = arith.addi %root, %halved : i32
  %of_subnormal = arith.subi %of_normal, %root_of_scale : i32
  %ordinary = arith.select %is_subnormal, %of_subnormal, %of_normal : i32

  // Zeros and infinity are their own roots.
  %no_bits = arith.constant 0 : i32
  %infinity = arith.constant #infinity
  %nan = arith.constant #magnitude_mask
  %is_zero = arith.cmpi eq, %doubled, %no_bits : i32
  %is_infinity = arith.cmpi eq, %x, %infinity : i32
  %is_own_root = arith.ori %is_zero, %is_infinity : i1
  %has_root = arith.cmpi ult, %x, %infinity : i32
  %other = arith.select %has_root, %ordinary, %nan : i32
  %result = arith.select %is_own_root, %x, %other : i32
  return %result : i32
}
