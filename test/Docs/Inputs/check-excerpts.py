"""Checks that the excerpts on a page of the manual are true.

A code block after `<!-- output -->` shows a part of what the last `sh` block
prints, and one after `<!-- from: PATH -->` a part of that file. The lines must
come in the same order, with any others between them. `...` stands for any text,
and the names of values and blocks do not matter.
"""

import re
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"(?:^<!-- (output|from: \S+) -->\n)?^```(\w*)\n(.*?)^```$",
                   re.MULTILINE | re.DOTALL)
LOOSE = re.compile(r"(\.\.\.|[%^][\w.-]+|\s+)")


def to_pattern(line: str) -> re.Pattern[str]:
    def convert(piece: str) -> str:
        if piece == "...":
            return ".*"
        if piece.isspace():
            return r"\s*"
        if LOOSE.fullmatch(piece):
            return re.escape(piece[0]) + r"[\w.#-]+"
        return re.escape(piece)

    return re.compile("".join(map(convert, LOOSE.split(line.strip()))))


def find_missing(excerpt: str, text: str) -> str | None:
    lines = iter(text.splitlines())
    for wanted in excerpt.splitlines():
        if wanted.strip() not in ("", "...") and not any(
                map(to_pattern(wanted).search, lines)):
            return wanted
    return None


def main(page: Path, root: Path) -> None:
    command, checked = "false", 0
    for source, language, body in BLOCK.findall(page.read_text()):
        if language == "sh":
            command = body
        if not source:
            continue
        if source == "output":
            text = subprocess.run(
                ["bash", "-eo", "pipefail", "-c", command], cwd=root, check=True,
                stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True).stdout
        else:
            text = (root / source.removeprefix("from: ")).read_text()
        if missing := find_missing(body, text):
            sys.exit(f"{page}: error: '{missing.strip()}' is not in\n{text}")
        checked += 1
    print(f"{checked} excerpts are true")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
