"""Runs a command with a terminal as its standard error. Prints each state of
the progress line as `shown: ...`, and then what is left on the screen. The
standard input ends as soon as something is shown.

usage: on_terminal.py [--columns N] COMMAND...
"""

import argparse
import os
import pty
import re
import subprocess
import sys
import termios

ERASE = "\r\033[K"

parser = argparse.ArgumentParser()
parser.add_argument("--columns", type=int, default=500)
parser.add_argument("command", nargs=argparse.REMAINDER)
options = parser.parse_args()

screen, terminal = pty.openpty()
termios.tcsetwinsize(terminal, (24, options.columns))
process = subprocess.Popen(options.command, stdin=subprocess.PIPE, stderr=terminal,
                           env={**os.environ, "TERM": "xterm"})
os.close(terminal)

received = b""
try:
    while chunk := os.read(screen, 4096):
        process.stdin.close()
        received += chunk
except OSError:
    pass  # That is how Linux says that the terminal is closed.

lines = re.sub(r"\033\[[0-9;]*m", "", received.decode()).split("\r\n")
for line in lines:
    for state in filter(None, line.split(ERASE)[:-1]):
        print("shown:", state)
print("left:", *(line.split(ERASE)[-1] for line in lines), sep="\n", end="<end\n")
sys.exit(process.wait())
