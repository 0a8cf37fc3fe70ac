//===- SIMTProductOps.td - Dot and matrix products ---------*- tablegen -*-===//

#ifndef PTX_DIALECT_SIMT_IR_SIMTPRODUCTOPS_TD
#define PTX_DIALECT_SIMT_IR_SIMTPRODUCTOPS_TD

include "PTX/Dialect/SIMT/IR/SIMTFloatOps.td"
include "PTX/Dialect/SIMT/IR/SIMTSyncOps.td"

def SIMT_Dot4Op : SIMT_Op<"dot4", [Pure]> {
  let summary = "`addend` plus the products of the four bytes of two words";
  let arguments = (ins I32:$lhs, I32:$rhs, I32:$addend, UnitAttr:$lhs_signed,
                       UnitAttr:$rhs_signed);
  let results = (outs I32:$result);
  let assemblyFormat = [{
    (`signed` $lhs_signed^)? $lhs `,` (`signed` $rhs_signed^)? $rhs `,` $addend
    attr-dict
  }];
}

def SIMT_MatrixElement : SIMT_Enum<"MatrixElement", "type of matrix elements", [
  SIMT_Case<"F16", "f16">, SIMT_Case<"BF16", "bf16">, SIMT_Case<"TF32", "tf32">,
  SIMT_Case<"F32", "f32">, SIMT_Case<"F64", "f64">, SIMT_Case<"E4M3", "e4m3">,
  SIMT_Case<"E5M2", "e5m2">, SIMT_Case<"S32", "s32">, SIMT_Case<"S8", "s8">,
  SIMT_Case<"U8", "u8">, SIMT_Case<"S4", "s4">, SIMT_Case<"U4", "u4">,
  SIMT_Case<"B1", "b1">]>;
def SIMT_MatrixElementAttr
    : SIMT_EnumAttr<SIMT_MatrixElement, "matrix_element">;

def SIMT_MmaOp : SIMT_ConvergentOp<"mma", [AttrSizedOperandSegments]> {
  let summary = "The whole warp computes the matrix `a * b + c`";
  let description = [{
    A matrix multiply-accumulate (MMA), D = A x B + C. The accumulator, C and D,
    has 8 or 16 rows and 8 columns. The elements are spread over the lanes as in
    PTX's `mma.sync`.

    A *slice* is as many consecutive values of `k` as one register holds, lowest
    bits first. `rowTiles` is the number of rows over 8. Lane `4 * g + t` holds:

    - in `a[rowTiles * s + r]`, slice `4 * s + t` of row `8 * r + g` of A;
    - in `b[s]`, slice `4 * s + t` of column `g` of B;
    - in element `2 * r + j` of `c` and `d`, row `8 * r + g`, column `2 * t + j`.

    For example, with `f16` operands, `a[0]` of lane 5 holds row 1 of A at `k` =
    2 and 3. Registers are `f64` for `f64`, `f32` for `f32`, and otherwise
    `i32`, so two elements of an `f16` accumulator share one.

    An `f64` accumulator takes fused multiply-adds in the order of `k`, under
    `rounding`. Other floats are summed in any order, with at least the
    precision of `d_type`. An integer accumulator wraps, unless `saturate` is
    set. With `exclusive`, the product of two bits is their exclusive or.
  }];
  let arguments = (ins
    Variadic<AnyTypeOf<[I32, F64]>>:$a, Variadic<AnyTypeOf<[I32, F64]>>:$b,
    Variadic<AnyTypeOf<[I32, F32, F64]>>:$c,
    SIMT_MatrixElementAttr:$a_type, SIMT_MatrixElementAttr:$b_type,
    SIMT_MatrixElementAttr:$c_type, SIMT_MatrixElementAttr:$d_type,
    DefaultValuedAttr<SIMT_RoundingAttr, "Rounding::Nearest">:$rounding,
    UnitAttr:$saturate, UnitAttr:$exclusive);
  let results = (outs Variadic<AnyTypeOf<[I32, F32, F64]>>:$d);
  let assemblyFormat = [{
    $a_type `[` $a `]` `*` $b_type `[` $b `]` `+` $c_type `[` $c `]` `->` $d_type
    (`rounding` $rounding^)? (`saturate` $saturate^)? (`exclusive` $exclusive^)?
    attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    /// The result's rows, over 8.
    unsigned getRowTiles() { return getA().size() / getB().size(); }
    /// The bits that an element takes in its register.
    static unsigned getWidth(MatrixElement element);
    static Type getRegisterType(MLIRContext *context, MatrixElement element);
  }];
}

def SIMT_LaneProductOp : SIMT_Op<"lane_product",
    [Pure, AttrSizedOperandSegments,
     RangedTypesMatchWith<"results have the types of the sums", "sums",
                          "results", "$_self">]> {
  let summary = "One lane's share of an emulated `simt.mma`";
  let description = [{
    For each slice of `k`, `a` has a register for each of the lane's rows of A,
    and `b` has one for each of its two columns of B. `sums` are the lane's
    elements of the accumulator. Result `2 * r + j` is that element plus the dot
    product of row `r` and column `j`. Elements are packed and multiplied as in
    `simt.mma`. The accumulator is `f32`, or `i32` that wraps.
  }];
  let arguments = (ins
    Variadic<I32>:$a, Variadic<I32>:$b, Variadic<AnyTypeOf<[I32, F32]>>:$sums,
    SIMT_MatrixElementAttr:$a_type, SIMT_MatrixElementAttr:$b_type,
    UnitAttr:$exclusive);
  let results = (outs Variadic<AnyTypeOf<[I32, F32]>>:$results);
  let assemblyFormat = [{
    $a_type `[` $a `]` `*` $b_type `[` $b `]` `+` `[` $sums `]`
    (`exclusive` $exclusive^)? attr-dict `:` type($sums)
  }];
  let hasVerifier = 1;
}

def SIMT_LoadMatricesOp : SIMT_ConvergentOp<"load_matrices",
    [SIMT_WarpOpInterface], [MemRead<SIMT_SharedMemory>]> {
  let summary = "The whole warp reads 8 x 8 matrices of halves, as `ldmatrix`";
  let description = [{
    There are one, two or four matrices, one for each result. Lane `8 * i + g`
    gives the shared `address` of row `g` of matrix `i`, a multiple of 16. Lane
    `4 * g + t` gets word `t` of row `g` or, if `transposed`, of column `g`.
    `mask` names every lane.
  }];
  let arguments = (ins I32:$address, I32:$mask, UnitAttr:$transposed);
  let results = (outs Variadic<I32>:$words);
  let assemblyFormat = [{
    (`transposed` $transposed^)? $address `mask` $mask attr-dict `:` type($words)
  }];
  let hasVerifier = 1;
}

def SIMT_LoadFactorOp : SIMT_ConvergentOp<"load_factor", [],
                                          [MemRead<SIMT_SharedMemory>]> {
  let summary = "The whole warp reads a factor of `simt.mma` from shared memory";
  let description = [{
    With four results it loads the A operand, of 16 rows, and with two the B
    operand, of 8 columns. Each row of A, or column of B, has 32 bytes, and
    starts `stride` bytes after the previous one. If `transposed`, it is
    consecutive values of `k` that are `stride` bytes apart.

    All lanes give the same address. It and the stride are multiples of 16.
    `sum` is the element type of the accumulator of the MMA that uses the
    result.
  }];
  let arguments = (ins SIMT_MatrixElementAttr:$element,
                       SIMT_MatrixElementAttr:$sum, I32:$address,
                       I32Attr:$stride, UnitAttr:$transposed);
  let results = (outs Variadic<I32>:$registers);
  let assemblyFormat = [{
    $element `for` $sum $address `stride` $stride (`transposed` $transposed^)? attr-dict
    `:` type($registers)
  }];
  let extraClassDeclaration = [{
    /// That of the address and of the stride.
    static constexpr uint32_t kAlignment = 16;
  }];
  let hasVerifier = 1;
}

#endif // PTX_DIALECT_SIMT_IR_SIMTPRODUCTOPS_TD
