"""What the benchmarks share: measuring a command, printing a table."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


@dataclass
class Cost:
    wall_seconds: float
    cpu_seconds: float
    megabytes: float


def measure(command: Command) -> Cost:
    """Runs a command once, and ends the benchmark if it fails."""
    words = [str(word) for word in command]
    with tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        try:
            child = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=errors)
        except OSError as error:
            sys.exit(f"cannot run {words[0]}: {error.strerror}")
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode != 0:
            errors.seek(0)
            sys.exit(f"{' '.join(words)} failed:\n{errors.read(2000)}")
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)


def measure_in_turn(commands: Sequence[Command], runs: int) -> list[Cost]:
    """The median times and peak memory of each command. They take turns, so
    that a change in the machine's load affects them alike."""
    rounds = [[measure(command) for command in commands] for _ in range(runs)]
    return [Cost(statistics.median(cost.wall_seconds for cost in costs),
                 statistics.median(cost.cpu_seconds for cost in costs),
                 max(cost.megabytes for cost in costs))
            for costs in zip(*rounds)]


def print_row(cells: Iterable[str]) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_heading(cells: Sequence[str]) -> None:
    print_row(cells)
    print("|" + "---|" * len(cells))
