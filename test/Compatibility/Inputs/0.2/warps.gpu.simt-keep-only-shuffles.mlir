module attributes {simt.no_status_buffer, simt.target = {accurate_exp_log = false, accurate_sin_cos = false, aggregate_arguments = true, aliased_shared = true, argument_bytes = 32768 : i64, barrier_skips_exited = true, call_stack = false, fast_unit_flushes = false, flushing_add = 0 : i64, flushing_fma = 0 : i64, fuses_constants = true, generic_pointers = true, global_atomic_add_f32 = true, global_atomic_add_f64 = true, global_atomic_i64 = true, has_f64 = true, integer_dot_product = false, keep_special_modes = 112 : i64, keep_subnormal_modes = 0 : i64, masks_uniform_loads = true, matrix_bf16_f32 = 0 : i64, matrix_f16_f16 = 0 : i64, matrix_f16_f32 = 0 : i64, matrix_s8_s32 = 0 : i64, matrix_u8_s32 = 0 : i64, max_threads = 1024 : i64, ordered_min_max = 0 : i64, round_to_nearest_modes = 112 : i64, rounded_add = 112 : i64, rounded_convert = 112 : i64, rounded_div = 112 : i64, rounded_fma = 112 : i64, rounded_from_integer = 96 : i64, rounded_sqrt = 112 : i64, shared_argument = false, shared_atomic_add_f32 = true, shared_atomic_add_f64 = true, shared_atomic_i64 = true, shared_bytes = 233472 : i64, skipped_narrowing = 0 : i64, slow_reciprocal = false, subgroup_progress = false, subgroup_size = 64 : i64, subnormal_add = 112 : i64, subnormal_compare = 112 : i64, subnormal_convert = 112 : i64, subnormal_div = 112 : i64, subnormal_fma = 112 : i64, subnormal_min_max = 0 : i64, subnormal_sqrt = 112 : i64, wrapping_atomics = true}} {
  func.func @warps() attributes {simt.kernel = #simt.kernel<parameters = [#simt.parameter<offset = 0, size = 4, alignment = 4>, #simt.parameter<offset = 4, size = 4, alignment = 4>, #simt.parameter<offset = 8, size = 8, alignment = 8>, #simt.parameter<offset = 16, size = 8, alignment = 8>], block_size = [32, 1, 1], dynamic_shared = 0>, simt.no_active_mask, simt.parameter_types = [i32, f32, i64, i64]} {
    %c32_i32 = arith.constant 32 : i32
    %c1_i32 = arith.constant 1 : i32
    %c-1_i32 = arith.constant -1 : i32
    %c0_i32 = arith.constant 0 : i32
    %c16_i32 = arith.constant 16 : i32
    %c4_i64 = arith.constant 4 : i64
    %thread_id_x = gpu.thread_id  x
    %0 = arith.index_castui %thread_id_x : index to i32
    %block_id_x = gpu.block_id  x
    %1 = arith.index_castui %block_id_x : index to i32
    %2 = arith.muli %1, %c32_i32 : i32
    %3 = arith.addi %2, %0 : i32
    %4 = simt.shuffle <xor> %3, %c1_i32 mask %c-1_i32 {simt.meets = "shfl.bfly"}
    %5 = arith.andi %0, %c1_i32 : i32
    %6 = arith.cmpi ne, %5, %c0_i32 : i32
    %7 = simt.ballot %6 mask %c-1_i32 {simt.meets = "vote.ballot", simt.unconverged}
    simt.named_barrier <sync> %c1_i32 threads %c32_i32 {simt.whole_warp}
    %8 = math.ctpop %7 : i32
    %9 = arith.addi %4, %8 : i32
    %10 = simt.int_to_float <nearest> %9 : i32 to f32
    %11 = simt.load <param> %c0_i32 : i32 -> i32
    %12 = simt.load <param> %c16_i32 : i32 -> i64
    %13 = arith.extui %3 : i32 to i64
    %14 = arith.muli %13, %c4_i64 : i64
    %15 = arith.addi %14, %12 : i64
    %16 = arith.cmpi ult, %3, %11 : i32
    cf.cond_br %16, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    simt.store <global> %15, %10 : i64, f32
    cf.br ^bb2
  ^bb2:  // 2 preds: ^bb0, ^bb1
    return
  }
}

