#!/bin/sh
# Usage: assemble.sh FILE CHIP THREADS
# Runs the instructions of FILE with the thread's number in v1, and prints v2.
code=$(sed 's/$/\\0A/' "$1" | tr -d '\n')
cat > "$1.ll" <<IR
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %both = call {i32, i32} asm "$code", "=&{v2},={v1},1"(i32 %id)
  %result = extractvalue {i32, i32} %both, 0
  %cell = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %result, ptr addrspace(1) %cell
  ret void
}
IR
sh "$(dirname "$0")/simulate.sh" "$1.ll" "$2" k 1 "$3"
