"""Fails unless two files of MLIR have the same instructions, moves aside."""

import difflib
import re
import sys

# The name and modifiers of an instruction, and what follows its operands.
INSTRUCTION = re.compile(r"(ptx\.(?!mov<|func)[\w.]+(?:<.*?>)?)\([^)]*\)(.*)")


def read_instructions(path: str) -> list[str]:
    with open(path, encoding="utf-8") as file:
        return ["".join(parts) for parts in INSTRUCTION.findall(file.read())]


def main() -> None:
    before, after = map(read_instructions, sys.argv[1:])
    if not before:
        sys.exit(f"{sys.argv[1]} has no instructions")
    if before != after:
        sys.exit("\n".join(difflib.unified_diff(before, after, n=0)))


if __name__ == "__main__":
    main()
