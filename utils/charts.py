#!/usr/bin/env python3
"""Draws the charts of a Markdown page from its tables, so that each figure is
written once. A chart is declared above its table, by a comment that names the
columns to draw and any value to mark, and by an image with the axis's label:

    <!-- bars: Flush | Exact; mark: 1 -->
    ![Time over CUDA's](charts/run-time.svg)

A row named **Geometric mean** must agree with the rows above it.
"""

import argparse
import math
import re
import statistics
import sys
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Iterator

DECLARATION = re.compile(r"<!-- bars: (?P<columns>[^;\n]+)"
                         r"(?:; mark: (?P<mark>[\d.]+))? -->\n"
                         r"!\[(?P<label>.+)\]\((?P<file>.+\.svg)\)\n+"
                         r"(?P<table>(?:\|.*\n)+)")
MEAN = "Geometric mean"
COLOURS = ["#3572b0", "#e8912d", "#4c9a5f"]
# In pixels. A letter's width is a generous guess, since fonts differ.
PLOT_WIDTH, BAR, GAP, LETTER, MARGIN = 440, 12, 7, 7, 12


@dataclass
class Chart:
    label: str
    series: list[str]
    # Zero for none.
    mark: float
    # One number for each series.
    rows: list[tuple[str, list[float]]]


def split_row(line: str) -> list[str]:
    return [re.sub(r"[`*]", "", cell).strip() for cell in line.strip("|").split("|")]


def read_chart(declaration: re.Match[str]) -> Chart:
    heading, _, *rows = map(split_row, declaration["table"].splitlines())
    series = split_row(declaration["columns"])
    for name in series:
        if name not in heading:
            raise ValueError(f"the table has no column '{name}'")
    if not rows or len(series) > len(COLOURS):
        raise ValueError(f"a chart needs a row, and at most {len(COLOURS)} columns")
    if any(len(row) != len(heading) for row in rows):
        raise ValueError("a row has too few or too many cells")
    return Chart(declaration["label"], series, float(declaration["mark"] or 0),
                 [(row[0], [float(row[heading.index(name)].replace(",", ""))
                            for name in series]) for row in rows])


def check_means(chart: Chart) -> None:
    *rows, (name, means) = chart.rows
    if name != MEAN:
        return
    for column, stated in enumerate(means):
        mean = statistics.geometric_mean(values[column] for _, values in rows)
        # The rows are rounded too.
        if abs(mean - stated) > 0.01:
            raise ValueError(f"the mean of '{chart.series[column]}' is {mean:.2f}, "
                             f"not {stated:.2f}")


def choose_ticks(largest: float) -> list[float]:
    """At most nine round numbers, from zero to beyond `largest`."""
    power = 10.0 ** math.floor(math.log10(largest / 8))
    step = next(power * factor for factor in (1, 2, 5, 10)
                if largest <= 8 * power * factor)
    return [index * step for index in range(math.ceil(largest / step) + 1)]


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}"{style}>{escape(words)}</text>'


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return (f'<rect x="{x:.1f}" y="{y:.0f}" width="{width:.1f}" '
            f'height="{height:.0f}" fill="{colour}"/>')


def draw(chart: Chart) -> Iterator[str]:
    ticks = choose_ticks(max(chart.mark, *(max(values) for _, values in chart.rows)))
    scale = PLOT_WIDTH / ticks[-1]
    left = 2 * MARGIN + LETTER * max(len(name) for name, _ in chart.rows)
    top = 56 if len(chart.series) > 1 else 36
    pitch = BAR * len(chart.series) + GAP
    bottom = top + GAP + pitch * len(chart.rows)
    width, height = left + PLOT_WIDTH + 4 * MARGIN, bottom + 28

    yield (f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" '
           f'height="{height}" font-family="sans-serif" font-size="12">')
    yield box(0, 0, width, height, "white")
    yield text(left, 22, chart.label, ' font-weight="bold"')
    if len(chart.series) > 1:
        x = left
        for name, colour in zip(chart.series, COLOURS):
            yield box(x, 34, BAR, BAR, colour)
            yield text(x + BAR + 4, 44, name)
            x += 3 * BAR + LETTER * len(name)
    for tick in ticks:
        yield box(left + tick * scale, top, 1, bottom - top, "#ddd")
        yield text(left + tick * scale, bottom + 16, f"{tick:g}",
                   ' text-anchor="middle"')

    for index, (name, values) in enumerate(chart.rows):
        y = top + GAP + index * pitch
        weight = ' font-weight="bold"' if name == MEAN else ""
        yield text(left - 6, y + (pitch - GAP) / 2 + 4, name,
                   f' text-anchor="end"{weight}')
        for value, colour in zip(values, COLOURS):
            yield box(left, y, value * scale, BAR - 1, colour)
            y += BAR
    if chart.mark:
        yield box(left + chart.mark * scale - 0.5, top, 2, bottom - top, "#222")
    yield "</svg>"


def draw_all(page: Path) -> dict[Path, str]:
    content = page.read_text(encoding="utf-8")
    drawings = {}
    for declaration in DECLARATION.finditer(content):
        try:
            chart = read_chart(declaration)
            check_means(chart)
            drawings[page.parent / declaration["file"]] = "\n".join(draw(chart)) + "\n"
        except ValueError as error:
            sys.exit(f"{page}: {declaration['file']}: {error}")
    if len(drawings) != content.count(".svg)"):
        sys.exit(f"{page}: a chart lacks its comment or its table")
    return drawings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("page", type=Path)
    parser.add_argument("--check", action="store_true",
                        help="only fail if a chart is out of date")
    options = parser.parse_args()
    for path, drawing in draw_all(options.page).items():
        if not options.check:
            path.parent.mkdir(exist_ok=True)
            path.write_text(drawing, encoding="utf-8")
        elif not path.exists() or path.read_text(encoding="utf-8") != drawing:
            sys.exit(f"{path} is out of date: run ./dev docs")


if __name__ == "__main__":
    main()
