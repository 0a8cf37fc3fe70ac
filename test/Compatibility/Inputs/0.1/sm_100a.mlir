module attributes {ptx.address_size = 64 : i32, ptx.target = ["sm_100a"], ptx.version = 90 : i32} {
  ptx.func private @f135847() {
    %0 = ptx.reg "b128_5" : !ptx.reg<vector<2xi64>>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b32_3" : !ptx.reg<i32>
    %4 = ptx.reg "b32_4" : !ptx.reg<i32>
    %5 = ptx.read %0 : !ptx.reg<vector<2xi64>>
    %6 = ptx.clusterlaunchcontrol.query_cancel<get_first_ctaid>(%5) : (vector<2xi64>) -> vector<4xi32>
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
  ptx.func private @f136339() {
    %0 = ptx.reg "b128_2" : !ptx.reg<vector<2xi64>>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<vector<2xi64>>
    %3 = ptx.clusterlaunchcontrol.query_cancel<"get_first_ctaid::x">(%2) : (vector<2xi64>) -> i32
    ptx.write %3, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f136562() {
    %0 = ptx.reg "b128_2" : !ptx.reg<vector<2xi64>>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<vector<2xi64>>
    %3 = ptx.clusterlaunchcontrol.query_cancel<"get_first_ctaid::y">(%2) : (vector<2xi64>) -> i32
    ptx.write %3, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f136785() {
    %0 = ptx.reg "b128_2" : !ptx.reg<vector<2xi64>>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<vector<2xi64>>
    %3 = ptx.clusterlaunchcontrol.query_cancel<"get_first_ctaid::z">(%2) : (vector<2xi64>) -> i32
    ptx.write %3, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f135415() {
    %0 = ptx.reg "b128_2" : !ptx.reg<vector<2xi64>>
    %1 = ptx.reg "b1_1" : !ptx.reg<i1>
    %2 = ptx.read %0 : !ptx.reg<vector<2xi64>>
    %3 = ptx.clusterlaunchcontrol.query_cancel<is_canceled>(%2) : (vector<2xi64>) -> i1
    ptx.write %3, %1 : !ptx.reg<i1>
    ptx.ret
  }
  ptx.func private @f127277() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.read %0 : !ptx.reg<i64>
    %2 = ptx.read %0 : !ptx.reg<i64>
    ptx.clusterlaunchcontrol.try_cancel<shared, "multicast::cluster::all">(%1, %2) : (i64, i64) -> ()
    ptx.ret
  }
  ptx.func private @f169209() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.reg "b64_2" : !ptx.reg<i64>
    %3 = ptx.reg "b16_3" : !ptx.reg<i16>
    %4 = ptx.read %0 : !ptx.reg<i64>
    %5 = ptx.read %0 : !ptx.reg<i64>
    %6 = ptx.read %1 : !ptx.reg<i32>
    %7 = ptx.read %2 : !ptx.reg<i64>
    %8 = ptx.read %3 : !ptx.reg<i16>
    ptx.cp.async.bulk<global, shared, "L2::cache_hint", cp_mask>(%4, %5, %6, %7, %8) {operandSegmentSizes = array<i32: 1, 1, 1, 0, 0, 1, 1>} : (i64, i64, i32, i64, i16) -> ()
    ptx.ret
  }
  ptx.func private @f167604() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b32_3" : !ptx.reg<i32>
    %4 = ptx.reg "b32_4" : !ptx.reg<i32>
    %5 = ptx.reg "b32_5" : !ptx.reg<i32>
    %6 = ptx.read %0 : !ptx.reg<i64>
    %7 = ptx.read %1 : !ptx.reg<i32>
    %8 = ptx.read %2 : !ptx.reg<i32>
    %9 = ptx.read %3 : !ptx.reg<i32>
    %10 = ptx.read %4 : !ptx.reg<i32>
    %11 = ptx.read %5 : !ptx.reg<i32>
    %12 = ptx.pack %7, %8, %9, %10, %11 : vector<5xi32>
    ptx.cp.async.bulk.prefetch.tensor<"2d", "tile::gather4">(%6, %12) : (i64, vector<5xi32>) -> ()
    ptx.ret
  }
  ptx.func private @f168124() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b32_3" : !ptx.reg<i32>
    %4 = ptx.reg "b16_4" : !ptx.reg<i16>
    %5 = ptx.reg "b16_5" : !ptx.reg<i16>
    %6 = ptx.read %0 : !ptx.reg<i64>
    %7 = ptx.read %1 : !ptx.reg<i32>
    %8 = ptx.read %2 : !ptx.reg<i32>
    %9 = ptx.read %3 : !ptx.reg<i32>
    %10 = ptx.pack %7, %8, %9 : vector<3xi32>
    %11 = ptx.read %4 : !ptx.reg<i16>
    %12 = ptx.read %5 : !ptx.reg<i16>
    %13 = ptx.pack %11, %12 : vector<2xi16>
    ptx.cp.async.bulk.prefetch.tensor<"3d", "im2col::w">(%6, %10, %13) {operandSegmentSizes = array<i32: 1, 1, 1, 0>} : (i64, vector<3xi32>, vector<2xi16>) -> ()
    ptx.ret
  }
  ptx.func private @f168935() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b32_3" : !ptx.reg<i32>
    %4 = ptx.reg "b16_4" : !ptx.reg<i16>
    %5 = ptx.reg "b16_5" : !ptx.reg<i16>
    %6 = ptx.reg "b64_6" : !ptx.reg<i64>
    %7 = ptx.read %0 : !ptx.reg<i64>
    %8 = ptx.read %1 : !ptx.reg<i32>
    %9 = ptx.read %2 : !ptx.reg<i32>
    %10 = ptx.read %3 : !ptx.reg<i32>
    %11 = ptx.pack %8, %9, %10 : vector<3xi32>
    %12 = ptx.read %4 : !ptx.reg<i16>
    %13 = ptx.read %5 : !ptx.reg<i16>
    %14 = ptx.pack %12, %13 : vector<2xi16>
    %15 = ptx.read %6 : !ptx.reg<i64>
    ptx.cp.async.bulk.prefetch.tensor<"3d", "im2col::w::128", "L2::cache_hint">(%7, %11, %14, %15) {operandSegmentSizes = array<i32: 1, 1, 1, 1>} : (i64, vector<3xi32>, vector<2xi16>, i64) -> ()
    ptx.ret
  }
  ptx.func private @f154936() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b32_3" : !ptx.reg<i32>
    %4 = ptx.reg "b32_4" : !ptx.reg<i32>
    %5 = ptx.reg "b32_5" : !ptx.reg<i32>
    %6 = ptx.read %0 : !ptx.reg<i64>
    %7 = ptx.read %1 : !ptx.reg<i32>
    %8 = ptx.read %2 : !ptx.reg<i32>
    %9 = ptx.read %3 : !ptx.reg<i32>
    %10 = ptx.read %4 : !ptx.reg<i32>
    %11 = ptx.read %5 : !ptx.reg<i32>
    %12 = ptx.pack %7, %8, %9, %10, %11 : vector<5xi32>
    %13 = ptx.read %0 : !ptx.reg<i64>
    ptx.cp.async.bulk.tensor.store<"2d", "tile::scatter4">(%6, %12, %13) : (i64, vector<5xi32>, i64) -> ()
    ptx.ret
  }
  ptx.func private @f122863() {
    %0 = ptx.reg "b8_2" : !ptx.reg<i8>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i8>
    %3 = ptx.cvt<rn, f16x2, e2m1x2>(%2) : (i8) -> vector<2xf16>
    %4 = ptx.bitcast %3 : vector<2xf16> to i32
    ptx.write %4, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f123042() {
    %0 = ptx.reg "b16_2" : !ptx.reg<i16>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i16>
    %3 = ptx.cvt<rn, relu, f16x2, e2m3x2>(%2) : (i16) -> vector<2xf16>
    %4 = ptx.bitcast %3 : vector<2xf16> to i32
    ptx.write %4, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f123227() {
    %0 = ptx.reg "b16_2" : !ptx.reg<i16>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i16>
    %3 = ptx.cvt<rn, relu, f16x2, e3m2x2>(%2) : (i16) -> vector<2xf16>
    %4 = ptx.bitcast %3 : vector<2xf16> to i32
    ptx.write %4, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f126595() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_5" : !ptx.reg<i32>
    %4 = ptx.reg "b32_6" : !ptx.reg<i32>
    %5 = ptx.reg "b16_1" : !ptx.reg<i16>
    %6 = ptx.read %0 : !ptx.reg<i32>
    %7 = ptx.bitcast %6 : i32 to f32
    %8 = ptx.read %1 : !ptx.reg<i32>
    %9 = ptx.bitcast %8 : i32 to f32
    %10 = ptx.read %2 : !ptx.reg<i32>
    %11 = ptx.bitcast %10 : i32 to f32
    %12 = ptx.read %3 : !ptx.reg<i32>
    %13 = ptx.bitcast %12 : i32 to f32
    %14 = ptx.pack %7, %9, %11, %13 : vector<4xf32>
    %15 = ptx.read %4 : !ptx.reg<i32>
    %16 = ptx.cvt<rs, relu, satfinite, e2m1x4, f32>(%14, %15) {operandSegmentSizes = array<i32: 1, 0, 1>} : (vector<4xf32>, i32) -> i16
    ptx.write %16, %5 : !ptx.reg<i16>
    ptx.ret
  }
  ptx.func private @f126149() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_5" : !ptx.reg<i32>
    %4 = ptx.reg "b32_6" : !ptx.reg<i32>
    %5 = ptx.reg "b32_1" : !ptx.reg<i32>
    %6 = ptx.read %0 : !ptx.reg<i32>
    %7 = ptx.bitcast %6 : i32 to f32
    %8 = ptx.read %1 : !ptx.reg<i32>
    %9 = ptx.bitcast %8 : i32 to f32
    %10 = ptx.read %2 : !ptx.reg<i32>
    %11 = ptx.bitcast %10 : i32 to f32
    %12 = ptx.read %3 : !ptx.reg<i32>
    %13 = ptx.bitcast %12 : i32 to f32
    %14 = ptx.pack %7, %9, %11, %13 : vector<4xf32>
    %15 = ptx.read %4 : !ptx.reg<i32>
    %16 = ptx.cvt<rs, relu, satfinite, e2m3x4, f32>(%14, %15) {operandSegmentSizes = array<i32: 1, 0, 1>} : (vector<4xf32>, i32) -> i32
    ptx.write %16, %5 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f126372() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_5" : !ptx.reg<i32>
    %4 = ptx.reg "b32_6" : !ptx.reg<i32>
    %5 = ptx.reg "b32_1" : !ptx.reg<i32>
    %6 = ptx.read %0 : !ptx.reg<i32>
    %7 = ptx.bitcast %6 : i32 to f32
    %8 = ptx.read %1 : !ptx.reg<i32>
    %9 = ptx.bitcast %8 : i32 to f32
    %10 = ptx.read %2 : !ptx.reg<i32>
    %11 = ptx.bitcast %10 : i32 to f32
    %12 = ptx.read %3 : !ptx.reg<i32>
    %13 = ptx.bitcast %12 : i32 to f32
    %14 = ptx.pack %7, %9, %11, %13 : vector<4xf32>
    %15 = ptx.read %4 : !ptx.reg<i32>
    %16 = ptx.cvt<rs, relu, satfinite, e3m2x4, f32>(%14, %15) {operandSegmentSizes = array<i32: 1, 0, 1>} : (vector<4xf32>, i32) -> i32
    ptx.write %16, %5 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f125926() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b32_3" : !ptx.reg<i32>
    %2 = ptx.reg "b32_4" : !ptx.reg<i32>
    %3 = ptx.reg "b32_5" : !ptx.reg<i32>
    %4 = ptx.reg "b32_6" : !ptx.reg<i32>
    %5 = ptx.reg "b32_1" : !ptx.reg<i32>
    %6 = ptx.read %0 : !ptx.reg<i32>
    %7 = ptx.bitcast %6 : i32 to f32
    %8 = ptx.read %1 : !ptx.reg<i32>
    %9 = ptx.bitcast %8 : i32 to f32
    %10 = ptx.read %2 : !ptx.reg<i32>
    %11 = ptx.bitcast %10 : i32 to f32
    %12 = ptx.read %3 : !ptx.reg<i32>
    %13 = ptx.bitcast %12 : i32 to f32
    %14 = ptx.pack %7, %9, %11, %13 : vector<4xf32>
    %15 = ptx.read %4 : !ptx.reg<i32>
    %16 = ptx.cvt<rs, relu, satfinite, e5m2x4, f32>(%14, %15) {operandSegmentSizes = array<i32: 1, 0, 1>} : (vector<4xf32>, i32) -> i32
    ptx.write %16, %5 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f124174() {
    %0 = ptx.reg "b32_2" : !ptx.reg<i32>
    %1 = ptx.reg "b16_1" : !ptx.reg<i16>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.bitcast %2 : i32 to vector<2xbf16>
    %4 = ptx.cvt<rz, ue8m0x2, bf16x2>(%3) : (vector<2xbf16>) -> i16
    ptx.write %4, %1 : !ptx.reg<i16>
    ptx.ret
  }
  ptx.func private @f117494() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i64>
    %4 = ptx.ldmatrix<m16n16, x1, trans>(%3) : (i64) -> vector<2xi32>
    %5 = ptx.extract %4[0] : vector<2xi32>
    ptx.write %5, %1 : !ptx.reg<i32>
    %6 = ptx.extract %4[1] : vector<2xi32>
    ptx.write %6, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f118871() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.ldmatrix<m8n16, x1, b6x16_p32>(%2) : (i64) -> vector<1xi32>
    %4 = ptx.extract %3[0] : vector<1xi32>
    ptx.write %4, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f144764() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i64>
    %4 = ptx.multimem.ld_reduce<add, "acc::f16", weak, global, v2, e4m3x4>(%3) : (i64) -> vector<2xi32>
    %5 = ptx.extract %4[0] : vector<2xi32>
    ptx.write %5, %1 : !ptx.reg<i32>
    %6 = ptx.extract %4[1] : vector<2xi32>
    ptx.write %6, %2 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f154568() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.read %0 : !ptx.reg<i64>
    %2 = ptx.read %0 : !ptx.reg<i64>
    ptx.st.bulk(%1, %2) {value = 0 : i64} : (i64, i64) -> ()
    ptx.ret
  }
  ptx.func private @f116619() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.read %1 : !ptx.reg<i32>
    %4 = ptx.pack %3 : vector<1xi32>
    ptx.stmatrix<m16n8, x1, trans>(%2, %4) : (i64, vector<1xi32>) -> ()
    ptx.ret
  }
  ptx.func private @f169461() {
    %0 = ptx.reg "b64_2" : !ptx.reg<i64>
    %1 = ptx.reg "b64_3" : !ptx.reg<i64>
    %2 = ptx.reg "b64_1" : !ptx.reg<i64>
    %3 = ptx.read %0 : !ptx.reg<i64>
    %4 = ptx.bitcast %3 : i64 to vector<2xf32>
    %5 = ptx.read %1 : !ptx.reg<i64>
    %6 = ptx.bitcast %5 : i64 to vector<2xf32>
    %7 = ptx.sub<f32x2>(%4, %6) : (vector<2xf32>, vector<2xf32>) -> vector<2xf32>
    %8 = ptx.bitcast %7 : vector<2xf32> to i64
    ptx.write %8, %2 : !ptx.reg<i64>
    ptx.ret
  }
  ptx.func private @f86097() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i64>
    %3 = ptx.read %1 : !ptx.reg<i32>
    ptx.tcgen05.alloc<"cta_group::1">(%2, %3) : (i64, i32) -> ()
    ptx.ret
  }
  ptx.func private @f85389() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.read %0 : !ptx.reg<i64>
    ptx.tcgen05.commit<"cta_group::1">(%1) : (i64) -> ()
    ptx.ret
  }
  ptx.func private @f81625() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.read %1 : !ptx.reg<i64>
    ptx.tcgen05.cp<"cta_group::1", "128x128b">(%2, %3) : (i32, i64) -> ()
    ptx.ret
  }
  ptx.func private @f81239() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.read %1 : !ptx.reg<i64>
    ptx.tcgen05.cp<"cta_group::1", "128x256b">(%2, %3) : (i32, i64) -> ()
    ptx.ret
  }
  ptx.func private @f84741() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.read %1 : !ptx.reg<i64>
    ptx.tcgen05.cp<"cta_group::1", "32x128b", warpx4, b6x16_p32>(%2, %3) : (i32, i64) -> ()
    ptx.ret
  }
  ptx.func private @f82851() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.read %1 : !ptx.reg<i64>
    ptx.tcgen05.cp<"cta_group::1", "64x128b", "warpx2::02_13">(%2, %3) : (i32, i64) -> ()
    ptx.ret
  }
  ptx.func private @f81433() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.read %1 : !ptx.reg<i64>
    ptx.tcgen05.cp<"cta_group::2", "4x256b">(%2, %3) : (i32, i64) -> ()
    ptx.ret
  }
  ptx.func private @f83695() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.read %1 : !ptx.reg<i64>
    ptx.tcgen05.cp<"cta_group::2", "64x128b", "warpx2::01_23", b4x16_p64>(%2, %3) : (i32, i64) -> ()
    ptx.ret
  }
  ptx.func private @f80624() {
    %0 = ptx.reg "b32_1" : !ptx.reg<i32>
    %1 = ptx.reg "b32_2" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.read %1 : !ptx.reg<i32>
    ptx.tcgen05.dealloc<"cta_group::1">(%2, %3) : (i32, i32) -> ()
    ptx.ret
  }
  ptx.func private @f80263() {
    ptx.tcgen05.fence<"fence::after_thread_sync">()
    ptx.ret
  }
  ptx.func private @f80082() {
    ptx.tcgen05.fence<"fence::before_thread_sync">()
    ptx.ret
  }
  ptx.func private @f79866() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.tcgen05.ld<"16x32bx2", x1, "pack::16b">(%2) {split = 1 : i64} : (i32) -> vector<1xi32>
    %4 = ptx.extract %3[0] : vector<1xi32>
    ptx.write %4, %1 : !ptx.reg<i32>
    ptx.ret
  }
  ptx.func private @f39391() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b1_3" : !ptx.reg<i1>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %0 : !ptx.reg<i32>
    %6 = ptx.read %1 : !ptx.reg<i64>
    %7 = ptx.read %2 : !ptx.reg<i32>
    %8 = ptx.read %3 : !ptx.reg<i1>
    ptx.tcgen05.mma<"kind::f16", "cta_group::1", ashift>(%4, %5, %6, %7, %8) {operandSegmentSizes = array<i32: 1, 1, 0, 1, 0, 1, 1, 0, 0, 0>} : (i32, i32, i64, i32, i1) -> ()
    ptx.ret
  }
  ptx.func private @f61445() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b1_3" : !ptx.reg<i1>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %0 : !ptx.reg<i32>
    %6 = ptx.read %1 : !ptx.reg<i64>
    %7 = ptx.read %2 : !ptx.reg<i32>
    %8 = ptx.read %0 : !ptx.reg<i32>
    %9 = ptx.read %0 : !ptx.reg<i32>
    %10 = ptx.read %3 : !ptx.reg<i1>
    ptx.tcgen05.mma<"kind::mxf4nvf4", "collector::a::lastuse", "cta_group::1", block16>(%4, %5, %6, %7, %10, %8, %9) {operandSegmentSizes = array<i32: 1, 1, 0, 1, 0, 1, 1, 0, 1, 1>} : (i32, i32, i64, i32, i1, i32, i32) -> ()
    ptx.ret
  }
  ptx.func private @f60893() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b1_3" : !ptx.reg<i1>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %0 : !ptx.reg<i32>
    %6 = ptx.read %1 : !ptx.reg<i64>
    %7 = ptx.read %2 : !ptx.reg<i32>
    %8 = ptx.read %0 : !ptx.reg<i32>
    %9 = ptx.read %0 : !ptx.reg<i32>
    %10 = ptx.read %3 : !ptx.reg<i1>
    ptx.tcgen05.mma<"kind::mxf4nvf4", "cta_group::1", "scale_vec::2X">(%4, %5, %6, %7, %10, %8, %9) {operandSegmentSizes = array<i32: 1, 1, 0, 1, 0, 1, 1, 0, 1, 1>} : (i32, i32, i64, i32, i1, i32, i32) -> ()
    ptx.ret
  }
  ptx.func private @f50743() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b1_3" : !ptx.reg<i1>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %0 : !ptx.reg<i32>
    %6 = ptx.read %1 : !ptx.reg<i64>
    %7 = ptx.read %2 : !ptx.reg<i32>
    %8 = ptx.read %0 : !ptx.reg<i32>
    %9 = ptx.read %0 : !ptx.reg<i32>
    %10 = ptx.read %3 : !ptx.reg<i1>
    ptx.tcgen05.mma<"kind::mxf8f6f4", "collector::a::fill", "cta_group::1", "scale_vec::1X">(%4, %5, %6, %7, %10, %8, %9) {operandSegmentSizes = array<i32: 1, 1, 0, 1, 0, 1, 1, 0, 1, 1>} : (i32, i32, i64, i32, i1, i32, i32) -> ()
    ptx.ret
  }
  ptx.func private @f56088() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b1_3" : !ptx.reg<i1>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %0 : !ptx.reg<i32>
    %6 = ptx.read %1 : !ptx.reg<i64>
    %7 = ptx.read %2 : !ptx.reg<i32>
    %8 = ptx.read %0 : !ptx.reg<i32>
    %9 = ptx.read %0 : !ptx.reg<i32>
    %10 = ptx.read %3 : !ptx.reg<i1>
    ptx.tcgen05.mma<"kind::mxf4", "collector::a::discard", "cta_group::2", block32>(%4, %5, %6, %7, %10, %8, %9) {operandSegmentSizes = array<i32: 1, 1, 0, 1, 0, 1, 1, 0, 1, 1>} : (i32, i32, i64, i32, i1, i32, i32) -> ()
    ptx.ret
  }
  ptx.func private @f55528() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b1_3" : !ptx.reg<i1>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %0 : !ptx.reg<i32>
    %6 = ptx.read %1 : !ptx.reg<i64>
    %7 = ptx.read %2 : !ptx.reg<i32>
    %8 = ptx.read %0 : !ptx.reg<i32>
    %9 = ptx.read %0 : !ptx.reg<i32>
    %10 = ptx.read %3 : !ptx.reg<i1>
    ptx.tcgen05.mma<"kind::mxf4", "collector::a::use", "cta_group::2", block32>(%4, %5, %6, %7, %10, %8, %9) {operandSegmentSizes = array<i32: 1, 1, 0, 1, 0, 1, 1, 0, 1, 1>} : (i32, i32, i64, i32, i1, i32, i32) -> ()
    ptx.ret
  }
  ptx.func private @f61160() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b1_3" : !ptx.reg<i1>
    %4 = ptx.read %0 : !ptx.reg<i32>
    %5 = ptx.read %0 : !ptx.reg<i32>
    %6 = ptx.read %1 : !ptx.reg<i64>
    %7 = ptx.read %2 : !ptx.reg<i32>
    %8 = ptx.read %0 : !ptx.reg<i32>
    %9 = ptx.read %0 : !ptx.reg<i32>
    %10 = ptx.read %3 : !ptx.reg<i1>
    ptx.tcgen05.mma<"kind::mxf4nvf4", "collector::a::use", "cta_group::2", "scale_vec::4X">(%4, %5, %6, %7, %10, %8, %9) {operandSegmentSizes = array<i32: 1, 1, 0, 1, 0, 1, 1, 0, 1, 1>} : (i32, i32, i64, i32, i1, i32, i32) -> ()
    ptx.ret
  }
  ptx.func private @f24763() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b1_3" : !ptx.reg<i1>
    %4 = ptx.reg "b64_4" : !ptx.reg<i64>
    %5 = ptx.read %0 : !ptx.reg<i32>
    %6 = ptx.read %0 : !ptx.reg<i32>
    %7 = ptx.read %1 : !ptx.reg<i64>
    %8 = ptx.read %2 : !ptx.reg<i32>
    %9 = ptx.read %3 : !ptx.reg<i1>
    %10 = ptx.read %4 : !ptx.reg<i64>
    ptx.tcgen05.mma.ws<"kind::f16", "collector::b0::fill">(%5, %6, %7, %8, %9, %10) {operandSegmentSizes = array<i32: 1, 1, 0, 1, 0, 1, 1, 1>} : (i32, i32, i64, i32, i1, i64) -> ()
    ptx.ret
  }
  ptx.func private @f21763() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b1_3" : !ptx.reg<i1>
    %4 = ptx.reg "b64_4" : !ptx.reg<i64>
    %5 = ptx.read %0 : !ptx.reg<i32>
    %6 = ptx.read %0 : !ptx.reg<i32>
    %7 = ptx.read %1 : !ptx.reg<i64>
    %8 = ptx.read %2 : !ptx.reg<i32>
    %9 = ptx.read %3 : !ptx.reg<i1>
    %10 = ptx.read %4 : !ptx.reg<i64>
    ptx.tcgen05.mma.ws<"kind::f16", "collector::b1::fill">(%5, %6, %7, %8, %9, %10) {operandSegmentSizes = array<i32: 1, 1, 0, 1, 0, 1, 1, 1>} : (i32, i32, i64, i32, i1, i64) -> ()
    ptx.ret
  }
  ptx.func private @f22763() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b1_3" : !ptx.reg<i1>
    %4 = ptx.reg "b64_4" : !ptx.reg<i64>
    %5 = ptx.read %0 : !ptx.reg<i32>
    %6 = ptx.read %0 : !ptx.reg<i32>
    %7 = ptx.read %1 : !ptx.reg<i64>
    %8 = ptx.read %2 : !ptx.reg<i32>
    %9 = ptx.read %3 : !ptx.reg<i1>
    %10 = ptx.read %4 : !ptx.reg<i64>
    ptx.tcgen05.mma.ws<"kind::f16", "collector::b2::fill">(%5, %6, %7, %8, %9, %10) {operandSegmentSizes = array<i32: 1, 1, 0, 1, 0, 1, 1, 1>} : (i32, i32, i64, i32, i1, i64) -> ()
    ptx.ret
  }
  ptx.func private @f23763() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b1_3" : !ptx.reg<i1>
    %4 = ptx.reg "b64_4" : !ptx.reg<i64>
    %5 = ptx.read %0 : !ptx.reg<i32>
    %6 = ptx.read %0 : !ptx.reg<i32>
    %7 = ptx.read %1 : !ptx.reg<i64>
    %8 = ptx.read %2 : !ptx.reg<i32>
    %9 = ptx.read %3 : !ptx.reg<i1>
    %10 = ptx.read %4 : !ptx.reg<i64>
    ptx.tcgen05.mma.ws<"kind::f16", "collector::b3::fill">(%5, %6, %7, %8, %9, %10) {operandSegmentSizes = array<i32: 1, 1, 0, 1, 0, 1, 1, 1>} : (i32, i32, i64, i32, i1, i64) -> ()
    ptx.ret
  }
  ptx.func private @f21259() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b1_3" : !ptx.reg<i1>
    %4 = ptx.reg "b64_4" : !ptx.reg<i64>
    %5 = ptx.read %0 : !ptx.reg<i32>
    %6 = ptx.read %0 : !ptx.reg<i32>
    %7 = ptx.read %1 : !ptx.reg<i64>
    %8 = ptx.read %2 : !ptx.reg<i32>
    %9 = ptx.read %3 : !ptx.reg<i1>
    %10 = ptx.read %4 : !ptx.reg<i64>
    ptx.tcgen05.mma.ws<"kind::f8f6f4", "collector::b0::lastuse">(%5, %6, %7, %8, %9, %10) {operandSegmentSizes = array<i32: 1, 1, 0, 1, 0, 1, 1, 1>} : (i32, i32, i64, i32, i1, i64) -> ()
    ptx.ret
  }
  ptx.func private @f22259() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b1_3" : !ptx.reg<i1>
    %4 = ptx.reg "b64_4" : !ptx.reg<i64>
    %5 = ptx.read %0 : !ptx.reg<i32>
    %6 = ptx.read %0 : !ptx.reg<i32>
    %7 = ptx.read %1 : !ptx.reg<i64>
    %8 = ptx.read %2 : !ptx.reg<i32>
    %9 = ptx.read %3 : !ptx.reg<i1>
    %10 = ptx.read %4 : !ptx.reg<i64>
    ptx.tcgen05.mma.ws<"kind::f8f6f4", "collector::b1::lastuse">(%5, %6, %7, %8, %9, %10) {operandSegmentSizes = array<i32: 1, 1, 0, 1, 0, 1, 1, 1>} : (i32, i32, i64, i32, i1, i64) -> ()
    ptx.ret
  }
  ptx.func private @f23259() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b1_3" : !ptx.reg<i1>
    %4 = ptx.reg "b64_4" : !ptx.reg<i64>
    %5 = ptx.read %0 : !ptx.reg<i32>
    %6 = ptx.read %0 : !ptx.reg<i32>
    %7 = ptx.read %1 : !ptx.reg<i64>
    %8 = ptx.read %2 : !ptx.reg<i32>
    %9 = ptx.read %3 : !ptx.reg<i1>
    %10 = ptx.read %4 : !ptx.reg<i64>
    ptx.tcgen05.mma.ws<"kind::f8f6f4", "collector::b2::lastuse">(%5, %6, %7, %8, %9, %10) {operandSegmentSizes = array<i32: 1, 1, 0, 1, 0, 1, 1, 1>} : (i32, i32, i64, i32, i1, i64) -> ()
    ptx.ret
  }
  ptx.func private @f24259() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b1_3" : !ptx.reg<i1>
    %4 = ptx.reg "b64_4" : !ptx.reg<i64>
    %5 = ptx.read %0 : !ptx.reg<i32>
    %6 = ptx.read %0 : !ptx.reg<i32>
    %7 = ptx.read %1 : !ptx.reg<i64>
    %8 = ptx.read %2 : !ptx.reg<i32>
    %9 = ptx.read %3 : !ptx.reg<i1>
    %10 = ptx.read %4 : !ptx.reg<i64>
    ptx.tcgen05.mma.ws<"kind::f8f6f4", "collector::b3::lastuse">(%5, %6, %7, %8, %9, %10) {operandSegmentSizes = array<i32: 1, 1, 0, 1, 0, 1, 1, 1>} : (i32, i32, i64, i32, i1, i64) -> ()
    ptx.ret
  }
  ptx.func private @f21513() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b1_3" : !ptx.reg<i1>
    %4 = ptx.reg "b64_4" : !ptx.reg<i64>
    %5 = ptx.read %0 : !ptx.reg<i32>
    %6 = ptx.read %0 : !ptx.reg<i32>
    %7 = ptx.read %1 : !ptx.reg<i64>
    %8 = ptx.read %2 : !ptx.reg<i32>
    %9 = ptx.read %3 : !ptx.reg<i1>
    %10 = ptx.read %4 : !ptx.reg<i64>
    ptx.tcgen05.mma.ws<"kind::i8", "collector::b0::discard">(%5, %6, %7, %8, %9, %10) {operandSegmentSizes = array<i32: 1, 1, 0, 1, 0, 1, 1, 1>} : (i32, i32, i64, i32, i1, i64) -> ()
    ptx.ret
  }
  ptx.func private @f22513() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b1_3" : !ptx.reg<i1>
    %4 = ptx.reg "b64_4" : !ptx.reg<i64>
    %5 = ptx.read %0 : !ptx.reg<i32>
    %6 = ptx.read %0 : !ptx.reg<i32>
    %7 = ptx.read %1 : !ptx.reg<i64>
    %8 = ptx.read %2 : !ptx.reg<i32>
    %9 = ptx.read %3 : !ptx.reg<i1>
    %10 = ptx.read %4 : !ptx.reg<i64>
    ptx.tcgen05.mma.ws<"kind::i8", "collector::b1::discard">(%5, %6, %7, %8, %9, %10) {operandSegmentSizes = array<i32: 1, 1, 0, 1, 0, 1, 1, 1>} : (i32, i32, i64, i32, i1, i64) -> ()
    ptx.ret
  }
  ptx.func private @f23513() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b1_3" : !ptx.reg<i1>
    %4 = ptx.reg "b64_4" : !ptx.reg<i64>
    %5 = ptx.read %0 : !ptx.reg<i32>
    %6 = ptx.read %0 : !ptx.reg<i32>
    %7 = ptx.read %1 : !ptx.reg<i64>
    %8 = ptx.read %2 : !ptx.reg<i32>
    %9 = ptx.read %3 : !ptx.reg<i1>
    %10 = ptx.read %4 : !ptx.reg<i64>
    ptx.tcgen05.mma.ws<"kind::i8", "collector::b2::discard">(%5, %6, %7, %8, %9, %10) {operandSegmentSizes = array<i32: 1, 1, 0, 1, 0, 1, 1, 1>} : (i32, i32, i64, i32, i1, i64) -> ()
    ptx.ret
  }
  ptx.func private @f24513() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b1_3" : !ptx.reg<i1>
    %4 = ptx.reg "b64_4" : !ptx.reg<i64>
    %5 = ptx.read %0 : !ptx.reg<i32>
    %6 = ptx.read %0 : !ptx.reg<i32>
    %7 = ptx.read %1 : !ptx.reg<i64>
    %8 = ptx.read %2 : !ptx.reg<i32>
    %9 = ptx.read %3 : !ptx.reg<i1>
    %10 = ptx.read %4 : !ptx.reg<i64>
    ptx.tcgen05.mma.ws<"kind::i8", "collector::b3::discard">(%5, %6, %7, %8, %9, %10) {operandSegmentSizes = array<i32: 1, 1, 0, 1, 0, 1, 1, 1>} : (i32, i32, i64, i32, i1, i64) -> ()
    ptx.ret
  }
  ptx.func private @f21011() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b1_3" : !ptx.reg<i1>
    %4 = ptx.reg "b64_4" : !ptx.reg<i64>
    %5 = ptx.read %0 : !ptx.reg<i32>
    %6 = ptx.read %0 : !ptx.reg<i32>
    %7 = ptx.read %1 : !ptx.reg<i64>
    %8 = ptx.read %2 : !ptx.reg<i32>
    %9 = ptx.read %3 : !ptx.reg<i1>
    %10 = ptx.read %4 : !ptx.reg<i64>
    ptx.tcgen05.mma.ws<"kind::tf32", "collector::b0::use">(%5, %6, %7, %8, %9, %10) {operandSegmentSizes = array<i32: 1, 1, 0, 1, 0, 1, 1, 1>} : (i32, i32, i64, i32, i1, i64) -> ()
    ptx.ret
  }
  ptx.func private @f22011() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b1_3" : !ptx.reg<i1>
    %4 = ptx.reg "b64_4" : !ptx.reg<i64>
    %5 = ptx.read %0 : !ptx.reg<i32>
    %6 = ptx.read %0 : !ptx.reg<i32>
    %7 = ptx.read %1 : !ptx.reg<i64>
    %8 = ptx.read %2 : !ptx.reg<i32>
    %9 = ptx.read %3 : !ptx.reg<i1>
    %10 = ptx.read %4 : !ptx.reg<i64>
    ptx.tcgen05.mma.ws<"kind::tf32", "collector::b1::use">(%5, %6, %7, %8, %9, %10) {operandSegmentSizes = array<i32: 1, 1, 0, 1, 0, 1, 1, 1>} : (i32, i32, i64, i32, i1, i64) -> ()
    ptx.ret
  }
  ptx.func private @f23011() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b1_3" : !ptx.reg<i1>
    %4 = ptx.reg "b64_4" : !ptx.reg<i64>
    %5 = ptx.read %0 : !ptx.reg<i32>
    %6 = ptx.read %0 : !ptx.reg<i32>
    %7 = ptx.read %1 : !ptx.reg<i64>
    %8 = ptx.read %2 : !ptx.reg<i32>
    %9 = ptx.read %3 : !ptx.reg<i1>
    %10 = ptx.read %4 : !ptx.reg<i64>
    ptx.tcgen05.mma.ws<"kind::tf32", "collector::b2::use">(%5, %6, %7, %8, %9, %10) {operandSegmentSizes = array<i32: 1, 1, 0, 1, 0, 1, 1, 1>} : (i32, i32, i64, i32, i1, i64) -> ()
    ptx.ret
  }
  ptx.func private @f24011() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b64_1" : !ptx.reg<i64>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b1_3" : !ptx.reg<i1>
    %4 = ptx.reg "b64_4" : !ptx.reg<i64>
    %5 = ptx.read %0 : !ptx.reg<i32>
    %6 = ptx.read %0 : !ptx.reg<i32>
    %7 = ptx.read %1 : !ptx.reg<i64>
    %8 = ptx.read %2 : !ptx.reg<i32>
    %9 = ptx.read %3 : !ptx.reg<i1>
    %10 = ptx.read %4 : !ptx.reg<i64>
    ptx.tcgen05.mma.ws<"kind::tf32", "collector::b3::use">(%5, %6, %7, %8, %9, %10) {operandSegmentSizes = array<i32: 1, 1, 0, 1, 0, 1, 1, 1>} : (i32, i32, i64, i32, i1, i64) -> ()
    ptx.ret
  }
  ptx.func private @f15988() {
    ptx.tcgen05.relinquish_alloc_permit<"cta_group::1">()
    ptx.ret
  }
  ptx.func private @f15430() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.read %0 : !ptx.reg<i32>
    ptx.tcgen05.shift<"cta_group::1">(%1) : (i32) -> ()
    ptx.ret
  }
  ptx.func private @f4390() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.read %0 : !ptx.reg<i32>
    %4 = ptx.read %1 : !ptx.reg<i32>
    %5 = ptx.read %2 : !ptx.reg<i32>
    %6 = ptx.pack %4, %5 : vector<2xi32>
    ptx.tcgen05.st<"16x128b", x1>(%3, %6) : (i32, vector<2xi32>) -> ()
    ptx.ret
  }
  ptx.func private @f8054() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b32_3" : !ptx.reg<i32>
    %4 = ptx.reg "b32_4" : !ptx.reg<i32>
    %5 = ptx.read %0 : !ptx.reg<i32>
    %6 = ptx.read %1 : !ptx.reg<i32>
    %7 = ptx.read %2 : !ptx.reg<i32>
    %8 = ptx.read %3 : !ptx.reg<i32>
    %9 = ptx.read %4 : !ptx.reg<i32>
    %10 = ptx.pack %6, %7, %8, %9 : vector<4xi32>
    ptx.tcgen05.st<"16x256b", x1>(%5, %10) : (i32, vector<4xi32>) -> ()
    ptx.ret
  }
  ptx.func private @f4178() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.read %0 : !ptx.reg<i32>
    %3 = ptx.read %1 : !ptx.reg<i32>
    %4 = ptx.pack %3 : vector<1xi32>
    ptx.tcgen05.st<"16x64b", x1, "unpack::16b">(%2, %4) : (i32, vector<1xi32>) -> ()
    ptx.ret
  }
  ptx.func private @f1440() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b32_3" : !ptx.reg<i32>
    %4 = ptx.reg "b32_4" : !ptx.reg<i32>
    %5 = ptx.reg "b32_5" : !ptx.reg<i32>
    %6 = ptx.reg "b32_6" : !ptx.reg<i32>
    %7 = ptx.reg "b32_7" : !ptx.reg<i32>
    %8 = ptx.reg "b32_8" : !ptx.reg<i32>
    %9 = ptx.reg "b32_9" : !ptx.reg<i32>
    %10 = ptx.reg "b32_10" : !ptx.reg<i32>
    %11 = ptx.reg "b32_11" : !ptx.reg<i32>
    %12 = ptx.reg "b32_12" : !ptx.reg<i32>
    %13 = ptx.reg "b32_13" : !ptx.reg<i32>
    %14 = ptx.reg "b32_14" : !ptx.reg<i32>
    %15 = ptx.reg "b32_15" : !ptx.reg<i32>
    %16 = ptx.reg "b32_16" : !ptx.reg<i32>
    %17 = ptx.read %0 : !ptx.reg<i32>
    %18 = ptx.read %1 : !ptx.reg<i32>
    %19 = ptx.read %2 : !ptx.reg<i32>
    %20 = ptx.read %3 : !ptx.reg<i32>
    %21 = ptx.read %4 : !ptx.reg<i32>
    %22 = ptx.read %5 : !ptx.reg<i32>
    %23 = ptx.read %6 : !ptx.reg<i32>
    %24 = ptx.read %7 : !ptx.reg<i32>
    %25 = ptx.read %8 : !ptx.reg<i32>
    %26 = ptx.read %9 : !ptx.reg<i32>
    %27 = ptx.read %10 : !ptx.reg<i32>
    %28 = ptx.read %11 : !ptx.reg<i32>
    %29 = ptx.read %12 : !ptx.reg<i32>
    %30 = ptx.read %13 : !ptx.reg<i32>
    %31 = ptx.read %14 : !ptx.reg<i32>
    %32 = ptx.read %15 : !ptx.reg<i32>
    %33 = ptx.read %16 : !ptx.reg<i32>
    %34 = ptx.pack %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33 : vector<16xi32>
    ptx.tcgen05.st<"16x64b", x16, "unpack::16b">(%17, %34) : (i32, vector<16xi32>) -> ()
    ptx.ret
  }
  ptx.func private @f2218() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b32_3" : !ptx.reg<i32>
    %4 = ptx.reg "b32_4" : !ptx.reg<i32>
    %5 = ptx.reg "b32_5" : !ptx.reg<i32>
    %6 = ptx.reg "b32_6" : !ptx.reg<i32>
    %7 = ptx.reg "b32_7" : !ptx.reg<i32>
    %8 = ptx.reg "b32_8" : !ptx.reg<i32>
    %9 = ptx.reg "b32_9" : !ptx.reg<i32>
    %10 = ptx.reg "b32_10" : !ptx.reg<i32>
    %11 = ptx.reg "b32_11" : !ptx.reg<i32>
    %12 = ptx.reg "b32_12" : !ptx.reg<i32>
    %13 = ptx.reg "b32_13" : !ptx.reg<i32>
    %14 = ptx.reg "b32_14" : !ptx.reg<i32>
    %15 = ptx.reg "b32_15" : !ptx.reg<i32>
    %16 = ptx.reg "b32_16" : !ptx.reg<i32>
    %17 = ptx.reg "b32_17" : !ptx.reg<i32>
    %18 = ptx.reg "b32_18" : !ptx.reg<i32>
    %19 = ptx.reg "b32_19" : !ptx.reg<i32>
    %20 = ptx.reg "b32_20" : !ptx.reg<i32>
    %21 = ptx.reg "b32_21" : !ptx.reg<i32>
    %22 = ptx.reg "b32_22" : !ptx.reg<i32>
    %23 = ptx.reg "b32_23" : !ptx.reg<i32>
    %24 = ptx.reg "b32_24" : !ptx.reg<i32>
    %25 = ptx.reg "b32_25" : !ptx.reg<i32>
    %26 = ptx.reg "b32_26" : !ptx.reg<i32>
    %27 = ptx.reg "b32_27" : !ptx.reg<i32>
    %28 = ptx.reg "b32_28" : !ptx.reg<i32>
    %29 = ptx.reg "b32_29" : !ptx.reg<i32>
    %30 = ptx.reg "b32_30" : !ptx.reg<i32>
    %31 = ptx.reg "b32_31" : !ptx.reg<i32>
    %32 = ptx.reg "b32_32" : !ptx.reg<i32>
    %33 = ptx.reg "b32_33" : !ptx.reg<i32>
    %34 = ptx.reg "b32_34" : !ptx.reg<i32>
    %35 = ptx.reg "b32_35" : !ptx.reg<i32>
    %36 = ptx.reg "b32_36" : !ptx.reg<i32>
    %37 = ptx.reg "b32_37" : !ptx.reg<i32>
    %38 = ptx.reg "b32_38" : !ptx.reg<i32>
    %39 = ptx.reg "b32_39" : !ptx.reg<i32>
    %40 = ptx.reg "b32_40" : !ptx.reg<i32>
    %41 = ptx.reg "b32_41" : !ptx.reg<i32>
    %42 = ptx.reg "b32_42" : !ptx.reg<i32>
    %43 = ptx.reg "b32_43" : !ptx.reg<i32>
    %44 = ptx.reg "b32_44" : !ptx.reg<i32>
    %45 = ptx.reg "b32_45" : !ptx.reg<i32>
    %46 = ptx.reg "b32_46" : !ptx.reg<i32>
    %47 = ptx.reg "b32_47" : !ptx.reg<i32>
    %48 = ptx.reg "b32_48" : !ptx.reg<i32>
    %49 = ptx.reg "b32_49" : !ptx.reg<i32>
    %50 = ptx.reg "b32_50" : !ptx.reg<i32>
    %51 = ptx.reg "b32_51" : !ptx.reg<i32>
    %52 = ptx.reg "b32_52" : !ptx.reg<i32>
    %53 = ptx.reg "b32_53" : !ptx.reg<i32>
    %54 = ptx.reg "b32_54" : !ptx.reg<i32>
    %55 = ptx.reg "b32_55" : !ptx.reg<i32>
    %56 = ptx.reg "b32_56" : !ptx.reg<i32>
    %57 = ptx.reg "b32_57" : !ptx.reg<i32>
    %58 = ptx.reg "b32_58" : !ptx.reg<i32>
    %59 = ptx.reg "b32_59" : !ptx.reg<i32>
    %60 = ptx.reg "b32_60" : !ptx.reg<i32>
    %61 = ptx.reg "b32_61" : !ptx.reg<i32>
    %62 = ptx.reg "b32_62" : !ptx.reg<i32>
    %63 = ptx.reg "b32_63" : !ptx.reg<i32>
    %64 = ptx.reg "b32_64" : !ptx.reg<i32>
    %65 = ptx.read %0 : !ptx.reg<i32>
    %66 = ptx.read %1 : !ptx.reg<i32>
    %67 = ptx.read %2 : !ptx.reg<i32>
    %68 = ptx.read %3 : !ptx.reg<i32>
    %69 = ptx.read %4 : !ptx.reg<i32>
    %70 = ptx.read %5 : !ptx.reg<i32>
    %71 = ptx.read %6 : !ptx.reg<i32>
    %72 = ptx.read %7 : !ptx.reg<i32>
    %73 = ptx.read %8 : !ptx.reg<i32>
    %74 = ptx.read %9 : !ptx.reg<i32>
    %75 = ptx.read %10 : !ptx.reg<i32>
    %76 = ptx.read %11 : !ptx.reg<i32>
    %77 = ptx.read %12 : !ptx.reg<i32>
    %78 = ptx.read %13 : !ptx.reg<i32>
    %79 = ptx.read %14 : !ptx.reg<i32>
    %80 = ptx.read %15 : !ptx.reg<i32>
    %81 = ptx.read %16 : !ptx.reg<i32>
    %82 = ptx.read %17 : !ptx.reg<i32>
    %83 = ptx.read %18 : !ptx.reg<i32>
    %84 = ptx.read %19 : !ptx.reg<i32>
    %85 = ptx.read %20 : !ptx.reg<i32>
    %86 = ptx.read %21 : !ptx.reg<i32>
    %87 = ptx.read %22 : !ptx.reg<i32>
    %88 = ptx.read %23 : !ptx.reg<i32>
    %89 = ptx.read %24 : !ptx.reg<i32>
    %90 = ptx.read %25 : !ptx.reg<i32>
    %91 = ptx.read %26 : !ptx.reg<i32>
    %92 = ptx.read %27 : !ptx.reg<i32>
    %93 = ptx.read %28 : !ptx.reg<i32>
    %94 = ptx.read %29 : !ptx.reg<i32>
    %95 = ptx.read %30 : !ptx.reg<i32>
    %96 = ptx.read %31 : !ptx.reg<i32>
    %97 = ptx.read %32 : !ptx.reg<i32>
    %98 = ptx.read %33 : !ptx.reg<i32>
    %99 = ptx.read %34 : !ptx.reg<i32>
    %100 = ptx.read %35 : !ptx.reg<i32>
    %101 = ptx.read %36 : !ptx.reg<i32>
    %102 = ptx.read %37 : !ptx.reg<i32>
    %103 = ptx.read %38 : !ptx.reg<i32>
    %104 = ptx.read %39 : !ptx.reg<i32>
    %105 = ptx.read %40 : !ptx.reg<i32>
    %106 = ptx.read %41 : !ptx.reg<i32>
    %107 = ptx.read %42 : !ptx.reg<i32>
    %108 = ptx.read %43 : !ptx.reg<i32>
    %109 = ptx.read %44 : !ptx.reg<i32>
    %110 = ptx.read %45 : !ptx.reg<i32>
    %111 = ptx.read %46 : !ptx.reg<i32>
    %112 = ptx.read %47 : !ptx.reg<i32>
    %113 = ptx.read %48 : !ptx.reg<i32>
    %114 = ptx.read %49 : !ptx.reg<i32>
    %115 = ptx.read %50 : !ptx.reg<i32>
    %116 = ptx.read %51 : !ptx.reg<i32>
    %117 = ptx.read %52 : !ptx.reg<i32>
    %118 = ptx.read %53 : !ptx.reg<i32>
    %119 = ptx.read %54 : !ptx.reg<i32>
    %120 = ptx.read %55 : !ptx.reg<i32>
    %121 = ptx.read %56 : !ptx.reg<i32>
    %122 = ptx.read %57 : !ptx.reg<i32>
    %123 = ptx.read %58 : !ptx.reg<i32>
    %124 = ptx.read %59 : !ptx.reg<i32>
    %125 = ptx.read %60 : !ptx.reg<i32>
    %126 = ptx.read %61 : !ptx.reg<i32>
    %127 = ptx.read %62 : !ptx.reg<i32>
    %128 = ptx.read %63 : !ptx.reg<i32>
    %129 = ptx.read %64 : !ptx.reg<i32>
    %130 = ptx.pack %66, %67, %68, %69, %70, %71, %72, %73, %74, %75, %76, %77, %78, %79, %80, %81, %82, %83, %84, %85, %86, %87, %88, %89, %90, %91, %92, %93, %94, %95, %96, %97, %98, %99, %100, %101, %102, %103, %104, %105, %106, %107, %108, %109, %110, %111, %112, %113, %114, %115, %116, %117, %118, %119, %120, %121, %122, %123, %124, %125, %126, %127, %128, %129 : vector<64xi32>
    ptx.tcgen05.st<"16x64b", x64, "unpack::16b">(%65, %130) : (i32, vector<64xi32>) -> ()
    ptx.ret
  }
  ptx.func private @f2927() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b32_3" : !ptx.reg<i32>
    %4 = ptx.reg "b32_4" : !ptx.reg<i32>
    %5 = ptx.reg "b32_5" : !ptx.reg<i32>
    %6 = ptx.reg "b32_6" : !ptx.reg<i32>
    %7 = ptx.reg "b32_7" : !ptx.reg<i32>
    %8 = ptx.reg "b32_8" : !ptx.reg<i32>
    %9 = ptx.reg "b32_9" : !ptx.reg<i32>
    %10 = ptx.reg "b32_10" : !ptx.reg<i32>
    %11 = ptx.reg "b32_11" : !ptx.reg<i32>
    %12 = ptx.reg "b32_12" : !ptx.reg<i32>
    %13 = ptx.reg "b32_13" : !ptx.reg<i32>
    %14 = ptx.reg "b32_14" : !ptx.reg<i32>
    %15 = ptx.reg "b32_15" : !ptx.reg<i32>
    %16 = ptx.reg "b32_16" : !ptx.reg<i32>
    %17 = ptx.reg "b32_17" : !ptx.reg<i32>
    %18 = ptx.reg "b32_18" : !ptx.reg<i32>
    %19 = ptx.reg "b32_19" : !ptx.reg<i32>
    %20 = ptx.reg "b32_20" : !ptx.reg<i32>
    %21 = ptx.reg "b32_21" : !ptx.reg<i32>
    %22 = ptx.reg "b32_22" : !ptx.reg<i32>
    %23 = ptx.reg "b32_23" : !ptx.reg<i32>
    %24 = ptx.reg "b32_24" : !ptx.reg<i32>
    %25 = ptx.reg "b32_25" : !ptx.reg<i32>
    %26 = ptx.reg "b32_26" : !ptx.reg<i32>
    %27 = ptx.reg "b32_27" : !ptx.reg<i32>
    %28 = ptx.reg "b32_28" : !ptx.reg<i32>
    %29 = ptx.reg "b32_29" : !ptx.reg<i32>
    %30 = ptx.reg "b32_30" : !ptx.reg<i32>
    %31 = ptx.reg "b32_31" : !ptx.reg<i32>
    %32 = ptx.reg "b32_32" : !ptx.reg<i32>
    %33 = ptx.reg "b32_33" : !ptx.reg<i32>
    %34 = ptx.reg "b32_34" : !ptx.reg<i32>
    %35 = ptx.reg "b32_35" : !ptx.reg<i32>
    %36 = ptx.reg "b32_36" : !ptx.reg<i32>
    %37 = ptx.reg "b32_37" : !ptx.reg<i32>
    %38 = ptx.reg "b32_38" : !ptx.reg<i32>
    %39 = ptx.reg "b32_39" : !ptx.reg<i32>
    %40 = ptx.reg "b32_40" : !ptx.reg<i32>
    %41 = ptx.reg "b32_41" : !ptx.reg<i32>
    %42 = ptx.reg "b32_42" : !ptx.reg<i32>
    %43 = ptx.reg "b32_43" : !ptx.reg<i32>
    %44 = ptx.reg "b32_44" : !ptx.reg<i32>
    %45 = ptx.reg "b32_45" : !ptx.reg<i32>
    %46 = ptx.reg "b32_46" : !ptx.reg<i32>
    %47 = ptx.reg "b32_47" : !ptx.reg<i32>
    %48 = ptx.reg "b32_48" : !ptx.reg<i32>
    %49 = ptx.reg "b32_49" : !ptx.reg<i32>
    %50 = ptx.reg "b32_50" : !ptx.reg<i32>
    %51 = ptx.reg "b32_51" : !ptx.reg<i32>
    %52 = ptx.reg "b32_52" : !ptx.reg<i32>
    %53 = ptx.reg "b32_53" : !ptx.reg<i32>
    %54 = ptx.reg "b32_54" : !ptx.reg<i32>
    %55 = ptx.reg "b32_55" : !ptx.reg<i32>
    %56 = ptx.reg "b32_56" : !ptx.reg<i32>
    %57 = ptx.reg "b32_57" : !ptx.reg<i32>
    %58 = ptx.reg "b32_58" : !ptx.reg<i32>
    %59 = ptx.reg "b32_59" : !ptx.reg<i32>
    %60 = ptx.reg "b32_60" : !ptx.reg<i32>
    %61 = ptx.reg "b32_61" : !ptx.reg<i32>
    %62 = ptx.reg "b32_62" : !ptx.reg<i32>
    %63 = ptx.reg "b32_63" : !ptx.reg<i32>
    %64 = ptx.reg "b32_64" : !ptx.reg<i32>
    %65 = ptx.reg "b32_65" : !ptx.reg<i32>
    %66 = ptx.reg "b32_66" : !ptx.reg<i32>
    %67 = ptx.reg "b32_67" : !ptx.reg<i32>
    %68 = ptx.reg "b32_68" : !ptx.reg<i32>
    %69 = ptx.reg "b32_69" : !ptx.reg<i32>
    %70 = ptx.reg "b32_70" : !ptx.reg<i32>
    %71 = ptx.reg "b32_71" : !ptx.reg<i32>
    %72 = ptx.reg "b32_72" : !ptx.reg<i32>
    %73 = ptx.reg "b32_73" : !ptx.reg<i32>
    %74 = ptx.reg "b32_74" : !ptx.reg<i32>
    %75 = ptx.reg "b32_75" : !ptx.reg<i32>
    %76 = ptx.reg "b32_76" : !ptx.reg<i32>
    %77 = ptx.reg "b32_77" : !ptx.reg<i32>
    %78 = ptx.reg "b32_78" : !ptx.reg<i32>
    %79 = ptx.reg "b32_79" : !ptx.reg<i32>
    %80 = ptx.reg "b32_80" : !ptx.reg<i32>
    %81 = ptx.reg "b32_81" : !ptx.reg<i32>
    %82 = ptx.reg "b32_82" : !ptx.reg<i32>
    %83 = ptx.reg "b32_83" : !ptx.reg<i32>
    %84 = ptx.reg "b32_84" : !ptx.reg<i32>
    %85 = ptx.reg "b32_85" : !ptx.reg<i32>
    %86 = ptx.reg "b32_86" : !ptx.reg<i32>
    %87 = ptx.reg "b32_87" : !ptx.reg<i32>
    %88 = ptx.reg "b32_88" : !ptx.reg<i32>
    %89 = ptx.reg "b32_89" : !ptx.reg<i32>
    %90 = ptx.reg "b32_90" : !ptx.reg<i32>
    %91 = ptx.reg "b32_91" : !ptx.reg<i32>
    %92 = ptx.reg "b32_92" : !ptx.reg<i32>
    %93 = ptx.reg "b32_93" : !ptx.reg<i32>
    %94 = ptx.reg "b32_94" : !ptx.reg<i32>
    %95 = ptx.reg "b32_95" : !ptx.reg<i32>
    %96 = ptx.reg "b32_96" : !ptx.reg<i32>
    %97 = ptx.reg "b32_97" : !ptx.reg<i32>
    %98 = ptx.reg "b32_98" : !ptx.reg<i32>
    %99 = ptx.reg "b32_99" : !ptx.reg<i32>
    %100 = ptx.reg "b32_100" : !ptx.reg<i32>
    %101 = ptx.reg "b32_101" : !ptx.reg<i32>
    %102 = ptx.reg "b32_102" : !ptx.reg<i32>
    %103 = ptx.reg "b32_103" : !ptx.reg<i32>
    %104 = ptx.reg "b32_104" : !ptx.reg<i32>
    %105 = ptx.reg "b32_105" : !ptx.reg<i32>
    %106 = ptx.reg "b32_106" : !ptx.reg<i32>
    %107 = ptx.reg "b32_107" : !ptx.reg<i32>
    %108 = ptx.reg "b32_108" : !ptx.reg<i32>
    %109 = ptx.reg "b32_109" : !ptx.reg<i32>
    %110 = ptx.reg "b32_110" : !ptx.reg<i32>
    %111 = ptx.reg "b32_111" : !ptx.reg<i32>
    %112 = ptx.reg "b32_112" : !ptx.reg<i32>
    %113 = ptx.reg "b32_113" : !ptx.reg<i32>
    %114 = ptx.reg "b32_114" : !ptx.reg<i32>
    %115 = ptx.reg "b32_115" : !ptx.reg<i32>
    %116 = ptx.reg "b32_116" : !ptx.reg<i32>
    %117 = ptx.reg "b32_117" : !ptx.reg<i32>
    %118 = ptx.reg "b32_118" : !ptx.reg<i32>
    %119 = ptx.reg "b32_119" : !ptx.reg<i32>
    %120 = ptx.reg "b32_120" : !ptx.reg<i32>
    %121 = ptx.reg "b32_121" : !ptx.reg<i32>
    %122 = ptx.reg "b32_122" : !ptx.reg<i32>
    %123 = ptx.reg "b32_123" : !ptx.reg<i32>
    %124 = ptx.reg "b32_124" : !ptx.reg<i32>
    %125 = ptx.reg "b32_125" : !ptx.reg<i32>
    %126 = ptx.reg "b32_126" : !ptx.reg<i32>
    %127 = ptx.reg "b32_127" : !ptx.reg<i32>
    %128 = ptx.reg "b32_128" : !ptx.reg<i32>
    %129 = ptx.read %0 : !ptx.reg<i32>
    %130 = ptx.read %1 : !ptx.reg<i32>
    %131 = ptx.read %2 : !ptx.reg<i32>
    %132 = ptx.read %3 : !ptx.reg<i32>
    %133 = ptx.read %4 : !ptx.reg<i32>
    %134 = ptx.read %5 : !ptx.reg<i32>
    %135 = ptx.read %6 : !ptx.reg<i32>
    %136 = ptx.read %7 : !ptx.reg<i32>
    %137 = ptx.read %8 : !ptx.reg<i32>
    %138 = ptx.read %9 : !ptx.reg<i32>
    %139 = ptx.read %10 : !ptx.reg<i32>
    %140 = ptx.read %11 : !ptx.reg<i32>
    %141 = ptx.read %12 : !ptx.reg<i32>
    %142 = ptx.read %13 : !ptx.reg<i32>
    %143 = ptx.read %14 : !ptx.reg<i32>
    %144 = ptx.read %15 : !ptx.reg<i32>
    %145 = ptx.read %16 : !ptx.reg<i32>
    %146 = ptx.read %17 : !ptx.reg<i32>
    %147 = ptx.read %18 : !ptx.reg<i32>
    %148 = ptx.read %19 : !ptx.reg<i32>
    %149 = ptx.read %20 : !ptx.reg<i32>
    %150 = ptx.read %21 : !ptx.reg<i32>
    %151 = ptx.read %22 : !ptx.reg<i32>
    %152 = ptx.read %23 : !ptx.reg<i32>
    %153 = ptx.read %24 : !ptx.reg<i32>
    %154 = ptx.read %25 : !ptx.reg<i32>
    %155 = ptx.read %26 : !ptx.reg<i32>
    %156 = ptx.read %27 : !ptx.reg<i32>
    %157 = ptx.read %28 : !ptx.reg<i32>
    %158 = ptx.read %29 : !ptx.reg<i32>
    %159 = ptx.read %30 : !ptx.reg<i32>
    %160 = ptx.read %31 : !ptx.reg<i32>
    %161 = ptx.read %32 : !ptx.reg<i32>
    %162 = ptx.read %33 : !ptx.reg<i32>
    %163 = ptx.read %34 : !ptx.reg<i32>
    %164 = ptx.read %35 : !ptx.reg<i32>
    %165 = ptx.read %36 : !ptx.reg<i32>
    %166 = ptx.read %37 : !ptx.reg<i32>
    %167 = ptx.read %38 : !ptx.reg<i32>
    %168 = ptx.read %39 : !ptx.reg<i32>
    %169 = ptx.read %40 : !ptx.reg<i32>
    %170 = ptx.read %41 : !ptx.reg<i32>
    %171 = ptx.read %42 : !ptx.reg<i32>
    %172 = ptx.read %43 : !ptx.reg<i32>
    %173 = ptx.read %44 : !ptx.reg<i32>
    %174 = ptx.read %45 : !ptx.reg<i32>
    %175 = ptx.read %46 : !ptx.reg<i32>
    %176 = ptx.read %47 : !ptx.reg<i32>
    %177 = ptx.read %48 : !ptx.reg<i32>
    %178 = ptx.read %49 : !ptx.reg<i32>
    %179 = ptx.read %50 : !ptx.reg<i32>
    %180 = ptx.read %51 : !ptx.reg<i32>
    %181 = ptx.read %52 : !ptx.reg<i32>
    %182 = ptx.read %53 : !ptx.reg<i32>
    %183 = ptx.read %54 : !ptx.reg<i32>
    %184 = ptx.read %55 : !ptx.reg<i32>
    %185 = ptx.read %56 : !ptx.reg<i32>
    %186 = ptx.read %57 : !ptx.reg<i32>
    %187 = ptx.read %58 : !ptx.reg<i32>
    %188 = ptx.read %59 : !ptx.reg<i32>
    %189 = ptx.read %60 : !ptx.reg<i32>
    %190 = ptx.read %61 : !ptx.reg<i32>
    %191 = ptx.read %62 : !ptx.reg<i32>
    %192 = ptx.read %63 : !ptx.reg<i32>
    %193 = ptx.read %64 : !ptx.reg<i32>
    %194 = ptx.read %65 : !ptx.reg<i32>
    %195 = ptx.read %66 : !ptx.reg<i32>
    %196 = ptx.read %67 : !ptx.reg<i32>
    %197 = ptx.read %68 : !ptx.reg<i32>
    %198 = ptx.read %69 : !ptx.reg<i32>
    %199 = ptx.read %70 : !ptx.reg<i32>
    %200 = ptx.read %71 : !ptx.reg<i32>
    %201 = ptx.read %72 : !ptx.reg<i32>
    %202 = ptx.read %73 : !ptx.reg<i32>
    %203 = ptx.read %74 : !ptx.reg<i32>
    %204 = ptx.read %75 : !ptx.reg<i32>
    %205 = ptx.read %76 : !ptx.reg<i32>
    %206 = ptx.read %77 : !ptx.reg<i32>
    %207 = ptx.read %78 : !ptx.reg<i32>
    %208 = ptx.read %79 : !ptx.reg<i32>
    %209 = ptx.read %80 : !ptx.reg<i32>
    %210 = ptx.read %81 : !ptx.reg<i32>
    %211 = ptx.read %82 : !ptx.reg<i32>
    %212 = ptx.read %83 : !ptx.reg<i32>
    %213 = ptx.read %84 : !ptx.reg<i32>
    %214 = ptx.read %85 : !ptx.reg<i32>
    %215 = ptx.read %86 : !ptx.reg<i32>
    %216 = ptx.read %87 : !ptx.reg<i32>
    %217 = ptx.read %88 : !ptx.reg<i32>
    %218 = ptx.read %89 : !ptx.reg<i32>
    %219 = ptx.read %90 : !ptx.reg<i32>
    %220 = ptx.read %91 : !ptx.reg<i32>
    %221 = ptx.read %92 : !ptx.reg<i32>
    %222 = ptx.read %93 : !ptx.reg<i32>
    %223 = ptx.read %94 : !ptx.reg<i32>
    %224 = ptx.read %95 : !ptx.reg<i32>
    %225 = ptx.read %96 : !ptx.reg<i32>
    %226 = ptx.read %97 : !ptx.reg<i32>
    %227 = ptx.read %98 : !ptx.reg<i32>
    %228 = ptx.read %99 : !ptx.reg<i32>
    %229 = ptx.read %100 : !ptx.reg<i32>
    %230 = ptx.read %101 : !ptx.reg<i32>
    %231 = ptx.read %102 : !ptx.reg<i32>
    %232 = ptx.read %103 : !ptx.reg<i32>
    %233 = ptx.read %104 : !ptx.reg<i32>
    %234 = ptx.read %105 : !ptx.reg<i32>
    %235 = ptx.read %106 : !ptx.reg<i32>
    %236 = ptx.read %107 : !ptx.reg<i32>
    %237 = ptx.read %108 : !ptx.reg<i32>
    %238 = ptx.read %109 : !ptx.reg<i32>
    %239 = ptx.read %110 : !ptx.reg<i32>
    %240 = ptx.read %111 : !ptx.reg<i32>
    %241 = ptx.read %112 : !ptx.reg<i32>
    %242 = ptx.read %113 : !ptx.reg<i32>
    %243 = ptx.read %114 : !ptx.reg<i32>
    %244 = ptx.read %115 : !ptx.reg<i32>
    %245 = ptx.read %116 : !ptx.reg<i32>
    %246 = ptx.read %117 : !ptx.reg<i32>
    %247 = ptx.read %118 : !ptx.reg<i32>
    %248 = ptx.read %119 : !ptx.reg<i32>
    %249 = ptx.read %120 : !ptx.reg<i32>
    %250 = ptx.read %121 : !ptx.reg<i32>
    %251 = ptx.read %122 : !ptx.reg<i32>
    %252 = ptx.read %123 : !ptx.reg<i32>
    %253 = ptx.read %124 : !ptx.reg<i32>
    %254 = ptx.read %125 : !ptx.reg<i32>
    %255 = ptx.read %126 : !ptx.reg<i32>
    %256 = ptx.read %127 : !ptx.reg<i32>
    %257 = ptx.read %128 : !ptx.reg<i32>
    %258 = ptx.pack %130, %131, %132, %133, %134, %135, %136, %137, %138, %139, %140, %141, %142, %143, %144, %145, %146, %147, %148, %149, %150, %151, %152, %153, %154, %155, %156, %157, %158, %159, %160, %161, %162, %163, %164, %165, %166, %167, %168, %169, %170, %171, %172, %173, %174, %175, %176, %177, %178, %179, %180, %181, %182, %183, %184, %185, %186, %187, %188, %189, %190, %191, %192, %193, %194, %195, %196, %197, %198, %199, %200, %201, %202, %203, %204, %205, %206, %207, %208, %209, %210, %211, %212, %213, %214, %215, %216, %217, %218, %219, %220, %221, %222, %223, %224, %225, %226, %227, %228, %229, %230, %231, %232, %233, %234, %235, %236, %237, %238, %239, %240, %241, %242, %243, %244, %245, %246, %247, %248, %249, %250, %251, %252, %253, %254, %255, %256, %257 : vector<128xi32>
    ptx.tcgen05.st<"32x32b", x128, "unpack::16b">(%129, %258) : (i32, vector<128xi32>) -> ()
    ptx.ret
  }
  ptx.func private @f1765() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b32_3" : !ptx.reg<i32>
    %4 = ptx.reg "b32_4" : !ptx.reg<i32>
    %5 = ptx.reg "b32_5" : !ptx.reg<i32>
    %6 = ptx.reg "b32_6" : !ptx.reg<i32>
    %7 = ptx.reg "b32_7" : !ptx.reg<i32>
    %8 = ptx.reg "b32_8" : !ptx.reg<i32>
    %9 = ptx.reg "b32_9" : !ptx.reg<i32>
    %10 = ptx.reg "b32_10" : !ptx.reg<i32>
    %11 = ptx.reg "b32_11" : !ptx.reg<i32>
    %12 = ptx.reg "b32_12" : !ptx.reg<i32>
    %13 = ptx.reg "b32_13" : !ptx.reg<i32>
    %14 = ptx.reg "b32_14" : !ptx.reg<i32>
    %15 = ptx.reg "b32_15" : !ptx.reg<i32>
    %16 = ptx.reg "b32_16" : !ptx.reg<i32>
    %17 = ptx.reg "b32_17" : !ptx.reg<i32>
    %18 = ptx.reg "b32_18" : !ptx.reg<i32>
    %19 = ptx.reg "b32_19" : !ptx.reg<i32>
    %20 = ptx.reg "b32_20" : !ptx.reg<i32>
    %21 = ptx.reg "b32_21" : !ptx.reg<i32>
    %22 = ptx.reg "b32_22" : !ptx.reg<i32>
    %23 = ptx.reg "b32_23" : !ptx.reg<i32>
    %24 = ptx.reg "b32_24" : !ptx.reg<i32>
    %25 = ptx.reg "b32_25" : !ptx.reg<i32>
    %26 = ptx.reg "b32_26" : !ptx.reg<i32>
    %27 = ptx.reg "b32_27" : !ptx.reg<i32>
    %28 = ptx.reg "b32_28" : !ptx.reg<i32>
    %29 = ptx.reg "b32_29" : !ptx.reg<i32>
    %30 = ptx.reg "b32_30" : !ptx.reg<i32>
    %31 = ptx.reg "b32_31" : !ptx.reg<i32>
    %32 = ptx.reg "b32_32" : !ptx.reg<i32>
    %33 = ptx.read %0 : !ptx.reg<i32>
    %34 = ptx.read %1 : !ptx.reg<i32>
    %35 = ptx.read %2 : !ptx.reg<i32>
    %36 = ptx.read %3 : !ptx.reg<i32>
    %37 = ptx.read %4 : !ptx.reg<i32>
    %38 = ptx.read %5 : !ptx.reg<i32>
    %39 = ptx.read %6 : !ptx.reg<i32>
    %40 = ptx.read %7 : !ptx.reg<i32>
    %41 = ptx.read %8 : !ptx.reg<i32>
    %42 = ptx.read %9 : !ptx.reg<i32>
    %43 = ptx.read %10 : !ptx.reg<i32>
    %44 = ptx.read %11 : !ptx.reg<i32>
    %45 = ptx.read %12 : !ptx.reg<i32>
    %46 = ptx.read %13 : !ptx.reg<i32>
    %47 = ptx.read %14 : !ptx.reg<i32>
    %48 = ptx.read %15 : !ptx.reg<i32>
    %49 = ptx.read %16 : !ptx.reg<i32>
    %50 = ptx.read %17 : !ptx.reg<i32>
    %51 = ptx.read %18 : !ptx.reg<i32>
    %52 = ptx.read %19 : !ptx.reg<i32>
    %53 = ptx.read %20 : !ptx.reg<i32>
    %54 = ptx.read %21 : !ptx.reg<i32>
    %55 = ptx.read %22 : !ptx.reg<i32>
    %56 = ptx.read %23 : !ptx.reg<i32>
    %57 = ptx.read %24 : !ptx.reg<i32>
    %58 = ptx.read %25 : !ptx.reg<i32>
    %59 = ptx.read %26 : !ptx.reg<i32>
    %60 = ptx.read %27 : !ptx.reg<i32>
    %61 = ptx.read %28 : !ptx.reg<i32>
    %62 = ptx.read %29 : !ptx.reg<i32>
    %63 = ptx.read %30 : !ptx.reg<i32>
    %64 = ptx.read %31 : !ptx.reg<i32>
    %65 = ptx.read %32 : !ptx.reg<i32>
    %66 = ptx.pack %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63, %64, %65 : vector<32xi32>
    ptx.tcgen05.st<"32x32b", x32, "unpack::16b">(%33, %66) : (i32, vector<32xi32>) -> ()
    ptx.ret
  }
  ptx.func private @f1179() {
    %0 = ptx.reg "b32_0" : !ptx.reg<i32>
    %1 = ptx.reg "b32_1" : !ptx.reg<i32>
    %2 = ptx.reg "b32_2" : !ptx.reg<i32>
    %3 = ptx.reg "b32_3" : !ptx.reg<i32>
    %4 = ptx.reg "b32_4" : !ptx.reg<i32>
    %5 = ptx.reg "b32_5" : !ptx.reg<i32>
    %6 = ptx.reg "b32_6" : !ptx.reg<i32>
    %7 = ptx.reg "b32_7" : !ptx.reg<i32>
    %8 = ptx.reg "b32_8" : !ptx.reg<i32>
    %9 = ptx.read %0 : !ptx.reg<i32>
    %10 = ptx.read %1 : !ptx.reg<i32>
    %11 = ptx.read %2 : !ptx.reg<i32>
    %12 = ptx.read %3 : !ptx.reg<i32>
    %13 = ptx.read %4 : !ptx.reg<i32>
    %14 = ptx.read %5 : !ptx.reg<i32>
    %15 = ptx.read %6 : !ptx.reg<i32>
    %16 = ptx.read %7 : !ptx.reg<i32>
    %17 = ptx.read %8 : !ptx.reg<i32>
    %18 = ptx.pack %10, %11, %12, %13, %14, %15, %16, %17 : vector<8xi32>
    ptx.tcgen05.st<"32x32b", x8, "unpack::16b">(%9, %18) : (i32, vector<8xi32>) -> ()
    ptx.ret
  }
  ptx.func private @f7() {
    ptx.tcgen05.wait<"wait::ld">()
    ptx.ret
  }
  ptx.func private @f180() {
    ptx.tcgen05.wait<"wait::st">()
    ptx.ret
  }
  ptx.func private @f154347() {
    %0 = ptx.reg "b64_0" : !ptx.reg<i64>
    %1 = ptx.read %0 : !ptx.reg<i64>
    ptx.tensormap.replace<swizzle_atomicity, shared, b32>(%1) {setting = 0 : i64} : (i64) -> ()
    ptx.ret
  }
}

