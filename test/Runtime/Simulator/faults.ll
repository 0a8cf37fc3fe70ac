; The simulator reports what would hang or crash, and names the thread.
target triple = "amdgcn-amd-amdhsa"

; RUN: not %simulate gfx1100 past_buffer 1 129 2>&1 | FileCheck %s --check-prefix=BUFFER
; BUFFER: thread (128,0,0) of block (0,0,0) wrote 4 bytes at offset 512 of a buffer of 512 bytes
define amdgpu_kernel void @past_buffer(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %cell = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 1, ptr addrspace(1) %cell
  ret void
}

; RUN: not %simulate gfx1100 null 1 1 2>&1 | FileCheck %s --check-prefix=NULL
; NULL: read 4 bytes at address 0x0, which is in no buffer
define amdgpu_kernel void @null(ptr addrspace(1) %out) {
  %pointer = load ptr, ptr addrspace(1) %out
  %value = load i32, ptr %pointer
  store i32 %value, ptr addrspace(1) %out
  ret void
}

@cells = internal addrspace(3) global [4 x i32] poison

; RUN: not %simulate gfx1100 past_shared 1 8 2>&1 | FileCheck %s --check-prefix=SHARED
; SHARED: thread (4,0,0) {{.*}} wrote 4 bytes at offset 16 of 16 bytes of shared memory
define amdgpu_kernel void @past_shared(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %cell = getelementptr i32, ptr addrspacecast (ptr addrspace(3) @cells to ptr), i32 %id
  store i32 1, ptr %cell
  ret void
}

; The two halves of the block are two waves on one chip, and one on the other.
; RUN: %simulate gfx1100 two_barriers 1 64
; RUN: not %simulate gfx942 two_barriers 1 64 2>&1 | FileCheck %s --check-prefix=BARRIER
; BARRIER: reached a divergent barrier
define amdgpu_kernel void @two_barriers(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %isLow = icmp ult i32 %id, 32
  br i1 %isLow, label %low, label %high
low:
  call void @llvm.amdgcn.s.barrier()
  ret void
high:
  call void @llvm.amdgcn.s.barrier()
  ret void
}

; Under ASan, the millions of switches between stacks would take too long.
; RUN: %if !sanitizers %{ not %simulate gfx1100 endless_wait 1 1 2>&1 \
; RUN:   | FileCheck %s --check-prefix=DEADLOCK %}
; DEADLOCK: deadlock
define amdgpu_kernel void @endless_wait(ptr addrspace(1) %out) {
  br label %wait
wait:
  %old = atomicrmw or ptr addrspace(1) %out, i32 0 monotonic
  %isClear = icmp eq i32 %old, 0
  br i1 %isClear, label %wait, label %done
done:
  ret void
}

define internal void @recurse() {
  call void @recurse()
  ret void
}

; RUN: not %simulate gfx1100 endless_recursion 1 1 2>&1 | FileCheck %s --check-prefix=STACK
; STACK: overflowed its stack
define amdgpu_kernel void @endless_recursion(ptr addrspace(1) %out) {
  call void @recurse()
  ret void
}

; RUN: not %simulate gfx1100 wild_call 1 1 2>&1 | FileCheck %s --check-prefix=CALL
; CALL: called 0x0, where no function of that type is
define amdgpu_kernel void @wild_call(ptr addrspace(1) %out) {
  %callee = load ptr, ptr addrspace(1) %out
  call void %callee()
  ret void
}

; RUN: %simulate gfx1100 divide_by_zero 1 1
define amdgpu_kernel void @divide_by_zero(ptr addrspace(1) %out) {
  %zero = load i32, ptr addrspace(1) %out
  %quotient = sdiv i32 7, %zero
  store i32 %quotient, ptr addrspace(1) %out
  ret void
}
