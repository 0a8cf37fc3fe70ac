module attributes {simt.target = {accurate_exp_log = false, accurate_sin_cos = false, aggregate_arguments = true, aliased_shared = true, argument_bytes = 256 : i64, barrier_skips_exited = true, call_stack = false, fast_unit_flushes = false, flushing_add = 0 : i64, flushing_fma = 0 : i64, fuses_constants = false, generic_pointers = false, global_atomic_add_f32 = false, global_atomic_add_f64 = false, global_atomic_i64 = true, has_f64 = true, integer_dot_product = false, keep_special_modes = 112 : i64, keep_subnormal_modes = 0 : i64, masks_uniform_loads = true, matrix_bf16_f32 = 0 : i64, matrix_f16_f16 = 0 : i64, matrix_f16_f32 = 0 : i64, matrix_s8_s32 = 0 : i64, matrix_u8_s32 = 0 : i64, max_threads = 1024 : i64, ordered_min_max = 0 : i64, round_to_nearest_modes = 112 : i64, rounded_add = 96 : i64, rounded_convert = 32 : i64, rounded_div = 0 : i64, rounded_fma = 96 : i64, rounded_from_integer = 96 : i64, rounded_sqrt = 0 : i64, shared_argument = false, shared_atomic_add_f32 = false, shared_atomic_add_f64 = false, shared_atomic_i64 = true, shared_bytes = 49152 : i64, skipped_narrowing = 16 : i64, slow_reciprocal = false, subgroup_progress = true, subgroup_size = 32 : i64, subnormal_add = 0 : i64, subnormal_compare = 0 : i64, subnormal_convert = 0 : i64, subnormal_div = 0 : i64, subnormal_fma = 0 : i64, subnormal_min_max = 0 : i64, subnormal_sqrt = 0 : i64, wrapping_atomics = false}} {
  memref.global @table : memref<8xi8, #simt.space<const>> = dense<[0, 0, -128, 63, 0, 0, -56, 66]> {alignment = 4 : i64, simt.data_offset = 0 : i64}
  memref.global @start : memref<8xi8, #simt.space<global>> = uninitialized {alignment = 8 : i64, simt.data_offset = 8 : i64, simt.relocations = [#simt.relocation<offset = 0, size = 8, symbol = @table, generic = true>]}
  memref.global "private" @rows.tile : memref<128xi8, #simt.space<shared>> = uninitialized {alignment = 4 : i64}
  func.func @rows() attributes {simt.dynamic_shared_bytes = 0 : i64, simt.kernel = #simt.kernel<parameters = [#simt.parameter<offset = 0, size = 4, alignment = 4>, #simt.parameter<offset = 4, size = 4, alignment = 4>, #simt.parameter<offset = 8, size = 8, alignment = 8>, #simt.parameter<offset = 16, size = 8, alignment = 8>], block_size = [8, 2, 2]>, simt.local_bytes = 0 : i64, simt.static_shared_bytes = 128 : i64} {
    %c2_i32 = arith.constant 2 : i32
    %c8_i32 = arith.constant 8 : i32
    %c32_i32 = arith.constant 32 : i32
    %c0_i32 = arith.constant 0 : i32
    %c4_i32 = arith.constant 4 : i32
    %c4_i64 = arith.constant 4 : i64
    %cst = arith.constant 1.000000e+00 : f32
    %c500_i32 = arith.constant 500 : i32
    %c16_i32 = arith.constant 16 : i32
    %thread_id_x = gpu.thread_id  x
    %0 = arith.index_castui %thread_id_x : index to i32
    %c8_i32_0 = arith.constant 8 : i32
    %1 = arith.divui %0, %c8_i32_0 : i32
    %c2_i32_1 = arith.constant 2 : i32
    %2 = arith.remui %1, %c2_i32_1 : i32
    %3 = arith.index_castui %2 : i32 to index
    %4 = arith.index_castui %3 : index to i32
    %thread_id_x_2 = gpu.thread_id  x
    %5 = arith.index_castui %thread_id_x_2 : index to i32
    %c8_i32_3 = arith.constant 8 : i32
    %6 = arith.divui %5, %c8_i32_3 : i32
    %c2_i32_4 = arith.constant 2 : i32
    %7 = arith.divui %6, %c2_i32_4 : i32
    %8 = arith.index_castui %7 : i32 to index
    %9 = arith.index_castui %8 : index to i32
    %10 = arith.muli %9, %c2_i32 : i32
    %11 = arith.addi %10, %4 : i32
    %thread_id_x_5 = gpu.thread_id  x
    %12 = arith.index_castui %thread_id_x_5 : index to i32
    %c8_i32_6 = arith.constant 8 : i32
    %13 = arith.remui %12, %c8_i32_6 : i32
    %14 = arith.index_castui %13 : i32 to index
    %15 = arith.index_castui %14 : index to i32
    %16 = arith.muli %11, %c8_i32 : i32
    %17 = arith.addi %16, %15 : i32
    %block_id_x = gpu.block_id  x
    %18 = arith.index_castui %block_id_x : index to i32
    %19 = arith.muli %18, %c32_i32 : i32
    %20 = arith.addi %19, %17 : i32
    %21 = simt.load <param> %c0_i32 : i32 -> i32
    %22 = arith.uitofp %20 : i32 to f32
    %23 = simt.load <param> %c4_i32 : i32 -> f32
    %24 = simt.hidden_argument <module_data> : i64
    %c8_i64 = arith.constant 8 : i64
    %25 = arith.addi %24, %c8_i64 : i64
    %26 = simt.load <global> %25 : i64 -> i64
    %27 = arith.extui %4 : i32 to i64
    %28 = arith.muli %27, %c4_i64 : i64
    %29 = arith.addi %28, %26 : i64
    %30 = simt.load <global> %29 : i64 -> f32
    %31 = arith.bitcast %23 : f32 to i32
    %c2147483647_i32 = arith.constant 2147483647 : i32
    %32 = arith.andi %31, %c2147483647_i32 : i32
    %c8388608_i32 = arith.constant 8388608 : i32
    %33 = arith.cmpi ult, %32, %c8388608_i32 : i32
    %c-2147483648_i32 = arith.constant -2147483648 : i32
    %34 = arith.andi %31, %c-2147483648_i32 : i32
    %35 = arith.select %33, %34, %31 : i32
    %36 = arith.bitcast %35 : i32 to f32
    %37 = arith.bitcast %30 : f32 to i32
    %c2147483647_i32_7 = arith.constant 2147483647 : i32
    %38 = arith.andi %37, %c2147483647_i32_7 : i32
    %c8388608_i32_8 = arith.constant 8388608 : i32
    %39 = arith.cmpi ult, %38, %c8388608_i32_8 : i32
    %c-2147483648_i32_9 = arith.constant -2147483648 : i32
    %40 = arith.andi %37, %c-2147483648_i32_9 : i32
    %41 = arith.select %39, %40, %37 : i32
    %42 = arith.bitcast %41 : i32 to f32
    %43 = math.fma %22, %36, %42 : f32
    %44 = arith.bitcast %43 : f32 to i32
    %c2147483647_i32_10 = arith.constant 2147483647 : i32
    %45 = arith.andi %44, %c2147483647_i32_10 : i32
    %c8388608_i32_11 = arith.constant 8388608 : i32
    %46 = arith.cmpi ult, %45, %c8388608_i32_11 : i32
    %c-2147483648_i32_12 = arith.constant -2147483648 : i32
    %47 = arith.andi %44, %c-2147483648_i32_12 : i32
    %48 = arith.select %46, %47, %44 : i32
    %49 = arith.bitcast %48 : i32 to f32
    simt.barrier
    cf.br ^bb1(%21, %49 : i32, f32)
  ^bb1(%50: i32, %51: f32):  // 2 preds: ^bb0, ^bb1
    %52 = arith.addf %51, %cst : f32
    %53 = arith.subi %50, %c500_i32 : i32
    %54 = arith.cmpi sge, %53, %c500_i32 : i32
    cf.cond_br %54, ^bb1(%53, %52 : i32, f32), ^bb2 {simt.no_unroll}
  ^bb2:  // pred: ^bb1
    %c0_i32_13 = arith.constant 0 : i32
    %55 = arith.muli %17, %c4_i32 : i32
    %56 = arith.addi %55, %c0_i32_13 : i32
    simt.store <shared> %56, %52 : i32, f32
    simt.barrier
    %57 = arith.xori %17, %c8_i32 : i32
    %58 = arith.muli %57, %c4_i32 : i32
    %59 = arith.addi %58, %c0_i32_13 : i32
    %60 = simt.load <shared> %59 : i32 -> f32
    %61 = simt.load <param> %c16_i32 : i32 -> i64
    %62 = arith.extui %20 : i32 to i64
    %63 = arith.muli %62, %c4_i64 : i64
    %64 = arith.addi %63, %61 : i64
    %65 = arith.cmpi ult, %20, %21 : i32
    cf.cond_br %65, ^bb3, ^bb4
  ^bb3:  // pred: ^bb2
    simt.store <global> %64, %60 : i64, f32
    cf.br ^bb4
  ^bb4:  // 2 preds: ^bb2, ^bb3
    return
  }
}

