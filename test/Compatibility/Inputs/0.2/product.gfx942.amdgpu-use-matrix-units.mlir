module attributes {simt.target = {accurate_exp_log = true, accurate_sin_cos = true, aggregate_arguments = true, aliased_shared = true, argument_bytes = 32768 : i64, barrier_skips_exited = true, call_stack = true, fast_unit_flushes = true, flushing_add = 0 : i64, flushing_fma = 0 : i64, fuses_constants = true, generic_pointers = true, global_atomic_add_f32 = true, global_atomic_add_f64 = true, global_atomic_i64 = true, has_f64 = true, integer_dot_product = true, keep_special_modes = 112 : i64, keep_subnormal_modes = 0 : i64, masks_uniform_loads = true, matrix_bf16_f32 = 0 : i64, matrix_f16_f16 = 0 : i64, matrix_f16_f32 = 0 : i64, matrix_s8_s32 = 0 : i64, matrix_u8_s32 = 0 : i64, max_threads = 1024 : i64, ordered_min_max = 112 : i64, round_to_nearest_modes = 112 : i64, rounded_add = 112 : i64, rounded_convert = 112 : i64, rounded_div = 112 : i64, rounded_fma = 112 : i64, rounded_from_integer = 96 : i64, rounded_sqrt = 112 : i64, shared_argument = false, shared_atomic_add_f32 = true, shared_atomic_add_f64 = true, shared_atomic_i64 = true, shared_bytes = 65536 : i64, skipped_narrowing = 0 : i64, slow_reciprocal = false, subgroup_progress = false, subgroup_size = 64 : i64, subnormal_add = 112 : i64, subnormal_compare = 112 : i64, subnormal_convert = 112 : i64, subnormal_div = 112 : i64, subnormal_fma = 112 : i64, subnormal_min_max = 112 : i64, subnormal_sqrt = 112 : i64, wrapping_atomics = true}} {
  memref.global "private" @product.tile : memref<256xi8, #simt.space<shared>> = uninitialized {alignment = 4 : i64}
  func.func @product() attributes {simt.kernel = #simt.kernel<parameters = [#simt.parameter<offset = 0, size = 8, alignment = 8>, #simt.parameter<offset = 8, size = 8, alignment = 8>], block_size = [64, 1, 1]>} {
    %c4_i32 = arith.constant 4 : i32
    %c0_i32 = arith.constant 0 : i32
    %c8_i32 = arith.constant 8 : i32
    %c4_i64 = arith.constant 4 : i64
    %thread_id_x = gpu.thread_id  x
    %0 = arith.index_castui %thread_id_x : index to i32
    %1 = memref.get_global @product.tile : memref<256xi8, #simt.space<shared>>
    %2 = simt.address_of %1 : memref<256xi8, #simt.space<shared>> -> i32
    %3 = arith.muli %0, %c4_i32 : i32
    %4 = arith.addi %3, %2 : i32
    %5 = simt.load <param> %c0_i32 : i32 -> i64
    %6 = simt.load <global> %5 {simt.asynchronous} : i64 -> i32
    simt.barrier
    simt.store <shared> %4, %6 : i32, i32
    %7 = simt.load <shared> %4 : i32 -> i32
    %c-1_i32 = arith.constant -1 : i32
    %c0_i32_0 = arith.constant 0 : i32
    %8 = llvm.call_intrinsic "llvm.amdgcn.mbcnt.lo"(%c-1_i32, %c0_i32_0) : (i32, i32) -> i32
    %c-1_i32_1 = arith.constant -1 : i32
    %9 = llvm.call_intrinsic "llvm.amdgcn.mbcnt.hi"(%c-1_i32_1, %8) : (i32, i32) -> i32
    %true = arith.constant true
    %10 = llvm.call_intrinsic "llvm.amdgcn.ballot"(%true) : (i1) -> i64
    %c-1_i64 = arith.constant -1 : i64
    %11 = arith.cmpi eq, %10, %c-1_i64 : i64
    cf.cond_br %11, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    %c1_i32 = arith.constant 1 : i32
    %12 = arith.shrui %9, %c1_i32 : i32
    %c1_i32_2 = arith.constant 1 : i32
    %13 = arith.andi %12, %c1_i32_2 : i32
    %c5_i32 = arith.constant 5 : i32
    %14 = arith.shli %13, %c5_i32 : i32
    %c2_i32 = arith.constant 2 : i32
    %15 = arith.shrui %9, %c2_i32 : i32
    %c3_i32 = arith.constant 3 : i32
    %16 = arith.andi %15, %c3_i32 : i32
    %c3_i32_3 = arith.constant 3 : i32
    %17 = arith.shli %16, %c3_i32_3 : i32
    %18 = arith.ori %14, %17 : i32
    %c1_i32_4 = arith.constant 1 : i32
    %19 = arith.andi %9, %c1_i32_4 : i32
    %c2_i32_5 = arith.constant 2 : i32
    %20 = arith.shli %19, %c2_i32_5 : i32
    %21 = arith.ori %18, %20 : i32
    %c15_i32 = arith.constant 15 : i32
    %22 = arith.andi %9, %c15_i32 : i32
    %c2_i32_6 = arith.constant 2 : i32
    %23 = arith.shli %22, %c2_i32_6 : i32
    %c8_i32_7 = arith.constant 8 : i32
    %24 = arith.andi %9, %c8_i32_7 : i32
    %c0_i32_8 = arith.constant 0 : i32
    %25 = arith.cmpi eq, %24, %c0_i32_8 : i32
    %c3_i32_9 = arith.constant 3 : i32
    %26 = arith.andi %9, %c3_i32_9 : i32
    %c4_i32_10 = arith.constant 4 : i32
    %27 = arith.shli %26, %c4_i32_10 : i32
    %c2_i32_11 = arith.constant 2 : i32
    %28 = arith.shrui %9, %c2_i32_11 : i32
    %29 = arith.ori %27, %28 : i32
    %cst = arith.constant dense<0> : vector<4xi32>
    %c4_i32_12 = arith.constant 4 : i32
    %30 = arith.shrui %9, %c4_i32_12 : i32
    %c3_i32_13 = arith.constant 3 : i32
    %31 = arith.andi %30, %c3_i32_13 : i32
    %c0_i32_14 = arith.constant 0 : i32
    %32 = arith.ori %21, %31 : i32
    %c2_i32_15 = arith.constant 2 : i32
    %33 = arith.shli %32, %c2_i32_15 : i32
    %34 = llvm.call_intrinsic "llvm.amdgcn.ds.bpermute"(%33, %7) : (i32, i32) -> i32
    %35 = arith.ori %23, %31 : i32
    %c2_i32_16 = arith.constant 2 : i32
    %36 = arith.shli %35, %c2_i32_16 : i32
    %37 = llvm.call_intrinsic "llvm.amdgcn.ds.bpermute"(%36, %7) : (i32, i32) -> i32
    %38 = vector.from_elements %34, %c0_i32_14 : vector<2xi32>
    %39 = llvm.bitcast %38 : vector<2xi32> to i64
    %40 = vector.from_elements %37, %c0_i32_14 : vector<2xi32>
    %41 = llvm.bitcast %40 : vector<2xi32> to i64
    %c0_i32_17 = arith.constant 0 : i32
    %42 = llvm.call_intrinsic "llvm.amdgcn.mfma.i32.16x16x32.i8"(%39, %41, %cst, %c0_i32_17, %c0_i32_17, %c0_i32_17) : (i64, i64, vector<4xi32>, i32, i32, i32) -> vector<4xi32>
    %43:4 = vector.to_elements %42 : vector<4xi32>
    %44 = arith.select %25, %43#0, %43#2 : i32
    %c2_i32_18 = arith.constant 2 : i32
    %45 = arith.shli %29, %c2_i32_18 : i32
    %46 = llvm.call_intrinsic "llvm.amdgcn.ds.bpermute"(%45, %44) : (i32, i32) -> i32
    %47 = arith.select %25, %43#1, %43#3 : i32
    %c2_i32_19 = arith.constant 2 : i32
    %48 = arith.shli %29, %c2_i32_19 : i32
    %49 = llvm.call_intrinsic "llvm.amdgcn.ds.bpermute"(%48, %47) : (i32, i32) -> i32
    %50 = arith.addi %46, %0 : i32
    %51 = arith.addi %49, %0 : i32
    cf.br ^bb3(%50, %51 : i32, i32)
  ^bb2:  // pred: ^bb0
    %52:2 = simt.mma <s8>[%7] * <s8>[%7] + <s32>[%0, %0] -> <s32> {simt.standby} : (i32, i32, i32, i32) -> (i32, i32)
    cf.br ^bb3(%52#0, %52#1 : i32, i32)
  ^bb3(%53: i32, %54: i32):  // 2 preds: ^bb1, ^bb2
    %55 = simt.load <param> %c8_i32 : i32 -> i64
    %56 = arith.extui %0 : i32 to i64
    %57 = arith.muli %56, %c4_i64 : i64
    %58 = arith.addi %57, %55 : i64
    simt.store <global> %58, %53 : i64, i32
    return
  }
}

