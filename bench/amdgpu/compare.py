#!/usr/bin/env python3
"""Compiles six kernels for an AMD chip in two ways: to PTX and on through
ptx-compile, and straight with clang. Runs both on the simulator, checks their
results, and prints their instruction and register counts as a Markdown table.
"""

import argparse
import json
import re
import struct
import subprocess
import sys
import tempfile
from argparse import Namespace
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).resolve().parent.parent))
import cases  # noqa: E402
import launches  # noqa: E402

FORMATS = {"f32": "f", "u32": "I"}
MEASURES = ["Instructions", "VGPRs", "SGPRs"]


def run(*command: str | Path) -> str:
    result = subprocess.run([str(word) for word in command], text=True,
                            capture_output=True)
    if result.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{result.stderr}")
    return result.stdout


def compile_to_ptx(options: Namespace, source: Path, output: Path) -> None:
    if options.nvcc:
        run(options.nvcc, "-arch=sm_80", "-ptx", source, "-o", output)
    else:
        launches.compile_to_ptx(options.clang, source.stem, output)


def compile_straight(options: Namespace, source: Path, output: str | Path,
                     *flags: str) -> str:
    return run(options.clang, "-x", "hip", "--offload-device-only", "-nogpuinc",
               "-nogpulib", f"--offload-arch={options.chip}",
               "-mcode-object-version=5", "-O3", *flags, source,
               "-o", output)


def measure(assembly: str) -> tuple[list[int], int]:
    """The counts of MEASURES, and the bytes of scratch memory."""
    code = assembly.split(".amdhsa_kernel")[0]
    instructions = re.findall(r"^\t([a-z]\w+)", code, re.MULTILINE)
    fields = "vgpr_count", "sgpr_count", "private_segment_fixed_size"
    *registers, scratch = (int(re.findall(rf"\.{name}: +(\d+)", assembly)[0])
                           for name in fields)
    return [len(instructions), *registers], scratch


def check(options: Namespace, name: str, case: cases.Case, module: Path) -> None:
    """Runs `module` on the simulator, and exits unless it is right."""
    folder = module.parent
    layout = FORMATS[case.element]

    def save(label: str, values: cases.Numbers) -> dict[str, str]:
        (folder / label).write_bytes(
            struct.pack(f"<{len(values)}{layout}", *values))
        return {"file": label}

    buffers: dict[str, object] = {}
    args: list[object] = []
    for arg in [*case.args, case.initial or [0] * len(case.expected)]:
        if isinstance(arg, dict):
            args.append(arg)
            continue
        label = f"buffer{len(buffers)}"
        buffers[label] = save(label, arg)
        args.append({"buffer": label})
    (folder / "launch.json").write_text(json.dumps({
        "module": module.name, "buffers": buffers, "outputs": [label],
        "globals": {key: save(key, data) for key, data in case.globals.items()},
        "launches": [{"kernel": name, "grid": case.grid, "block": case.block,
                      "args": args}]}))
    run("ptx-run", folder / "launch.json", f"--output-dir={folder}",
        f"--device=amdgpu-sim:{options.chip}")

    results = struct.unpack(f"<{len(case.expected)}{layout}",
                            (folder / f"{label}.bin").read_bytes())
    for index, (got, wanted) in enumerate(zip(results, case.expected)):
        if not abs(got - wanted) <= case.tolerance:
            sys.exit(f"{module.name}: element {index} is {got}, not {wanted}")


def compare(options: Namespace, name: str, case: cases.Case,
            folder: Path) -> tuple[list[str], float]:
    """Gives the kernel's row of the table, and its worst ratio."""
    source = launches.KERNELS / f"{name}.cu"
    ptx, binary, assembly = (folder / f"{name}.{end}"
                             for end in ("ptx", "hsaco", "s"))
    compile_to_ptx(options, source, ptx)
    compile_straight(options, source, binary, "-c", "--no-gpu-bundle-output")
    for module in ptx, binary:
        check(options, name, case, module)

    run("ptx-compile", ptx, f"--target={options.chip}", "--emit=asm",
        "-o", assembly)
    ours, scratch = measure(assembly.read_text())
    theirs, their_scratch = measure(compile_straight(options, source, "-", "-S"))
    cells = [f"{a} / {b} = {a / b:.2f}" for a, b in zip(ours, theirs)]
    return ([f"`{name}`", *cells, f"{scratch} / {their_scratch}"],
            max(a / b for a, b in zip(ours, theirs)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chip", default="gfx1100")
    parser.add_argument("--clang", default="clang-22")
    parser.add_argument("--nvcc", help="make the PTX with this, not with clang")
    parser.add_argument("--limit", type=float,
                        help="fail if any ratio is above this")
    options = parser.parse_args()

    header = ["Kernel", *MEASURES, "Scratch bytes"]
    print("| " + " | ".join(header) + " |\n" + "|---" * len(header) + "|")
    worst = 0.0
    with tempfile.TemporaryDirectory() as folder:
        for name, case in cases.make_all().items():
            row, ratio = compare(options, name, case, Path(folder))
            print("| " + " | ".join(row) + " |", flush=True)
            worst = max(worst, ratio)
    if options.limit and worst > options.limit:
        sys.exit(f"the worst ratio, {worst:.2f}, is above {options.limit}")


if __name__ == "__main__":
    main()
