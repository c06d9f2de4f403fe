"""From a text to the cells of a board of known shape."""

import re
from collections.abc import Iterator, Mapping
from string import ascii_lowercase
from typing import NamedTuple

from more_itertools import flatten, partition

from lazytree.errors import ParseError
from lazytree.reading.layouts import Rows, layouts
from lazytree.reading.words import clean, is_title, read_player, stated_player, without_labels
from lazytree.wording import plural

MARKS: Mapping[str, str] = {
    **dict.fromkeys("Xx×✕✖✗✘❌ХхΧχ", "X"),
    **dict.fromkeys("Oo○◯⭕ОоΟο", "O"),
    **dict.fromkeys([*"._-–—−·•*□⬜bB", ""], "."),
}


class Diagram(NamedTuple):
    """The cells as a string of "X", "O" and ".", and whose turn it is, if that was said."""

    cells: str
    player: int | None


def read_diagram(
    text: str, shape: tuple[int, ...], player: int | str | None, marks: Mapping[str, str] = MARKS
) -> Diagram:
    """Read a board of (rows, columns) or (layers, rows, columns). A given `player` overrides it.

    >>> read_diagram("O to move\\n X | O | 3\\n---+---+---\\n 4 | X | 6", (2, 3), None)
    Diagram(cells='XO..X.', player=-1)
    """
    layers, height, width = (1, *shape)[-3:]
    needed, written = layers * height * width, clean(text).split("\n")
    plain = _without_cell_letters(list(map(without_labels, written)), needed)
    kept, titles = map(list, partition(lambda line: is_title(line, marks), plain))
    lines = kept if "".join(kept).strip() or not titles else titles
    if (length := len("".join("".join(lines).split()))) > 50 * needed:
        raise ParseError(f"found {length:,} characters, but this board needs only {needed} cells")

    def fits(rows: Rows) -> bool:
        """A line holds a row, a layer, or everything. Any other shape is some other board."""
        lengths = {len(row) for row in rows}
        return sum(map(len, rows)) == needed and lengths in ({width}, {height * width}, {needed})

    cuts = list(layouts(lines, layers * height, width))
    if (rows := next(filter(fits, cuts), None)) is None:
        aside = f" (taking {titles[0][:30]!r} for a title)" if titles and lines is kept else ""
        raise ParseError(_misfit(cuts, needed, width, marks) + aside)
    if layers > 1 and len(rows) == height:
        rows = _in_order(rows, width, lines, titles)
    side = stated_player(written, titles) if player is None else read_player(player)
    return Diagram(_cells(rows, marks), side)


def _without_cell_letters(lines: list[str], needed: int) -> list[str]:
    """Blank the free cells of a ruled grid that names them a, b, c and on."""
    cells = [cell.strip() for line in lines if "|" in line for cell in line.split("|")]
    names = zip(cells, ascii_lowercase, strict=False)
    if len(cells) == needed and all(cell in ("X", "O", letter) for cell, letter in names):
        return [re.sub("[a-z]", ".", line) if "|" in line else line for line in lines]
    return lines


def _in_order(rows: Rows, width: int, lines: list[str], titles: list[str]) -> Rows:
    """Each line is either one layer, or one row of every layer. Only the look can tell which."""
    abreast = [row[at : at + width] for at in range(0, len(rows[0]), width) for row in rows]
    has_headings = any(re.search(r"\b([A-Za-z]{3,})\b.*\b\1\b", title[:200]) for title in titles)
    if has_headings or any(re.search(r"\S(  +| ?\| ?)\S", line) for line in lines):
        return abreast
    if any(re.search(r"[\s,;]", line.strip()) for line in lines) and [*flatten(abreast)] != [
        *flatten(rows)
    ]:
        raise ParseError(
            "is each line a layer, or are the layers side by side? Split a layer's rows with /, "
            "or put | between layers that stand side by side"
        )
    return rows


def _misfit(cuts: list[Rows], needed: int, width: int, marks: Mapping[str, str]) -> str:
    """The best account of why no layout fits."""
    rows = min(filter(None, cuts), key=lambda rows: abs(sum(map(len, rows)) - needed), default=[])
    found = sum(map(len, rows))
    if not any(map(any, rows)) and found <= 1:
        return "no board was given"
    for place, cell in _places(rows):
        if cell not in marks and not cell.isdecimal():
            return _unknown(cell, place)
    if found != needed:
        return f"found {plural(found, 'cell')}, but this board needs {needed}"
    count, row = next((count, row) for count, row in enumerate(rows, 1) if len(row) != width)
    return f"row {count} has {plural(len(row), 'cell')}, but each row needs {width}"


def _places(rows: Rows) -> Iterator[tuple[str, str]]:
    for y, row in enumerate(rows, 1):
        for x, cell in enumerate(row, 1):
            yield f"row {y}, column {x}" if len(rows) > 1 else f"cell {x}", cell


def _unknown(cell: str, place: str) -> str:
    return f"unknown mark {cell[:20]!r} at {place}: use X, O, and . for an empty cell"


def _cells(rows: Rows, marks: Mapping[str, str]) -> str:
    cells = _without_digits([*flatten(rows)], marks)
    for (place, _), cell in zip(_places(rows), cells, strict=True):
        if cell not in marks:
            raise ParseError(_unknown(cell, place))
    return "".join(marks[cell] for cell in cells)


def _without_digits(cells: list[str], marks: Mapping[str, str]) -> list[str]:
    """Digits are empty cells if every empty cell shows its own number. Otherwise 0 may be an O."""
    numbers = {at: cell for at, cell in enumerate(cells) if re.fullmatch(r"-?\d+", cell)}
    seen = [marks.get(cell) for cell in cells]
    own = (all(cell == str(at + start) for at, cell in numbers.items()) for start in (0, 1))
    if "." not in seen and set(numbers.values()) != {"0"} and any(own):
        return ["." if at in numbers else cell for at, cell in enumerate(cells)]
    zeros_may_be_blanks = "O" in seen or (
        "." not in seen and cells.count("0") > seen.count("X") + 1
    )
    if len(numbers) == len(cells) or ("0" in cells and zeros_may_be_blanks):
        raise ParseError("the digits are ambiguous, as 0 could be empty or O: use X, O and .")
    return ["O" if cell == "0" else cell for cell in cells]
