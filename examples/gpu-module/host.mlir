// The host's side of examples/saxpy/saxpy.ptx. It belongs in the module that
// --convert-ptx-to-gpu makes.
func.func @saxpy(%a: f32, %x: memref<1024xf32>, %y: memref<1024xf32>) {
  %one = arith.constant 1 : index
  %blocks = arith.constant 4 : index
  %threads = arith.constant 256 : index
  %n = arith.constant 1024 : i32
  %x_index = memref.extract_aligned_pointer_as_index %x : memref<1024xf32> -> index
  %y_index = memref.extract_aligned_pointer_as_index %y : memref<1024xf32> -> index
  %x_address = arith.index_cast %x_index : index to i64
  %y_address = arith.index_cast %y_index : index to i64
  gpu.launch_func @kernels::@saxpy
      blocks in (%blocks, %one, %one) threads in (%threads, %one, %one)
      args(%n : i32, %a : f32, %x_address : i64, %y_address : i64)
  return
}
