// The biased exponent of the leading bit of a finite magnitude. It is below 1
// for a subnormal, and for zero below that of any product.
func.func private @exponent(%magnitude: i64) -> i32 {
  %zero = arith.constant 0 : i64
  %of_zero = arith.constant -65536 : i32
  %width = arith.constant 64 : i32
  %fraction_bits = arith.constant #fraction_bits
  %fraction_bits64 = arith.extui %fraction_bits : i32 to i64
  %field64 = arith.shrui %magnitude, %fraction_bits64 : i64
  %field = arith.trunci %field64 : i64 to i32

  %zeros = func.call @leading_zeros(%magnitude) : (i64) -> i32
  %above_fraction = arith.subi %width, %fraction_bits : i32
  %of_subnormal = arith.subi %above_fraction, %zeros : i32

  %is_normal = arith.cmpi ne, %field64, %zero : i64
  %is_zero = arith.cmpi eq, %magnitude, %zero : i64
  %of_nonzero = arith.select %is_normal, %field, %of_subnormal : i32
  %result = arith.select %is_zero, %of_zero, %of_nonzero : i32
  return %result : i32
}
