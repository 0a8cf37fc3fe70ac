#!/usr/bin/env python3
"""Prints as a Markdown table the share of a compile that our dominator tree and
our two conversions take, and what upstream's tree and driver would take instead.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
import compile_time  # noqa: E402
import scaling  # noqa: E402
import shapes  # noqa: E402
import timing  # noqa: E402


def print_comparison(name: str, source: Path) -> None:
    result = subprocess.run(["ptx-bench-upstream", source], stdout=subprocess.PIPE,
                            text=True)
    if result.returncode != 0:
        sys.exit(f"{name} failed")
    timing.print_row([name, *result.stdout.split()])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH",
                        help="a .ptx or .ptx.xz file, or a folder of them")
    parser.add_argument("--shape", choices=shapes.SHAPES, default="ifs",
                        help="of the generated module, which comes last")
    parser.add_argument("--size", type=int, default=100_000, help="its blocks")
    options = parser.parse_args()
    modules = compile_time.find_modules(options.paths) if options.paths else []

    timing.print_heading(["Module", "CPU s", "Our tree", "Upstream's",
                          "To core: walk", "Driver", "With rollback",
                          "To SPIR-V: walk", "Driver", "With rollback"])
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "module.ptx")
        for module in modules:
            print_comparison(module.name.removesuffix(".xz"),
                             compile_time.unpack(module, source))
        scaling.write_module(source, options.shape, options.size)
        print_comparison(f"`{options.shape}`, {options.size:,} blocks", source)


if __name__ == "__main__":
    main()
