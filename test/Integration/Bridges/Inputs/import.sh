#!/bin/sh
# usage: import.sh FILE.cu OUTPUT.mlir [CLANG FLAG...]
set -e
source=$1 output=$2
shift 2
clang -x cuda --cuda-device-only -nocudainc -nocudalib --cuda-gpu-arch=sm_80 \
  --cuda-feature=+ptx80 -w -S -emit-llvm "$@" "$source" -o "$output.ll"
mlir-translate --import-llvm --mlir-print-debuginfo "$output.ll" -o "$output"
