#!/bin/sh
# Usage: simulate.sh MODULE CHIP KERNEL BLOCKS THREADS
# Runs a kernel whose one argument is a buffer of 128 words, and prints that.
launch=$(mktemp) || exit 2
trap 'rm -f "$launch"' EXIT
cat > "$launch" <<JSON
{"module": "$1", "buffers": {"out": {"size": 512}}, "outputs": ["out"],
 "launches": [{"kernel": "$3", "grid": [$4], "block": [$5],
               "args": [{"buffer": "out"}]}]}
JSON
ptx-run "$launch" --device="amdgpu-sim:$2" --print
