// Whether an operand or the result of an fma is zero, or all but subnormal. No
// part of the chain of minima recurs for another fma, so the driver keeps none
// in a register. If a NaN is lost in it, the result is rightly NaN.
func.func private @may_have_flushed(%a: !float, %b: !float, %c: !float,
                                    %result: !float) -> i1 {
  %a_abs = math.absf %a : !float
  %b_abs = math.absf %b : !float
  %c_abs = math.absf %c : !float
  %result_abs = math.absf %result : !float
  %of_two = arith.minnumf %c_abs, %a_abs : !float
  %of_three = arith.minnumf %of_two, %b_abs : !float
  %least = arith.minnumf %of_three, %result_abs : !float
  %limit = arith.constant #twice_min_normal
  %is_tiny = arith.cmpf ult, %least, %limit : !float
  return %is_tiny : i1
}
