; The stock lowering to ROCDL asks ROCm's device library for the sizes of the
; launch. These read them from the implicit arguments of code object version 5.
target triple = "amdgcn-amd-amdhsa"

define i64 @__ockl_get_num_groups(i32 %axis) alwaysinline {
  %table = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %entry = getelementptr i32, ptr addrspace(4) %table, i32 %axis
  %count = load i32, ptr addrspace(4) %entry
  %wide = zext i32 %count to i64
  ret i64 %wide
}

define i64 @__ockl_get_local_size(i32 %axis) alwaysinline {
  %table = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %sizes = getelementptr i8, ptr addrspace(4) %table, i32 12
  %entry = getelementptr i16, ptr addrspace(4) %sizes, i32 %axis
  %size = load i16, ptr addrspace(4) %entry
  %wide = zext i16 %size to i64
  ret i64 %wide
}
