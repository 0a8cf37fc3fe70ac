#!/usr/bin/env python3
"""Times ptx-compile beside `ptxas -O3` on PTX files, and prints a Markdown table.
Without ptxas, it times ptx-compile alone.
"""

import argparse
import lzma
import shutil
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
import launches  # noqa: E402
import timing  # noqa: E402


def find_modules(paths: list[Path]) -> list[Path]:
    modules = []
    for path in paths:
        if path.is_dir():
            modules += sorted([*path.rglob("*.ptx"), *path.rglob("*.ptx.xz")])
        elif path.is_file():
            modules.append(path)
        else:
            sys.exit(f"{path}: no such file or folder")
    if not modules:
        sys.exit("found no .ptx or .ptx.xz file")
    return modules


def unpack(module: Path, target: Path) -> Path:
    if module.suffix != ".xz":
        return module
    try:
        with lzma.open(module) as packed, target.open("wb") as plain:
            shutil.copyfileobj(packed, plain)
    except (lzma.LZMAError, EOFError) as error:
        sys.exit(f"{module}: {error}")
    return target


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH",
                        help="a .ptx or .ptx.xz file, or a folder of them "
                        "(default: those of bench/kernels)")
    parser.add_argument("--ptx-compile", default="ptx-compile")
    parser.add_argument("--target", default="vulkan")
    parser.add_argument("--ptxas", default=shutil.which("ptxas"))
    parser.add_argument("--arch", default="sm_90", help="what ptxas compiles for")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")

    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        if not options.paths:
            options.paths = [work / "kernels"]
            launches.write_launches(work / "kernels", small=True)
        modules = [(module.name.removesuffix(".xz"),
                    unpack(module, work / f"{index}.ptx"))
                   for index, module in enumerate(find_modules(options.paths))]
        heading = ["Module", "KB", "Wall s", "CPU s", "Peak MB"]
        if options.ptxas:
            heading += ["ptxas wall s", "ptxas CPU s", "Times faster"]
        timing.print_heading(heading)
        for name, source in sorted(modules, key=lambda pair: pair[1].stat().st_size):
            files: timing.Command = [source, "-o", work / "output"]
            commands: list[timing.Command] = [
                [options.ptx_compile, f"--target={options.target}", *files]]
            if options.ptxas:
                commands.append([options.ptxas, "-O3", f"-arch={options.arch}", *files])
            ours, *others = timing.measure_in_turn(commands, options.runs)
            row = [name, f"{source.stat().st_size / 1e3:,.0f}",
                   f"{ours.wall_seconds:.3f}", f"{ours.cpu_seconds:.3f}",
                   f"{ours.megabytes:.0f}"]
            for ptxas in others:
                row += [f"{ptxas.wall_seconds:.3f}", f"{ptxas.cpu_seconds:.3f}",
                        f"{ptxas.wall_seconds / ours.wall_seconds:.1f}"]
            timing.print_row(row)


if __name__ == "__main__":
    main()
