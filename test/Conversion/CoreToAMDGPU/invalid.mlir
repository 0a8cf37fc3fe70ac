// RUN: ptx-opt %s --convert-core-to-amdgpu --split-input-file --verify-diagnostics
// RUN: not ptx-opt %root/examples/saxpy/saxpy.ptx --convert-ptx-to-amdgpu=chip=gfx7 2>&1 \
// RUN:   | FileCheck %s

// CHECK: unknown chip 'gfx7'; the known chips are {{.*}}gfx90a, {{.*}}gfx1100

// expected-error @below {{"elsewhere" is not defined}}
func.func private @elsewhere()
func.func private @unused()

func.func @caller() {
  func.call @elsewhere() : () -> ()
  return
}

// -----

// expected-error @below {{"elsewhere" is not defined}}
memref.global @elsewhere : memref<4xi8, #simt.space<global>>
memref.global @link : memref<8xi8, #simt.space<global>> = dense<0> {
  simt.relocations = [#simt.relocation<offset = 0, size = 8, symbol = @elsewhere>]}

// -----

// expected-error @below {{whole 64-bit addresses}}
memref.global @half : memref<4xi8, #simt.space<global>> = dense<0> {
  simt.relocations = [#simt.relocation<offset = 0, size = 4, symbol = @half>]}

// -----

// expected-error @below {{parameters must follow each other}}
func.func @gap() attributes {simt.kernel = #simt.kernel<parameters = [
    #simt.parameter<offset = 8, size = 4, alignment = 4>]>} {
  return
}

// -----

func.func @parameter_outside_kernel(%offset: i32) -> i32 {
  // expected-error @below {{failed to legalize operation 'simt.load'}}
  %0 = simt.load <param> %offset : i32 -> i32
  return %0 : i32
}

// -----

func.func @no_maths_library(%x: f64) -> f64 {
  // expected-error @below {{failed to legalize operation 'math.sin'}}
  %0 = math.sin %x : f64
  return %0 : f64
}
