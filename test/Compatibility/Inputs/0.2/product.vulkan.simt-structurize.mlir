module attributes {simt.target = {accurate_exp_log = false, accurate_sin_cos = false, aggregate_arguments = true, aliased_shared = true, argument_bytes = 256 : i64, barrier_skips_exited = true, call_stack = false, fast_unit_flushes = false, flushing_add = 0 : i64, flushing_fma = 0 : i64, fuses_constants = false, generic_pointers = false, global_atomic_add_f32 = false, global_atomic_add_f64 = false, global_atomic_i64 = true, has_f64 = true, integer_dot_product = false, keep_special_modes = 112 : i64, keep_subnormal_modes = 0 : i64, masks_uniform_loads = true, matrix_bf16_f32 = 0 : i64, matrix_f16_f16 = 0 : i64, matrix_f16_f32 = 0 : i64, matrix_s8_s32 = 0 : i64, matrix_u8_s32 = 0 : i64, max_threads = 1024 : i64, ordered_min_max = 0 : i64, round_to_nearest_modes = 112 : i64, rounded_add = 96 : i64, rounded_convert = 32 : i64, rounded_div = 0 : i64, rounded_fma = 96 : i64, rounded_from_integer = 96 : i64, rounded_sqrt = 0 : i64, shared_argument = false, shared_atomic_add_f32 = false, shared_atomic_add_f64 = false, shared_atomic_i64 = true, shared_bytes = 49152 : i64, skipped_narrowing = 16 : i64, slow_reciprocal = false, subgroup_progress = true, subgroup_size = 32 : i64, subnormal_add = 0 : i64, subnormal_compare = 0 : i64, subnormal_convert = 0 : i64, subnormal_div = 0 : i64, subnormal_fma = 0 : i64, subnormal_min_max = 0 : i64, subnormal_sqrt = 0 : i64, wrapping_atomics = false}} {
  memref.global "private" @product.tile : memref<256xi8, #simt.space<shared>> = uninitialized {alignment = 4 : i64}
  func.func @product() attributes {simt.dynamic_shared_bytes = 0 : i64, simt.hidden_arguments = [], simt.kernel = #simt.kernel<parameters = [#simt.parameter<offset = 0, size = 8, alignment = 8>, #simt.parameter<offset = 8, size = 8, alignment = 8>], block_size = [64, 1, 1]>, simt.local_bytes = 0 : i64, simt.static_shared_bytes = 256 : i64} {
    %true = arith.constant true
    %c4_i32 = arith.constant 4 : i32
    %c8_i32 = arith.constant 8 : i32
    %c4_i64 = arith.constant 4 : i64
    %c0_i32 = arith.constant 0 : i32
    %c32_i64 = arith.constant 32 : i64
    %c31_i32 = arith.constant 31 : i32
    %c-4_i32 = arith.constant -4 : i32
    %c3_i32 = arith.constant 3 : i32
    %c-1_i32 = arith.constant -1 : i32
    %c24_i32 = arith.constant 24 : i32
    %c16_i32 = arith.constant 16 : i32
    %c1_i32 = arith.constant 1 : i32
    %c12_i32 = arith.constant 12 : i32
    %thread_id_x = gpu.thread_id  x
    %0 = arith.index_castui %thread_id_x : index to i32
    %1 = arith.muli %0, %c4_i32 : i32
    %2 = simt.load <param> %c0_i32 : i32 -> i32
    %3 = simt.load <param> %c4_i32 : i32 -> i32
    %4 = arith.extui %2 : i32 to i64
    %5 = arith.extui %3 : i32 to i64
    %6 = arith.shli %5, %c32_i64 : i64
    %7 = arith.ori %4, %6 : i64
    %8 = simt.load <global> %7 {simt.asynchronous} : i64 -> i32
    simt.barrier {simt.shared_only}
    simt.store <shared> %1, %8 : i32, i32
    %9 = simt.load <shared> %1 : i32 -> i32
    %10 = simt.loop(%c0_i32, %c0_i32) : (i32, i32) -> i32 {
    ^bb0(%arg0: i32, %arg1: i32):
      %21 = arith.andi %0, %c31_i32 : i32
      %22 = arith.andi %21, %c-4_i32 : i32
      %23 = arith.ori %22, %arg1 : i32
      %24 = arith.andi %21, %c3_i32 : i32
      %25 = arith.muli %24, %c8_i32 : i32
      %26 = arith.ori %25, %arg1 : i32
      %27 = arith.ori %26, %c4_i32 : i32
      %28 = simt.shuffle <index> %9, %23 mask %c-1_i32
      %29 = simt.shuffle <index> %9, %26 mask %c-1_i32
      %30 = simt.shuffle <index> %9, %27 mask %c-1_i32
      %31 = arith.shli %28, %c24_i32 : i32
      %32 = arith.shrsi %31, %c24_i32 : i32
      %33 = arith.shli %29, %c24_i32 : i32
      %34 = arith.shrsi %33, %c24_i32 : i32
      %35 = arith.muli %32, %34 : i32
      %36 = arith.addi %arg0, %35 : i32
      %37 = arith.shli %28, %c16_i32 : i32
      %38 = arith.shrsi %37, %c24_i32 : i32
      %39 = arith.shli %29, %c16_i32 : i32
      %40 = arith.shrsi %39, %c24_i32 : i32
      %41 = arith.muli %38, %40 : i32
      %42 = arith.addi %36, %41 : i32
      %43 = arith.shli %28, %c8_i32 : i32
      %44 = arith.shrsi %43, %c24_i32 : i32
      %45 = arith.shli %29, %c8_i32 : i32
      %46 = arith.shrsi %45, %c24_i32 : i32
      %47 = arith.muli %44, %46 : i32
      %48 = arith.addi %42, %47 : i32
      %49 = arith.shrsi %28, %c24_i32 : i32
      %50 = arith.shrsi %29, %c24_i32 : i32
      %51 = arith.muli %49, %50 : i32
      %52 = arith.addi %48, %51 : i32
      %53 = arith.addi %arg1, %c1_i32 : i32
      %54 = arith.cmpi ult, %53, %c4_i32 : i32
      %55 = arith.xori %54, %true : i1
      simt.break_if %55 with %52 : i32
      simt.yield %52, %53 : i32, i32
    }
    %11 = arith.addi %10, %0 : i32
    %12 = simt.load <param> %c8_i32 : i32 -> i32
    %13 = simt.load <param> %c12_i32 : i32 -> i32
    %14 = arith.extui %12 : i32 to i64
    %15 = arith.extui %13 : i32 to i64
    %16 = arith.shli %15, %c32_i64 : i64
    %17 = arith.ori %14, %16 : i64
    %18 = arith.extui %0 : i32 to i64
    %19 = arith.muli %18, %c4_i64 : i64
    %20 = arith.addi %19, %17 : i64
    simt.store <global> %20, %11 : i64, i32
    return
  }
}

