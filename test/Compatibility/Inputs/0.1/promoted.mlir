module attributes {ptx.address_size = 64 : i32, ptx.target = ["sm_80"], ptx.version = 80 : i32} {
  ptx.variable global @bias : <f32 align 4> {initializer = array<i8: 0, 0, 0, 63>}
  ptx.variable const @table : <f32 [2] align 4> {initializer = array<i8: 0, 0, -128, 63, 0, 0, -56, 66>}
  ptx.variable global @second : <u64 align 8> {initializer = array<i8: 0, 0, 0, 0, 0, 0, 0, 0>, relocations = [#ptx.relocation<offset = 0, size = 8, symbol = @table, addend = 4, generic = true>]}
  ptx.func private @addBias(%arg0: i64 {ptx.param = #ptx.param<"value", <f32 align 4>>}, %arg1: i64 {ptx.param = #ptx.param<"sum", <f32 align 4>, isResult = true>}) {
    %0 = ptx.ld<param, f32>(%arg0) : (i64) -> f32
    %1 = ptx.address_of @bias : i64
    %2 = ptx.ld<global, f32>(%1) : (i64) -> f32
    %3 = ptx.add<f32>(%0, %2) : (f32, f32) -> f32
    %4 = ptx.address_of @second : i64
    %5 = ptx.ld<global, u64>(%4) : (i64) -> i64
    %6 = ptx.ld<f32>(%5) : (i64) -> f32
    %7 = ptx.add<f32>(%3, %6) : (f32, f32) -> f32
    ptx.st<param, f32>(%arg1, %7) : (i64, f32) -> ()
    ptx.ret
  }
  ptx.variable shared @kernel.tile : <f32 [128] align 4> {sym_visibility = "private"}
  ptx.func visible kernel @kernel(%arg0: i64 {ptx.param = #ptx.param<"n", <u32 align 4>>}, %arg1: i64 {ptx.param = #ptx.param<"a", <f32 align 4>>}, %arg2: i64 {ptx.param = #ptx.param<"x", <u64 align 8>>}, %arg3: i64 {ptx.param = #ptx.param<"y", <u64 align 8>>}) attributes {directives = {maxntid = array<i32: 128>}} {
    %0 = ptx.constant 0.000000e+00 : f32
    %1 = ptx.frame_variable param "argument" <f32 align 4> : i64
    %2 = ptx.frame_variable param "result" <f32 align 4> : i64
    %3 = ptx.sreg ctaid : i32
    %4 = ptx.sreg ntid : i32
    %5 = ptx.sreg tid : i32
    %6 = ptx.mad<lo, u32>(%3, %4, %5) : (i32, i32, i32) -> i32
    %7 = ptx.ld<param, u32>(%arg0) : (i64) -> i32
    %8 = ptx.constant 0 : i32
    %result = ptx.setp<eq, u32>(%7, %8) : (i32, i32) -> i1
    ptx.cond_bra %result, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    ptx.trap
  ^bb2:  // pred: ^bb0
    %result_0 = ptx.setp<lt, u32>(%6, %7) : (i32, i32) -> i1
    %9 = ptx.ld<param, u64>(%arg2) : (i64) -> i64
    %10 = ptx.constant 4 : i32
    %11 = ptx.mad<wide, u32>(%6, %10, %9) : (i32, i32, i64) -> i64
    ptx.cond_bra %result_0, ^bb3, ^bb4(%0 : f32)
  ^bb3:  // pred: ^bb2
    %12 = ptx.ld<global, f32>(%11) : (i64) -> f32
    ptx.bra ^bb4(%12 : f32)
  ^bb4(%13: f32):  // 2 preds: ^bb2, ^bb3
    %14 = ptx.address_of @kernel.tile : i32
    %15 = ptx.constant 4 : i32
    %16 = ptx.mad<lo, u32>(%5, %15, %14) : (i32, i32, i32) -> i32
    ptx.st<shared, f32>(%16, %13) : (i32, f32) -> ()
    %17 = ptx.constant 0 : i32
    ptx.bar.sync<aligned>(%17) : (i32) -> ()
    ptx.cond_bra %result_0, ^bb5, ^bb6
  ^bb5:  // pred: ^bb4
    %18 = ptx.constant 1 : i32
    %19 = ptx.xor<b32>(%5, %18) : (i32, i32) -> i32
    %20 = ptx.constant 4 : i32
    %21 = ptx.mad<lo, u32>(%19, %20, %14) : (i32, i32, i32) -> i32
    %22 = ptx.ld<shared, f32>(%21) : (i32) -> f32
    %23 = ptx.ld<param, f32>(%arg1) : (i64) -> f32
    %24 = ptx.mul<rn, f32>(%22, %23) : (f32, f32) -> f32
    ptx.st<param, f32>(%1, %24) : (i64, f32) -> ()
    ptx.call uni @addBias(%1, %2) : (i64, i64) -> ()
    %25 = ptx.ld<param, f32>(%2) : (i64) -> f32
    %26 = ptx.ld<param, u64>(%arg3) : (i64) -> i64
    %27 = ptx.constant 4 : i32
    %28 = ptx.mad<wide, u32>(%6, %27, %26) : (i32, i32, i64) -> i64
    ptx.st<global, f32>(%28, %25) : (i64, f32) -> ()
    ptx.bra ^bb6
  ^bb6:  // 2 preds: ^bb4, ^bb5
    ptx.ret
  }
}

