"""Checks that each relative link on some pages leads to a file, and to a heading."""

import re
import sys
from pathlib import Path

CODE = re.compile(r"^```.*?^```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!\w+:)([^)#\s]*)(?:#([^)\s]+))?\)")
HEADING = re.compile(r"^#+ (.*)", re.MULTILINE)


def read_prose(page: Path) -> str:
    return CODE.sub("", page.read_text(encoding="utf-8"))


def get_anchors(page: Path) -> set[str]:
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
            for heading in HEADING.findall(read_prose(page))}


def main(pages: list[Path]) -> None:
    errors = []
    for page in pages:
        for path, anchor in LINK.findall(read_prose(page)):
            target = page.parent / path if path else page
            if not target.exists():
                errors.append(f"{page}: error: there is no file '{path}'")
            elif anchor and anchor not in get_anchors(target):
                errors.append(f"{page}: error: there is no heading '{path}#{anchor}'")
    if errors:
        sys.exit("\n".join(errors))


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
