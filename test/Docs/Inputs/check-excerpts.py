"""Checks that the excerpts on a page of the manual are true.

A code block after `<!-- output -->` shows a part of what the last `sh` block
prints, and one after `<!-- from: PATH -->` a part of that file.
"""

import re
import subprocess
import sys
from pathlib import Path

from excerpts import find_missing

BLOCK = re.compile(r"(?:^<!-- (output|from: \S+) -->\n)?^```(\w*)\n(.*?)^```$",
                   re.MULTILINE | re.DOTALL)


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
