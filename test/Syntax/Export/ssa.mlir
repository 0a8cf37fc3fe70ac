// RUN: ptx-translate --export-ptx --split-input-file --verify-diagnostics %s \
// RUN:   | FileCheck %s

module attributes {ptx.version = 80 : i32, ptx.target = ["sm_80"],
                   ptx.address_size = 64 : i32} {
  // Block arguments are moved all at once.
  // CHECK-LABEL: .func $swap$$1 (
  // CHECK:      %[[LOOP:L[0-9]+]]:
  // CHECK-NEXT: mov.b32 %[[SAVED:r[0-9]+]], %[[A:r[0-9]+]];
  // CHECK-NEXT: mov.b32 %[[A]], %[[B:r[0-9]+]];
  // CHECK-NEXT: mov.b32 %[[B]], %[[SAVED]];
  // CHECK-NEXT: bra %[[LOOP]];
  ptx.func @"swap; 1"(%x: i32, %y: i32) {
    ptx.bra ^loop(%x, %y : i32, i32)
  ^loop(%a: i32, %b: i32):
    ptx.bra ^loop(%b, %a : i32, i32)
  }

  // A value outlives a write to the register that it was read from.
  // CHECK-LABEL: stale (
  // CHECK:      mov.b32 %[[OLD:r[0-9]+]], %[[REG:r[0-9]+]];
  // CHECK-NEXT: mov.b32 %[[REG]], 1;
  // CHECK-NEXT: mov.b32 %result0, %[[OLD]];
  ptx.func @stale() -> i32 {
    %reg = ptx.reg "r" : !ptx.reg<i32>
    %old = ptx.read %reg : !ptx.reg<i32>
    %one = ptx.constant 1 : i32
    ptx.write %one, %reg : !ptx.reg<i32>
    ptx.ret %old : i32
  }

  // A carry that has to outlive another one waits in a predicate.
  // CHECK-LABEL: carries (
  // CHECK:      add.cc.u32
  // CHECK-NEXT: addc.u32 %[[BIT:r[0-9]+]], 0, 0;
  // CHECK-NEXT: setp.ne.u32 %[[CARRY:p[0-9]+]], %[[BIT]], 0;
  // CHECK-NEXT: sub.cc.u32
  // CHECK-NEXT: subc.u32
  // CHECK-NEXT: selp.u32 %[[AGAIN:r[0-9]+]], 1, 0, %[[CARRY]];
  // CHECK-NEXT: add.cc.u32 %[[AGAIN]], %[[AGAIN]], 0xFFFFFFFF;
  // CHECK-NEXT: addc.u32
  ptx.func @carries(%x: i32) -> i32 {
    %sum, %carry = ptx.add.cc<u32>(%x, %x) : (i32, i32) -> (i32, i1)
    %low, %borrow = ptx.sub.cc<u32>(%x, %sum) : (i32, i32) -> (i32, i1)
    %high = ptx.subc<u32>(%x, %low, %borrow) : (i32, i32, i1) -> i32
    %all = ptx.addc<u32>(%high, %x, %carry) : (i32, i32, i1) -> i32
    ptx.ret %all : i32
  }
}

// -----

module attributes {ptx.version = 80 : i32, ptx.target = ["sm_80"],
                   ptx.address_size = 64 : i32} {
  ptx.func @foreign(%x: i32) {
    // expected-error @+1 {{'builtin.unrealized_conversion_cast' cannot be written in PTX}}
    %y = builtin.unrealized_conversion_cast %x : i32 to f32
    ptx.ret
  }
}

// -----

// expected-error @+1 {{PTX needs a module with 'ptx.version'}}
module {}
