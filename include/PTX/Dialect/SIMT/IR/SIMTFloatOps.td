//===- SIMTFloatOps.td - Exact and approximate floats ------*- tablegen -*-===//
//
// These ops give the same bits on every device, except for the payload and sign
// of a NaN. `simt-legalize-floats` builds them from what the device has.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_DIALECT_SIMT_IR_SIMTFLOATOPS_TD
#define PTX_DIALECT_SIMT_IR_SIMTFLOATOPS_TD

include "PTX/Dialect/SIMT/IR/SIMTBase.td"

// The software library takes these numbers as arguments.
def SIMT_Rounding : SIMT_Enum<"Rounding", "rounding direction", [
  SIMT_Case<"Nearest", "nearest">, SIMT_Case<"Zero", "zero">,
  SIMT_Case<"Down", "down">, SIMT_Case<"Up", "up">]>;
def SIMT_RoundingAttr : SIMT_EnumAttr<SIMT_Rounding, "rounding">;

def SIMT_Function : SIMT_Enum<"Function", "approximate function", [
  SIMT_Case<"Reciprocal", "rcp">, SIMT_Case<"Sqrt", "sqrt">,
  SIMT_Case<"Rsqrt", "rsqrt">, SIMT_Case<"Exp2", "exp2">,
  SIMT_Case<"Log2", "log2">, SIMT_Case<"Sin", "sin">,
  SIMT_Case<"Cos", "cos">]>;
def SIMT_FunctionAttr : SIMT_EnumAttr<SIMT_Function, "function">;

def SIMT_Float : AnyTypeOf<[F16, BF16, F32, F64]>;
def SIMT_WideFloat : AnyTypeOf<[F32, F64]>;
def SIMT_FloatOrPair : AnyTypeOf<[F16, BF16, F32, F64,
                                  FixedVectorOfLengthAndType<[2], [F16, BF16]>]>;
def SIMT_StoredFloat : AnyTypeOf<[F8E4M3FN, F8E5M2, F16, BF16, F32, F64]>;
def SIMT_Integer : SignlessIntOfWidths<[8, 16, 32, 64]>;

class SIMT_RoundedOp<string mnemonic, Type type, list<string> operands>
    : SIMT_Op<mnemonic, [Pure, SameOperandsAndResultType]> {
  let description = [{
    The exact result is rounded once, as in IEEE 754; `nearest` breaks ties to
    even. With `ftz`, subnormal operands and results become zeros of the same
    sign. With `contract`, a product and a sum may be fused.
  }];
  let arguments = !con(!dag(ins, !listsplat(type, !size(operands)), operands), (ins
    DefaultValuedAttr<SIMT_RoundingAttr, "Rounding::Nearest">:$rounding,
    UnitAttr:$ftz, UnitAttr:$contract));
  let results = (outs type:$result);
  let assemblyFormat = [{
    (`round` `` $rounding^)? (`ftz` $ftz^)? (`contract` $contract^)? operands
    attr-dict `:` type($result)
  }];
}

def SIMT_FAddOp : SIMT_RoundedOp<"fadd", SIMT_FloatOrPair, ["lhs", "rhs"]> {
  let summary = "An exactly rounded sum";
}

def SIMT_FMulOp : SIMT_RoundedOp<"fmul", SIMT_FloatOrPair, ["lhs", "rhs"]> {
  let summary = "An exactly rounded product";
}

def SIMT_FmaOp
    : SIMT_RoundedOp<"fma", SIMT_FloatOrPair, ["lhs", "rhs", "addend"]> {
  let summary = "An exactly rounded `lhs * rhs + addend`";
}

def SIMT_FDivOp : SIMT_RoundedOp<"fdiv", SIMT_WideFloat, ["lhs", "rhs"]> {
  let summary = "An exactly rounded quotient";
}

def SIMT_FSqrtOp : SIMT_RoundedOp<"fsqrt", SIMT_WideFloat, ["value"]> {
  let summary = "An exactly rounded square root";
}

class SIMT_ExtremumOp<string mnemonic>
    : SIMT_Op<mnemonic, [Pure, Commutative, SameOperandsAndResultType]> {
  let description = [{
    IEEE 754-2019's `minimumNumber` and `maximumNumber`: -0 is less than +0, and
    the result is NaN only if both operands are.
  }];
  let arguments = (ins SIMT_Float:$lhs, SIMT_Float:$rhs);
  let results = (outs SIMT_Float:$result);
  let assemblyFormat = "operands attr-dict `:` type($result)";
}

def SIMT_FMinOp : SIMT_ExtremumOp<"fmin"> {
  let summary = "The lesser number";
}

def SIMT_FMaxOp : SIMT_ExtremumOp<"fmax"> {
  let summary = "The greater number";
}

def SIMT_FlushOp : SIMT_Op<"flush", [Pure, SameOperandsAndResultType]> {
  let summary = "Turns a subnormal into a zero of the same sign";
  let arguments = (ins SIMT_Float:$value);
  let results = (outs SIMT_Float:$result);
  let assemblyFormat = "$value attr-dict `:` type($result)";
}

def SIMT_FRoundOp : SIMT_Op<"fround", [Pure, SameOperandsAndResultType]> {
  let summary = "Rounds to a whole number";
  let arguments = (ins SIMT_Float:$value, SIMT_RoundingAttr:$rounding);
  let results = (outs SIMT_Float:$result);
  let assemblyFormat = "$rounding $value attr-dict `:` type($result)";
}

def SIMT_FConvertOp : SIMT_Op<"fconvert", [Pure]> {
  let summary = "An exactly rounded conversion between float types";
  let description = [{
    With `finite`, a result that would be infinite becomes the largest finite
    number of its sign. `f8E4M3FN` has no infinity, so a conversion to it always
    saturates.
  }];
  let arguments = (ins SIMT_StoredFloat:$value,
    DefaultValuedAttr<SIMT_RoundingAttr, "Rounding::Nearest">:$rounding,
    UnitAttr:$finite);
  let results = (outs SIMT_StoredFloat:$result);
  let assemblyFormat = [{
    (`round` `` $rounding^)? (`finite` $finite^)? $value attr-dict
    `:` type($value) `to` type($result)
  }];
}

class SIMT_IntegerConversionOp<string mnemonic, Type from, Type to>
    : SIMT_Op<mnemonic, [Pure]> {
  let arguments = (ins from:$value, SIMT_RoundingAttr:$rounding,
                       UnitAttr:$is_signed);
  let results = (outs to:$result);
  let assemblyFormat = [{
    $rounding (`signed` $is_signed^)? $value attr-dict
    `:` type($value) `to` type($result)
  }];
}

def SIMT_IntToFloatOp
    : SIMT_IntegerConversionOp<"int_to_float", SIMT_Integer, SIMT_Float> {
  let summary = "An exactly rounded conversion from an integer";
}

def SIMT_FloatToIntOp
    : SIMT_IntegerConversionOp<"float_to_int", SIMT_Float, SIMT_Integer> {
  let summary = "Rounds to an integer and saturates; NaN gives 0";
}

def SIMT_ApproximateOp
    : SIMT_Op<"approximate", [Pure, SameOperandsAndResultType]> {
  let summary = "A fast function, within the error that PTX's `.approx` allows";
  let description = [{
    `exp2` is exact for whole numbers. On `f64` there are only `rcp` and
    `rsqrt`, with `ftz`, and they are no more accurate than on `f32`.
  }];
  let arguments = (ins SIMT_FunctionAttr:$function, SIMT_WideFloat:$value,
                       UnitAttr:$ftz);
  let results = (outs SIMT_WideFloat:$result);
  let assemblyFormat = [{
    $function (`ftz` $ftz^)? $value attr-dict `:` type($result)
  }];
  let hasVerifier = 1;
}

def SIMT_ApproximateDivOp
    : SIMT_Op<"approximate_div", [Pure, SameOperandsAndResultType]> {
  let summary = "A fast quotient, within two units in the last place";
  let description = [{
    Without `full_range`, a divisor whose magnitude is above 2^126 is treated as
    infinite, as in PTX's `div.approx`. With it, the op is PTX's `div.full`.
  }];
  let arguments = (ins F32:$lhs, F32:$rhs, UnitAttr:$ftz, UnitAttr:$full_range);
  let results = (outs F32:$result);
  let assemblyFormat = [{
    (`ftz` $ftz^)? (`full_range` $full_range^)? operands attr-dict
  }];
}

#endif // PTX_DIALECT_SIMT_IR_SIMTFLOATOPS_TD
