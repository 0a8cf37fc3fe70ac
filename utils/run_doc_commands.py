#!/usr/bin/env python3
"""Run the commands in the README and the manual, as they are written.

The `sh` blocks of a page, and the `$` lines of its `console` blocks, run in order
in one shell, in a folder that mirrors the checkout and is also the home folder.
A block is left out if the line before it is `<!-- needs: ... -->`.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BLOCK = re.compile(r"^(?:<!-- needs: ([^\n]*) -->\n+)?```(\w*)\n(.*?)^```$",
                   re.MULTILINE | re.DOTALL)
PAGES = [page for folder in (".", "docs", "docs/internals")
         for page in sorted((ROOT / folder).glob("*.md"))]
PROMPTED = re.compile(r"^\$ ((?:.*[\\|]\n)*.*)", re.MULTILINE)


def read_commands(page: Path) -> list[str]:
    lines: list[str] = []
    for need, language, text in BLOCK.findall(page.read_text()):
        if need:
            print(f"{page.name}: leaving out a block that needs {need}")
        elif language == "sh":
            lines += text.splitlines()
        elif language == "console":
            lines += PROMPTED.findall(text)
    return lines


def run(commands: list[str], build: Path, folder: Path) -> bool:
    tracked = subprocess.check_output(
        ["git", "ls-tree", "--name-only", "HEAD"], cwd=ROOT, text=True)
    for name in tracked.splitlines():
        (folder / name).symlink_to(ROOT / name)
    (folder / "build").symlink_to(build)
    environment = {
        "XDG_CACHE_HOME": str(Path.home() / ".cache"), **os.environ,
        "HOME": str(folder), "PTX_BUILD_DIR": str(build),
        "PATH": f"{build / 'bin'}:{os.environ['PATH']}"}
    result = subprocess.run(
        ["bash", "-exo", "pipefail", "-c", "\n".join(commands)], cwd=folder,
        env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT, errors="replace")
    if result.returncode != 0:
        print(result.stdout[-2000:])
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", type=Path, default=PAGES)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--work", type=Path, help="where to make the folders")
    parser.add_argument("--skip", metavar="REGEX", default="(?!)",
                        help="leave out the lines that match")
    options = parser.parse_args()

    failures = 0
    for page in options.pages:
        commands = [line for line in read_commands(page)
                    if not re.search(options.skip, line)]
        if not commands:
            continue
        with tempfile.TemporaryDirectory(dir=options.work) as folder:
            passed = run(commands, options.build.resolve(), Path(folder))
        print(f"{page.name}: {'passed' if passed else 'FAILED'}", flush=True)
        failures += not passed
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
