"""Runs a command with the cache in a given folder, and prints what it did there.

usage: cache_changes.py FOLDER COMMAND...
"""

import os
import subprocess
import sys
from pathlib import Path

folder, *command = sys.argv[1:]


def list_entries():
    return {path: path.stat() for path in Path(folder).glob("mlir-ptx/run/*/*")}


# Reading an entry renews its time, and writing one replaces the file.
for path in list_entries():
    os.utime(path, (1, 1))
before = list_entries()
status = subprocess.call(command, env={**os.environ, "XDG_CACHE_HOME": folder},
                         stderr=subprocess.STDOUT)
read, written = [], []
for path, now in list_entries().items():
    if path not in before or now.st_ino != before[path].st_ino:
        written.append(path.suffix[1:])
    elif now.st_mtime != 1:
        read.append(path.suffix[1:])
print("read:", *sorted(read), "| written:", *sorted(written), "|")
sys.exit(status)
