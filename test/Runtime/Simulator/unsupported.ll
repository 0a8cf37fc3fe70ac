; RUN: not %simulate gfx1100 clock 1 1 2>&1 | FileCheck %s
; CHECK: the simulator does not support '{{.*}}@llvm.amdgcn.s.getpc()'
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @clock(ptr addrspace(1) %out) {
  %place = call i64 @llvm.amdgcn.s.getpc()
  store i64 %place, ptr addrspace(1) %out
  ret void
}
