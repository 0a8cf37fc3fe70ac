module attributes {ptx.address_size = 64 : i32, ptx.target = ["sm_90a"], ptx.version = 90 : i32} {
  ptx.func private @f1326467() {
    %0 = ptx.reg "b16_2" : !ptx.reg<i16>
    %1 = ptx.reg "b16_1" : !ptx.reg<i16>
    %2 = ptx.read %0 : !ptx.reg<i16>
    %3 = ptx.abs<s16>(%2) : (i16) -> i16
    ptx.write %3, %1 : !ptx.reg<i16>
    ptx.ret
  }
  ptx.func private @f799174() {
    %0 = ptx.reg "b32_1" : !ptx.reg<i32>
    %1 = ptx.activemask() : () -> i32
    ptx.write %1, %0 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1007223() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.reg "CC.CF" : !ptx.reg<i1>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %result, %carry_out = ptx.add.cc<u32>(%4, %5) : (i32, i32) -> (i32, i1)
    ptx.write %result, %2 : !ptx.reg<i32>
    ptx.write %carry_out, %3 : !ptx.reg<i1>
    ptx.ret
  }
  ptx.func private @f1323204() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i32>
    %4 = ptx.read %1 : !ptx.reg<i32>
    %5 = ptx.add<s16x2>(%3, %4) : (i32, i32) -> i32
    ptx.write %5, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1006326() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "CC.CF" : !ptx.reg<i1>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i1>
    %result = ptx.addc<u32>(%4, %5, %6) : (i32, i32, i1) -> i32
    ptx.write %result, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f944241() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.alloca<u32>(%2) : (i32) -> i32
    ptx.write %3, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1263186() {
    %0 = ptx.reg "b1_2" : !ptx.reg<i1>
    %1 = ptx.reg "b1_3" : !ptx.reg<i1>
    %2 = ptx.reg "b1_1" : !ptx.reg<i1>
    %3 = ptx.read %0 : !ptx.reg<i1>
    %4 = ptx.read %1 : !ptx.reg<i1>
    %5 = ptx.and<pred>(%3, %4) : (i1, i1) -> i1
    ptx.write %5, %2 : !ptx.reg<i1>
    ptx.ret
  }
  ptx.func private @f1014355() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.read %0 : !ptx.reg<i64>
    ptx.applypriority(%1) {size = 128 : i64} : (i64) -> ()
    ptx.ret
  }
  ptx.func private @f936738() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b64_2" : !ptx.reg<i64>
    %2 = ptx.reg "b64_1" : !ptx.reg<i64>
    %3 = ptx.read %0 : !ptx.reg<i64>
    %4 = ptx.read %1 : !ptx.reg<i64>
    %5 = ptx.atom<acq_rel, cluster, shared, max, s64>(%3, %4) : (i64, i64) -> i64
    ptx.write %5, %2 : !ptx.reg<i64>
    ptx.ret
  }
  ptx.func private @f943198() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b16_2" : !ptx.reg<i16>
    %2 = ptx.reg "b16_3" : !ptx.reg<i16>
    %3 = ptx.reg "b16_1" : !ptx.reg<i16>
    %4 = ptx.read %0 : !ptx.reg<i64>
    %5 = ptx.read %1 : !ptx.reg<i16>
    %6 = ptx.read %2 : !ptx.reg<i16>
    %7 = ptx.atom<cas, b16>(%4, %5, %6) {operandSegmentSizes = array<i32: 1, 1, 1, 0>} : (i64, i16, i16) -> i16
    ptx.write %7, %3 : !ptx.reg<i16>
    ptx.ret
  }
  ptx.func private @f926234() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_2" : !ptx.reg<i32>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i64>
    %4 = ptx.read %1 : !ptx.reg<i32>
    %5 = ptx.atom<exch, b32>(%3, %4) : (i64, i32) -> i32
    ptx.write %5, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f795482() {
    %0 = ptx.reg "b32_1" : !ptx.reg<i32>
    %1 = ptx.read %0 : !ptx.reg<i32>
    ptx.bar.warp.sync(%1) : (i32) -> ()
    ptx.ret
  }
  ptx.func private @f1218002() {
    ptx.barrier.cluster.arrive()
    ptx.ret
  }
  ptx.func private @f1217816() {
    ptx.barrier.cluster.wait<acquire, aligned>()
    ptx.ret
  }
  ptx.func private @f798808() {
    %0 = ptx.reg "b32_1" : !ptx.reg<i32>
    %1 = ptx.reg "b32_2" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.read %1 : !ptx.reg<i32>
    ptx.bar.arrive(%2, %3) : (i32, i32) -> ()
    ptx.ret
  }
  ptx.func private @f796891() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b1_3" : !ptx.reg<i1>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i32>
    %4 = ptx.read %1 : !ptx.reg<i1>
    %5 = ptx.bar.red<popc, u32>(%3, %4) : (i32, i1) -> i32
    ptx.write %5, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f796155() {
    %0 = ptx.reg "b32_1" : !ptx.reg<i32>
    %1 = ptx.read %0 : !ptx.reg<i32>
    ptx.bar.sync(%1) : (i32) -> ()
    ptx.ret
  }
  ptx.func private @f1262271() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.bfe<u32>(%4, %5, %6) : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1261701() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_5" : !ptx.reg<i32>
    %4 = ptx.reg "b32_1" : !ptx.reg<i32>
    %5 = ptx.read %0 : !ptx.reg<i32>
    %6 = ptx.read %1 : !ptx.reg<i32>
    %7 = ptx.read %2 : !ptx.reg<i32>
    %8 = ptx.read %3 : !ptx.reg<i32>
    %9 = ptx.bfi<b32>(%5, %6, %7, %8) : (i32, i32, i32, i32) -> i32
    ptx.write %9, %4 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1260981() {
    %0 = ptx.reg "b64_2" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.bfind<shiftamt, u64>(%2) : (i64) -> i32
    ptx.write %3, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1260445() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i32>
    %4 = ptx.read %1 : !ptx.reg<i32>
    %5 = ptx.bmsk<wrap>(%3, %4) : (i32, i32) -> i32
    ptx.write %5, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1259752() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.brev<b32>(%2) : (i32) -> i32
    ptx.write %3, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1014045() {
    ptx.brkpt()
    ptx.ret
  }
  ptx.func private @f1259245() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.clz<b32>(%2) : (i32) -> i32
    ptx.write %3, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1258565() {
    %0 = ptx.reg "b16_2" : !ptx.reg<i16>
    %1 = ptx.reg "b16_1" : !ptx.reg<i16>
    %2 = ptx.read %0 : !ptx.reg<i16>
    %3 = ptx.cnot<b16>(%2) : (i16) -> i16
    ptx.write %3, %1 : !ptx.reg<i16>
    ptx.ret
  }
  ptx.func private @f1029615() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i32>
    %4 = ptx.bitcast %3 : i32 to f32
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.bitcast %5 : i32 to f32
    %7 = ptx.copysign<f32>(%4, %6) : (f32, f32) -> f32
    %8 = ptx.bitcast %7 : f32 to i32
    ptx.write %8, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1029259() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.bitcast %2 : i32 to f32
    %4 = ptx.cos<f32>(%3) : (f32) -> f32
    %5 = ptx.bitcast %4 : f32 to i32
    ptx.write %5, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1248868() {
    ptx.cp.async.bulk.commit_group()
    ptx.ret
  }
  ptx.func private @f1246684() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.read %1 : !ptx.reg<i32>
    ptx.cp.async.bulk.prefetch(%2, %3) : (i64, i32) -> ()
    ptx.ret
  }
  ptx.func private @f1246130() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b32_3" : !ptx.reg<i32>
    %4 = ptx.reg "b32_4" : !ptx.reg<i32>
    %5 = ptx.reg "b32_5" : !ptx.reg<i32>
    %6 = ptx.reg "b16_6" : !ptx.reg<i16>
    %7 = ptx.reg "b16_7" : !ptx.reg<i16>
    %8 = ptx.reg "b16_8" : !ptx.reg<i16>
    %9 = ptx.read %0 : !ptx.reg<i64>
    %10 = ptx.read %1 : !ptx.reg<i32>
    %11 = ptx.read %2 : !ptx.reg<i32>
    %12 = ptx.read %3 : !ptx.reg<i32>
    %13 = ptx.read %4 : !ptx.reg<i32>
    %14 = ptx.read %5 : !ptx.reg<i32>
    %15 = ptx.pack %10, %11, %12, %13, %14 : vector<5xi32>
    %16 = ptx.read %6 : !ptx.reg<i16>
    %17 = ptx.read %7 : !ptx.reg<i16>
    %18 = ptx.read %8 : !ptx.reg<i16>
    %19 = ptx.pack %16, %17, %18 : vector<3xi16>
    ptx.cp.async.bulk.prefetch.tensor<"5d", im2col>(%9, %15, %19) {operandSegmentSizes = array<i32: 1, 1, 1, 0>} : (i64, vector<5xi32>, vector<3xi16>) -> ()
    ptx.ret
  }
  ptx.func private @f1247853() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.reg "b16_2" : !ptx.reg<i16>
    %3 = ptx.reg "b64_3" : !ptx.reg<i64>
    %4 = ptx.read %0 : !ptx.reg<i64>
    %5 = ptx.read %0 : !ptx.reg<i64>
    %6 = ptx.read %1 : !ptx.reg<i32>
    %7 = ptx.read %0 : !ptx.reg<i64>
    %8 = ptx.read %2 : !ptx.reg<i16>
    %9 = ptx.read %3 : !ptx.reg<i64>
    ptx.cp.async.bulk<"shared::cluster", global, "L2::cache_hint", "multicast::cluster">(%4, %5, %6, %7, %8, %9) {operandSegmentSizes = array<i32: 1, 1, 1, 1, 1, 1, 0>} : (i64, i64, i32, i64, i16, i64) -> ()
    ptx.ret
  }
  ptx.func private @f1241592() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.read %0 : !ptx.reg<i64>
    %4 = ptx.read %1 : !ptx.reg<i32>
    %5 = ptx.pack %4 : vector<1xi32>
    %6 = ptx.read %0 : !ptx.reg<i64>
    ptx.cp.async.bulk.tensor.load<"1d", shared>(%2, %3, %5, %6) : (i64, i64, vector<1xi32>, i64) -> ()
    ptx.ret
  }
  ptx.func private @f1240475() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b32_3" : !ptx.reg<i32>
    %4 = ptx.reg "b32_4" : !ptx.reg<i32>
    %5 = ptx.reg "b64_5" : !ptx.reg<i64>
    %6 = ptx.read %0 : !ptx.reg<i64>
    %7 = ptx.read %1 : !ptx.reg<i32>
    %8 = ptx.read %2 : !ptx.reg<i32>
    %9 = ptx.read %3 : !ptx.reg<i32>
    %10 = ptx.read %4 : !ptx.reg<i32>
    %11 = ptx.pack %7, %8, %9, %10 : vector<4xi32>
    %12 = ptx.read %0 : !ptx.reg<i64>
    %13 = ptx.read %5 : !ptx.reg<i64>
    ptx.cp.async.bulk.tensor.store<"4d", im2col_no_offs, "L2::cache_hint">(%6, %11, %12, %13) : (i64, vector<4xi32>, i64, i64) -> ()
    ptx.ret
  }
  ptx.func private @f1238465() {
    ptx.cp.async.bulk.wait_group<read>() {pending = 1 : i64}
    ptx.ret
  }
  ptx.func private @f1286246() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.read %0 : !ptx.reg<i64>
    %2 = ptx.read %0 : !ptx.reg<i64>
    ptx.cp.async<ca>(%1, %2) {size = 4 : i64} : (i64, i64) -> ()
    ptx.ret
  }
  ptx.func private @f1290442() {
    ptx.cp.async.commit_group()
    ptx.ret
  }
  ptx.func private @f1290041() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.read %0 : !ptx.reg<i64>
    ptx.cp.async.mbarrier.arrive<noinc, shared>(%1) : (i64) -> ()
    ptx.ret
  }
  ptx.func private @f1285912() {
    ptx.cp.async.wait_all()
    ptx.ret
  }
  ptx.func private @f1285572() {
    ptx.cp.async.wait_group() {pending = 1 : i64}
    ptx.ret
  }
  ptx.func private @f1232562() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.read %0 : !ptx.reg<i64>
    %4 = ptx.read %1 : !ptx.reg<i32>
    ptx.cp.reduce.async.bulk<global, shared, and, b32>(%2, %3, %4) : (i64, i64, i32) -> ()
    ptx.ret
  }
  ptx.func private @f1225608() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b32_3" : !ptx.reg<i32>
    %4 = ptx.reg "b64_4" : !ptx.reg<i64>
    %5 = ptx.read %0 : !ptx.reg<i64>
    %6 = ptx.read %1 : !ptx.reg<i32>
    %7 = ptx.read %2 : !ptx.reg<i32>
    %8 = ptx.read %3 : !ptx.reg<i32>
    %9 = ptx.pack %6, %7, %8 : vector<3xi32>
    %10 = ptx.read %0 : !ptx.reg<i64>
    %11 = ptx.read %4 : !ptx.reg<i64>
    ptx.cp.reduce.async.bulk.tensor<"3d", tile, "L2::cache_hint", xor>(%5, %9, %10, %11) : (i64, vector<3xi32>, i64, i64) -> ()
    ptx.ret
  }
  ptx.func private @f1011594() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.bitcast %2 : i32 to f32
    %4 = ptx.createpolicy<"L2::evict_first", "L2::evict_unchanged">(%3) {operandSegmentSizes = array<i32: 0, 0, 0, 1, 0>} : (f32) -> i64
    ptx.write %4, %1 : !ptx.reg<i64>
    ptx.ret
  }
  ptx.func private @f1011819() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.bitcast %2 : i32 to f32
    %4 = ptx.createpolicy<"L2::evict_last", "L2::evict_first">(%3) {operandSegmentSizes = array<i32: 0, 0, 0, 1, 0>} : (f32) -> i64
    ptx.write %4, %1 : !ptx.reg<i64>
    ptx.ret
  }
  ptx.func private @f1011395() {
    %0 = ptx.reg "b64_1" : !ptx.reg<i64>
    %1 = ptx.createpolicy<"L2::evict_normal">() : () -> i64
    ptx.write %1, %0 : !ptx.reg<i64>
    ptx.ret
  }
  ptx.func private @f1039885() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.cvt.pack<s2>(%4, %5, %6) : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1039686() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.cvt.pack<u2>(%4, %5, %6) : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1039288() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.cvt.pack<u4>(%4, %5, %6) : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1053540() {
    %0 = ptx.reg "b16_2" : !ptx.reg<i16>
    %1 = ptx.reg "b16_1" : !ptx.reg<i16>
    %2 = ptx.read %0 : !ptx.reg<i16>
    %3 = ptx.bitcast %2 : i16 to bf16
    %4 = ptx.cvt<rmi, u16, bf16>(%3) : (bf16) -> i16
    ptx.write %4, %1 : !ptx.reg<i16>
    ptx.ret
  }
  ptx.func private @f1074118() {
    %0 = ptx.reg "b16_2" : !ptx.reg<i16>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i16>
    %3 = ptx.cvt<rn, f16x2, e4m3x2>(%2) : (i16) -> vector<2xf16>
    %4 = ptx.bitcast %3 : vector<2xf16> to i32
    ptx.write %4, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1073726() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b16_1" : !ptx.reg<i16>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.bitcast %2 : i32 to vector<2xf16>
    %4 = ptx.cvt<rn, relu, satfinite, e5m2x2, f16x2>(%3) : (vector<2xf16>) -> i16
    ptx.write %4, %1 : !ptx.reg<i16>
    ptx.ret
  }
  ptx.func private @f1071808() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.bitcast %2 : i32 to f32
    %4 = ptx.cvt<rna, tf32, f32>(%3) : (f32) -> i32
    ptx.write %4, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1049918() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b8_1" : !ptx.reg<i8>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.bitcast %2 : i32 to f32
    %4 = ptx.cvt<rni, u8, f32>(%3) : (f32) -> i8
    ptx.write %4, %1 : !ptx.reg<i8>
    ptx.ret
  }
  ptx.func private @f1053718() {
    %0 = ptx.reg "b16_2" : !ptx.reg<i16>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i16>
    %3 = ptx.bitcast %2 : i16 to bf16
    %4 = ptx.cvt<rpi, u32, bf16>(%3) : (bf16) -> i32
    ptx.write %4, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1054958() {
    %0 = ptx.reg "b8_2" : !ptx.reg<i8>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i8>
    %3 = ptx.cvt<rz, ftz, sat, f32, s8>(%2) : (i8) -> f32
    %4 = ptx.bitcast %3 : f32 to i32
    ptx.write %4, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1053364() {
    %0 = ptx.reg "b16_2" : !ptx.reg<i16>
    %1 = ptx.reg "b8_1" : !ptx.reg<i8>
    %2 = ptx.read %0 : !ptx.reg<i16>
    %3 = ptx.bitcast %2 : i16 to bf16
    %4 = ptx.cvt<rzi, s8, bf16>(%3) : (bf16) -> i8
    ptx.write %4, %1 : !ptx.reg<i8>
    ptx.ret
  }
  ptx.func private @f1037594() {
    %0 = ptx.reg "b64_2" : !ptx.reg<i64>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.cvta<to, local, u64>(%2) : (i64) -> i64
    ptx.write %3, %1 : !ptx.reg<i64>
    ptx.ret
  }
  ptx.func private @f1011044() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.read %0 : !ptx.reg<i64>
    ptx.discard(%1) {size = 128 : i64} : (i64) -> ()
    ptx.ret
  }
  ptx.func private @f1319262() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i32>
    %4 = ptx.bitcast %3 : i32 to f32
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.bitcast %5 : i32 to f32
    %7 = ptx.div<full, f32>(%4, %6) : (f32, f32) -> f32
    %8 = ptx.bitcast %7 : f32 to i32
    ptx.write %8, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1005753() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.dp2a<lo, u32, u32>(%4, %5, %6) : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1005189() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.dp4a<u32, u32>(%4, %5, %6) : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f795130() {
    %0 = ptx.reg "b32_3" : !ptx.reg<i32>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.reg "b1_2" : !ptx.reg<i1>
    %3 = ptx.read %0 : !ptx.reg<i32>
    %result, %predicate = ptx.elect(%3) : (i32) -> (i32, i1)
    ptx.write %result, %1 : !ptx.reg<i32>
    ptx.write %predicate, %2 : !ptx.reg<i1>
    ptx.ret
  }
  ptx.func private @f1027828() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.bitcast %2 : i32 to f32
    %4 = ptx.ex2<f32>(%3) : (f32) -> f32
    %5 = ptx.bitcast %4 : f32 to i32
    ptx.write %5, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f794334() {
    ptx.fence<"sync_restrict::shared::cluster", acquire, cluster>()
    ptx.ret
  }
  ptx.func private @f793966() {
    ptx.fence<mbarrier_init, release, cluster>()
    ptx.ret
  }
  ptx.func private @f788922() {
    ptx.fence.proxy<alias>()
    ptx.ret
  }
  ptx.func private @f789932() {
    ptx.fence.proxy<async, "shared::cluster">()
    ptx.ret
  }
  ptx.func private @f792709() {
    ptx.fence.proxy<"async::generic", release, "sync_restrict::shared::cta", cluster>()
    ptx.ret
  }
  ptx.func private @f790287() {
    ptx.fence.proxy<"tensormap::generic", release, cta>()
    ptx.ret
  }
  ptx.func private @f793805() {
    ptx.fence<sc, cta>()
    ptx.ret
  }
  ptx.func private @f1027435() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.bitcast %4 : i32 to vector<2xbf16>
    %6 = ptx.read %1 : !ptx.reg<i32>
    %7 = ptx.bitcast %6 : i32 to vector<2xbf16>
    %8 = ptx.read %2 : !ptx.reg<i32>
    %9 = ptx.bitcast %8 : i32 to vector<2xbf16>
    %10 = ptx.fma<rn, oob, relu, bf16x2>(%5, %7, %9) : (vector<2xbf16>, vector<2xbf16>, vector<2xbf16>) -> vector<2xbf16>
    %11 = ptx.bitcast %10 : vector<2xbf16> to i32
    ptx.write %11, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1258199() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.fns(%4, %5, %6) : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1217086() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.getctarank<u32>(%2) : (i32) -> i32
    ptx.write %3, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f788392() {
    ptx.griddepcontrol<launch_dependents>()
    ptx.ret
  }
  ptx.func private @f788573() {
    ptx.griddepcontrol<wait>()
    ptx.ret
  }
  ptx.func private @f1035452() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b1_1" : !ptx.reg<i1>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.isspacep<local>(%2) : (i64) -> i1
    ptx.write %3, %1 : !ptx.reg<i1>
    ptx.ret
  }
  ptx.func private @f157879() {
    %0 = ptx.reg "b64_2" : !ptx.reg<i64>
    %1 = ptx.reg "b1_1" : !ptx.reg<i1>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.istypep<samplerref>(%2) : (i64) -> i1
    ptx.write %3, %1 : !ptx.reg<i1>
    ptx.ret
  }
  ptx.func private @f158057() {
    %0 = ptx.reg "b64_2" : !ptx.reg<i64>
    %1 = ptx.reg "b1_1" : !ptx.reg<i1>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.istypep<surfref>(%2) : (i64) -> i1
    ptx.write %3, %1 : !ptx.reg<i1>
    ptx.ret
  }
  ptx.func private @f157705() {
    %0 = ptx.reg "b64_2" : !ptx.reg<i64>
    %1 = ptx.reg "b1_1" : !ptx.reg<i1>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.istypep<texref>(%2) : (i64) -> i1
    ptx.write %3, %1 : !ptx.reg<i1>
    ptx.ret
  }
  ptx.func private @f902415() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b64_2" : !ptx.reg<i64>
    %2 = ptx.reg "b128_1" : !ptx.reg<vector<2xi64>>
    %3 = ptx.read %0 : !ptx.reg<i64>
    %4 = ptx.read %1 : !ptx.reg<i64>
    %5 = ptx.ld<acquire, gpu, global, "L1::evict_normal", "L2::cache_hint", "L2::256B", b128>(%3, %4) : (i64, i64) -> vector<2xi64>
    ptx.write %5, %2 : !ptx.reg<vector<2xi64>>
    ptx.ret
  }
  ptx.func private @f880270() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b64_3" : !ptx.reg<i64>
    %2 = ptx.reg "b8_1" : !ptx.reg<i8>
    %3 = ptx.reg "b8_2" : !ptx.reg<i8>
    %4 = ptx.read %0 : !ptx.reg<i64>
    %5 = ptx.read %1 : !ptx.reg<i64>
    %6 = ptx.ld<global, cg, "L2::cache_hint", nc, "L2::128B", v2, b8>(%4, %5) : (i64, i64) -> vector<2xi8>
    %7 = ptx.extract %6[0] : vector<2xi8>
    ptx.write %7, %2 : !ptx.reg<i8>
    %8 = ptx.extract %6[1] : vector<2xi8>
    ptx.write %8, %3 : !ptx.reg<i8>
    ptx.ret
  }
  ptx.func private @f923159() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b8_1" : !ptx.reg<i8>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.ld<mmio, relaxed, sys, b8>(%2) : (i64) -> i8
    ptx.write %3, %1 : !ptx.reg<i8>
    ptx.ret
  }
  ptx.func private @f891994() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b8_1" : !ptx.reg<i8>
    %2 = ptx.reg "b8_2" : !ptx.reg<i8>
    %3 = ptx.reg "b8_3" : !ptx.reg<i8>
    %4 = ptx.reg "b8_4" : !ptx.reg<i8>
    %5 = ptx.read %0 : !ptx.reg<i64>
    %6 = ptx.ld<volatile, global, "L2::64B", v4, u8>(%5) : (i64) -> vector<4xi8>
    %7 = ptx.extract %6[0] : vector<4xi8>
    ptx.write %7, %1 : !ptx.reg<i8>
    %8 = ptx.extract %6[1] : vector<4xi8>
    ptx.write %8, %2 : !ptx.reg<i8>
    %9 = ptx.extract %6[2] : vector<4xi8>
    ptx.write %9, %3 : !ptx.reg<i8>
    %10 = ptx.extract %6[3] : vector<4xi8>
    ptx.write %10, %4 : !ptx.reg<i8>
    ptx.ret
  }
  ptx.func private @f909120() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b128_1" : !ptx.reg<vector<2xi64>>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.ld<weak, param, lu, b128>(%2) : (i64) -> vector<2xi64>
    ptx.write %3, %1 : !ptx.reg<vector<2xi64>>
    ptx.ret
  }
  ptx.func private @f909312() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b128_1" : !ptx.reg<vector<2xi64>>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.ld<weak, param, cv, b128>(%2) : (i64) -> vector<2xi64>
    ptx.write %3, %1 : !ptx.reg<vector<2xi64>>
    ptx.ret
  }
  ptx.func private @f996844() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i64>
    %4 = ptx.ldmatrix<m8n8, x2, trans, shared>(%3) : (i64) -> vector<2xi32>
    %5 = ptx.extract %4[0] : vector<2xi32>
    ptx.write %5, %1 : !ptx.reg<i32>
    %6 = ptx.extract %4[1] : vector<2xi32>
    ptx.write %6, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f860553() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b8_1" : !ptx.reg<i8>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.ldu<b8>(%2) : (i64) -> i8
    ptx.write %3, %1 : !ptx.reg<i8>
    ptx.ret
  }
  ptx.func private @f1022872() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.bitcast %2 : i32 to f32
    %4 = ptx.lg2<f32>(%3) : (f32) -> f32
    %5 = ptx.bitcast %4 : f32 to i32
    ptx.write %5, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1257220() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %result = ptx.lop3(%4, %5, %6) {table = 0 : i64} : (i32, i32, i32) -> i32
    ptx.write %result, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1003296() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.reg "CC.CF" : !ptx.reg<i1>
    %5 = ptx.read %0 : !ptx.reg<i32>
    %6 = ptx.read %1 : !ptx.reg<i32>
    %7 = ptx.read %2 : !ptx.reg<i32>
    %result, %carry_out = ptx.mad.cc<lo, u32>(%5, %6, %7) : (i32, i32, i32) -> (i32, i1)
    ptx.write %result, %3 : !ptx.reg<i32>
    ptx.write %carry_out, %4 : !ptx.reg<i1>
    ptx.ret
  }
  ptx.func private @f1314448() {
    %0 = ptx.reg "b16_2" : !ptx.reg<i16>
    %1 = ptx.reg "b16_3" : !ptx.reg<i16>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i16>
    %5 = ptx.read %1 : !ptx.reg<i16>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.mad<wide, u16>(%4, %5, %6) : (i16, i16, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1004241() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.mad24<lo, u32>(%4, %5, %6) : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1002536() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "CC.CF" : !ptx.reg<i1>
    %4 = ptx.reg "b32_1" : !ptx.reg<i32>
    %5 = ptx.read %0 : !ptx.reg<i32>
    %6 = ptx.read %1 : !ptx.reg<i32>
    %7 = ptx.read %2 : !ptx.reg<i32>
    %8 = ptx.read %3 : !ptx.reg<i1>
    %result, %carry_out = ptx.madc<hi, cc, s32>(%5, %6, %7, %8) : (i32, i32, i32, i1) -> (i32, i1)
    ptx.write %result, %4 : !ptx.reg<i32>
    ptx.write %carry_out, %3 : !ptx.reg<i1>
    ptx.ret
  }
  ptx.func private @f1216523() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i32>
    %4 = ptx.read %1 : !ptx.reg<i32>
    %5 = ptx.mapa<u32>(%3, %4) : (i32, i32) -> i32
    ptx.write %5, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f787266() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i32>
    %4 = ptx.read %1 : !ptx.reg<i32>
    %result = ptx.match<any, b32>(%3, %4) : (i32, i32) -> i32
    ptx.write %result, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1309263() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i32>
    %4 = ptx.read %1 : !ptx.reg<i32>
    %5 = ptx.max<u16x2>(%3, %4) : (i32, i32) -> i32
    ptx.write %5, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1275600() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.read %1 : !ptx.reg<i32>
    %4 = ptx.mbarrier.arrive<expect_tx, "shared::cluster">(%2, %3) : (i64, i32) -> i64
    ptx.ret
  }
  ptx.func private @f1284262() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_2" : !ptx.reg<i32>
    %2 = ptx.reg "b64_1" : !ptx.reg<i64>
    %3 = ptx.read %0 : !ptx.reg<i64>
    %4 = ptx.read %1 : !ptx.reg<i32>
    %5 = ptx.mbarrier.arrive_drop<noComplete>(%3, %4) : (i64, i32) -> i64
    ptx.write %5, %2 : !ptx.reg<i64>
    ptx.ret
  }
  ptx.func private @f1272206() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.read %1 : !ptx.reg<i32>
    ptx.mbarrier.complete_tx(%2, %3) : (i64, i32) -> ()
    ptx.ret
  }
  ptx.func private @f1270592() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.read %1 : !ptx.reg<i32>
    ptx.mbarrier.expect_tx(%2, %3) : (i64, i32) -> ()
    ptx.ret
  }
  ptx.func private @f1270030() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.read %1 : !ptx.reg<i32>
    ptx.mbarrier.init(%2, %3) : (i64, i32) -> ()
    ptx.ret
  }
  ptx.func private @f1269486() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.read %0 : !ptx.reg<i64>
    ptx.mbarrier.inval(%1) : (i64) -> ()
    ptx.ret
  }
  ptx.func private @f1269110() {
    %0 = ptx.reg "b64_2" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.mbarrier.pending_count(%2) : (i64) -> i32
    ptx.write %3, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1266608() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b64_2" : !ptx.reg<i64>
    %2 = ptx.reg "b1_1" : !ptx.reg<i1>
    %3 = ptx.read %0 : !ptx.reg<i64>
    %4 = ptx.read %1 : !ptx.reg<i64>
    %5 = ptx.mbarrier.test_wait(%3, %4) : (i64, i64) -> i1
    ptx.write %5, %2 : !ptx.reg<i1>
    ptx.ret
  }
  ptx.func private @f1265314() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_2" : !ptx.reg<i32>
    %2 = ptx.reg "b1_1" : !ptx.reg<i1>
    %3 = ptx.read %0 : !ptx.reg<i64>
    %4 = ptx.read %1 : !ptx.reg<i32>
    %5 = ptx.mbarrier.try_wait<parity>(%3, %4) : (i64, i32) -> i1
    ptx.write %5, %2 : !ptx.reg<i1>
    ptx.ret
  }
  ptx.func private @f786631() {
    ptx.membar<cta>()
    ptx.ret
  }
  ptx.func private @f1307662() {
    %0 = ptx.reg "b16_2" : !ptx.reg<i16>
    %1 = ptx.reg "b16_3" : !ptx.reg<i16>
    %2 = ptx.reg "b16_1" : !ptx.reg<i16>
    %3 = ptx.read %0 : !ptx.reg<i16>
    %4 = ptx.bitcast %3 : i16 to bf16
    %5 = ptx.read %1 : !ptx.reg<i16>
    %6 = ptx.bitcast %5 : i16 to bf16
    %7 = ptx.min<NaN, xorsign, abs, bf16>(%4, %6) : (bf16, bf16) -> bf16
    %8 = ptx.bitcast %7 : bf16 to i16
    ptx.write %8, %2 : !ptx.reg<i16>
    ptx.ret
  }
  ptx.func private @f781363() {
    %0 = ptx.reg "b32_5" : !ptx.reg<i32>
    %1 = ptx.reg "b32_6" : !ptx.reg<i32>
    %2 = ptx.reg "b32_7" : !ptx.reg<i32>
    %3 = ptx.reg "b32_8" : !ptx.reg<i32>
    %4 = ptx.reg "b32_9" : !ptx.reg<i32>
    %5 = ptx.reg "b32_10" : !ptx.reg<i32>
    %6 = ptx.reg "b32_11" : !ptx.reg<i32>
    %7 = ptx.reg "b32_12" : !ptx.reg<i32>
    %8 = ptx.reg "b32_13" : !ptx.reg<i32>
    %9 = ptx.reg "b32_14" : !ptx.reg<i32>
    %10 = ptx.reg "b32_15" : !ptx.reg<i32>
    %11 = ptx.reg "b32_16" : !ptx.reg<i32>
    %12 = ptx.reg "b32_17" : !ptx.reg<i32>
    %13 = ptx.reg "b32_1" : !ptx.reg<i32>
    %14 = ptx.reg "b32_2" : !ptx.reg<i32>
    %15 = ptx.reg "b32_3" : !ptx.reg<i32>
    %16 = ptx.reg "b32_4" : !ptx.reg<i32>
    %17 = ptx.read %0 : !ptx.reg<i32>
    %18 = ptx.read %1 : !ptx.reg<i32>
    %19 = ptx.read %2 : !ptx.reg<i32>
    %20 = ptx.read %3 : !ptx.reg<i32>
    %21 = ptx.pack %17, %18, %19, %20 : vector<4xi32>
    %22 = ptx.read %4 : !ptx.reg<i32>
    %23 = ptx.read %5 : !ptx.reg<i32>
    %24 = ptx.read %6 : !ptx.reg<i32>
    %25 = ptx.read %7 : !ptx.reg<i32>
    %26 = ptx.pack %22, %23, %24, %25 : vector<4xi32>
    %27 = ptx.read %8 : !ptx.reg<i32>
    %28 = ptx.read %9 : !ptx.reg<i32>
    %29 = ptx.read %10 : !ptx.reg<i32>
    %30 = ptx.read %11 : !ptx.reg<i32>
    %31 = ptx.pack %27, %28, %29, %30 : vector<4xi32>
    %32 = ptx.read %12 : !ptx.reg<i32>
    %33 = ptx.mma.sp<"sp::ordered_metadata", satfinite, m16n8k64, s32, s8, s8, s32>(%21, %26, %31, %32) {selector = 0 : i64} : (vector<4xi32>, vector<4xi32>, vector<4xi32>, i32) -> vector<4xi32>
    %34 = ptx.extract %33[0] : vector<4xi32>
    ptx.write %34, %13 : !ptx.reg<i32>
    %35 = ptx.extract %33[1] : vector<4xi32>
    ptx.write %35, %14 : !ptx.reg<i32>
    %36 = ptx.extract %33[2] : vector<4xi32>
    ptx.write %36, %15 : !ptx.reg<i32>
    %37 = ptx.extract %33[3] : vector<4xi32>
    ptx.write %37, %16 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f992898() {
    %0 = ptx.reg "b32_5" : !ptx.reg<i32>
    %1 = ptx.reg "b32_6" : !ptx.reg<i32>
    %2 = ptx.reg "b32_7" : !ptx.reg<i32>
    %3 = ptx.reg "b32_8" : !ptx.reg<i32>
    %4 = ptx.reg "b32_9" : !ptx.reg<i32>
    %5 = ptx.reg "b32_10" : !ptx.reg<i32>
    %6 = ptx.reg "b32_11" : !ptx.reg<i32>
    %7 = ptx.reg "b32_1" : !ptx.reg<i32>
    %8 = ptx.reg "b32_2" : !ptx.reg<i32>
    %9 = ptx.reg "b32_3" : !ptx.reg<i32>
    %10 = ptx.reg "b32_4" : !ptx.reg<i32>
    %11 = ptx.read %0 : !ptx.reg<i32>
    %12 = ptx.read %1 : !ptx.reg<i32>
    %13 = ptx.pack %11, %12 : vector<2xi32>
    %14 = ptx.read %2 : !ptx.reg<i32>
    %15 = ptx.pack %14 : vector<1xi32>
    %16 = ptx.read %3 : !ptx.reg<i32>
    %17 = ptx.read %4 : !ptx.reg<i32>
    %18 = ptx.read %5 : !ptx.reg<i32>
    %19 = ptx.read %6 : !ptx.reg<i32>
    %20 = ptx.pack %16, %17, %18, %19 : vector<4xi32>
    %21 = ptx.mma<m16n8k128, row, col, s32, b1, b1, s32, and>(%13, %15, %20) : (vector<2xi32>, vector<1xi32>, vector<4xi32>) -> vector<4xi32>
    %22 = ptx.extract %21[0] : vector<4xi32>
    ptx.write %22, %7 : !ptx.reg<i32>
    %23 = ptx.extract %21[1] : vector<4xi32>
    ptx.write %23, %8 : !ptx.reg<i32>
    %24 = ptx.extract %21[2] : vector<4xi32>
    ptx.write %24, %9 : !ptx.reg<i32>
    %25 = ptx.extract %21[3] : vector<4xi32>
    ptx.write %25, %10 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f984708() {
    %0 = ptx.reg "b32_3" : !ptx.reg<i32>
    %1 = ptx.reg "b32_4" : !ptx.reg<i32>
    %2 = ptx.reg "b32_5" : !ptx.reg<i32>
    %3 = ptx.reg "b32_6" : !ptx.reg<i32>
    %4 = ptx.reg "b32_7" : !ptx.reg<i32>
    %5 = ptx.reg "b32_1" : !ptx.reg<i32>
    %6 = ptx.reg "b32_2" : !ptx.reg<i32>
    %7 = ptx.read %0 : !ptx.reg<i32>
    %8 = ptx.read %1 : !ptx.reg<i32>
    %9 = ptx.pack %7, %8 : vector<2xi32>
    %10 = ptx.read %2 : !ptx.reg<i32>
    %11 = ptx.pack %10 : vector<1xi32>
    %12 = ptx.read %3 : !ptx.reg<i32>
    %13 = ptx.bitcast %12 : i32 to vector<2xf16>
    %14 = ptx.bitcast %13 : vector<2xf16> to i32
    %15 = ptx.read %4 : !ptx.reg<i32>
    %16 = ptx.bitcast %15 : i32 to vector<2xf16>
    %17 = ptx.bitcast %16 : vector<2xf16> to i32
    %18 = ptx.pack %14, %17 : vector<2xi32>
    %19 = ptx.mma<m16n8k16, row, col, f16, e4m3, e4m3, f16>(%9, %11, %18) : (vector<2xi32>, vector<1xi32>, vector<2xi32>) -> vector<2xi32>
    %20 = ptx.extract %19[0] : vector<2xi32>
    ptx.write %20, %5 : !ptx.reg<i32>
    %21 = ptx.extract %19[1] : vector<2xi32>
    ptx.write %21, %6 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f993189() {
    %0 = ptx.reg "b32_5" : !ptx.reg<i32>
    %1 = ptx.reg "b32_6" : !ptx.reg<i32>
    %2 = ptx.reg "b32_7" : !ptx.reg<i32>
    %3 = ptx.reg "b32_8" : !ptx.reg<i32>
    %4 = ptx.reg "b32_9" : !ptx.reg<i32>
    %5 = ptx.reg "b32_10" : !ptx.reg<i32>
    %6 = ptx.reg "b32_11" : !ptx.reg<i32>
    %7 = ptx.reg "b32_12" : !ptx.reg<i32>
    %8 = ptx.reg "b32_13" : !ptx.reg<i32>
    %9 = ptx.reg "b32_14" : !ptx.reg<i32>
    %10 = ptx.reg "b32_1" : !ptx.reg<i32>
    %11 = ptx.reg "b32_2" : !ptx.reg<i32>
    %12 = ptx.reg "b32_3" : !ptx.reg<i32>
    %13 = ptx.reg "b32_4" : !ptx.reg<i32>
    %14 = ptx.read %0 : !ptx.reg<i32>
    %15 = ptx.read %1 : !ptx.reg<i32>
    %16 = ptx.read %2 : !ptx.reg<i32>
    %17 = ptx.read %3 : !ptx.reg<i32>
    %18 = ptx.pack %14, %15, %16, %17 : vector<4xi32>
    %19 = ptx.read %4 : !ptx.reg<i32>
    %20 = ptx.read %5 : !ptx.reg<i32>
    %21 = ptx.pack %19, %20 : vector<2xi32>
    %22 = ptx.read %6 : !ptx.reg<i32>
    %23 = ptx.read %7 : !ptx.reg<i32>
    %24 = ptx.read %8 : !ptx.reg<i32>
    %25 = ptx.read %9 : !ptx.reg<i32>
    %26 = ptx.pack %22, %23, %24, %25 : vector<4xi32>
    %27 = ptx.mma<m16n8k256, row, col, s32, b1, b1, s32, xor>(%18, %21, %26) : (vector<4xi32>, vector<2xi32>, vector<4xi32>) -> vector<4xi32>
    %28 = ptx.extract %27[0] : vector<4xi32>
    ptx.write %28, %10 : !ptx.reg<i32>
    %29 = ptx.extract %27[1] : vector<4xi32>
    ptx.write %29, %11 : !ptx.reg<i32>
    %30 = ptx.extract %27[2] : vector<4xi32>
    ptx.write %30, %12 : !ptx.reg<i32>
    %31 = ptx.extract %27[3] : vector<4xi32>
    ptx.write %31, %13 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f984963() {
    %0 = ptx.reg "b32_3" : !ptx.reg<i32>
    %1 = ptx.reg "b32_4" : !ptx.reg<i32>
    %2 = ptx.reg "b32_5" : !ptx.reg<i32>
    %3 = ptx.reg "b32_6" : !ptx.reg<i32>
    %4 = ptx.reg "b32_7" : !ptx.reg<i32>
    %5 = ptx.reg "b32_8" : !ptx.reg<i32>
    %6 = ptx.reg "b32_9" : !ptx.reg<i32>
    %7 = ptx.reg "b32_10" : !ptx.reg<i32>
    %8 = ptx.reg "b32_1" : !ptx.reg<i32>
    %9 = ptx.reg "b32_2" : !ptx.reg<i32>
    %10 = ptx.read %0 : !ptx.reg<i32>
    %11 = ptx.read %1 : !ptx.reg<i32>
    %12 = ptx.read %2 : !ptx.reg<i32>
    %13 = ptx.read %3 : !ptx.reg<i32>
    %14 = ptx.pack %10, %11, %12, %13 : vector<4xi32>
    %15 = ptx.read %4 : !ptx.reg<i32>
    %16 = ptx.read %5 : !ptx.reg<i32>
    %17 = ptx.pack %15, %16 : vector<2xi32>
    %18 = ptx.read %6 : !ptx.reg<i32>
    %19 = ptx.bitcast %18 : i32 to vector<2xf16>
    %20 = ptx.bitcast %19 : vector<2xf16> to i32
    %21 = ptx.read %7 : !ptx.reg<i32>
    %22 = ptx.bitcast %21 : i32 to vector<2xf16>
    %23 = ptx.bitcast %22 : vector<2xf16> to i32
    %24 = ptx.pack %20, %23 : vector<2xi32>
    %25 = ptx.mma<m16n8k32, row, col, f16, e5m2, e5m2, f16>(%14, %17, %24) : (vector<4xi32>, vector<2xi32>, vector<2xi32>) -> vector<2xi32>
    %26 = ptx.extract %25[0] : vector<2xi32>
    ptx.write %26, %8 : !ptx.reg<i32>
    %27 = ptx.extract %25[1] : vector<2xi32>
    ptx.write %27, %9 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f988122() {
    %0 = ptx.reg "b32_5" : !ptx.reg<i32>
    %1 = ptx.reg "b32_6" : !ptx.reg<i32>
    %2 = ptx.reg "b32_7" : !ptx.reg<i32>
    %3 = ptx.reg "b32_8" : !ptx.reg<i32>
    %4 = ptx.reg "b32_9" : !ptx.reg<i32>
    %5 = ptx.reg "b32_10" : !ptx.reg<i32>
    %6 = ptx.reg "b32_11" : !ptx.reg<i32>
    %7 = ptx.reg "b32_1" : !ptx.reg<i32>
    %8 = ptx.reg "b32_2" : !ptx.reg<i32>
    %9 = ptx.reg "b32_3" : !ptx.reg<i32>
    %10 = ptx.reg "b32_4" : !ptx.reg<i32>
    %11 = ptx.read %0 : !ptx.reg<i32>
    %12 = ptx.read %1 : !ptx.reg<i32>
    %13 = ptx.pack %11, %12 : vector<2xi32>
    %14 = ptx.read %2 : !ptx.reg<i32>
    %15 = ptx.pack %14 : vector<1xi32>
    %16 = ptx.read %3 : !ptx.reg<i32>
    %17 = ptx.bitcast %16 : i32 to f32
    %18 = ptx.read %4 : !ptx.reg<i32>
    %19 = ptx.bitcast %18 : i32 to f32
    %20 = ptx.read %5 : !ptx.reg<i32>
    %21 = ptx.bitcast %20 : i32 to f32
    %22 = ptx.read %6 : !ptx.reg<i32>
    %23 = ptx.bitcast %22 : i32 to f32
    %24 = ptx.pack %17, %19, %21, %23 : vector<4xf32>
    %25 = ptx.mma<m16n8k4, row, col, f32, tf32, tf32, f32>(%13, %15, %24) : (vector<2xi32>, vector<1xi32>, vector<4xf32>) -> vector<4xf32>
    %26 = ptx.extract %25[0] : vector<4xf32>
    %27 = ptx.bitcast %26 : f32 to i32
    ptx.write %27, %7 : !ptx.reg<i32>
    %28 = ptx.extract %25[1] : vector<4xf32>
    %29 = ptx.bitcast %28 : f32 to i32
    ptx.write %29, %8 : !ptx.reg<i32>
    %30 = ptx.extract %25[2] : vector<4xf32>
    %31 = ptx.bitcast %30 : f32 to i32
    ptx.write %31, %9 : !ptx.reg<i32>
    %32 = ptx.extract %25[3] : vector<4xf32>
    %33 = ptx.bitcast %32 : f32 to i32
    ptx.write %33, %10 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f983929() {
    %0 = ptx.reg "b32_3" : !ptx.reg<i32>
    %1 = ptx.reg "b32_4" : !ptx.reg<i32>
    %2 = ptx.reg "b32_5" : !ptx.reg<i32>
    %3 = ptx.reg "b32_6" : !ptx.reg<i32>
    %4 = ptx.reg "b32_7" : !ptx.reg<i32>
    %5 = ptx.reg "b32_1" : !ptx.reg<i32>
    %6 = ptx.reg "b32_2" : !ptx.reg<i32>
    %7 = ptx.read %0 : !ptx.reg<i32>
    %8 = ptx.bitcast %7 : i32 to vector<2xf16>
    %9 = ptx.bitcast %8 : vector<2xf16> to i32
    %10 = ptx.read %1 : !ptx.reg<i32>
    %11 = ptx.bitcast %10 : i32 to vector<2xf16>
    %12 = ptx.bitcast %11 : vector<2xf16> to i32
    %13 = ptx.pack %9, %12 : vector<2xi32>
    %14 = ptx.read %2 : !ptx.reg<i32>
    %15 = ptx.bitcast %14 : i32 to vector<2xf16>
    %16 = ptx.bitcast %15 : vector<2xf16> to i32
    %17 = ptx.pack %16 : vector<1xi32>
    %18 = ptx.read %3 : !ptx.reg<i32>
    %19 = ptx.bitcast %18 : i32 to vector<2xf16>
    %20 = ptx.bitcast %19 : vector<2xf16> to i32
    %21 = ptx.read %4 : !ptx.reg<i32>
    %22 = ptx.bitcast %21 : i32 to vector<2xf16>
    %23 = ptx.bitcast %22 : vector<2xf16> to i32
    %24 = ptx.pack %20, %23 : vector<2xi32>
    %25 = ptx.mma<m16n8k8, row, col, f16, f16, f16, f16>(%13, %17, %24) : (vector<2xi32>, vector<1xi32>, vector<2xi32>) -> vector<2xi32>
    %26 = ptx.extract %25[0] : vector<2xi32>
    ptx.write %26, %5 : !ptx.reg<i32>
    %27 = ptx.extract %25[1] : vector<2xi32>
    ptx.write %27, %6 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f990441() {
    %0 = ptx.reg "b32_3" : !ptx.reg<i32>
    %1 = ptx.reg "b32_4" : !ptx.reg<i32>
    %2 = ptx.reg "b32_5" : !ptx.reg<i32>
    %3 = ptx.reg "b32_6" : !ptx.reg<i32>
    %4 = ptx.reg "b32_1" : !ptx.reg<i32>
    %5 = ptx.reg "b32_2" : !ptx.reg<i32>
    %6 = ptx.read %0 : !ptx.reg<i32>
    %7 = ptx.pack %6 : vector<1xi32>
    %8 = ptx.read %1 : !ptx.reg<i32>
    %9 = ptx.pack %8 : vector<1xi32>
    %10 = ptx.read %2 : !ptx.reg<i32>
    %11 = ptx.read %3 : !ptx.reg<i32>
    %12 = ptx.pack %10, %11 : vector<2xi32>
    %13 = ptx.mma<m8n8k16, row, col, s32, u8, u8, s32>(%7, %9, %12) : (vector<1xi32>, vector<1xi32>, vector<2xi32>) -> vector<2xi32>
    %14 = ptx.extract %13[0] : vector<2xi32>
    ptx.write %14, %4 : !ptx.reg<i32>
    %15 = ptx.extract %13[1] : vector<2xi32>
    ptx.write %15, %5 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1030158() {
    %0 = ptx.reg "b1_2" : !ptx.reg<i1>
    %1 = ptx.reg "b1_1" : !ptx.reg<i1>
    %2 = ptx.read %0 : !ptx.reg<i1>
    %3 = ptx.mov<pred>(%2) : (i1) -> i1
    ptx.write %3, %1 : !ptx.reg<i1>
    ptx.ret
  }
  ptx.func private @f983533() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.movmatrix(%2) : (i32) -> i32
    ptx.write %3, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1297499() {
    %0 = ptx.reg "b16_2" : !ptx.reg<i16>
    %1 = ptx.reg "b16_3" : !ptx.reg<i16>
    %2 = ptx.reg "b16_1" : !ptx.reg<i16>
    %3 = ptx.read %0 : !ptx.reg<i16>
    %4 = ptx.read %1 : !ptx.reg<i16>
    %5 = ptx.mul<lo, u16>(%3, %4) : (i16, i16) -> i16
    ptx.write %5, %2 : !ptx.reg<i16>
    ptx.ret
  }
  ptx.func private @f1001806() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i32>
    %4 = ptx.read %1 : !ptx.reg<i32>
    %5 = ptx.mul24<lo, u32>(%3, %4) : (i32, i32) -> i32
    ptx.write %5, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1213504() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i64>
    %4 = ptx.multimem.ld_reduce<add, "acc::f32", relaxed, sys, global, v2, f16x2>(%3) : (i64) -> vector<2xi32>
    %5 = ptx.extract %4[0] : vector<2xi32>
    ptx.write %5, %1 : !ptx.reg<i32>
    %6 = ptx.extract %4[1] : vector<2xi32>
    ptx.write %6, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1189955() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.read %1 : !ptx.reg<i32>
    ptx.multimem.red<add, u32>(%2, %3) : (i64, i32) -> ()
    ptx.ret
  }
  ptx.func private @f1181534() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.read %1 : !ptx.reg<i32>
    ptx.multimem.st<b32>(%2, %3) : (i64, i32) -> ()
    ptx.ret
  }
  ptx.func private @f1010708() {
    %0 = ptx.reg "b32_1" : !ptx.reg<i32>
    %1 = ptx.read %0 : !ptx.reg<i32>
    ptx.nanosleep(%1) : (i32) -> ()
    ptx.ret
  }
  ptx.func private @f1295283() {
    %0 = ptx.reg "b16_2" : !ptx.reg<i16>
    %1 = ptx.reg "b16_1" : !ptx.reg<i16>
    %2 = ptx.read %0 : !ptx.reg<i16>
    %3 = ptx.neg<s16>(%2) : (i16) -> i16
    ptx.write %3, %1 : !ptx.reg<i16>
    ptx.ret
  }
  ptx.func private @f1256377() {
    %0 = ptx.reg "b1_2" : !ptx.reg<i1>
    %1 = ptx.reg "b1_1" : !ptx.reg<i1>
    %2 = ptx.read %0 : !ptx.reg<i1>
    %3 = ptx.not<pred>(%2) : (i1) -> i1
    ptx.write %3, %1 : !ptx.reg<i1>
    ptx.ret
  }
  ptx.func private @f1255506() {
    %0 = ptx.reg "b1_2" : !ptx.reg<i1>
    %1 = ptx.reg "b1_3" : !ptx.reg<i1>
    %2 = ptx.reg "b1_1" : !ptx.reg<i1>
    %3 = ptx.read %0 : !ptx.reg<i1>
    %4 = ptx.read %1 : !ptx.reg<i1>
    %5 = ptx.or<pred>(%3, %4) : (i1, i1) -> i1
    ptx.write %5, %2 : !ptx.reg<i1>
    ptx.ret
  }
  ptx.func private @f1010382() {
    ptx.pmevent<mask>() {event = 0 : i64}
    ptx.ret
  }
  ptx.func private @f1254996() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.popc<b32>(%2) : (i32) -> i32
    ptx.write %3, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1008456() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.read %0 : !ptx.reg<i64>
    ptx.prefetch<L1>(%1) : (i64) -> ()
    ptx.ret
  }
  ptx.func private @f1009885() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.read %0 : !ptx.reg<i64>
    ptx.prefetch<const, tensormap>(%1) : (i64) -> ()
    ptx.ret
  }
  ptx.func private @f1008624() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.read %0 : !ptx.reg<i64>
    ptx.prefetch<local, L2>(%1) : (i64) -> ()
    ptx.ret
  }
  ptx.func private @f1008118() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.read %0 : !ptx.reg<i64>
    ptx.prefetchu(%1) : (i64) -> ()
    ptx.ret
  }
  ptx.func private @f1253867() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.prmt<b4e>(%4, %5, %6) : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1254243() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.prmt<ecl>(%4, %5, %6) : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1254431() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.prmt<ecr>(%4, %5, %6) : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1254808() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.prmt<f4e>(%4, %5, %6) : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1254619() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.prmt<rc16>(%4, %5, %6) : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1254055() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.prmt<rc8>(%4, %5, %6) : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1020420() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.bitcast %2 : i32 to f32
    %4 = ptx.rcp<approx, f32>(%3) : (f32) -> f32
    %5 = ptx.bitcast %4 : f32 to i32
    ptx.write %5, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1021996() {
    %0 = ptx.reg "b64_2" : !ptx.reg<i64>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.bitcast %2 : i64 to f64
    %4 = ptx.rcp<rm, f64>(%3) : (f64) -> f64
    %5 = ptx.bitcast %4 : f64 to i64
    ptx.write %5, %1 : !ptx.reg<i64>
    ptx.ret
  }
  ptx.func private @f1178085() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.read %1 : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i64>
    ptx.red.async<relaxed, cluster, u32, inc>(%2, %3, %4) : (i64, i32, i64) -> ()
    ptx.ret
  }
  ptx.func private @f852761() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.read %1 : !ptx.reg<i32>
    ptx.red<relaxed, cta, shared, inc, u32>(%2, %3) : (i64, i32) -> ()
    ptx.ret
  }
  ptx.func private @f786074() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i32>
    %4 = ptx.read %1 : !ptx.reg<i32>
    %5 = ptx.redux<or, b32>(%3, %4) : (i32, i32) -> i32
    ptx.write %5, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1000574() {
    %0 = ptx.reg "b16_2" : !ptx.reg<i16>
    %1 = ptx.reg "b16_3" : !ptx.reg<i16>
    %2 = ptx.reg "b16_1" : !ptx.reg<i16>
    %3 = ptx.read %0 : !ptx.reg<i16>
    %4 = ptx.read %1 : !ptx.reg<i16>
    %5 = ptx.rem<u16>(%3, %4) : (i16, i16) -> i16
    ptx.write %5, %2 : !ptx.reg<i16>
    ptx.ret
  }
  ptx.func private @f1019700() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.bitcast %2 : i32 to f32
    %4 = ptx.rsqrt<f32>(%3) : (f32) -> f32
    %5 = ptx.bitcast %4 : f32 to i32
    ptx.write %5, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f999297() {
    %0 = ptx.reg "b16_2" : !ptx.reg<i16>
    %1 = ptx.reg "b16_3" : !ptx.reg<i16>
    %2 = ptx.reg "b16_4" : !ptx.reg<i16>
    %3 = ptx.reg "b16_1" : !ptx.reg<i16>
    %4 = ptx.read %0 : !ptx.reg<i16>
    %5 = ptx.read %1 : !ptx.reg<i16>
    %6 = ptx.read %2 : !ptx.reg<i16>
    %7 = ptx.sad<u16>(%4, %5, %6) : (i16, i16, i16) -> i16
    ptx.write %7, %3 : !ptx.reg<i16>
    ptx.ret
  }
  ptx.func private @f1170985() {
    %0 = ptx.reg "b16_2" : !ptx.reg<i16>
    %1 = ptx.reg "b16_3" : !ptx.reg<i16>
    %2 = ptx.reg "b1_4" : !ptx.reg<i1>
    %3 = ptx.reg "b16_1" : !ptx.reg<i16>
    %4 = ptx.read %0 : !ptx.reg<i16>
    %5 = ptx.read %1 : !ptx.reg<i16>
    %6 = ptx.read %2 : !ptx.reg<i1>
    %7 = ptx.selp<b16>(%4, %5, %6) : (i16, i16, i1) -> i16
    ptx.write %7, %3 : !ptx.reg<i16>
    ptx.ret
  }
  ptx.func private @f1131911() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i32>
    %4 = ptx.bitcast %3 : i32 to f32
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.bitcast %5 : i32 to f32
    %7 = ptx.set<equ, s32, f32>(%4, %6) : (f32, f32) -> i32
    ptx.write %7, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1124960() {
    %0 = ptx.reg "b64_2" : !ptx.reg<i64>
    %1 = ptx.reg "b64_3" : !ptx.reg<i64>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i64>
    %4 = ptx.read %1 : !ptx.reg<i64>
    %5 = ptx.set<ge, u32, s64>(%3, %4) : (i64, i64) -> i32
    ptx.write %5, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1132832() {
    %0 = ptx.reg "b64_2" : !ptx.reg<i64>
    %1 = ptx.reg "b64_3" : !ptx.reg<i64>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i64>
    %4 = ptx.bitcast %3 : i64 to f64
    %5 = ptx.read %1 : !ptx.reg<i64>
    %6 = ptx.bitcast %5 : i64 to f64
    %7 = ptx.set<geu, s32, f64>(%4, %6) : (f64, f64) -> i32
    ptx.write %7, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1132648() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i32>
    %4 = ptx.bitcast %3 : i32 to f32
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.bitcast %5 : i32 to f32
    %7 = ptx.set<gtu, u32, f32>(%4, %6) : (f32, f32) -> i32
    ptx.write %7, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1128324() {
    %0 = ptx.reg "b16_2" : !ptx.reg<i16>
    %1 = ptx.reg "b16_3" : !ptx.reg<i16>
    %2 = ptx.reg "b16_1" : !ptx.reg<i16>
    %3 = ptx.read %0 : !ptx.reg<i16>
    %4 = ptx.read %1 : !ptx.reg<i16>
    %5 = ptx.set<hs, bf16, u16>(%3, %4) : (i16, i16) -> bf16
    %6 = ptx.bitcast %5 : bf16 to i16
    ptx.write %6, %2 : !ptx.reg<i16>
    ptx.ret
  }
  ptx.func private @f1138155() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i32>
    %4 = ptx.bitcast %3 : i32 to f32
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.bitcast %5 : i32 to f32
    %7 = ptx.set<leu, ftz, s32, f32>(%4, %6) : (f32, f32) -> i32
    ptx.write %7, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1127958() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i32>
    %4 = ptx.read %1 : !ptx.reg<i32>
    %5 = ptx.set<ls, f32, u32>(%3, %4) : (i32, i32) -> f32
    %6 = ptx.bitcast %5 : f32 to i32
    ptx.write %6, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1137967() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i32>
    %4 = ptx.bitcast %3 : i32 to f32
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.bitcast %5 : i32 to f32
    %7 = ptx.set<ltu, ftz, u32, f32>(%4, %6) : (f32, f32) -> i32
    ptx.write %7, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1138907() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i32>
    %4 = ptx.bitcast %3 : i32 to f32
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.bitcast %5 : i32 to f32
    %7 = ptx.set<nan, ftz, s32, f32>(%4, %6) : (f32, f32) -> i32
    ptx.write %7, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1123465() {
    %0 = ptx.reg "b16_2" : !ptx.reg<i16>
    %1 = ptx.reg "b16_3" : !ptx.reg<i16>
    %2 = ptx.reg "b1_4" : !ptx.reg<i1>
    %3 = ptx.reg "b16_1" : !ptx.reg<i16>
    %4 = ptx.read %0 : !ptx.reg<i16>
    %5 = ptx.read %1 : !ptx.reg<i16>
    %6 = ptx.read %2 : !ptx.reg<i1>
    %7 = ptx.set<ne, and, f16, b16>(%4, %5, %6) : (i16, i16, i1) -> f16
    %8 = ptx.bitcast %7 : f16 to i16
    ptx.write %8, %3 : !ptx.reg<i16>
    ptx.ret
  }
  ptx.func private @f1143546() {
    %0 = ptx.reg "b16_2" : !ptx.reg<i16>
    %1 = ptx.reg "b16_3" : !ptx.reg<i16>
    %2 = ptx.reg "b16_1" : !ptx.reg<i16>
    %3 = ptx.read %0 : !ptx.reg<i16>
    %4 = ptx.bitcast %3 : i16 to f16
    %5 = ptx.read %1 : !ptx.reg<i16>
    %6 = ptx.bitcast %5 : i16 to f16
    %7 = ptx.set<neu, ftz, s16, f16>(%4, %6) : (f16, f16) -> i16
    ptx.write %7, %2 : !ptx.reg<i16>
    ptx.ret
  }
  ptx.func private @f1138719() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i32>
    %4 = ptx.bitcast %3 : i32 to f32
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.bitcast %5 : i32 to f32
    %7 = ptx.set<num, ftz, u32, f32>(%4, %6) : (f32, f32) -> i32
    ptx.write %7, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f775887() {
    ptx.setmaxnreg<dec>() {count = 24 : i64}
    ptx.ret
  }
  ptx.func private @f1080728() {
    %0 = ptx.reg "b16_2" : !ptx.reg<i16>
    %1 = ptx.reg "b16_3" : !ptx.reg<i16>
    %2 = ptx.reg "b1_1" : !ptx.reg<i1>
    %3 = ptx.read %0 : !ptx.reg<i16>
    %4 = ptx.read %1 : !ptx.reg<i16>
    %result = ptx.setp<eq, s16>(%3, %4) : (i16, i16) -> i1
    ptx.write %result, %2 : !ptx.reg<i1>
    ptx.ret
  }
  ptx.func private @f1253111() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.shf<l, clamp>(%4, %5, %6) : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1253302() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.shf<r, wrap>(%4, %5, %6) : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f784532() {
    %0 = ptx.reg "b32_3" : !ptx.reg<i32>
    %1 = ptx.reg "b32_4" : !ptx.reg<i32>
    %2 = ptx.reg "b32_5" : !ptx.reg<i32>
    %3 = ptx.reg "b32_6" : !ptx.reg<i32>
    %4 = ptx.reg "b32_1" : !ptx.reg<i32>
    %5 = ptx.reg "b1_2" : !ptx.reg<i1>
    %6 = ptx.read %0 : !ptx.reg<i32>
    %7 = ptx.read %1 : !ptx.reg<i32>
    %8 = ptx.read %2 : !ptx.reg<i32>
    %9 = ptx.read %3 : !ptx.reg<i32>
    %result, %predicate = ptx.shfl<bfly>(%6, %7, %8, %9) : (i32, i32, i32, i32) -> (i32, i1)
    ptx.write %result, %4 : !ptx.reg<i32>
    ptx.write %predicate, %5 : !ptx.reg<i1>
    ptx.ret
  }
  ptx.func private @f784327() {
    %0 = ptx.reg "b32_3" : !ptx.reg<i32>
    %1 = ptx.reg "b32_4" : !ptx.reg<i32>
    %2 = ptx.reg "b32_5" : !ptx.reg<i32>
    %3 = ptx.reg "b32_6" : !ptx.reg<i32>
    %4 = ptx.reg "b32_1" : !ptx.reg<i32>
    %5 = ptx.reg "b1_2" : !ptx.reg<i1>
    %6 = ptx.read %0 : !ptx.reg<i32>
    %7 = ptx.read %1 : !ptx.reg<i32>
    %8 = ptx.read %2 : !ptx.reg<i32>
    %9 = ptx.read %3 : !ptx.reg<i32>
    %result, %predicate = ptx.shfl<down>(%6, %7, %8, %9) : (i32, i32, i32, i32) -> (i32, i1)
    ptx.write %result, %4 : !ptx.reg<i32>
    ptx.write %predicate, %5 : !ptx.reg<i1>
    ptx.ret
  }
  ptx.func private @f784737() {
    %0 = ptx.reg "b32_3" : !ptx.reg<i32>
    %1 = ptx.reg "b32_4" : !ptx.reg<i32>
    %2 = ptx.reg "b32_5" : !ptx.reg<i32>
    %3 = ptx.reg "b32_6" : !ptx.reg<i32>
    %4 = ptx.reg "b32_1" : !ptx.reg<i32>
    %5 = ptx.reg "b1_2" : !ptx.reg<i1>
    %6 = ptx.read %0 : !ptx.reg<i32>
    %7 = ptx.read %1 : !ptx.reg<i32>
    %8 = ptx.read %2 : !ptx.reg<i32>
    %9 = ptx.read %3 : !ptx.reg<i32>
    %result, %predicate = ptx.shfl<idx>(%6, %7, %8, %9) : (i32, i32, i32, i32) -> (i32, i1)
    ptx.write %result, %4 : !ptx.reg<i32>
    ptx.write %predicate, %5 : !ptx.reg<i1>
    ptx.ret
  }
  ptx.func private @f784129() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_5" : !ptx.reg<i32>
    %4 = ptx.reg "b32_1" : !ptx.reg<i32>
    %5 = ptx.read %0 : !ptx.reg<i32>
    %6 = ptx.read %1 : !ptx.reg<i32>
    %7 = ptx.read %2 : !ptx.reg<i32>
    %8 = ptx.read %3 : !ptx.reg<i32>
    %result = ptx.shfl<up>(%5, %6, %7, %8) : (i32, i32, i32, i32) -> i32
    ptx.write %result, %4 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1252407() {
    %0 = ptx.reg "b16_2" : !ptx.reg<i16>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b16_1" : !ptx.reg<i16>
    %3 = ptx.read %0 : !ptx.reg<i16>
    %4 = ptx.read %1 : !ptx.reg<i32>
    %5 = ptx.shl<b16>(%3, %4) : (i16, i32) -> i16
    ptx.write %5, %2 : !ptx.reg<i16>
    ptx.ret
  }
  ptx.func private @f1250647() {
    %0 = ptx.reg "b16_2" : !ptx.reg<i16>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b16_1" : !ptx.reg<i16>
    %3 = ptx.read %0 : !ptx.reg<i16>
    %4 = ptx.read %1 : !ptx.reg<i32>
    %5 = ptx.shr<b16>(%3, %4) : (i16, i32) -> i16
    ptx.write %5, %2 : !ptx.reg<i16>
    ptx.ret
  }
  ptx.func private @f1019344() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.bitcast %2 : i32 to f32
    %4 = ptx.sin<f32>(%3) : (f32) -> f32
    %5 = ptx.bitcast %4 : f32 to i32
    ptx.write %5, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1074671() {
    %0 = ptx.reg "b16_2" : !ptx.reg<i16>
    %1 = ptx.reg "b16_3" : !ptx.reg<i16>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b16_1" : !ptx.reg<i16>
    %4 = ptx.read %0 : !ptx.reg<i16>
    %5 = ptx.read %1 : !ptx.reg<i16>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.slct<b16, s32>(%4, %5, %6) : (i16, i16, i32) -> i16
    ptx.write %7, %3 : !ptx.reg<i16>
    ptx.ret
  }
  ptx.func private @f1018998() {
    %0 = ptx.reg "b64_2" : !ptx.reg<i64>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.bitcast %2 : i64 to f64
    %4 = ptx.sqrt<rp, f64>(%3) : (f64) -> f64
    %5 = ptx.bitcast %4 : f64 to i64
    ptx.write %5, %1 : !ptx.reg<i64>
    ptx.ret
  }
  ptx.func private @f1173181() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.read %1 : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i64>
    ptx.st.async<b32>(%2, %3, %4) : (i64, i32, i64) -> ()
    ptx.ret
  }
  ptx.func private @f812361() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b8_1" : !ptx.reg<i8>
    %2 = ptx.reg "b8_2" : !ptx.reg<i8>
    %3 = ptx.reg "b8_3" : !ptx.reg<i8>
    %4 = ptx.reg "b8_4" : !ptx.reg<i8>
    %5 = ptx.reg "b8_5" : !ptx.reg<i8>
    %6 = ptx.reg "b8_6" : !ptx.reg<i8>
    %7 = ptx.reg "b8_7" : !ptx.reg<i8>
    %8 = ptx.reg "b8_8" : !ptx.reg<i8>
    %9 = ptx.reg "b64_9" : !ptx.reg<i64>
    %10 = ptx.read %0 : !ptx.reg<i64>
    %11 = ptx.read %1 : !ptx.reg<i8>
    %12 = ptx.read %2 : !ptx.reg<i8>
    %13 = ptx.read %3 : !ptx.reg<i8>
    %14 = ptx.read %4 : !ptx.reg<i8>
    %15 = ptx.read %5 : !ptx.reg<i8>
    %16 = ptx.read %6 : !ptx.reg<i8>
    %17 = ptx.read %7 : !ptx.reg<i8>
    %18 = ptx.read %8 : !ptx.reg<i8>
    %19 = ptx.pack %11, %12, %13, %14, %15, %16, %17, %18 : vector<8xi8>
    %20 = ptx.read %9 : !ptx.reg<i64>
    ptx.st<weak, global, "L1::evict_first", "L2::cache_hint", v8, u8>(%10, %19, %20) : (i64, vector<8xi8>, i64) -> ()
    ptx.ret
  }
  ptx.func private @f811207() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b128_1" : !ptx.reg<vector<2xi64>>
    %2 = ptx.reg "b64_2" : !ptx.reg<i64>
    %3 = ptx.read %0 : !ptx.reg<i64>
    %4 = ptx.read %1 : !ptx.reg<vector<2xi64>>
    %5 = ptx.read %2 : !ptx.reg<i64>
    ptx.st<weak, global, "L1::evict_last", "L2::cache_hint", b128>(%3, %4, %5) : (i64, vector<2xi64>, i64) -> ()
    ptx.ret
  }
  ptx.func private @f810761() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b128_1" : !ptx.reg<vector<2xi64>>
    %2 = ptx.reg "b64_2" : !ptx.reg<i64>
    %3 = ptx.read %0 : !ptx.reg<i64>
    %4 = ptx.read %1 : !ptx.reg<vector<2xi64>>
    %5 = ptx.read %2 : !ptx.reg<i64>
    ptx.st<weak, global, "L1::evict_unchanged", "L2::cache_hint", b128>(%3, %4, %5) : (i64, vector<2xi64>, i64) -> ()
    ptx.ret
  }
  ptx.func private @f811427() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b128_1" : !ptx.reg<vector<2xi64>>
    %2 = ptx.reg "b64_2" : !ptx.reg<i64>
    %3 = ptx.read %0 : !ptx.reg<i64>
    %4 = ptx.read %1 : !ptx.reg<vector<2xi64>>
    %5 = ptx.read %2 : !ptx.reg<i64>
    ptx.st<weak, global, "L1::no_allocate", "L2::cache_hint", b128>(%3, %4, %5) : (i64, vector<2xi64>, i64) -> ()
    ptx.ret
  }
  ptx.func private @f827715() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i64>
    %4 = ptx.read %1 : !ptx.reg<i32>
    %5 = ptx.read %2 : !ptx.reg<i32>
    %6 = ptx.pack %4, %5 : vector<2xi32>
    ptx.st<weak, param, wb, v2, s32>(%3, %6) : (i64, vector<2xi32>) -> ()
    ptx.ret
  }
  ptx.func private @f830245() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b128_1" : !ptx.reg<vector<2xi64>>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.read %1 : !ptx.reg<vector<2xi64>>
    ptx.st<weak, shared, wt, b128>(%2, %3) : (i64, vector<2xi64>) -> ()
    ptx.ret
  }
  ptx.func private @f800011() {
    %0 = ptx.reg "b32_1" : !ptx.reg<i32>
    %1 = ptx.read %0 : !ptx.reg<i32>
    ptx.stackrestore<u32>(%1) : (i32) -> ()
    ptx.ret
  }
  ptx.func private @f799510() {
    %0 = ptx.reg "b32_1" : !ptx.reg<i32>
    %1 = ptx.stacksave<u32>() : () -> i32
    ptx.write %1, %0 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f983317() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.read %1 : !ptx.reg<i32>
    %4 = ptx.pack %3 : vector<1xi32>
    ptx.stmatrix<m8n8, x1, trans, shared>(%2, %4) : (i64, vector<1xi32>) -> ()
    ptx.ret
  }
  ptx.func private @f983085() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b32_3" : !ptx.reg<i32>
    %4 = ptx.reg "b32_4" : !ptx.reg<i32>
    %5 = ptx.read %0 : !ptx.reg<i64>
    %6 = ptx.read %1 : !ptx.reg<i32>
    %7 = ptx.read %2 : !ptx.reg<i32>
    %8 = ptx.read %3 : !ptx.reg<i32>
    %9 = ptx.read %4 : !ptx.reg<i32>
    %10 = ptx.pack %6, %7, %8, %9 : vector<4xi32>
    ptx.stmatrix<m8n8, x4, trans, shared>(%5, %10) : (i64, vector<4xi32>) -> ()
    ptx.ret
  }
  ptx.func private @f998407() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.reg "CC.CF" : !ptx.reg<i1>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %result, %carry_out = ptx.sub.cc<u32>(%4, %5) : (i32, i32) -> (i32, i1)
    ptx.write %result, %2 : !ptx.reg<i32>
    ptx.write %carry_out, %3 : !ptx.reg<i1>
    ptx.ret
  }
  ptx.func private @f1290784() {
    %0 = ptx.reg "b16_2" : !ptx.reg<i16>
    %1 = ptx.reg "b16_3" : !ptx.reg<i16>
    %2 = ptx.reg "b16_1" : !ptx.reg<i16>
    %3 = ptx.read %0 : !ptx.reg<i16>
    %4 = ptx.read %1 : !ptx.reg<i16>
    %5 = ptx.sub<u16>(%3, %4) : (i16, i16) -> i16
    ptx.write %5, %2 : !ptx.reg<i16>
    ptx.ret
  }
  ptx.func private @f997515() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "CC.CF" : !ptx.reg<i1>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i1>
    %result = ptx.subc<u32>(%4, %5, %6) : (i32, i32, i1) -> i32
    ptx.write %result, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f150998() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b16_1" : !ptx.reg<i16>
    %4 = ptx.reg "b16_2" : !ptx.reg<i16>
    %5 = ptx.read %0 : !ptx.reg<i64>
    %6 = ptx.read %1 : !ptx.reg<i32>
    %7 = ptx.read %2 : !ptx.reg<i32>
    %8 = ptx.pack %6, %7 : vector<2xi32>
    %9 = ptx.suld<b, a1d, b16, clamp, ca, v2>(%5, %8) : (i64, vector<2xi32>) -> vector<2xi16>
    %10 = ptx.extract %9[0] : vector<2xi16>
    ptx.write %10, %3 : !ptx.reg<i16>
    %11 = ptx.extract %9[1] : vector<2xi16>
    ptx.write %11, %4 : !ptx.reg<i16>
    ptx.ret
  }
  ptx.func private @f145811() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.suq<depth>(%2) : (i64) -> i32
    ptx.write %3, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f146540() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.suq<memory_layout>(%2) : (i64) -> i32
    ptx.write %3, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f137458() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i64>
    %4 = ptx.read %1 : !ptx.reg<i32>
    %5 = ptx.pack %4 : vector<1xi32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    ptx.sured<or, b, "1d", b32, trap>(%3, %5, %6) : (i64, vector<1xi32>, i32) -> ()
    ptx.ret
  }
  ptx.func private @f144189() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b64_3" : !ptx.reg<i64>
    %4 = ptx.read %0 : !ptx.reg<i64>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.pack %5, %6 : vector<2xi32>
    %8 = ptx.read %3 : !ptx.reg<i64>
    ptx.sured<min, p, "2d", b64, zero>(%4, %7, %8) : (i64, vector<2xi32>, i64) -> ()
    ptx.ret
  }
  ptx.func private @f122719() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b32_3" : !ptx.reg<i32>
    %4 = ptx.reg "b32_4" : !ptx.reg<i32>
    %5 = ptx.reg "b32_5" : !ptx.reg<i32>
    %6 = ptx.reg "b32_6" : !ptx.reg<i32>
    %7 = ptx.read %0 : !ptx.reg<i64>
    %8 = ptx.read %1 : !ptx.reg<i32>
    %9 = ptx.read %2 : !ptx.reg<i32>
    %10 = ptx.read %3 : !ptx.reg<i32>
    %11 = ptx.read %4 : !ptx.reg<i32>
    %12 = ptx.pack %8, %9, %10, %11 : vector<4xi32>
    %13 = ptx.read %5 : !ptx.reg<i32>
    %14 = ptx.read %6 : !ptx.reg<i32>
    %15 = ptx.pack %13, %14 : vector<2xi32>
    ptx.sust<b, a2d, b32, zero, cs, v2>(%7, %12, %15) : (i64, vector<4xi32>, vector<2xi32>) -> ()
    ptx.ret
  }
  ptx.func private @f1250280() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i32>
    %4 = ptx.read %1 : !ptx.reg<i32>
    %5 = ptx.szext<wrap, s32>(%3, %4) : (i32, i32) -> i32
    ptx.write %5, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1015994() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.bitcast %2 : i32 to f32
    %4 = ptx.tanh<f32>(%3) : (f32) -> f32
    %5 = ptx.bitcast %4 : f32 to i32
    ptx.write %5, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1222408() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.read %0 : !ptx.reg<i64>
    %2 = ptx.read %0 : !ptx.reg<i64>
    ptx.tensormap.cp_fenceproxy<cta>(%1, %2) {size = 128 : i64} : (i64, i64) -> ()
    ptx.ret
  }
  ptx.func private @f1219824() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.read %1 : !ptx.reg<i32>
    ptx.tensormap.replace<box_dim, b32>(%2, %3) {dimension = 0 : i64} : (i64, i32) -> ()
    ptx.ret
  }
  ptx.func private @f1220253() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.read %1 : !ptx.reg<i32>
    ptx.tensormap.replace<element_stride, global, b32>(%2, %3) {dimension = 0 : i64} : (i64, i32) -> ()
    ptx.ret
  }
  ptx.func private @f1221351() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.read %0 : !ptx.reg<i64>
    ptx.tensormap.replace<elemtype, b32>(%1) {setting = 0 : i64} : (i64) -> ()
    ptx.ret
  }
  ptx.func private @f1221986() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.read %0 : !ptx.reg<i64>
    ptx.tensormap.replace<fill_mode, global, b32>(%1) {setting = 0 : i64} : (i64) -> ()
    ptx.ret
  }
  ptx.func private @f1218550() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.read %1 : !ptx.reg<i64>
    ptx.tensormap.replace<global_address, b64>(%2, %3) : (i64, i64) -> ()
    ptx.ret
  }
  ptx.func private @f1220031() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.read %1 : !ptx.reg<i32>
    ptx.tensormap.replace<global_dim, shared, b32>(%2, %3) {dimension = 0 : i64} : (i64, i32) -> ()
    ptx.ret
  }
  ptx.func private @f1220693() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.read %1 : !ptx.reg<i64>
    ptx.tensormap.replace<global_stride, b64>(%2, %3) {dimension = 0 : i64} : (i64, i64) -> ()
    ptx.ret
  }
  ptx.func private @f1221552() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.read %0 : !ptx.reg<i64>
    ptx.tensormap.replace<interleave_layout, shared, b32>(%1) {setting = 0 : i64} : (i64) -> ()
    ptx.ret
  }
  ptx.func private @f1219202() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.read %1 : !ptx.reg<i32>
    ptx.tensormap.replace<rank, b32>(%2, %3) : (i64, i32) -> ()
    ptx.ret
  }
  ptx.func private @f1221774() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.read %0 : !ptx.reg<i64>
    ptx.tensormap.replace<swizzle_mode, global, b32>(%1) {setting = 0 : i64} : (i64) -> ()
    ptx.ret
  }
  ptx.func private @f1014746() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b1_1" : !ptx.reg<i1>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.bitcast %2 : i32 to f32
    %4 = ptx.testp<finite, f32>(%3) : (f32) -> i1
    ptx.write %4, %1 : !ptx.reg<i1>
    ptx.ret
  }
  ptx.func private @f1014923() {
    %0 = ptx.reg "b64_2" : !ptx.reg<i64>
    %1 = ptx.reg "b1_1" : !ptx.reg<i1>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.bitcast %2 : i64 to f64
    %4 = ptx.testp<infinite, f64>(%3) : (f64) -> i1
    ptx.write %4, %1 : !ptx.reg<i1>
    ptx.ret
  }
  ptx.func private @f1015460() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b1_1" : !ptx.reg<i1>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.bitcast %2 : i32 to f32
    %4 = ptx.testp<normal, f32>(%3) : (f32) -> i1
    ptx.write %4, %1 : !ptx.reg<i1>
    ptx.ret
  }
  ptx.func private @f1015279() {
    %0 = ptx.reg "b64_2" : !ptx.reg<i64>
    %1 = ptx.reg "b1_1" : !ptx.reg<i1>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.bitcast %2 : i64 to f64
    %4 = ptx.testp<notanumber, f64>(%3) : (f64) -> i1
    ptx.write %4, %1 : !ptx.reg<i1>
    ptx.ret
  }
  ptx.func private @f1015102() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b1_1" : !ptx.reg<i1>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.bitcast %2 : i32 to f32
    %4 = ptx.testp<number, f32>(%3) : (f32) -> i1
    ptx.write %4, %1 : !ptx.reg<i1>
    ptx.ret
  }
  ptx.func private @f1015637() {
    %0 = ptx.reg "b64_2" : !ptx.reg<i64>
    %1 = ptx.reg "b1_1" : !ptx.reg<i1>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.bitcast %2 : i64 to f64
    %4 = ptx.testp<subnormal, f64>(%3) : (f64) -> i1
    ptx.write %4, %1 : !ptx.reg<i1>
    ptx.ret
  }
  ptx.func private @f117233() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_5" : !ptx.reg<i32>
    %4 = ptx.reg "b32_6" : !ptx.reg<i32>
    %5 = ptx.reg "b32_1" : !ptx.reg<i32>
    %6 = ptx.reg "b32_2" : !ptx.reg<i32>
    %7 = ptx.read %0 : !ptx.reg<i64>
    %8 = ptx.read %1 : !ptx.reg<i32>
    %9 = ptx.read %2 : !ptx.reg<i32>
    %10 = ptx.read %3 : !ptx.reg<i32>
    %11 = ptx.read %4 : !ptx.reg<i32>
    %12 = ptx.pack %8, %9, %10, %11 : vector<4xi32>
    %result = ptx.tex<"2dms", v2, f16x2, s32>(%7, %12) : (i64, vector<4xi32>) -> vector<2xi32>
    %13 = ptx.extract %result[0] : vector<2xi32>
    ptx.write %13, %5 : !ptx.reg<i32>
    %14 = ptx.extract %result[1] : vector<2xi32>
    ptx.write %14, %6 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f117456() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_4" : !ptx.reg<i32>
    %2 = ptx.reg "b32_5" : !ptx.reg<i32>
    %3 = ptx.reg "b32_6" : !ptx.reg<i32>
    %4 = ptx.reg "b32_7" : !ptx.reg<i32>
    %5 = ptx.reg "b32_8" : !ptx.reg<i32>
    %6 = ptx.reg "b32_9" : !ptx.reg<i32>
    %7 = ptx.reg "b32_1" : !ptx.reg<i32>
    %8 = ptx.reg "b32_2" : !ptx.reg<i32>
    %9 = ptx.reg "b1_3" : !ptx.reg<i1>
    %10 = ptx.read %0 : !ptx.reg<i64>
    %11 = ptx.read %1 : !ptx.reg<i32>
    %12 = ptx.read %2 : !ptx.reg<i32>
    %13 = ptx.read %3 : !ptx.reg<i32>
    %14 = ptx.read %4 : !ptx.reg<i32>
    %15 = ptx.pack %11, %12, %13, %14 : vector<4xi32>
    %16 = ptx.read %5 : !ptx.reg<i32>
    %17 = ptx.read %6 : !ptx.reg<i32>
    %18 = ptx.pack %16, %17 : vector<2xi32>
    %result, %resident = ptx.tex<base, a2dms, v2, f16x2, s32>(%10, %15, %18) {operandSegmentSizes = array<i32: 1, 0, 1, 0, 0, 0, 1, 0>} : (i64, vector<4xi32>, vector<2xi32>) -> (vector<2xi32>, i1)
    %19 = ptx.extract %result[0] : vector<2xi32>
    ptx.write %19, %7 : !ptx.reg<i32>
    %20 = ptx.extract %result[1] : vector<2xi32>
    ptx.write %20, %8 : !ptx.reg<i32>
    ptx.write %resident, %9 : !ptx.reg<i1>
    ptx.ret
  }
  ptx.func private @f94679() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_5" : !ptx.reg<i32>
    %4 = ptx.reg "b32_1" : !ptx.reg<i32>
    %5 = ptx.reg "b32_2" : !ptx.reg<i32>
    %6 = ptx.read %0 : !ptx.reg<i64>
    %7 = ptx.read %1 : !ptx.reg<i32>
    %8 = ptx.pack %7 : vector<1xi32>
    %9 = ptx.read %2 : !ptx.reg<i32>
    %10 = ptx.bitcast %9 : i32 to f32
    %11 = ptx.pack %10 : vector<1xf32>
    %12 = ptx.read %3 : !ptx.reg<i32>
    %13 = ptx.bitcast %12 : i32 to f32
    %14 = ptx.pack %13 : vector<1xf32>
    %result = ptx.tex<grad, "1d", v2, f16x2, s32>(%6, %8, %11, %14) {operandSegmentSizes = array<i32: 1, 0, 1, 0, 1, 1, 0, 0>} : (i64, vector<1xi32>, vector<1xf32>, vector<1xf32>) -> vector<2xi32>
    %15 = ptx.extract %result[0] : vector<2xi32>
    ptx.write %15, %4 : !ptx.reg<i32>
    %16 = ptx.extract %result[1] : vector<2xi32>
    ptx.write %16, %5 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f114303() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_5" : !ptx.reg<i32>
    %4 = ptx.reg "b32_6" : !ptx.reg<i32>
    %5 = ptx.reg "b32_7" : !ptx.reg<i32>
    %6 = ptx.reg "b32_1" : !ptx.reg<i32>
    %7 = ptx.reg "b32_2" : !ptx.reg<i32>
    %8 = ptx.read %0 : !ptx.reg<i64>
    %9 = ptx.read %1 : !ptx.reg<i32>
    %10 = ptx.bitcast %9 : i32 to f32
    %11 = ptx.read %2 : !ptx.reg<i32>
    %12 = ptx.bitcast %11 : i32 to f32
    %13 = ptx.read %3 : !ptx.reg<i32>
    %14 = ptx.bitcast %13 : i32 to f32
    %15 = ptx.read %4 : !ptx.reg<i32>
    %16 = ptx.bitcast %15 : i32 to f32
    %17 = ptx.pack %10, %12, %14, %16 : vector<4xf32>
    %18 = ptx.read %5 : !ptx.reg<i32>
    %19 = ptx.bitcast %18 : i32 to f32
    %result = ptx.tex<level, cube, v2, f16x2, f32>(%8, %17, %19) {operandSegmentSizes = array<i32: 1, 0, 1, 1, 0, 0, 0, 0>} : (i64, vector<4xf32>, f32) -> vector<2xi32>
    %20 = ptx.extract %result[0] : vector<2xi32>
    ptx.write %20, %6 : !ptx.reg<i32>
    %21 = ptx.extract %result[1] : vector<2xi32>
    ptx.write %21, %7 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f45954() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_6" : !ptx.reg<i32>
    %2 = ptx.reg "b32_7" : !ptx.reg<i32>
    %3 = ptx.reg "b32_8" : !ptx.reg<i32>
    %4 = ptx.reg "b32_9" : !ptx.reg<i32>
    %5 = ptx.reg "b32_10" : !ptx.reg<i32>
    %6 = ptx.reg "b32_1" : !ptx.reg<i32>
    %7 = ptx.reg "b32_2" : !ptx.reg<i32>
    %8 = ptx.reg "b32_3" : !ptx.reg<i32>
    %9 = ptx.reg "b32_4" : !ptx.reg<i32>
    %10 = ptx.reg "b1_5" : !ptx.reg<i1>
    %11 = ptx.read %0 : !ptx.reg<i64>
    %12 = ptx.read %1 : !ptx.reg<i32>
    %13 = ptx.bitcast %12 : i32 to f32
    %14 = ptx.read %2 : !ptx.reg<i32>
    %15 = ptx.bitcast %14 : i32 to f32
    %16 = ptx.read %3 : !ptx.reg<i32>
    %17 = ptx.bitcast %16 : i32 to f32
    %18 = ptx.read %4 : !ptx.reg<i32>
    %19 = ptx.bitcast %18 : i32 to f32
    %20 = ptx.pack %13, %15, %17, %19 : vector<4xf32>
    %21 = ptx.read %5 : !ptx.reg<i32>
    %22 = ptx.bitcast %21 : i32 to f32
    %result, %resident = ptx.tld4<g, acube, s32>(%11, %20, %22) {operandSegmentSizes = array<i32: 1, 0, 1, 0, 1>} : (i64, vector<4xf32>, f32) -> (vector<4xi32>, i1)
    %23 = ptx.extract %result[0] : vector<4xi32>
    ptx.write %23, %6 : !ptx.reg<i32>
    %24 = ptx.extract %result[1] : vector<4xi32>
    ptx.write %24, %7 : !ptx.reg<i32>
    %25 = ptx.extract %result[2] : vector<4xi32>
    ptx.write %25, %8 : !ptx.reg<i32>
    %26 = ptx.extract %result[3] : vector<4xi32>
    ptx.write %26, %9 : !ptx.reg<i32>
    ptx.write %resident, %10 : !ptx.reg<i1>
    ptx.ret
  }
  ptx.func private @f41721() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.txq<addr_mode_0>(%2) : (i64) -> i32
    ptx.write %3, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f41902() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.txq<addr_mode_1>(%2) : (i64) -> i32
    ptx.write %3, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f42083() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.txq<addr_mode_2>(%2) : (i64) -> i32
    ptx.write %3, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f40610() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.txq<array_size>(%2) : (i64) -> i32
    ptx.write %3, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f40240() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.txq<channel_data_type>(%2) : (i64) -> i32
    ptx.write %3, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f40427() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.txq<channel_order>(%2) : (i64) -> i32
    ptx.write %3, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f41540() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.txq<filter_mode>(%2) : (i64) -> i32
    ptx.write %3, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f41345() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.txq<force_unnormalized_coords>(%2) : (i64) -> i32
    ptx.write %3, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f39889() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.txq<height>(%2) : (i64) -> i32
    ptx.write %3, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f40790() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.txq<normalized_coords>(%2) : (i64) -> i32
    ptx.write %3, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f40977() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.txq<num_mipmap_levels>(%2) : (i64) -> i32
    ptx.write %3, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f41164() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.txq<num_samples>(%2) : (i64) -> i32
    ptx.write %3, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f39714() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.txq<width>(%2) : (i64) -> i32
    ptx.write %3, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f35200() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i32>
    %4 = ptx.read %1 : !ptx.reg<i32>
    %5 = ptx.vabsdiff<u32, u32, u32>(%3, %4) : (i32, i32) -> i32
    ptx.write %5, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f38476() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.vabsdiff2<u32, u32, u32>(%4, %5, %6) : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f37214() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.vabsdiff4<u32, u32, u32>(%4, %5, %6) : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f30774() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i32>
    %4 = ptx.read %1 : !ptx.reg<i32>
    %5 = ptx.vadd<u32, u32, u32>(%3, %4) : (i32, i32) -> i32
    ptx.write %5, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f33986() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.vadd2<u32, u32, u32>(%4, %5, %6) : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f32748() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.vadd4<u32, u32, u32>(%4, %5, %6) : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f29554() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.vavrg2<u32, u32, u32>(%4, %5, %6) : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f28310() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.vavrg4<u32, u32, u32>(%4, %5, %6) : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f27289() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.vmad<s32, sat, s32, s32, shr15>(%4, %5, %6) {a_select = 1 : i32, b_select = 1 : i32} : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f28102() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.vmad<u32, sat, u32, u32, po, shr7>(%4, %5, %6) {a_select = 1 : i32, b_select = 1 : i32} : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f22673() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i32>
    %4 = ptx.read %1 : !ptx.reg<i32>
    %5 = ptx.vmax<u32, u32, u32>(%3, %4) : (i32, i32) -> i32
    ptx.write %5, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f25885() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.vmax2<u32, u32, u32>(%4, %5, %6) : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f24647() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.vmax4<u32, u32, u32>(%4, %5, %6) : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f18247() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i32>
    %4 = ptx.read %1 : !ptx.reg<i32>
    %5 = ptx.vmin<u32, u32, u32>(%3, %4) : (i32, i32) -> i32
    ptx.write %5, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f21459() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.vmin2<u32, u32, u32>(%4, %5, %6) : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f20221() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.vmin4<u32, u32, u32>(%4, %5, %6) : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f783019() {
    %0 = ptx.reg "b1_2" : !ptx.reg<i1>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b1_1" : !ptx.reg<i1>
    %3 = ptx.read %0 : !ptx.reg<i1>
    %4 = ptx.read %1 : !ptx.reg<i32>
    %5 = ptx.vote<all, pred>(%3, %4) : (i1, i32) -> i1
    ptx.write %5, %2 : !ptx.reg<i1>
    ptx.ret
  }
  ptx.func private @f783755() {
    %0 = ptx.reg "b1_2" : !ptx.reg<i1>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i1>
    %4 = ptx.read %1 : !ptx.reg<i32>
    %5 = ptx.vote<ballot, b32>(%3, %4) : (i1, i32) -> i32
    ptx.write %5, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f783387() {
    %0 = ptx.reg "b1_2" : !ptx.reg<i1>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b1_1" : !ptx.reg<i1>
    %3 = ptx.read %0 : !ptx.reg<i1>
    %4 = ptx.read %1 : !ptx.reg<i32>
    %5 = ptx.vote<uni, pred>(%3, %4) : (i1, i32) -> i1
    ptx.write %5, %2 : !ptx.reg<i1>
    ptx.ret
  }
  ptx.func private @f8811() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i32>
    %4 = ptx.read %1 : !ptx.reg<i32>
    %5 = ptx.vset<lt, u32, u32>(%3, %4) {a_select = 1 : i32, b_select = 1 : i32} : (i32, i32) -> i32
    ptx.write %5, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f16009() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.vset2<le, s32, s32>(%4, %5, %6) {a_select = array<i32: 0, 1>, b_select = array<i32: 0, 1>, d_select = array<i32: 0, 1>} : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f13325() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.vset4<gt, u32, u32>(%4, %5, %6) {a_select = array<i32: 0, 1, 2, 3>, b_select = array<i32: 0, 1, 2, 3>, d_select = array<i32: 0, 1, 2, 3>} : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f6423() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i32>
    %4 = ptx.read %1 : !ptx.reg<i32>
    %5 = ptx.vshl<u32, clamp, u32, u32>(%3, %4) : (i32, i32) -> i32
    ptx.write %5, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f4403() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i32>
    %4 = ptx.read %1 : !ptx.reg<i32>
    %5 = ptx.vshr<u32, clamp, u32, u32>(%3, %4) : (i32, i32) -> i32
    ptx.write %5, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f7() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i32>
    %4 = ptx.read %1 : !ptx.reg<i32>
    %5 = ptx.vsub<u32, u32, u32>(%3, %4) : (i32, i32) -> i32
    ptx.write %5, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f3195() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.vsub2<u32, u32, u32>(%4, %5, %6) : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f1963() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_1" : !ptx.reg<i32>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %1 : !ptx.reg<i32>
    %6 = ptx.read %2 : !ptx.reg<i32>
    %7 = ptx.vsub4<u32, u32, u32>(%4, %5, %6) : (i32, i32, i32) -> i32
    ptx.write %7, %3 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f775345() {
    ptx.wgmma.commit_group()
    ptx.ret
  }
  ptx.func private @f774999() {
    ptx.wgmma.fence()
    ptx.ret
  }
  ptx.func private @f560069() {
    %0 = ptx.reg "b32_1" : !ptx.reg<i32>
    %1 = ptx.reg "b32_2" : !ptx.reg<i32>
    %2 = ptx.reg "b64_3" : !ptx.reg<i64>
    %3 = ptx.reg "b64_4" : !ptx.reg<i64>
    %4 = ptx.reg "b32_5" : !ptx.reg<i32>
    %5 = ptx.reg "b1_6" : !ptx.reg<i1>
    %6 = ptx.read %0 : !ptx.reg<i32>
    %7 = ptx.bitcast %6 : i32 to vector<2xf16>
    %8 = ptx.bitcast %7 : vector<2xf16> to i32
    %9 = ptx.read %1 : !ptx.reg<i32>
    %10 = ptx.bitcast %9 : i32 to vector<2xf16>
    %11 = ptx.bitcast %10 : vector<2xf16> to i32
    %12 = ptx.pack %8, %11 : vector<2xi32>
    %13 = ptx.read %2 : !ptx.reg<i64>
    %14 = ptx.read %3 : !ptx.reg<i64>
    %15 = ptx.read %4 : !ptx.reg<i32>
    %16 = ptx.read %5 : !ptx.reg<i1>
    %17 = ptx.wgmma.mma_async<sp, m64n8k64, f16, e4m3, e4m3>(%12, %13, %14, %15, %16) {a_sign = -1 : i64, b_sign = -1 : i64, selector = 0 : i64} : (vector<2xi32>, i64, i64, i32, i1) -> vector<2xi32>
    %18 = ptx.extract %17[0] : vector<2xi32>
    ptx.write %18, %0 : !ptx.reg<i32>
    %19 = ptx.extract %17[1] : vector<2xi32>
    ptx.write %19, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f158406() {
    ptx.wgmma.wait_group() {pending = 1 : i64}
    ptx.ret
  }
  ptx.func private @f966233() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_2" : !ptx.reg<i32>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i64>
    %4 = ptx.read %1 : !ptx.reg<i32>
    %5 = ptx.wmma.load<a, col, m8n32k16, shared, u8>(%3, %4) : (i64, i32) -> vector<1xi32>
    %6 = ptx.extract %5[0] : vector<1xi32>
    ptx.write %6, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f967899() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b32_3" : !ptx.reg<i32>
    %4 = ptx.reg "b32_4" : !ptx.reg<i32>
    %5 = ptx.read %0 : !ptx.reg<i64>
    %6 = ptx.wmma.load<a, row, m16n16k8, tf32>(%5) : (i64) -> vector<4xi32>
    %7 = ptx.extract %6[0] : vector<4xi32>
    ptx.write %7, %1 : !ptx.reg<i32>
    %8 = ptx.extract %6[1] : vector<4xi32>
    ptx.write %8, %2 : !ptx.reg<i32>
    %9 = ptx.extract %6[2] : vector<4xi32>
    ptx.write %9, %3 : !ptx.reg<i32>
    %10 = ptx.extract %6[3] : vector<4xi32>
    ptx.write %10, %4 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f969721() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.wmma.load<a, row, m8n8k32, s4>(%2) : (i64) -> vector<1xi32>
    %4 = ptx.extract %3[0] : vector<1xi32>
    ptx.write %4, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f977084() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.wmma.load<b, col, m8n8k128, b1>(%2) : (i64) -> vector<1xi32>
    %4 = ptx.extract %3[0] : vector<1xi32>
    ptx.write %4, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f972973() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_2" : !ptx.reg<i32>
    %2 = ptx.reg "b32_1" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i64>
    %4 = ptx.read %1 : !ptx.reg<i32>
    %5 = ptx.wmma.load<b, row, m32n8k16, shared, s8>(%3, %4) : (i64, i32) -> vector<1xi32>
    %6 = ptx.extract %5[0] : vector<1xi32>
    ptx.write %6, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f977951() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b32_3" : !ptx.reg<i32>
    %4 = ptx.reg "b32_4" : !ptx.reg<i32>
    %5 = ptx.read %0 : !ptx.reg<i64>
    %6 = ptx.wmma.load<c, row, m16n16k16, f16>(%5) : (i64) -> vector<4xi32>
    %7 = ptx.extract %6[0] : vector<4xi32>
    ptx.write %7, %1 : !ptx.reg<i32>
    %8 = ptx.extract %6[1] : vector<4xi32>
    ptx.write %8, %2 : !ptx.reg<i32>
    %9 = ptx.extract %6[2] : vector<4xi32>
    ptx.write %9, %3 : !ptx.reg<i32>
    %10 = ptx.extract %6[3] : vector<4xi32>
    ptx.write %10, %4 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f963165() {
    %0 = ptx.reg "b32_3" : !ptx.reg<i32>
    %1 = ptx.reg "b32_4" : !ptx.reg<i32>
    %2 = ptx.reg "b32_5" : !ptx.reg<i32>
    %3 = ptx.reg "b32_6" : !ptx.reg<i32>
    %4 = ptx.reg "b32_1" : !ptx.reg<i32>
    %5 = ptx.reg "b32_2" : !ptx.reg<i32>
    %6 = ptx.read %0 : !ptx.reg<i32>
    %7 = ptx.pack %6 : vector<1xi32>
    %8 = ptx.read %1 : !ptx.reg<i32>
    %9 = ptx.pack %8 : vector<1xi32>
    %10 = ptx.read %2 : !ptx.reg<i32>
    %11 = ptx.read %3 : !ptx.reg<i32>
    %12 = ptx.pack %10, %11 : vector<2xi32>
    %13 = ptx.wmma.mma<m8n8k32, row, col, s32, s4, s4, s32>(%7, %9, %12) : (vector<1xi32>, vector<1xi32>, vector<2xi32>) -> vector<2xi32>
    %14 = ptx.extract %13[0] : vector<2xi32>
    ptx.write %14, %4 : !ptx.reg<i32>
    %15 = ptx.extract %13[1] : vector<2xi32>
    ptx.write %15, %5 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f948597() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.reg "b64_2" : !ptx.reg<i64>
    %3 = ptx.read %0 : !ptx.reg<i64>
    %4 = ptx.read %1 : !ptx.reg<i64>
    %5 = ptx.bitcast %4 : i64 to f64
    %6 = ptx.read %2 : !ptx.reg<i64>
    %7 = ptx.bitcast %6 : i64 to f64
    %8 = ptx.pack %5, %7 : vector<2xf64>
    ptx.wmma.store<row, m8n8k4, f64>(%3, %8) : (i64, vector<2xf64>) -> ()
    ptx.ret
  }
  ptx.func private @f1249220() {
    %0 = ptx.reg "b1_2" : !ptx.reg<i1>
    %1 = ptx.reg "b1_3" : !ptx.reg<i1>
    %2 = ptx.reg "b1_1" : !ptx.reg<i1>
    %3 = ptx.read %0 : !ptx.reg<i1>
    %4 = ptx.read %1 : !ptx.reg<i1>
    %5 = ptx.xor<pred>(%3, %4) : (i1, i1) -> i1
    ptx.write %5, %2 : !ptx.reg<i1>
    ptx.ret
  }
}

