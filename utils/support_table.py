#!/usr/bin/env python3
"""Writes the table of instruction against target, by compiling each row."""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

TARGETS = {
    "vulkan": ["--target=vulkan"],
    "vulkan, 8 lanes": ["--target=vulkan", "--set=subgroup_size=8"],
    "opencl": ["--target=opencl"],
    "gfx1100": ["--target=gfx1100"],
    "gfx942": ["--target=gfx942"],
}

INTRODUCTION = """\
# Instructions on each target

`utils/support_table.py` makes this page by compiling the forms listed in
`utils/instructions.txt` with `ptx-compile --remarks`. A test keeps it current.

- **native**: the target's own instructions, though it may take several.
- **emulated**: it needs the software float library (for most arithmetic, only
  on rare operands), a compare-and-swap loop, shuffles in place of a matrix
  unit, or the [scheduler](execution-model.md). The results are the same.
- **refused**: an error at the instruction's line.

The SPIR-V columns are the offline profiles, which assume little about floats.
`ptx-run --remarks` gives the answer for a real device and a real kernel.
"""

HEADER = ".version 8.7\n.target sm_90a\n.address_size 64\n"
REGISTER_TYPES = {"h": "b16", "r": "b32", "d": "b64", "q": "b128"}


def make_kernel(name: str, instruction: str) -> str:
    """One line, in which operands come from memory and go back to it."""
    before, after = "", ""
    for index, register in enumerate(sorted(set(re.findall(
            r"(?<![\w.%])[hrdq]\d\b", instruction)))):
        kind, place = REGISTER_TYPES[register[0]], f"[global+{16 * index}]"
        before += f".reg .{kind} {register}; "
        before += f"ld.global.{kind} {register}, {place}; "
        after += f"st.global.{kind} {place}, {register}; "
    return (f".entry {name}(.param .u64 data) {{ .reg .b64 global; "
            ".reg .pred p; .shared .align 16 .b8 shared[1024]; "
            "ld.param.u64 global, [data]; setp.gt.u64 p, global, 4096; "
            f"{before}{instruction}; {after}@p st.global.u8 [global], 1; }}\n")


def classify(instructions: list[str], command: list[str]) -> list[str]:
    """Compiles all together, dropping the refused until the rest succeed."""
    verdicts = ["native"] * len(instructions)
    while True:
        source = HEADER + "".join(
            "\n" if verdict == "refused" else make_kernel(f"k{row}", text)
            for row, (text, verdict) in enumerate(zip(instructions, verdicts)))
        result = subprocess.run(
            command + ["-", "--remarks", "--block-size=64", "-o", os.devnull],
            input=source, text=True, capture_output=True)
        refusals = 0
        for line, kind in re.findall(
                r"^\S*:(\d+):\d+: (remark: emulated|error: cannot compile)",
                result.stderr, re.MULTILINE):
            is_refused = kind.startswith("error")
            refusals += is_refused
            row = int(line) - HEADER.count("\n") - 1
            verdicts[row] = "refused" if is_refused else "emulated"
        if result.returncode == 0:
            return verdicts
        if refusals == 0:
            sys.exit(result.stderr)


def make_page(compiler: str) -> str:
    lines = Path(__file__).with_name("instructions.txt").read_text()
    rows = [line for line in lines.splitlines() if line[:1] not in ("", "#")]
    columns = [classify(rows, [compiler] + flags)
               for flags in TARGETS.values()]
    verdicts = dict(zip(rows, zip(*columns)))
    page = INTRODUCTION
    for line in lines.splitlines():
        if line.startswith("#"):
            page += f"\n#{line}\n\n| Form | {' | '.join(TARGETS)} |\n"
            page += "|---" * (len(TARGETS) + 1) + "|\n"
        elif line:
            form = " ".join([line.split()[0]] + re.findall(r"%\w+", line))
            page += f"| `{form}` | {' | '.join(verdicts[line])} |\n"
    return page


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compiler", default="ptx-compile",
                        help="the ptx-compile to run")
    sys.stdout.write(make_page(parser.parse_args().compiler))
