module attributes {simt.target = {accurate_exp_log = false, accurate_sin_cos = false, aggregate_arguments = true, aliased_shared = true, argument_bytes = 256 : i64, barrier_skips_exited = true, call_stack = false, fast_unit_flushes = false, flushing_add = 0 : i64, flushing_fma = 0 : i64, generic_pointers = false, global_atomic_add_f32 = false, global_atomic_add_f64 = false, global_atomic_i64 = true, integer_dot_product = false, keep_special_modes = 112 : i64, keep_subnormal_modes = 0 : i64, matrix_bf16_f32 = 0 : i64, matrix_f16_f16 = 0 : i64, matrix_f16_f32 = 0 : i64, matrix_s8_s32 = 0 : i64, matrix_u8_s32 = 0 : i64, max_threads = 1024 : i64, ordered_min_max = 0 : i64, round_to_nearest_modes = 112 : i64, rounded_add = 96 : i64, rounded_convert = 32 : i64, rounded_div = 0 : i64, rounded_fma = 96 : i64, rounded_from_integer = 96 : i64, rounded_sqrt = 0 : i64, shared_argument = false, shared_atomic_add_f32 = false, shared_atomic_add_f64 = false, shared_atomic_i64 = true, shared_bytes = 49152 : i64, skipped_narrowing = 16 : i64, subgroup_progress = true, subgroup_size = 32 : i64, subnormal_add = 0 : i64, subnormal_compare = 0 : i64, subnormal_convert = 0 : i64, subnormal_div = 0 : i64, subnormal_fma = 0 : i64, subnormal_min_max = 0 : i64, subnormal_sqrt = 0 : i64, wrapping_atomics = false}} {
  memref.global @bias : memref<4xi8, #simt.space<global>> = dense<[0, 0, 0, 63]> {alignment = 4 : i64}
  memref.global @table : memref<8xi8, #simt.space<const>> = dense<[0, 0, -128, 63, 0, 0, -56, 66]> {alignment = 4 : i64}
  memref.global @second : memref<8xi8, #simt.space<global>> = uninitialized {alignment = 8 : i64, simt.relocations = [#simt.relocation<offset = 0, size = 8, symbol = @table, addend = 4, generic = true>]}
  func.func private @addBias(%arg0: i32) -> i32 {
    %alloca = memref.alloca() {alignment = 8 : i64} : memref<8xi8, #simt.space<local>>
    %0 = simt.address_of %alloca : memref<8xi8, #simt.space<local>> -> i32
    simt.store <local> %0, %arg0 : i32, i32
    %alloca_0 = memref.alloca() {alignment = 8 : i64} : memref<8xi8, #simt.space<local>>
    %1 = simt.address_of %alloca_0 : memref<8xi8, #simt.space<local>> -> i32
    %2 = simt.load <local> %0 : i32 -> f32
    %3 = memref.get_global @bias : memref<4xi8, #simt.space<global>>
    %4 = simt.address_of %3 : memref<4xi8, #simt.space<global>> -> i64
    %5 = simt.load <global> %4 : i64 -> f32
    %6 = simt.fadd contract %2, %5 : f32
    %7 = memref.get_global @second : memref<8xi8, #simt.space<global>>
    %8 = simt.address_of %7 : memref<8xi8, #simt.space<global>> -> i64
    %9 = simt.load <global> %8 : i64 -> i64
    %10 = simt.load <generic> %9 : i64 -> f32
    %11 = simt.fadd contract %6, %10 : f32
    simt.store <local> %1, %11 : i32, f32
    %12 = simt.load <local> %1 : i32 -> i32
    return %12 : i32
  }
  memref.global "private" @kernel.tile : memref<512xi8, #simt.space<shared>> = uninitialized {alignment = 4 : i64}
  func.func @kernel() attributes {simt.kernel = #simt.kernel<parameters = [#simt.parameter<offset = 0, size = 4, alignment = 4>, #simt.parameter<offset = 4, size = 4, alignment = 4>, #simt.parameter<offset = 8, size = 8, alignment = 8>, #simt.parameter<offset = 16, size = 8, alignment = 8>], max_threads = 128>} {
    %alloca = memref.alloca() {alignment = 8 : i64} : memref<8xi8, #simt.space<local>>
    %0 = simt.address_of %alloca : memref<8xi8, #simt.space<local>> -> i32
    %alloca_0 = memref.alloca() {alignment = 8 : i64} : memref<8xi8, #simt.space<local>>
    %1 = simt.address_of %alloca_0 : memref<8xi8, #simt.space<local>> -> i32
    %cst = arith.constant 0.000000e+00 : f32
    %block_id_x = gpu.block_id  x
    %2 = arith.index_castui %block_id_x : index to i32
    %block_dim_x = gpu.block_dim  x
    %3 = arith.index_castui %block_dim_x : index to i32
    %thread_id_x = gpu.thread_id  x
    %4 = arith.index_castui %thread_id_x : index to i32
    %5 = arith.muli %2, %3 : i32
    %6 = arith.addi %5, %4 : i32
    %c0_i32 = arith.constant 0 : i32
    %7 = simt.load <param> %c0_i32 : i32 -> i32
    %c0_i32_1 = arith.constant 0 : i32
    %8 = arith.cmpi eq, %7, %c0_i32_1 : i32
    cf.cond_br %8, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    simt.trap <trap>
    return
  ^bb2:  // pred: ^bb0
    %9 = arith.cmpi ult, %6, %7 : i32
    %c8_i32 = arith.constant 8 : i32
    %10 = simt.load <param> %c8_i32 : i32 -> i64
    %11 = arith.extui %6 : i32 to i64
    %c4_i64 = arith.constant 4 : i64
    %12 = arith.muli %11, %c4_i64 : i64
    %13 = arith.addi %12, %10 : i64
    cf.cond_br %9, ^bb3, ^bb4(%cst : f32)
  ^bb3:  // pred: ^bb2
    %14 = simt.load <global> %13 : i64 -> f32
    cf.br ^bb4(%14 : f32)
  ^bb4(%15: f32):  // 2 preds: ^bb2, ^bb3
    %16 = memref.get_global @kernel.tile : memref<512xi8, #simt.space<shared>>
    %17 = simt.address_of %16 : memref<512xi8, #simt.space<shared>> -> i32
    %c4_i32 = arith.constant 4 : i32
    %18 = arith.muli %4, %c4_i32 : i32
    %19 = arith.addi %18, %17 : i32
    simt.store <shared> %19, %15 : i32, f32
    simt.barrier
    cf.cond_br %9, ^bb5, ^bb6
  ^bb5:  // pred: ^bb4
    %c1_i32 = arith.constant 1 : i32
    %20 = arith.xori %4, %c1_i32 : i32
    %c4_i32_2 = arith.constant 4 : i32
    %21 = arith.muli %20, %c4_i32_2 : i32
    %22 = arith.addi %21, %17 : i32
    %23 = simt.load <shared> %22 : i32 -> f32
    %c4_i32_3 = arith.constant 4 : i32
    %24 = simt.load <param> %c4_i32_3 : i32 -> f32
    %25 = simt.fmul %23, %24 : f32
    simt.store <local> %0, %25 : i32, f32
    %26 = simt.load <local> %0 : i32 -> i32
    %27 = call @addBias(%26) : (i32) -> i32
    simt.store <local> %1, %27 : i32, i32
    %28 = simt.load <local> %1 : i32 -> f32
    %c16_i32 = arith.constant 16 : i32
    %29 = simt.load <param> %c16_i32 : i32 -> i64
    %30 = arith.extui %6 : i32 to i64
    %c4_i64_4 = arith.constant 4 : i64
    %31 = arith.muli %30, %c4_i64_4 : i64
    %32 = arith.addi %31, %29 : i64
    simt.store <global> %32, %28 : i64, f32
    cf.br ^bb6
  ^bb6:  // 2 preds: ^bb4, ^bb5
    return
  }
}

