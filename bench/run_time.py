#!/usr/bin/env python3
"""Runs kernels on a device and on a reference, checks that the results agree,
and prints the times as a Markdown table. Other flags go to ptx-run; write them
as --flag=value.
"""

import argparse
import re
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

sys.dont_write_bytecode = True
import launches  # noqa: E402
import timing  # noqa: E402

# Enough for what PTX leaves open: approximate instructions, and fused products.
TOLERANCE = ["--rtol=1e-4", "--atol=1e-5"]
TIMES = re.compile(r"^(?:median of \d+ passes|first launch): ([\d.]+) \w+"
                   r"(?: against ([\d.]+))?", re.MULTILINE)


@dataclass
class Measurement:
    name: str
    time: float = 0
    reference: float = 0
    problem: str = ""


def measure(path: Path, flags: list[str]) -> Measurement:
    name = path.resolve().parent.name if path.stem == "launch" else path.stem
    result = subprocess.run(["ptx-run", path, *flags], text=True,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    times = TIMES.search(result.stdout)
    if result.returncode != 0 or not times:
        return Measurement(name, problem=result.stdout + "It gave no valid time.")
    return Measurement(name, float(times[1]), float(times[2] or 0))


def measure_median(path: Path, flags: list[str], runs: int) -> Measurement:
    rows = [measure(path, flags) for _ in range(runs)]
    return Measurement(rows[0].name, statistics.median(row.time for row in rows),
                       statistics.median(row.reference for row in rows),
                       max(row.problem for row in rows))


def find_reference() -> str | None:
    devices = subprocess.check_output(["ptx-run", "--list-devices"], text=True)
    if re.search(r"^cuda:0", devices, re.MULTILINE):
        return "cuda"
    print("There is no CUDA device, so nothing is compared; see --against.\n",
          file=sys.stderr)
    return None


def print_table(options: argparse.Namespace, paths: list[Path],
                flags: list[str]) -> bool:
    """Says whether every kernel ran and agreed with the reference."""
    unit = "ms" if options.first_launch else "µs"
    header = ["Kernel", f"`{options.device}`, {unit}"]
    if options.against:
        header += [f"`{options.against}`, {unit}", "Ratio"]
    timing.print_heading(header)

    ratios, all_passed = [], True
    with ThreadPoolExecutor(options.jobs) as pool:
        for row in pool.map(lambda path: measure_median(path, flags, options.runs),
                            paths):
            if row.problem:
                print(f"{row.name} failed:\n{row.problem}", file=sys.stderr)
                all_passed = False
                continue
            cells = [f"`{row.name}`", f"{row.time:,.1f}"]
            if row.reference:
                ratios.append(row.time / row.reference)
                cells += [f"{row.reference:,.1f}", f"{ratios[-1]:.2f}"]
            timing.print_row(cells)
    if ratios and all_passed:
        mean = statistics.geometric_mean(ratios)
        timing.print_row(["**Geometric mean**", "", "", f"**{mean:.2f}**"])
    return all_passed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("launch_files", nargs="*", type=Path,
                        help="by default, those of bench/kernels")
    parser.add_argument("--device", default="vulkan")
    parser.add_argument("--against", help="by default cuda, if it is there")
    parser.add_argument("--first-launch", action="store_true",
                        help="time the way from PTX to one launch instead")
    parser.add_argument("--small", action="store_true", help="sizes that suit a CPU")
    parser.add_argument("--jobs", type=int, default=1,
                        help="runs at once, which disturb each other's times")
    parser.add_argument("--runs", type=int, default=1,
                        help="runs of each kernel, for the median of their times")
    options, extra = parser.parse_known_args()
    if min(options.jobs, options.runs) < 1:
        parser.error("--jobs and --runs are at least 1")
    options.against = options.against or find_reference()

    defaults = ["--first-launch" if options.first_launch else "--repeat=20"]
    if options.against:
        defaults += [f"--against={options.against}", *TOLERANCE]
    # Of two values for one flag, ptx-run takes the last.
    flags = [f"--device={options.device}", *defaults, *extra]
    with tempfile.TemporaryDirectory() as folder:
        paths = options.launch_files or launches.write_launches(Path(folder),
                                                                options.small)
        sys.exit(not print_table(options, paths, flags))


if __name__ == "__main__":
    main()
