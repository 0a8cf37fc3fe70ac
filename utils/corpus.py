"""Finds PTX modules, and says how to give one to ptxas."""

import lzma
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

OLDEST_CHIP = 75


class Module(NamedTuple):
    path: Path
    text: str


def read_modules(paths: Iterable[Path]) -> Iterator[Module]:
    """The .ptx and .ptx.xz files that `paths` are or hold."""
    for path in paths:
        for file in sorted(path.rglob("*.ptx*")) if path.is_dir() else [path]:
            data = file.read_bytes()
            if file.suffix == ".xz":
                data = lzma.decompress(data)
            yield Module(file, data.decode())


def get_ptxas_command(text: str) -> list[str]:
    """Assembles standard input, for the chip that the module `text` names."""
    target = re.search(r"^\s*\.target\s+(sm_(\d+)\w?)", text, re.MULTILINE)
    is_supported = target and int(target[2]) >= OLDEST_CHIP
    chip = target[1] if target and is_supported else f"sm_{OLDEST_CHIP}"
    return ["ptxas", "-O0", f"-arch={chip}", "-o", os.devnull, "-"]
