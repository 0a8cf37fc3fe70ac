module attributes {simt.no_status_buffer, simt.target = {accurate_exp_log = false, accurate_sin_cos = false, aggregate_arguments = true, aliased_shared = true, argument_bytes = 32768 : i64, barrier_skips_exited = true, call_stack = false, fast_unit_flushes = false, flushing_add = 0 : i64, flushing_fma = 0 : i64, fuses_constants = true, generic_pointers = true, global_atomic_add_f32 = true, global_atomic_add_f64 = true, global_atomic_i64 = true, has_f64 = true, integer_dot_product = false, keep_special_modes = 112 : i64, keep_subnormal_modes = 0 : i64, masks_uniform_loads = true, matrix_bf16_f32 = 0 : i64, matrix_f16_f16 = 0 : i64, matrix_f16_f32 = 0 : i64, matrix_s8_s32 = 0 : i64, matrix_u8_s32 = 0 : i64, max_threads = 1024 : i64, ordered_min_max = 0 : i64, round_to_nearest_modes = 112 : i64, rounded_add = 112 : i64, rounded_convert = 112 : i64, rounded_div = 112 : i64, rounded_fma = 112 : i64, rounded_from_integer = 96 : i64, rounded_sqrt = 112 : i64, shared_argument = false, shared_atomic_add_f32 = true, shared_atomic_add_f64 = true, shared_atomic_i64 = true, shared_bytes = 233472 : i64, skipped_narrowing = 0 : i64, slow_reciprocal = false, subgroup_progress = false, subgroup_size = 64 : i64, subnormal_add = 112 : i64, subnormal_compare = 112 : i64, subnormal_convert = 112 : i64, subnormal_div = 112 : i64, subnormal_fma = 112 : i64, subnormal_min_max = 0 : i64, subnormal_sqrt = 112 : i64, wrapping_atomics = true}} {
  memref.global @table : memref<8xi8, #simt.space<const>> = dense<[0, 0, -128, 63, 0, 0, -56, 66]> {alignment = 4 : i64}
  memref.global @start : memref<8xi8, #simt.space<global>> = uninitialized {alignment = 8 : i64, simt.relocations = [#simt.relocation<offset = 0, size = 8, symbol = @table, generic = true>]}
  memref.global "private" @rows.tile : memref<128xi8, #simt.space<shared>> = uninitialized {alignment = 4 : i64}
  func.func @rows() attributes {simt.kernel = #simt.kernel<parameters = [#simt.parameter<offset = 0, size = 4, alignment = 4>, #simt.parameter<offset = 4, size = 4, alignment = 4>, #simt.parameter<offset = 8, size = 8, alignment = 8>, #simt.parameter<offset = 16, size = 8, alignment = 8>], block_size = [8, 2, 2], dynamic_shared = 0>, simt.no_active_mask, simt.parameter_types = [i32, f32, i64, i64]} {
    %c2_i32 = arith.constant 2 : i32
    %c8_i32 = arith.constant 8 : i32
    %c32_i32 = arith.constant 32 : i32
    %c0_i32 = arith.constant 0 : i32
    %c4_i32 = arith.constant 4 : i32
    %c4_i64 = arith.constant 4 : i64
    %cst = arith.constant 1.000000e+00 : f32
    %c500_i32 = arith.constant 500 : i32
    %c16_i32 = arith.constant 16 : i32
    %thread_id_y = gpu.thread_id  y
    %0 = arith.index_castui %thread_id_y : index to i32
    %thread_id_z = gpu.thread_id  z
    %1 = arith.index_castui %thread_id_z : index to i32
    %2 = arith.muli %1, %c2_i32 : i32
    %3 = arith.addi %2, %0 : i32
    %thread_id_x = gpu.thread_id  x
    %4 = arith.index_castui %thread_id_x : index to i32
    %5 = arith.muli %3, %c8_i32 : i32
    %6 = arith.addi %5, %4 : i32
    %block_id_x = gpu.block_id  x
    %7 = arith.index_castui %block_id_x : index to i32
    %8 = arith.muli %7, %c32_i32 : i32
    %9 = arith.addi %8, %6 : i32
    %10 = simt.load <param> %c0_i32 : i32 -> i32
    %11 = arith.uitofp %9 : i32 to f32
    %12 = simt.load <param> %c4_i32 : i32 -> f32
    %13 = memref.get_global @start : memref<8xi8, #simt.space<global>>
    %14 = simt.address_of %13 : memref<8xi8, #simt.space<global>> -> i64
    %15 = simt.load <global> %14 : i64 -> i64
    %16 = arith.extui %0 : i32 to i64
    %17 = arith.muli %16, %c4_i64 : i64
    %18 = arith.addi %17, %15 : i64
    %19 = simt.load <generic> %18 : i64 -> f32
    %20 = arith.bitcast %12 : f32 to i32
    %c2147483647_i32 = arith.constant 2147483647 : i32
    %21 = arith.andi %20, %c2147483647_i32 : i32
    %c8388608_i32 = arith.constant 8388608 : i32
    %22 = arith.cmpi ult, %21, %c8388608_i32 : i32
    %c-2147483648_i32 = arith.constant -2147483648 : i32
    %23 = arith.andi %20, %c-2147483648_i32 : i32
    %24 = arith.select %22, %23, %20 : i32
    %25 = arith.bitcast %24 : i32 to f32
    %26 = arith.bitcast %19 : f32 to i32
    %c2147483647_i32_0 = arith.constant 2147483647 : i32
    %27 = arith.andi %26, %c2147483647_i32_0 : i32
    %c8388608_i32_1 = arith.constant 8388608 : i32
    %28 = arith.cmpi ult, %27, %c8388608_i32_1 : i32
    %c-2147483648_i32_2 = arith.constant -2147483648 : i32
    %29 = arith.andi %26, %c-2147483648_i32_2 : i32
    %30 = arith.select %28, %29, %26 : i32
    %31 = arith.bitcast %30 : i32 to f32
    %32 = math.fma %11, %25, %31 : f32
    %33 = arith.bitcast %32 : f32 to i32
    %c2147483647_i32_3 = arith.constant 2147483647 : i32
    %34 = arith.andi %33, %c2147483647_i32_3 : i32
    %c8388608_i32_4 = arith.constant 8388608 : i32
    %35 = arith.cmpi ult, %34, %c8388608_i32_4 : i32
    %c-2147483648_i32_5 = arith.constant -2147483648 : i32
    %36 = arith.andi %33, %c-2147483648_i32_5 : i32
    %37 = arith.select %35, %36, %33 : i32
    %38 = arith.bitcast %37 : i32 to f32
    simt.barrier
    cf.br ^bb1(%10, %38 : i32, f32)
  ^bb1(%39: i32, %40: f32):  // 2 preds: ^bb0, ^bb1
    %41 = arith.addf %40, %cst : f32
    %42 = arith.subi %39, %c500_i32 : i32
    %43 = arith.cmpi sge, %42, %c500_i32 : i32
    cf.cond_br %43, ^bb1(%42, %41 : i32, f32), ^bb2 {simt.no_unroll}
  ^bb2:  // pred: ^bb1
    %44 = memref.get_global @rows.tile : memref<128xi8, #simt.space<shared>>
    %45 = simt.address_of %44 : memref<128xi8, #simt.space<shared>> -> i32
    %46 = arith.muli %6, %c4_i32 : i32
    %47 = arith.addi %46, %45 : i32
    simt.store <shared> %47, %41 : i32, f32
    simt.barrier
    %48 = arith.xori %6, %c8_i32 : i32
    %49 = arith.muli %48, %c4_i32 : i32
    %50 = arith.addi %49, %45 : i32
    %51 = simt.load <shared> %50 : i32 -> f32
    %52 = simt.load <param> %c16_i32 : i32 -> i64
    %53 = arith.extui %9 : i32 to i64
    %54 = arith.muli %53, %c4_i64 : i64
    %55 = arith.addi %54, %52 : i64
    %56 = arith.cmpi ult, %9, %10 : i32
    cf.cond_br %56, ^bb3, ^bb4
  ^bb3:  // pred: ^bb2
    simt.store <global> %55, %51 : i64, f32
    cf.br ^bb4
  ^bb4:  // 2 preds: ^bb2, ^bb3
    return
  }
}

