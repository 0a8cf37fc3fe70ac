"""Copies a program, and gives the copy another build ID."""

import mmap
import re
import shutil
import sys

copy = shutil.copy(shutil.which(sys.argv[1]), sys.argv[2])
with open(copy, "r+b") as file, mmap.mmap(file.fileno(), 0) as image:
    note = re.search(rb"\x03\0\0\0GNU\0", image[:65536])
    image[note.end()] ^= 1
