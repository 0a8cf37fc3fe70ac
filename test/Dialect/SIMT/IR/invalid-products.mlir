// RUN: ptx-opt %s --split-input-file --verify-diagnostics

func.func @types(%x: i32) {
  // expected-error @below {{element types that do not go together}}
  %d:2 = simt.mma <s8>[%x] * <s4>[%x] + <s32>[%x, %x] -> <s32>
      : (i32, i32, i32, i32) -> (i32, i32)
  return
}

// -----

func.func @rows(%x: i32) {
  // expected-error @below {{one or two registers of 'a' for each of 'b'}}
  %d:2 = simt.mma <s8>[%x] * <s8>[%x, %x] + <s32>[%x, %x] -> <s32>
      : (i32, i32, i32, i32, i32) -> (i32, i32)
  return
}

// -----

func.func @sums(%x: i32) {
  // expected-error @below {{registers that do not match its element types}}
  %d:2 = simt.mma <f16>[%x] * <f16>[%x] + <f32>[%x, %x] -> <f32>
      : (i32, i32, i32, i32) -> (i32, i32)
  return
}

// -----

func.func @factor_size(%x: i32) {
  // expected-error @below {{must give two or four registers}}
  %a = simt.load_factor <f16> for <f32> %x stride 32 : i32
  return
}

// -----

func.func @factor_stride(%x: i32) {
  // expected-error @below {{needs a stride that is a multiple of 16}}
  %b:2 = simt.load_factor <f16> for <f32> %x stride 40 : i32, i32
  return
}
