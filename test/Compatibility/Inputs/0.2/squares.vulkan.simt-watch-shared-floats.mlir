module attributes {simt.target = {accurate_exp_log = false, accurate_sin_cos = false, aggregate_arguments = true, aliased_shared = true, argument_bytes = 256 : i64, barrier_skips_exited = true, call_stack = false, fast_unit_flushes = false, flushing_add = 0 : i64, flushing_fma = 0 : i64, fuses_constants = false, generic_pointers = false, global_atomic_add_f32 = false, global_atomic_add_f64 = false, global_atomic_i64 = true, has_f64 = true, integer_dot_product = false, keep_special_modes = 112 : i64, keep_subnormal_modes = 0 : i64, masks_uniform_loads = true, matrix_bf16_f32 = 0 : i64, matrix_f16_f16 = 0 : i64, matrix_f16_f32 = 0 : i64, matrix_s8_s32 = 0 : i64, matrix_u8_s32 = 0 : i64, max_threads = 1024 : i64, ordered_min_max = 0 : i64, round_to_nearest_modes = 112 : i64, rounded_add = 96 : i64, rounded_convert = 32 : i64, rounded_div = 0 : i64, rounded_fma = 96 : i64, rounded_from_integer = 96 : i64, rounded_sqrt = 0 : i64, shared_argument = false, shared_atomic_add_f32 = false, shared_atomic_add_f64 = false, shared_atomic_i64 = true, shared_bytes = 49152 : i64, skipped_narrowing = 16 : i64, slow_reciprocal = false, subgroup_progress = true, subgroup_size = 32 : i64, subnormal_add = 0 : i64, subnormal_compare = 0 : i64, subnormal_convert = 0 : i64, subnormal_div = 0 : i64, subnormal_fma = 0 : i64, subnormal_min_max = 0 : i64, subnormal_sqrt = 0 : i64, wrapping_atomics = false}} {
  memref.global "private" @squares.tile : memref<8xi8, #simt.space<shared>> = uninitialized {alignment = 4 : i64}
  memref.global "private" @squares.scratch : memref<16xi8, #simt.space<shared>> = uninitialized {alignment = 16 : i64}
  func.func @squares() attributes {simt.kernel = #simt.kernel<parameters = [#simt.parameter<offset = 0, size = 8, alignment = 8>, #simt.parameter<offset = 8, size = 8, alignment = 8>], block_size = [2, 1, 1]>} {
    %0 = memref.get_global @squares.scratch : memref<16xi8, #simt.space<shared>>
    %1 = simt.address_of %0 : memref<16xi8, #simt.space<shared>> -> i32
    %c0_i32 = arith.constant 0 : i32
    simt.store <shared> %1, %c0_i32 relaxed <block> : i32, i32
    simt.barrier
    %c0_i32_0 = arith.constant 0 : i32
    %c4_i64 = arith.constant 4 : i64
    %c4_i32 = arith.constant 4 : i32
    %c1_i32 = arith.constant 1 : i32
    %cst = arith.constant 0.000000e+00 : f32
    %c8_i32 = arith.constant 8 : i32
    %thread_id_x = gpu.thread_id  x
    %2 = arith.index_castui %thread_id_x : index to i32
    %3 = simt.load <param> %c0_i32_0 : i32 -> i64
    %4 = arith.extui %2 : i32 to i64
    %5 = arith.muli %4, %c4_i64 : i64
    %6 = arith.addi %5, %3 : i64
    %7 = simt.load <global> %6 : i64 -> f32
    %8 = memref.get_global @squares.tile : memref<8xi8, #simt.space<shared>>
    %9 = simt.address_of %8 : memref<8xi8, #simt.space<shared>> -> i32
    %10 = arith.muli %2, %c4_i32 : i32
    %11 = arith.addi %10, %9 : i32
    simt.store <shared> %11, %7 : i32, f32
    %12 = arith.bitcast %7 : f32 to i32
    %c1_i32_1 = arith.constant 1 : i32
    %13 = arith.shli %12, %c1_i32_1 : i32
    %c1_i32_2 = arith.constant 1 : i32
    %14 = arith.subi %13, %c1_i32_2 : i32
    %c1459617791_i32 = arith.constant 1459617791 : i32
    %15 = arith.cmpi ult, %14, %c1459617791_i32 : i32
    cf.cond_br %15 weights([1, 2000]), ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    %c1_i32_3 = arith.constant 1 : i32
    simt.store <shared> %1, %c1_i32_3 relaxed <block> : i32, i32
    cf.br ^bb2
  ^bb2:  // 2 preds: ^bb0, ^bb1
    simt.barrier
    %16 = simt.load <shared> %1 relaxed <block> : i32 -> i32
    %c0_i32_4 = arith.constant 0 : i32
    %17 = arith.cmpi ne, %16, %c0_i32_4 : i32
    %18 = arith.xori %2, %c1_i32 : i32
    %19 = arith.muli %18, %c4_i32 : i32
    %20 = arith.addi %19, %9 : i32
    %21 = simt.load <shared> %20 : i32 -> f32
    cf.cond_br %17 weights([1, 2000]), ^bb4, ^bb3
  ^bb3:  // pred: ^bb2
    %22 = simt.fma %21, %21, %cst {simt.no_subnormals} : f32
    %23 = simt.fma %21, %21, %22 {simt.no_subnormals} : f32
    %24 = simt.fma %21, %21, %23 {simt.no_subnormals} : f32
    %25 = simt.fma %21, %21, %24 {simt.grain = -126 : i32, simt.no_subnormals} : f32
    %26 = simt.fadd %25, %7 : f32
    cf.br ^bb5(%26 : f32)
  ^bb4:  // pred: ^bb2
    %27 = simt.fma %21, %21, %cst {simt.doubted} : f32
    %28 = simt.fma %21, %21, %27 {simt.doubted} : f32
    %29 = simt.fma %21, %21, %28 {simt.doubted} : f32
    %30 = simt.fma %21, %21, %29 {simt.doubted} : f32
    %31 = simt.fadd %30, %7 : f32
    cf.br ^bb5(%31 : f32)
  ^bb5(%32: f32):  // 2 preds: ^bb3, ^bb4
    %33 = simt.load <param> %c8_i32 : i32 -> i64
    %34 = arith.addi %5, %33 : i64
    simt.store <global> %34, %32 : i64, f32
    return
  }
}

