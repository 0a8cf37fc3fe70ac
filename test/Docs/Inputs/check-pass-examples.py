"""Checks the example of each pass in the pass reference.

`ptx-opt` runs the pass on the block after "Before:". A first line of the form
`// ptx-opt FLAGS` gives other flags, which must include the pass. The block after
"After:" is an excerpt of the output, with any comments of its own. It must show
something that the pass did, so it must not match without the pass.
"""

import re
import shlex
import subprocess
import sys
from pathlib import Path

from excerpts import find_missing

SECTION = re.compile(r"^### `-(\S+)`$(.*?)(?=^### |\Z)", re.MULTILINE | re.DOTALL)
EXAMPLE = re.compile(r"^Before:\s+```mlir\n(.*?)^```\s+After:\s+```\w*\n(.*?)^```$",
                     re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"// ptx-opt (.*)")
COMMENT = re.compile(r"^ *//.*", re.MULTILINE)


def run(flags: list[str], source: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["ptx-opt", *flags], input=source, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def find_problem(name: str, description: str) -> str | None:
    example = EXAMPLE.search(description)
    if not example:
        return "has no example"
    before, after = example[1], COMMENT.sub("", example[2])
    command = COMMAND.match(before)
    flags = shlex.split(command[1]) if command else [f"--{name}"]
    others = [flag for flag in flags if flag.split("=")[0] != f"--{name}"]
    if others == flags:
        return "is not run by its example"
    result = run(flags, before)
    if result.returncode != 0:
        return f"fails on its example:\n{result.stdout}"
    if missing := find_missing(after, result.stdout):
        return f"does not give '{missing.strip()}', but\n{result.stdout}"
    if not find_missing(after, run(others, before).stdout):
        return "makes no difference to its example"
    return None


def main(page: Path) -> None:
    passes = SECTION.findall(page.read_text())
    errors = [f"{page}: error: --{name} {problem}" for name, description in passes
              if (problem := find_problem(name, description))]
    if errors:
        sys.exit("\n".join(errors))
    print(f"{len(passes)} examples are true")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
