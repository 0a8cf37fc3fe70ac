"""Copies the object of the one gpu.binary in the input to the output."""

import re
import sys

line = next(line for line in sys.stdin.buffer if b"gpu.binary" in line)
text = re.findall(rb'"([^"]*)">\]', line)[-1]
sys.stdout.buffer.write(re.sub(
    rb"\\(\\|..)",
    lambda match: b"\\" if match[1] == b"\\" else bytes([int(match[1], 16)]),
    text))
