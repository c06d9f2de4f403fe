"""Read a drawn board: accept the one board that its rows and cells can be, or say why not."""

import re
from collections.abc import Iterator, Mapping, Sequence
from math import prod
from typing import NamedTuple

from more_itertools import flatten, partition, sliced

from lazytree.errors import ParseError
from lazytree.reading.lists import respelled, unbracketed
from lazytree.reading.rows import Rows, splits
from lazytree.reading.text import is_title
from lazytree.reading.turn import naming_a_side

MARKS: Mapping[str, str] = {"x": "X", "o": "O", **dict.fromkeys("._-*be", ".")}

# Words that share a line with cells: a label before them, and a comment or a class after them.
_BESIDE_CELLS = re.compile(
    r"""(?mx) ^[ {"]{0,20} [A-Za-z_][\w \[\]]{0,30} "? [:=] [ ]?
                (?=[\w.]*[\[({'"] | [-XOxo._012 ,|/]{3,}$)
    | (?<=\S) [ ]+ (?:\#|//) [ ].*
    | ,(?i:positive|negative|true|false)$"""
)


class Diagram(NamedTuple):
    """Every cell, row by row, as "X", "O" or "."; and the words that were set aside."""

    cells: str
    titles: list[str]


def read_diagram(text: str, shape: Sequence[int], marks: Mapping[str, str] = MARKS) -> Diagram:
    r"""The board of this `shape` that `text` shows. `marks` says what each letter or sign means.

    >>> read_diagram("Puzzle 1,\nx,\n,o", (2, 2))
    Diagram(cells='X..O', titles=['Puzzle 1,'])
    """
    if len(text) == prod(shape) and not text.strip("XO."):  # as in a pickle, which should be quick
        return Diagram(text, [])
    lines, titles = _lines_and_titles(text)
    height, width = prod(shape[:-1]), shape[-1]
    ways = list(splits(_layers_in_order(lines, shape), height, width))
    fitting = [
        rows for rows in ways if list(map(len, rows)) in ([width] * height, [height * width])
    ]
    boards = sorted({board for rows in fitting for board in _meanings(rows, marks)})
    if not boards:
        nearest = min(ways, key=lambda rows: _misfit(rows, height * width, marks))
        fault = _fault(nearest, height, width, marks)
        if titles and len(lines) < height and fault.startswith(("found", "no ")):
            fault += f", taking {titles[0].strip()[:20]!r} for a title"
        raise ParseError(f"{fault}. {_plain_form(height, width)}")
    if len(boards) > 1:
        either = " or ".join("/".join(sliced(board, width)) for board in boards[:2])
        raise ParseError(f"this could be {either}: write the one that you mean")
    if (key := naming_a_side(titles)) and re.fullmatch(r"[-012\W]*1[-012\W]*", "".join(lines)):
        raise ParseError(f"here 1 is X, and {key!r} may say otherwise: drop it, or use X, O and .")
    return Diagram(boards[0], titles)


def _lines_and_titles(text: str) -> tuple[list[str], list[str]]:
    lines, titles = partition(is_title, respelled(_BESIDE_CELLS.sub("", text)).split("\n"))
    rows = list(filter(None, re.split("[\n/]", unbracketed("\n".join(lines)))))
    return rows, [*titles, *_BESIDE_CELLS.findall(text)]


def _layers_in_order(lines: list[str], shape: Sequence[int]) -> list[str]:
    """A cube's layers may stand side by side, with bars or wide gaps between them."""
    abreast = [re.split(r" ?\| ?| {3,}", line.strip()) for line in lines]
    if len(shape) == 3 and list(map(len, abreast)) == [shape[0]] * shape[1]:
        return list(flatten(zip(*abreast, strict=True)))
    return lines


def _meanings(rows: Rows, marks: Mapping[str, str]) -> Iterator[str]:
    """The board in each alphabet that has all of its cells."""
    cells = [cell.lower() for cell in flatten(rows)]
    sides = {sign: mark for sign, mark in marks.items() if mark != "."}
    empties = {sign: mark for sign, mark in marks.items() if mark == "."}
    pairs = [sides, {**sides, "0": "O"}, {"1": "X", "-1": "O"}, {"1": "X", "2": "O"}]
    for pair in pairs:
        for empty in [empties, {"": "."}] + [{"0": "."}] * ("0" not in pair):
            if set(cells) <= (alphabet := {**pair, **empty}).keys():
                board = "".join(alphabet[cell] for cell in cells)
                if "0" not in pair or "X" in board:  # Noughts alone are an empty board.
                    yield board
    for names in range(len(cells)), range(1, len(cells) + 1), "abcdefghi":
        named = zip(cells, map(str, names), strict=False)  # Each free cell may show its own name.
        board = "".join("." if cell == name else sides.get(cell, "") for cell, name in named)
        if len(board) == len(cells):
            yield board


def _is_known(cell: str, marks: Mapping[str, str]) -> bool:
    return cell.lower() in marks or cell in ("", "0", "1", "2", "-1")


def _misfit(rows: Rows, size: int, marks: Mapping[str, str]) -> tuple[int, int]:
    """How far one way to split the text is from being a board."""
    cells = list(flatten(rows))
    return sum(len(cell) for cell in cells if not _is_known(cell, marks)), abs(len(cells) - size)


def _fault(rows: Rows, height: int, width: int, marks: Mapping[str, str]) -> str:
    if not (cells := list(flatten(rows))):
        return "no board was given"
    for y, row in enumerate(rows, 1):
        for x, cell in enumerate(row, 1):
            if not _is_known(cell, marks):
                place = f"row {y}, column {x}" if rows[1:] else f"cell {x}"
                return f"unknown mark {cell[:20]!r} at {place}"
    if len(cells) != (size := height * width):
        several = ": give one position at a time" * (len(cells) % size == 0)
        return f"found {len(cells):,} cells, but this board needs {size}{several}"
    for y, row in enumerate(rows, 1):
        if len(row) not in (width, size):
            return f"row {y} has {len(row)} cells, but needs {width}"
    signs = ", ".join(repr(sign or " ") for sign in sorted(set(cells)))
    return f"the marks {signs} do not go together as X, O and an empty cell"


def _plain_form(height: int, width: int) -> str:
    rows = [*sliced("XO".ljust(height * width, "."), width)]
    example = (
        "/".join(rows) if height * width <= 16 else f"{rows[0]} for the first of {height} rows"
    )
    return f"Write X, O or . for every cell, as in {example}"
