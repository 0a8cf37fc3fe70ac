module attributes {simt.target = {accurate_exp_log = false, accurate_sin_cos = false, aggregate_arguments = true, aliased_shared = true, argument_bytes = 256 : i64, barrier_skips_exited = true, call_stack = false, fast_unit_flushes = false, flushing_add = 0 : i64, flushing_fma = 0 : i64, fuses_constants = false, generic_pointers = false, global_atomic_add_f32 = false, global_atomic_add_f64 = false, global_atomic_i64 = true, has_f64 = true, integer_dot_product = false, keep_special_modes = 112 : i64, keep_subnormal_modes = 0 : i64, masks_uniform_loads = true, matrix_bf16_f32 = 0 : i64, matrix_f16_f16 = 0 : i64, matrix_f16_f32 = 0 : i64, matrix_s8_s32 = 0 : i64, matrix_u8_s32 = 0 : i64, max_threads = 1024 : i64, ordered_min_max = 0 : i64, round_to_nearest_modes = 112 : i64, rounded_add = 96 : i64, rounded_convert = 32 : i64, rounded_div = 0 : i64, rounded_fma = 96 : i64, rounded_from_integer = 96 : i64, rounded_sqrt = 0 : i64, shared_argument = false, shared_atomic_add_f32 = false, shared_atomic_add_f64 = false, shared_atomic_i64 = true, shared_bytes = 16 : i64, skipped_narrowing = 16 : i64, slow_reciprocal = false, subgroup_progress = true, subgroup_size = 8 : i64, subnormal_add = 0 : i64, subnormal_compare = 0 : i64, subnormal_convert = 0 : i64, subnormal_div = 0 : i64, subnormal_fma = 0 : i64, subnormal_min_max = 0 : i64, subnormal_sqrt = 0 : i64, wrapping_atomics = false}} {
  func.func @warps() attributes {simt.dynamic_shared_bytes = 0 : i64, simt.hidden_arguments = [#simt.hidden_kind<status>, #simt.hidden_kind<scratch>], simt.kernel = #simt.kernel<parameters = [#simt.parameter<offset = 0, size = 4, alignment = 4>, #simt.parameter<offset = 4, size = 4, alignment = 4>, #simt.parameter<offset = 8, size = 8, alignment = 8>, #simt.parameter<offset = 16, size = 8, alignment = 8>], block_size = [32, 1, 1]>, simt.local_bytes = 0 : i64, simt.scratch_bytes = 464 : i64, simt.static_shared_bytes = 0 : i64} {
    %true = arith.constant true
    %c32_i32 = arith.constant 32 : i32
    %c1_i32 = arith.constant 1 : i32
    %c-1_i32 = arith.constant -1 : i32
    %c0_i32 = arith.constant 0 : i32
    %c16_i32 = arith.constant 16 : i32
    %c4_i64 = arith.constant 4 : i64
    %c36_i32 = arith.constant 36 : i32
    %c32_i64 = arith.constant 32 : i64
    %c464_i64 = arith.constant 464 : i64
    %true_0 = arith.constant true
    %false = arith.constant false
    %c31_i32 = arith.constant 31 : i32
    %c8_i32 = arith.constant 8 : i32
    %c8192_i32 = arith.constant 8192 : i32
    %c2_i32 = arith.constant 2 : i32
    %c16384_i32 = arith.constant 16384 : i32
    %c24580_i32 = arith.constant 24580 : i32
    %c8_i64 = arith.constant 8 : i64
    %c12_i64 = arith.constant 12 : i64
    %c16_i64 = arith.constant 16 : i64
    %c20_i64 = arith.constant 20 : i64
    %c24_i64 = arith.constant 24 : i64
    %c28_i64 = arith.constant 28 : i64
    %c36_i64 = arith.constant 36 : i64
    %c40_i64 = arith.constant 40 : i64
    %c44_i64 = arith.constant 44 : i64
    %c48_i64 = arith.constant 48 : i64
    %c52_i64 = arith.constant 52 : i64
    %c56_i64 = arith.constant 56 : i64
    %c60_i64 = arith.constant 60 : i64
    %c64_i64 = arith.constant 64 : i64
    %c68_i64 = arith.constant 68 : i64
    %c13_i32 = arith.constant 13 : i32
    %c3_i32 = arith.constant 3 : i32
    %c20_i32 = arith.constant 20 : i32
    %c18_i32 = arith.constant 18 : i32
    %c4_i32 = arith.constant 4 : i32
    %c50_i32 = arith.constant 50 : i32
    %c82_i32 = arith.constant 82 : i32
    %c-32_i32 = arith.constant -32 : i32
    %c7_i32 = arith.constant 7 : i32
    %c257_i32 = arith.constant 257 : i32
    %c15_i32 = arith.constant 15 : i32
    %c255_i32 = arith.constant 255 : i32
    %c24_i32 = arith.constant 24 : i32
    %c28_i32 = arith.constant 28 : i32
    %c5_i32 = arith.constant 5 : i32
    %c17_i32 = arith.constant 17 : i32
    %alloca = memref.alloca() : memref<i32>
    %alloca_1 = memref.alloca() : memref<i32>
    %thread_id_x = gpu.thread_id  x
    %0 = arith.index_castui %thread_id_x : index to i32
    %block_id_x = gpu.block_id  x
    %1 = arith.index_castui %block_id_x : index to i32
    %2 = arith.muli %1, %c32_i32 : i32
    %3 = arith.addi %2, %0 : i32
    %4 = simt.load <param> %c32_i32 : i32 -> i32
    %5 = simt.load <param> %c36_i32 : i32 -> i32
    %6 = arith.extui %4 : i32 to i64
    %7 = arith.extui %5 : i32 to i64
    %8 = arith.shli %7, %c32_i64 : i64
    %9 = arith.ori %6, %8 : i64
    %block_id_z = gpu.block_id  z
    %10 = arith.index_castui %block_id_z : index to i32
    %11 = arith.extui %10 : i32 to i64
    %grid_dim_y = gpu.grid_dim  y
    %12 = arith.index_castui %grid_dim_y : index to i32
    %13 = arith.extui %12 : i32 to i64
    %14 = arith.muli %11, %13 : i64
    %block_id_y = gpu.block_id  y
    %15 = arith.index_castui %block_id_y : index to i32
    %16 = arith.extui %15 : i32 to i64
    %17 = arith.addi %14, %16 : i64
    %grid_dim_x = gpu.grid_dim  x
    %18 = arith.index_castui %grid_dim_x : index to i32
    %19 = arith.extui %18 : i32 to i64
    %20 = arith.muli %17, %19 : i64
    %21 = arith.extui %1 : i32 to i64
    %22 = arith.addi %20, %21 : i64
    %23 = arith.muli %22, %c464_i64 : i64
    %24 = arith.addi %23, %9 : i64
    %25 = arith.andi %0, %c31_i32 : i32
    %26 = arith.cmpi eq, %0, %c0_i32 : i32
    scf.if %26 {
      simt.store <global> %24, %c0_i32 : i64, i32
      %48 = arith.addi %24, %c4_i64 : i64
      simt.store <global> %48, %c0_i32 : i64, i32
      %49 = arith.addi %24, %c8_i64 : i64
      simt.store <global> %49, %c0_i32 : i64, i32
      %50 = arith.addi %24, %c12_i64 : i64
      simt.store <global> %50, %c0_i32 : i64, i32
      %51 = arith.addi %24, %c16_i64 : i64
      simt.store <global> %51, %c0_i32 : i64, i32
      %52 = arith.addi %24, %c20_i64 : i64
      simt.store <global> %52, %c0_i32 : i64, i32
      %53 = arith.addi %24, %c24_i64 : i64
      simt.store <global> %53, %c0_i32 : i64, i32
      %54 = arith.addi %24, %c28_i64 : i64
      simt.store <global> %54, %c0_i32 : i64, i32
      %55 = arith.addi %24, %c32_i64 : i64
      simt.store <global> %55, %c0_i32 : i64, i32
      %56 = arith.addi %24, %c36_i64 : i64
      simt.store <global> %56, %c0_i32 : i64, i32
      %57 = arith.addi %24, %c40_i64 : i64
      simt.store <global> %57, %c0_i32 : i64, i32
      %58 = arith.addi %24, %c44_i64 : i64
      simt.store <global> %58, %c0_i32 : i64, i32
      %59 = arith.addi %24, %c48_i64 : i64
      simt.store <global> %59, %c0_i32 : i64, i32
      %60 = arith.addi %24, %c52_i64 : i64
      simt.store <global> %60, %c0_i32 : i64, i32
      %61 = arith.addi %24, %c56_i64 : i64
      simt.store <global> %61, %c0_i32 : i64, i32
      %62 = arith.addi %24, %c60_i64 : i64
      simt.store <global> %62, %c0_i32 : i64, i32
      %63 = arith.addi %24, %c64_i64 : i64
      simt.store <global> %63, %c0_i32 : i64, i32
      %64 = arith.addi %24, %c68_i64 : i64
      simt.store <global> %64, %c0_i32 : i64, i32
    }
    %27 = simt.loop(%c0_i32, %c0_i32, %c0_i32, %c0_i32, %true_0, %c0_i32, %false, %false) : (i32, i32, i32, i32, i1, i32, i1, i1) -> i1 {
    ^bb0(%arg0: i32, %arg1: i32, %arg2: i32, %arg3: i32, %arg4: i1, %arg5: i32, %arg6: i1, %arg7: i1):
      %48:3 = scf.if %arg4 -> (i32, i32, i32) {
        %97 = arith.shrui %arg0, %c13_i32 : i32
        %98 = arith.cmpi ult, %97, %c2_i32 : i32
        %99:3 = scf.if %98 -> (i32, i32, i32) {
          %100 = arith.cmpi ult, %97, %c1_i32 : i32
          %101:2 = scf.if %100 -> (i32, i32) {
            %102 = arith.xori %25, %c1_i32 : i32
            %103 = arith.andi %102, %c31_i32 : i32
            %104 = arith.shli %103, %c8_i32 : i32
            %105 = arith.ori %104, %c16_i32 : i32
            %106 = arith.ori %105, %c8192_i32 : i32
            %107 = arith.ori %106, %c2_i32 : i32
            scf.yield %107, %3 : i32, i32
          } else {
            memref.store %arg3, %alloca_1[] : memref<i32>
            %102 = arith.andi %0, %c1_i32 : i32
            %103 = arith.cmpi ne, %102, %c0_i32 : i32
            %104 = arith.select %103, %c8_i32, %c0_i32 : i32
            %105 = arith.ori %104, %c16384_i32 : i32
            %106 = arith.ori %105, %c2_i32 : i32
            scf.yield %106, %c0_i32 : i32, i32
          }
          scf.yield %101#0, %c-1_i32, %101#1 : i32, i32, i32
        } else {
          %100 = arith.cmpi ult, %97, %c3_i32 : i32
          %101:3 = scf.if %100 -> (i32, i32, i32) {
            memref.store %arg3, %alloca[] : memref<i32>
            scf.yield %c24580_i32, %c1_i32, %c1_i32 : i32, i32, i32
          } else {
            %102 = memref.load %alloca[] : memref<i32>
            %103 = memref.load %alloca_1[] : memref<i32>
            %104 = math.ctpop %102 : i32
            %105 = arith.addi %103, %104 : i32
            %106 = arith.uitofp %105 : i32 to f32
            %107 = simt.load <param> %c0_i32 : i32 -> i32
            %108 = simt.load <param> %c16_i32 : i32 -> i32
            %109 = simt.load <param> %c20_i32 : i32 -> i32
            %110 = arith.extui %108 : i32 to i64
            %111 = arith.extui %109 : i32 to i64
            %112 = arith.shli %111, %c32_i64 : i64
            %113 = arith.ori %110, %112 : i64
            %114 = arith.extui %3 : i32 to i64
            %115 = arith.muli %114, %c4_i64 : i64
            %116 = arith.addi %115, %113 : i64
            %117 = arith.cmpi ult, %3, %107 : i32
            scf.if %117 {
              simt.store <global> %116, %106 : i64, f32
            }
            scf.yield %c0_i32, %c0_i32, %c0_i32 : i32, i32, i32
          }
          scf.yield %101#0, %101#1, %101#2 : i32, i32, i32
        }
        scf.yield %99#0, %99#1, %99#2 : i32, i32, i32
      } else {
        scf.yield %arg0, %arg1, %arg2 : i32, i32, i32
      }
      %49 = arith.addi %arg5, %c1_i32 : i32
      %50 = arith.addi %0, %c18_i32 : i32
      %51 = arith.muli %50, %c4_i32 : i32
      %52 = arith.extui %51 : i32 to i64
      %53 = arith.addi %24, %52 : i64
      simt.store <global> %53, %48#0 : i64, i32
      %54 = arith.addi %0, %c50_i32 : i32
      %55 = arith.muli %54, %c4_i32 : i32
      %56 = arith.extui %55 : i32 to i64
      %57 = arith.addi %24, %56 : i64
      simt.store <global> %57, %48#1 : i64, i32
      %58 = arith.addi %0, %c82_i32 : i32
      %59 = arith.muli %58, %c4_i32 : i32
      %60 = arith.extui %59 : i32 to i64
      %61 = arith.addi %24, %60 : i64
      simt.store <global> %61, %48#2 : i64, i32
      simt.barrier
      scf.if %arg4 {
        simt.store <global> %24, %49 relaxed <block> : i64, i32
      }
      %62 = arith.ori %arg6, %arg7 : i1
      %63 = arith.xori %62, %true_0 : i1
      %64:4 = scf.if %63 -> (i32, i1, i1, i1) {
        %97 = arith.andi %0, %c-32_i32 : i32
        %98 = arith.subi %c32_i32, %97 : i32
        %99 = arith.minui %98, %c32_i32 : i32
        %100 = arith.andi %48#0, %c7_i32 : i32
        %101:4 = simt.loop no_unroll(%c0_i32, %c0_i32, %c0_i32, %c0_i32, %c0_i32) : (i32, i32, i32, i32, i32) -> (i32, i32, i32, i32) {
        ^bb0(%arg8: i32, %arg9: i32, %arg10: i32, %arg11: i32, %arg12: i32):
          %134 = arith.addi %97, %arg8 : i32
          %135 = arith.addi %134, %c18_i32 : i32
          %136 = arith.muli %135, %c4_i32 : i32
          %137 = arith.extui %136 : i32 to i64
          %138 = arith.addi %24, %137 : i64
          %139 = simt.load <global> %138 : i64 -> i32
          %140 = arith.addi %134, %c50_i32 : i32
          %141 = arith.muli %140, %c4_i32 : i32
          %142 = arith.extui %141 : i32 to i64
          %143 = arith.addi %24, %142 : i64
          %144 = simt.load <global> %143 : i64 -> i32
          %145 = arith.andi %139, %c7_i32 : i32
          %146 = arith.cmpi ne, %145, %c0_i32 : i32
          %147 = arith.extui %146 : i1 to i32
          %148 = arith.shli %147, %arg8 : i32
          %149 = arith.ori %arg9, %148 : i32
          %150 = arith.cmpi eq, %145, %100 : i32
          %151 = arith.cmpi eq, %144, %48#1 : i32
          %152 = arith.andi %150, %151 : i1
          %153 = arith.extui %152 : i1 to i32
          %154 = arith.shli %153, %arg8 : i32
          %155 = arith.ori %arg10, %154 : i32
          %156 = arith.andi %139, %c8_i32 : i32
          %157 = arith.cmpi ne, %156, %c0_i32 : i32
          %158 = arith.extui %157 : i1 to i32
          %159 = arith.shli %158, %arg8 : i32
          %160 = arith.ori %arg11, %159 : i32
          %161 = arith.cmpi eq, %145, %c4_i32 : i32
          %162 = arith.extui %161 : i1 to i32
          %163 = arith.shli %162, %arg8 : i32
          %164 = arith.ori %arg12, %163 : i32
          %165 = arith.addi %arg8, %c1_i32 : i32
          %166 = arith.cmpi ult, %165, %99 : i32
          %167 = arith.xori %166, %true : i1
          simt.break_if %167 with %149, %155, %160, %164 : i32, i32, i32, i32
          simt.yield %165, %149, %155, %160, %164 : i32, i32, i32, i32, i32
        }
        %102 = arith.andi %48#1, %101#0 : i32
        %103 = arith.ori %101#1, %101#3 : i32
        %104 = arith.xori %103, %c-1_i32 : i32
        %105 = arith.andi %102, %104 : i32
        %106 = arith.cmpi eq, %105, %c0_i32 : i32
        %107 = arith.cmpi eq, %100, %c2_i32 : i32
        %108 = arith.andi %106, %107 : i1
        %109 = arith.cmpi eq, %100, %c1_i32 : i32
        %110 = arith.ori %108, %109 : i1
        %111 = arith.andi %101#2, %101#1 : i32
        %112 = arith.shrui %48#0, %c8_i32 : i32
        %113 = arith.andi %112, %c31_i32 : i32
        %114 = arith.ori %97, %113 : i32
        %115 = arith.addi %114, %c82_i32 : i32
        %116 = arith.muli %115, %c4_i32 : i32
        %117 = arith.extui %116 : i32 to i64
        %118 = arith.addi %24, %117 : i64
        %119 = simt.load <global> %118 : i64 -> i32
        %120 = arith.andi %48#0, %c16_i32 : i32
        %121 = arith.cmpi ne, %120, %c0_i32 : i32
        %122 = arith.select %121, %119, %111 : i32
        %123 = arith.cmpi eq, %101#0, %c0_i32 : i32
        %124 = arith.cmpi eq, %25, %c0_i32 : i32
        %125 = arith.andi %123, %124 : i1
        scf.if %125 {
          %134 = arith.addi %24, %c4_i64 : i64
          %135 = simt.atomic <add> <global> %134, %c1_i32 <block> : i64, i32
        }
        %126 = arith.cmpi eq, %101#1, %101#0 : i32
        %127 = arith.cmpi eq, %100, %c4_i32 : i32
        %128 = arith.andi %126, %127 : i1
        %129 = arith.shli %c1_i32, %25 : i32
        %130 = arith.subi %129, %c1_i32 : i32
        %131 = arith.andi %101#0, %130 : i32
        %132 = arith.cmpi eq, %131, %c0_i32 : i32
        %133 = arith.andi %128, %132 : i1
        scf.if %133 {
          %134 = math.ctpop %101#2 : i32
          %135 = arith.shli %134, %c16_i32 : i32
          %136 = arith.andi %48#0, %c32_i32 : i32
          %137 = arith.cmpi ne, %136, %c0_i32 : i32
          %138 = arith.select %137, %c1_i32, %c257_i32 : i32
          %139 = arith.ori %135, %138 : i32
          %140 = arith.andi %48#1, %c15_i32 : i32
          %141 = arith.addi %140, %c2_i32 : i32
          %142 = arith.muli %141, %c4_i32 : i32
          %143 = arith.extui %142 : i32 to i64
          %144 = arith.addi %24, %143 : i64
          %145 = simt.atomic <add> <global> %144, %139 <block> : i64, i32
        }
        scf.yield %122, %110, %128, %123 : i32, i1, i1, i1
      } else {
        scf.yield %arg3, %false, %arg6, %arg7 : i32, i1, i1, i1
      }
      simt.barrier
      %65 = arith.addi %24, %c4_i64 : i64
      %66 = simt.load <global> %65 : i64 -> i32
      %67 = arith.subi %c1_i32, %66 : i32
      %68 = simt.load <global> %24 : i64 -> i32
      %69 = arith.subi %49, %68 : i32
      %70 = arith.andi %48#1, %c15_i32 : i32
      %71 = arith.addi %70, %c2_i32 : i32
      %72 = arith.muli %71, %c4_i32 : i32
      %73 = arith.extui %72 : i32 to i64
      %74 = arith.addi %24, %73 : i64
      %75 = simt.load <global> %74 : i64 -> i32
      %76 = arith.minui %48#2, %c1_i32 : i32
      %77 = arith.andi %75, %c255_i32 : i32
      %78 = arith.cmpi uge, %77, %76 : i32
      %79 = arith.shrui %75, %c8_i32 : i32
      %80 = arith.andi %79, %c255_i32 : i32
      %81 = arith.cmpi eq, %80, %67 : i32
      %82 = arith.ori %78, %81 : i1
      %83 = arith.andi %64#2, %82 : i1
      %84 = arith.andi %48#0, %c32_i32 : i32
      %85 = arith.cmpi ne, %84, %c0_i32 : i32
      %86 = arith.andi %64#2, %85 : i1
      %87 = arith.ori %83, %86 : i1
      %88 = arith.ori %64#1, %87 : i1
      %89 = arith.xori %87, %true_0 : i1
      %90 = arith.andi %64#2, %89 : i1
      %91 = arith.shrui %75, %c16_i32 : i32
      %92 = arith.select %64#2, %91, %64#0 : i32
      simt.barrier
      scf.if %83 {
        simt.store <global> %74, %c0_i32 relaxed <block> : i64, i32
      }
      %93 = arith.cmpi ne, %67, %c0_i32 : i32
      %94 = arith.cmpi ult, %69, %c2_i32 : i32
      %95 = arith.andi %93, %94 : i1
      %96 = arith.xori %95, %true : i1
      simt.break_if %96 with %64#3 : i1
      simt.yield %48#0, %48#1, %48#2, %92, %88, %49, %90, %64#3 : i32, i32, i32, i32, i1, i32, i1, i1
    }
    %28 = arith.xori %27, %true_0 : i1
    %29 = arith.xori %28, %true : i1
    scf.if %29 {
      simt.exit
    }
    %30 = simt.load <param> %c24_i32 : i32 -> i32
    %31 = simt.load <param> %c28_i32 : i32 -> i32
    %32 = arith.extui %30 : i32 to i64
    %33 = arith.extui %31 : i32 to i64
    %34 = arith.shli %33, %c32_i64 : i64
    %35 = arith.ori %32, %34 : i64
    %36 = simt.compare_exchange <global> %35, %c0_i32, %c5_i32 <device> : i64, i32
    %37 = arith.cmpi eq, %36, %c0_i32 : i32
    %38 = arith.xori %37, %true : i1
    scf.if %38 {
      simt.exit
    }
    %39 = arith.addi %35, %c12_i64 : i64
    simt.store <global> %39, %c7_i32 : i64, i32
    %40 = arith.addi %35, %c16_i64 : i64
    simt.store <global> %40, %c17_i32 : i64, i32
    %41 = arith.addi %35, %c20_i64 : i64
    simt.store <global> %41, %1 : i64, i32
    %42 = arith.addi %35, %c32_i64 : i64
    simt.store <global> %42, %0 : i64, i32
    %43 = arith.addi %35, %c24_i64 : i64
    simt.store <global> %43, %15 : i64, i32
    %44 = arith.divui %0, %c32_i32 : i32
    %45 = arith.addi %35, %c36_i64 : i64
    simt.store <global> %45, %44 : i64, i32
    %46 = arith.addi %35, %c28_i64 : i64
    simt.store <global> %46, %10 : i64, i32
    %47 = arith.addi %35, %c40_i64 : i64
    simt.store <global> %47, %44 : i64, i32
    return
  }
}

