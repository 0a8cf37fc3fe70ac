module attributes {simt.target = {accurate_exp_log = false, accurate_sin_cos = false, aggregate_arguments = true, aliased_shared = true, argument_bytes = 256 : i64, barrier_skips_exited = true, call_stack = false, fast_unit_flushes = false, flushing_add = 0 : i64, flushing_fma = 0 : i64, fuses_constants = false, generic_pointers = false, global_atomic_add_f32 = false, global_atomic_add_f64 = false, global_atomic_i64 = true, has_f64 = true, integer_dot_product = false, keep_special_modes = 112 : i64, keep_subnormal_modes = 0 : i64, masks_uniform_loads = true, matrix_bf16_f32 = 0 : i64, matrix_f16_f16 = 0 : i64, matrix_f16_f32 = 0 : i64, matrix_s8_s32 = 0 : i64, matrix_u8_s32 = 0 : i64, max_threads = 1024 : i64, ordered_min_max = 0 : i64, round_to_nearest_modes = 112 : i64, rounded_add = 96 : i64, rounded_convert = 32 : i64, rounded_div = 0 : i64, rounded_fma = 96 : i64, rounded_from_integer = 96 : i64, rounded_sqrt = 0 : i64, shared_argument = false, shared_atomic_add_f32 = false, shared_atomic_add_f64 = false, shared_atomic_i64 = true, shared_bytes = 49152 : i64, skipped_narrowing = 16 : i64, slow_reciprocal = false, subgroup_progress = true, subgroup_size = 32 : i64, subnormal_add = 0 : i64, subnormal_compare = 0 : i64, subnormal_convert = 0 : i64, subnormal_div = 0 : i64, subnormal_fma = 0 : i64, subnormal_min_max = 0 : i64, subnormal_sqrt = 0 : i64, wrapping_atomics = false}} {
  memref.global @table : memref<8xi8, #simt.space<const>> = dense<[0, 0, -128, 63, 0, 0, -56, 66]> {alignment = 4 : i64, simt.data_offset = 0 : i64}
  memref.global @start : memref<8xi8, #simt.space<global>> = uninitialized {alignment = 8 : i64, simt.data_offset = 8 : i64, simt.relocations = [#simt.relocation<offset = 0, size = 8, symbol = @table, generic = true>]}
  memref.global "private" @rows.tile : memref<128xi8, #simt.space<shared>> = uninitialized {alignment = 4 : i64}
  func.func @rows() attributes {simt.dynamic_shared_bytes = 0 : i64, simt.hidden_arguments = [#simt.hidden_kind<module_data>], simt.kernel = #simt.kernel<parameters = [#simt.parameter<offset = 0, size = 4, alignment = 4>, #simt.parameter<offset = 4, size = 4, alignment = 4>, #simt.parameter<offset = 8, size = 8, alignment = 8>, #simt.parameter<offset = 16, size = 8, alignment = 8>], block_size = [8, 2, 2]>, simt.local_bytes = 0 : i64, simt.static_shared_bytes = 128 : i64} {
    %true = arith.constant true
    %c2_i32 = arith.constant 2 : i32
    %c8_i32 = arith.constant 8 : i32
    %c32_i32 = arith.constant 32 : i32
    %c0_i32 = arith.constant 0 : i32
    %c4_i32 = arith.constant 4 : i32
    %c4_i64 = arith.constant 4 : i64
    %cst = arith.constant 1.000000e+00 : f32
    %c500_i32 = arith.constant 500 : i32
    %c16_i32 = arith.constant 16 : i32
    %c24_i32 = arith.constant 24 : i32
    %c28_i32 = arith.constant 28 : i32
    %c32_i64 = arith.constant 32 : i64
    %c8_i64 = arith.constant 8 : i64
    %c2147483647_i32 = arith.constant 2147483647 : i32
    %c8388608_i32 = arith.constant 8388608 : i32
    %c-2147483648_i32 = arith.constant -2147483648 : i32
    %c20_i32 = arith.constant 20 : i32
    %thread_id_x = gpu.thread_id  x
    %0 = arith.index_castui %thread_id_x : index to i32
    %1 = arith.divui %0, %c8_i32 : i32
    %2 = arith.remui %1, %c2_i32 : i32
    %3 = arith.divui %1, %c2_i32 : i32
    %4 = arith.muli %3, %c2_i32 : i32
    %5 = arith.addi %4, %2 : i32
    %6 = arith.remui %0, %c8_i32 : i32
    %7 = arith.muli %5, %c8_i32 : i32
    %8 = arith.addi %7, %6 : i32
    %block_id_x = gpu.block_id  x
    %9 = arith.index_castui %block_id_x : index to i32
    %10 = arith.muli %9, %c32_i32 : i32
    %11 = arith.addi %10, %8 : i32
    %12 = simt.load <param> %c0_i32 : i32 -> i32
    %13 = arith.uitofp %11 : i32 to f32
    %14 = simt.load <param> %c4_i32 : i32 -> i32
    %15 = simt.load <param> %c24_i32 : i32 -> i32
    %16 = simt.load <param> %c28_i32 : i32 -> i32
    %17 = arith.extui %15 : i32 to i64
    %18 = arith.extui %16 : i32 to i64
    %19 = arith.shli %18, %c32_i64 : i64
    %20 = arith.ori %17, %19 : i64
    %21 = arith.addi %20, %c8_i64 : i64
    %22 = simt.load <global> %21 : i64 -> i64
    %23 = arith.extui %2 : i32 to i64
    %24 = arith.muli %23, %c4_i64 : i64
    %25 = arith.addi %24, %22 : i64
    %26 = simt.load <global> %25 : i64 -> f32
    %27 = arith.andi %14, %c2147483647_i32 : i32
    %28 = arith.cmpi ult, %27, %c8388608_i32 : i32
    %29 = arith.andi %14, %c-2147483648_i32 : i32
    %30 = arith.select %28, %29, %14 : i32
    %31 = arith.bitcast %30 : i32 to f32
    %32 = arith.bitcast %26 : f32 to i32
    %33 = arith.andi %32, %c2147483647_i32 : i32
    %34 = arith.cmpi ult, %33, %c8388608_i32 : i32
    %35 = arith.andi %32, %c-2147483648_i32 : i32
    %36 = arith.select %34, %35, %32 : i32
    %37 = arith.bitcast %36 : i32 to f32
    %38 = math.fma %13, %31, %37 : f32
    %39 = arith.bitcast %38 : f32 to i32
    %40 = arith.andi %39, %c2147483647_i32 : i32
    %41 = arith.cmpi ult, %40, %c8388608_i32 : i32
    %42 = arith.andi %39, %c-2147483648_i32 : i32
    %43 = arith.select %41, %42, %39 : i32
    %44 = arith.bitcast %43 : i32 to f32
    simt.barrier
    %45 = simt.loop no_unroll(%12, %44) : (i32, f32) -> f32 {
    ^bb0(%arg0: i32, %arg1: f32):
      %61 = arith.addf %arg1, %cst : f32
      %62 = arith.subi %arg0, %c500_i32 : i32
      %63 = arith.cmpi sge, %62, %c500_i32 : i32
      %64 = arith.xori %63, %true : i1
      simt.break_if %64 with %61 : f32
      simt.yield %62, %61 : i32, f32
    }
    %46 = arith.muli %8, %c4_i32 : i32
    simt.store <shared> %46, %45 : i32, f32
    simt.barrier
    %47 = arith.xori %8, %c8_i32 : i32
    %48 = arith.muli %47, %c4_i32 : i32
    %49 = simt.load <shared> %48 : i32 -> f32
    %50 = simt.load <param> %c16_i32 : i32 -> i32
    %51 = simt.load <param> %c20_i32 : i32 -> i32
    %52 = arith.extui %50 : i32 to i64
    %53 = arith.extui %51 : i32 to i64
    %54 = arith.shli %53, %c32_i64 : i64
    %55 = arith.ori %52, %54 : i64
    %56 = arith.extui %11 : i32 to i64
    %57 = arith.muli %56, %c4_i64 : i64
    %58 = arith.addi %57, %55 : i64
    %59 = arith.cmpi ult, %11, %12 : i32
    %60 = arith.xori %59, %true : i1
    scf.if %60 {
      simt.exit
    }
    simt.store <global> %58, %49 : i64, f32
    return
  }
}

