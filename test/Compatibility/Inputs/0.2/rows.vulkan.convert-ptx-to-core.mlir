module attributes {simt.target = {accurate_exp_log = false, accurate_sin_cos = false, aggregate_arguments = true, aliased_shared = true, argument_bytes = 256 : i64, barrier_skips_exited = true, call_stack = false, fast_unit_flushes = false, flushing_add = 0 : i64, flushing_fma = 0 : i64, fuses_constants = false, generic_pointers = false, global_atomic_add_f32 = false, global_atomic_add_f64 = false, global_atomic_i64 = true, has_f64 = true, integer_dot_product = false, keep_special_modes = 112 : i64, keep_subnormal_modes = 0 : i64, masks_uniform_loads = true, matrix_bf16_f32 = 0 : i64, matrix_f16_f16 = 0 : i64, matrix_f16_f32 = 0 : i64, matrix_s8_s32 = 0 : i64, matrix_u8_s32 = 0 : i64, max_threads = 1024 : i64, ordered_min_max = 0 : i64, round_to_nearest_modes = 112 : i64, rounded_add = 96 : i64, rounded_convert = 32 : i64, rounded_div = 0 : i64, rounded_fma = 96 : i64, rounded_from_integer = 96 : i64, rounded_sqrt = 0 : i64, shared_argument = false, shared_atomic_add_f32 = false, shared_atomic_add_f64 = false, shared_atomic_i64 = true, shared_bytes = 49152 : i64, skipped_narrowing = 16 : i64, slow_reciprocal = false, subgroup_progress = true, subgroup_size = 32 : i64, subnormal_add = 0 : i64, subnormal_compare = 0 : i64, subnormal_convert = 0 : i64, subnormal_div = 0 : i64, subnormal_fma = 0 : i64, subnormal_min_max = 0 : i64, subnormal_sqrt = 0 : i64, wrapping_atomics = false}} {
  memref.global @table : memref<8xi8, #simt.space<const>> = dense<[0, 0, -128, 63, 0, 0, -56, 66]> {alignment = 4 : i64}
  memref.global @start : memref<8xi8, #simt.space<global>> = uninitialized {alignment = 8 : i64, simt.relocations = [#simt.relocation<offset = 0, size = 8, symbol = @table, generic = true>]}
  memref.global "private" @rows.tile : memref<128xi8, #simt.space<shared>> = uninitialized {alignment = 4 : i64}
  func.func @rows() attributes {simt.kernel = #simt.kernel<parameters = [#simt.parameter<offset = 0, size = 4, alignment = 4>, #simt.parameter<offset = 4, size = 4, alignment = 4>, #simt.parameter<offset = 8, size = 8, alignment = 8>, #simt.parameter<offset = 16, size = 8, alignment = 8>], block_size = [8, 2, 2]>} {
    %thread_id_y = gpu.thread_id  y
    %0 = arith.index_castui %thread_id_y : index to i32
    %thread_id_z = gpu.thread_id  z
    %1 = arith.index_castui %thread_id_z : index to i32
    %c2_i32 = arith.constant 2 : i32
    %2 = arith.muli %1, %c2_i32 : i32
    %3 = arith.addi %2, %0 : i32
    %thread_id_x = gpu.thread_id  x
    %4 = arith.index_castui %thread_id_x : index to i32
    %c8_i32 = arith.constant 8 : i32
    %5 = arith.muli %3, %c8_i32 : i32
    %6 = arith.addi %5, %4 : i32
    %block_id_x = gpu.block_id  x
    %7 = arith.index_castui %block_id_x : index to i32
    %c32_i32 = arith.constant 32 : i32
    %8 = arith.muli %7, %c32_i32 : i32
    %9 = arith.addi %8, %6 : i32
    %c0_i32 = arith.constant 0 : i32
    %10 = simt.load <param> %c0_i32 : i32 -> i32
    %11 = simt.int_to_float <nearest> %9 : i32 to f32
    %c4_i32 = arith.constant 4 : i32
    %12 = simt.load <param> %c4_i32 : i32 -> f32
    %13 = memref.get_global @start : memref<8xi8, #simt.space<global>>
    %14 = simt.address_of %13 : memref<8xi8, #simt.space<global>> -> i64
    %15 = simt.load <global> %14 : i64 -> i64
    %16 = arith.extui %0 : i32 to i64
    %c4_i64 = arith.constant 4 : i64
    %17 = arith.muli %16, %c4_i64 : i64
    %18 = arith.addi %17, %15 : i64
    %19 = simt.load <generic> %18 : i64 -> f32
    %20 = simt.fma ftz %11, %12, %19 : f32
    simt.barrier
    cf.br ^bb1(%10, %20 : i32, f32)
  ^bb1(%21: i32, %22: f32):  // 2 preds: ^bb0, ^bb1
    %cst = arith.constant 1.000000e+00 : f32
    %23 = simt.fadd ftz %22, %cst : f32
    %c500_i32 = arith.constant 500 : i32
    %24 = arith.subi %21, %c500_i32 : i32
    %c500_i32_0 = arith.constant 500 : i32
    %25 = arith.cmpi sge, %24, %c500_i32_0 : i32
    cf.cond_br %25, ^bb1(%24, %23 : i32, f32), ^bb2 {simt.no_unroll}
  ^bb2:  // pred: ^bb1
    %26 = memref.get_global @rows.tile : memref<128xi8, #simt.space<shared>>
    %27 = simt.address_of %26 : memref<128xi8, #simt.space<shared>> -> i32
    %c4_i32_1 = arith.constant 4 : i32
    %28 = arith.muli %6, %c4_i32_1 : i32
    %29 = arith.addi %28, %27 : i32
    simt.store <shared> %29, %23 : i32, f32
    simt.barrier
    %c8_i32_2 = arith.constant 8 : i32
    %30 = arith.xori %6, %c8_i32_2 : i32
    %c4_i32_3 = arith.constant 4 : i32
    %31 = arith.muli %30, %c4_i32_3 : i32
    %32 = arith.addi %31, %27 : i32
    %33 = simt.load <shared> %32 : i32 -> f32
    %c16_i32 = arith.constant 16 : i32
    %34 = simt.load <param> %c16_i32 : i32 -> i64
    %35 = arith.extui %9 : i32 to i64
    %c4_i64_4 = arith.constant 4 : i64
    %36 = arith.muli %35, %c4_i64_4 : i64
    %37 = arith.addi %36, %34 : i64
    %38 = arith.cmpi ult, %9, %10 : i32
    cf.cond_br %38, ^bb3, ^bb4
  ^bb3:  // pred: ^bb2
    simt.store <global> %37, %33 : i64, f32
    cf.br ^bb4
  ^bb4:  // 2 preds: ^bb2, ^bb3
    return
  }
}

