; A branch goes to two entries of a cycle. LLVM's back end alone loses `%other`.
; RUN: %simulate gfx1100 k 1 8 | FileCheck %s
; RUN: llc -mcpu=gfx1100 -filetype=obj %s -o %t.o && ld.lld -shared %t.o -o %t.hsaco
; RUN: sh %S/Inputs/simulate.sh %t.hsaco gfx1100 k 1 8 > %t.wrong
; RUN: not FileCheck %s < %t.wrong
; CHECK: out[0]: 0005f587 000725ce 00058183 0002de83 00033d3c 00044a07 0fe334dc 00086e57
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %isHigh = icmp uge i32 %id, 3
  br i1 %isHigh, label %choose, label %first
choose:
  %isMiddle = icmp ult i32 %id, 6
  br i1 %isMiddle, label %second, label %third
first:
  %x = phi i32 [ %id, %entry ], [ %mixed, %second ], [ %sum, %third ]
  %triple = mul i32 %x, 3
  %next = add i32 %triple, 7
  %isDone = icmp ugt i32 %next, 100000
  br i1 %isDone, label %done, label %second
second:
  %y = phi i32 [ %id, %choose ], [ %next, %first ]
  %fivefold = mul i32 %y, 5
  %mixed = add i32 %fivefold, 1
  %other = xor i32 %mixed, 85
  %bit = and i32 %mixed, 2
  %isClear = icmp eq i32 %bit, 0
  br i1 %isClear, label %first, label %third
third:
  %z = phi i32 [ %id, %choose ], [ %other, %second ]
  %square = mul i32 %z, %z
  %sum = add i32 %square, 3
  br label %first
done:
  %cell = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %next, ptr addrspace(1) %cell
  ret void
}
