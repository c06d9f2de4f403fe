"""The ways in which a text may be cut into rows of cells.

Is a space a separator or an empty cell? Is "---" a row or a ruled line? Is "|" a border? The text
alone cannot tell, so each plausible layout is offered, for the reader to hold against the shape.
"""

import re
from collections.abc import Iterator
from string import ascii_lowercase
from typing import TypeAlias

from more_itertools import flatten, unique_everseen

from lazytree.reading.words import is_list

Rows: TypeAlias = list[list[str]]
_ITEM = re.compile(r"""'[^']*'|"[^"]*"|[^\s,]+""")


def layouts(lines: list[str], height: int, width: int) -> Iterator[Rows]:
    """Each way to cut `lines` into rows of cells, the most literal first."""
    filled = [line for line in lines if line.strip(" ")]
    if filled and is_list(filled[0]):
        yield _pasted_list(" ".join(filled))
        return
    rows = [row for line in filled for row in _rows_on(line, alone=len(filled) == 1)]
    unruled = _without_rules(rows, width, has_own_lines=len(rows) == len(filled))
    bare = [each for kept in unruled for each in (kept, _unboxed(kept))]
    for cell in _cell_patterns("\n".join(rows)):
        cuts = [_split(each, cell) for each in unique_everseen(bare, key=tuple)]
        yield from (cuts := [cut for cut in cuts if not {"-", "-1"} <= set(flatten(cut))])
        yield from (cuts := [_without_axes(cut, height, width) for cut in cuts])
        yield from (_without_margins(cut, height, width) for cut in cuts)
    yield _spaces_as_cells([row for line in lines for row in line.split("/") if row], height, width)


def _cell_patterns(text: str) -> Iterator[str]:
    """Is "12" a cell's number or two marks? Is "-1" one mark, or an empty cell and a mark?"""
    if re.search(r"\d\d", text):
        yield r"^[1-9]\d$|-1|\S"
    yield r"-1|\S"
    if "-1" in text and "0" not in text:
        yield r"\S"


def _pasted_list(text: str) -> Rows:
    """The innermost lists are the rows, unless they hold whole rows as strings, or single cells."""
    lists = [_ITEM.findall(inner) or [""] for inner in re.findall(r"[\[(]([^\[\]()]*)[\])]", text)]
    items = [[_cells_in_item(item) for item in each] for each in lists]
    if any(len(item) > 1 for each in items for item in each):
        return [item for each in items for item in each]
    rows = [[cell for [cell] in each] for each in items]
    return [[cell for [cell] in rows]] if all(len(row) == 1 for row in rows) else rows


def _cells_in_item(item: str) -> list[str]:
    text = "" if item in ("None", "null") else item.strip("'\"")
    is_number = re.fullmatch(r"-?\d{1,2}|", text) or re.fullmatch(r"-?\d\.\d*", item)
    return [text] if is_number else [char.strip() for char in text]


def _rows_on(line: str, *, alone: bool) -> list[str]:
    """Slashes split a line into rows. If it is the only line, so do gaps between groups."""
    if alone and not re.search("[,;]", line):
        line = line.strip("'\"")
    groups = re.split(r"[\s,;|]+", line.strip())
    if alone and all(map(_could_be_a_row, groups)):
        return groups
    return [row for row in re.split(r"/|\\n", line) if row.strip(" ")]


def _could_be_a_row(group: str) -> bool:
    if re.fullmatch(r"[012.]{3,}", group):
        return True
    return len(group) > 1 and not re.search(r"\d\d|^-1$|['\"/\\]", group)


def _without_rules(lines: list[str], width: int, *, has_own_lines: bool) -> list[list[str]]:
    """A dash for each cell may be an empty row. Between slashes, it is nothing else."""

    def is_rule(line: str) -> bool:
        return not line.strip("-+=|: ") and any(sign in line for sign in ("+", "=", "--"))

    unruled = [line for line in lines if not is_rule(line)]
    uneven = [line for line in lines if not is_rule(line) or line.strip() == "-" * width]
    if any("|" in line for line in unruled):
        return [unruled]
    return [lines, uneven, unruled] if has_own_lines else [lines, uneven]


def _unboxed(lines: list[str]) -> list[str]:
    """Drop the bars at both sides, and underscores that only draw the lines of a grid."""
    if all(re.fullmatch(r"\|.*\|", line.strip()) for line in lines):
        lines = [line.strip()[1:-1] for line in lines]
    return [line.replace("_", " ") if "|" in line else line for line in lines]


def _split(lines: list[str], cell: str) -> Rows:
    separator = next((mark for mark in "|;,\t" if any(mark in line for line in lines)), None)
    rows = [[field.strip().strip("'\"") for field in line.split(separator)] for line in lines]
    rows = [[each for field in row for each in re.findall(cell, field) or [""]] for row in rows]
    if separator == "\t":  # Editors trim trailing tabs, and the empty cells go with them.
        longest = min(max(map(len, rows)), 100)
        return [row + [""] * (longest - len(row)) for row in rows]
    return rows


def _without_axes(rows: Rows, height: int, width: int) -> Rows:
    """Drop the lines that name the columns, and the rows' names at either side."""
    if len(rows) > height:
        headers = [at for at, row in enumerate(rows) if _is_axis([*filter(None, row)], width)]
        # Where the marks are numbers, a row of the board may read "0 1 2" too.
        outer = [at for at in headers if at in (0, height)]
        spare = outer[:1] if len(rows) == height + 1 else headers
        rows = [row for at, row in enumerate(rows) if at not in spare]
    for end, rest in ((0, slice(1, None)), (-1, slice(None, -1))):
        if _is_axis([row[end] for row in rows if len(row) > width], height):
            rows = [row[rest] for row in rows]
    return rows


def _is_axis(names: list[str], size: int) -> bool:
    """Do these count up or down, from 0, 1 or a?"""
    numbers = [str(n) for n in range(size + 1)]
    axes = numbers[:-1], numbers[1:], list(ascii_lowercase[:size])
    return len(names) == size and any(
        [name.lower() for name in order] in axes for order in (names, names[::-1])
    )


def _without_margins(rows: Rows, height: int, width: int) -> Rows:
    """Drop a spreadsheet's spare rows and columns, unless they could be the board's own."""

    def trimmed(lines: Rows, size: int) -> Rows:
        starts = range(len(lines) - size + 1)
        fits = [at for at in starts if not any(map(any, lines[:at] + lines[at + size :]))]
        return lines[fits[0] : fits[0] + size] if len(fits) == 1 else lines

    if len(rows) > 10 * height or len({len(row) for row in rows}) != 1 or len(rows[0]) > 10 * width:
        return rows
    columns = trimmed([list(column) for column in zip(*rows, strict=True)], width)
    return trimmed(
        [list(row) for row in zip(*columns, strict=True)], 1 if len(rows) == 1 else height
    )


def _spaces_as_cells(lines: list[str], height: int, width: int) -> Rows:
    """Where nothing else marks an empty cell, a space does."""
    if " " not in (text := "".join(lines)) or text.strip("XxOo0 "):
        return []
    if len(lines) == height and max(map(len, lines)) == width:
        lines = [line.ljust(width) for line in lines]
    return [[char.strip() for char in line] for line in lines]
