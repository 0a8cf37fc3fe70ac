// RUN: ptx-opt --emit-bytecode %s -o %t.bc
// RUN: ptx-opt %t.bc | FileCheck %s

// The version is a section (7) of one byte (3) that holds the number 1 (3).
// RUN: %python -c "import sys; sys.stdout.buffer.write( \
// RUN:   open(sys.argv[1], 'rb').read().replace(b'\7\3\3', b'\7\3\5', 1))" %t.bc \
// RUN:   | not ptx-opt 2>&1 | FileCheck %s --check-prefix=NEWER
// NEWER: this bytecode has version 2 of the ptx dialect

// CHECK: ptx.ld<relaxed, gpu, "shared::cluster", b32>(%arg0) {offset = -4 : i64}
ptx.func @load(%p: i32) -> i32 {
  %0 = ptx.ld<relaxed, gpu, "shared::cluster", b32>(%p) {offset = -4} : (i32) -> i32
  ptx.ret %0 : i32
}
