"""Matches an excerpt in the docs against the text that it was taken from.

The lines must come in the same order, with any others between them. `...` stands
for any text, and the names of values and blocks do not matter.
"""

import re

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
