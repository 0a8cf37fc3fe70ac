// The number of zeros above the highest set bit; 64 for zero.
func.func private @leading_zeros(%x: i64) -> i32 {
  %zero = arith.constant 0 : i32
  %word = arith.constant 32 : i32
  %word64 = arith.constant 32 : i64
  %low = arith.trunci %x : i64 to i32
  %shifted = arith.shrui %x, %word64 : i64
  %high = arith.trunci %shifted : i64 to i32
  %high_is_zero = arith.cmpi eq, %high, %zero : i32
  %top = arith.select %high_is_zero, %low, %high : i32
  %skipped = arith.select %high_is_zero, %word, %zero : i32
  %in_top = math.ctlz %top : i32
  %count = arith.addi %skipped, %in_top : i32
  return %count : i32
}
