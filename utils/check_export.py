#!/usr/bin/env python3
"""Exports PTX modules, and gives what was printed to ptxas.

Each module is printed twice: as imported, and after register promotion and
canonicalisation. Needs ptx-opt, ptx-translate and ptxas on the path.
"""

import argparse
import subprocess
import sys
from pathlib import Path

import corpus

PASSES: dict[str, list[str]] = {
    "imported": [],
    "promoted": [
        "--ptx-expand-predicates",
        "--ptx-promote-registers",
        "--canonicalize",
    ],
}


def run(command: list[str], data: bytes) -> bytes:
    return subprocess.run(
        command, input=data, capture_output=True, check=True
    ).stdout


def export(module: corpus.Module, passes: list[str]) -> bytes:
    """Raises CalledProcessError unless ptxas accepts the result."""
    bytecode = run(["ptx-opt", "--emit-bytecode", *passes],
                   module.text.encode())
    printed = run(["ptx-translate", "--export-ptx"], bytecode)
    run(corpus.get_ptxas_command(module.text), printed)
    return printed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH",
                        help="a .ptx or .ptx.xz file, or a folder of them")
    parser.add_argument("--keep", type=Path, metavar="FOLDER",
                        help="write FOLDER/{imported,promoted}/PATH")
    arguments = parser.parse_args()

    num_printed = num_failed = 0
    for module in corpus.read_modules(arguments.paths):
        for form, passes in PASSES.items():
            num_printed += 1
            try:
                printed = export(module, passes)
            except subprocess.CalledProcessError as error:
                num_failed += 1
                print(f"FAIL {module.path} ({form}): {error.cmd[0]}",
                      *error.stderr.decode().splitlines()[:3],
                      sep="\n  ", flush=True)
                continue
            if arguments.keep:
                copy = arguments.keep / form / str(module.path).lstrip("/")
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(printed)
    print(f"ptxas accepts {num_printed - num_failed} of {num_printed} exports")
    return 1 if num_failed or not num_printed else 0


if __name__ == "__main__":
    sys.exit(main())
