// RUN: ptx-opt %s --convert-inline-ptx --split-input-file --verify-diagnostics

llvm.func @two_letters(%x: i32) -> i32 {
  // expected-error @below {{no constraint that starts with '^' or '@'}}
  %r = llvm.inline_asm "mov.b32 $0, $1;", "=r,^" %x : (i32) -> i32
  llvm.return %r : i32
}

// -----

llvm.func @nine_letters(%x: i32) -> i32 {
  // expected-error @below {{no constraint that starts with '^' or '@'}}
  %r = llvm.inline_asm "mov.b32 $0, $1;", "=r,@9" %x : (i32) -> i32
  llvm.return %r : i32
}
