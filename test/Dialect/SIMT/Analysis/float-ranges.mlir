// RUN: ptx-opt %s --simt-print-float-ranges -o /dev/null 2>&1 | FileCheck %s

func.func @k() attributes {simt.kernel = #simt.kernel<parameters = []>} {
  %c0 = arith.constant 0 : i32
  %byte = simt.load <param> %c0 : i32 -> i8
  %half = arith.constant 0.5 : f32
  // CHECK: simt.load: [-inf, inf], a multiple of 2^-149, perhaps subnormal
  %any = simt.load <param> %c0 : i32 -> f32
  // CHECK-NEXT: simt.int_to_float: [0, 256], a multiple of 2^0{{$}}
  %whole = simt.int_to_float <nearest> %byte : i8 to f32
  cf.br ^loop(%whole, %whole : f32, f32)
^loop(%sum: f32, %product: f32):
  // CHECK-NEXT: simt.fadd: [{{.*}}, inf], a multiple of 2^-1{{$}}
  %larger = simt.fadd %sum, %half : f32
  // CHECK-NEXT: simt.fmul: {{.*}} perhaps subnormal
  %smaller = simt.fmul %product, %half : f32
  cf.br ^loop(%larger, %smaller : f32, f32)
}
