"""Runs each of our passes and pipelines on a file, and fails if one crashes."""

import re
import subprocess
import sys

usage = subprocess.check_output(["ptx-opt", "--help"], text=True)
flags = re.findall(r"(?m)^ {6}(--(?:ptx|simt|amdgpu|convert)-[\w-]+)", usage)
assert "--convert-ptx-to-spirv" in flags, "the list of passes was not found"

crashes = [
    flag for flag in [*flags, "--convert-ptx-to-spirv=client-api=vulkan"]
    if subprocess.run(["ptx-opt", "--split-input-file", flag, sys.argv[1]],
                      capture_output=True, timeout=300).returncode not in (0, 1)]
if crashes:
    sys.exit(f"these crash: {' '.join(crashes)}")
