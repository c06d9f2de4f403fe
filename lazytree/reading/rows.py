"""Split lines into rows of cells, in each way that people write them.

A blank cell is "". Nothing here knows what the cells mean, and a row is never filled in.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from string import ascii_lowercase
from typing import TypeAlias

from more_itertools import split_at

Rows: TypeAlias = list[list[str]]


def splits(lines: list[str], height: int, width: int) -> Iterator[Rows]:
    """Every way to split the lines. Most will not have the board's shape."""
    for plain in _without_names(_without_rules(lines, height, width), height, width):
        written = [line for line in plain if line.strip()]
        yield [line.split() for line in written]
        rows = re.findall(r"[^\s,;|]+", written[0]) if len(written) == 1 else written
        yield [list("".join(row.split())) for row in rows]
        for separator in ",;\t":
            if any(separator in line for line in plain):
                table = _split_at(separator, [line for line in plain if line.strip(" ")])
                yield from [table, *_without_margins(table, height, width)]
        yield from _between_bars(written, width)
        indent = min((len(line) - len(line.lstrip(" ")) for line in plain), default=0)
        may_be_indented = len(plain) > 1 and plain[0] in lines  # Not one line, nor named rows.
        yield from _by_place(plain, height, width, indent if may_be_indented else 0)


def _split_at(separator: str, lines: Sequence[str]) -> Rows:
    return [[cell.strip() for cell in line.split(separator)] for line in lines]


def _without_rules(lines: list[str], height: int, width: int) -> list[str]:
    """Less the ruled lines. Between two of them, a row may be padded with lines of blank cells."""

    def is_rule(line: str) -> bool:
        is_long = line.count("-") + line.count("_") > width or "+" in line or "=" in line
        return is_long and not line.strip("-_+=|: ")

    bands = [band for band in split_at(lines, is_rule) if "".join(band).strip(" ")]
    if len(bands) >= height > 1:
        bands = [[line for line in band if line.strip("| ")] or [max(band)] for band in bands]
    return [line for band in bands for line in band] or lines


def _without_names(lines: list[str], height: int, width: int) -> Iterator[list[str]]:
    """The lines as they are, and less any names of the columns and of the rows."""
    yield lines
    for at in (0, -1) if len(lines) > height else ():
        if len(names := re.findall(r"[^\s,;|]+", lines[at])) == width and _count_up(names):
            yield (lines := lines[1:] if at == 0 else lines[:-1])
    for gap in r"[.:)]? ?", r"[.:)]? *[,;\t|]":
        found = [re.match(rf"[ |]*(\d+|[A-Za-z])\b{gap}", line) for line in lines]
        names = [name[1] for name in found if name]
        if len(names) == len(lines) == height and (_count_up(names) or _count_up(names[::-1])):
            yield [name.string[name.end() :] for name in found if name]


def _count_up(names: list[str]) -> bool:
    runs = range(len(names)), range(1, len(names) + 1), ascii_lowercase[: len(names)]
    return [name.lower() for name in names] in (list(map(str, run)) for run in runs)


def _without_margins(rows: Rows, height: int, width: int) -> Iterator[Rows]:
    """A spreadsheet may save blank rows and columns around the board."""
    if len(set(map(len, rows))) == 1 and len(rows) < height + 10 and len(rows[0]) < width + 10:
        marks = sum(bool(cell) for row in rows for cell in row)
        for y, x in product(range(len(rows) - height + 1), range(len(rows[0]) - width + 1)):
            board = [row[x : x + width] for row in rows[y : y + height]]
            if sum(bool(cell) for row in board for cell in row) == marks:
                yield board


def _between_bars(lines: list[str], width: int) -> Iterator[Rows]:
    """Bars between the cells, or a frame of bars around them, or both."""
    framed = [re.fullmatch(r"([|*])\1?(.*?)\1?\1", line.strip()) for line in lines]
    inner = [found[2] for found in framed if found]
    if len(inner) < len(lines) or any(line.startswith(" ") for line in lines):
        yield _split_at("|", lines)  # A bar at the very edge of every row is a frame instead.
    if len(inner) == len(lines) > 0:
        yield _split_at("|", [line.strip()[1:-1] for line in lines])
        yield from (_split_at(bars, inner) for bars in ("||", "| |"))
        yield [line.split() for line in inner]
        is_padded = all(line.startswith(" ") and line.endswith(" ") for line in inner)
        if is_padded:
            yield from _by_place([line[1:-1] for line in inner], len(inner), width, indent=0)
        if not is_padded or any("  " in line for line in inner):  # Else its blanks may be merged.
            yield from _by_place(inner, len(inner), width, indent=0)


def _by_place(lines: list[str], height: int, width: int, indent: int) -> Iterator[Rows]:
    """Cells that are evenly spaced, after at most `indent` blanks. A blank is a cell too.

    If no row ends in a blank, the rows may have been trimmed. A split that needs a row filled in is
    no reading, but it does put a whole one in doubt.
    """
    if len(lines) not in (1, height) or (length := len(lines[0])) > 4 * height * width + 20:
        return
    width *= height // len(lines)
    may_be_trimmed = not any(line.endswith(" ") for line in lines)
    whole, trimmed = [], []
    for start, step in product(range(indent + 1), range(1, 5)):
        end = start + step * (width - 1) + 1
        rows = [[cell.strip() for cell in line.ljust(end)[start:end:step]] for line in lines]
        if ["".join(row) for row in rows] != [line.replace(" ", "") for line in lines]:
            continue
        if all(len(line) == length for line in lines) and length in (end, end + step - 1):
            whole.append(rows)
        elif may_be_trimmed:
            trimmed.append(rows)
    yield from whole + trimmed if whole else ()
