#!/bin/sh
# usage: to-amdgpu.sh CHIP FORMAT FOLDER < gpu.mlir > object
# Lowers a gpu.module with the stock tools alone. FOLDER stands in for ROCm.
set -e
here=$(dirname "$0")
mkdir -p "$3/amdgcn/bitcode"
llvm-as "$here/launch-sizes.ll" -o "$3/amdgcn/bitcode/ockl.bc"
case $1 in gfx9*) wave64=true ;; *) wave64=false ;; esac
mlir-opt --convert-gpu-to-rocdl="chipset=$1" --reconcile-unrealized-casts \
  --rocdl-attach-target="chip=$1 wave64=$wave64 abi=500" \
  --gpu-module-to-binary="format=$2 toolkit=$3" -o "$3/binary.mlir"
python3 "$here/object.py" < "$3/binary.mlir"
