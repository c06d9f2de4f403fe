"""Tell whether a plain value is a board, as programs that do not use this library hold one.

A board is 3 to 10 equal rows, or a square of 9, 16 or 25 cells, with at most three different marks.
A mark is a character, `None`, -1, 0, 1 or 2. Marks are drawn as they are: nothing here knows
whether 1 stands for X.
"""

from collections.abc import Mapping
from enum import Enum
from math import isqrt
from typing import Any

from more_itertools import all_equal, chunked

from lazytree.drawing.grid import Cell, Grid
from lazytree.drawing.text import plain

_SIDES = range(3, 11)
_MOST = 110  # cells, and the separators between their rows
_BLANKS = " ._-·"
_NUMBERS: dict[object, str] = {None: "", 0: "", 1: "1", -1: "-1", 2: "2"}
_NAMES = {(3, 3): "123456789", (6, 7): "1234567" * 6}  # as `Board` and `ConnectFour` name moves


def grid_in(value: object) -> Grid | None:
    """The board in a list of rows, a flat list, a string, a dict or an array, if it is one.

    >>> grid_in([["x", None, None], [None, "o", None], [None, None, None]]).marks()
    'X../.O./...'
    >>> grid_in([3, 1, 4, 1, 5, 9, 2, 6, 5]) is None
    True
    """
    rows = _rows(plain(value))
    if len(rows) not in _SIDES or len(rows[0]) not in _SIDES or not all_equal(map(len, rows)):
        return None
    marks = _marks([cell for row in rows for cell in row])
    if marks is None or len(set(marks)) > 3:
        return None
    names = _NAMES.get((len(rows), len(rows[0])), [""] * len(marks))
    cells = (Cell(mark, name=name) for mark, name in zip(marks, names, strict=True))
    return Grid([list(chunked(cells, len(rows[0])))])


def _rows(value: Any) -> list[Any]:
    if not isinstance(value, str | list | tuple | Mapping) or len(value) > _MOST:
        return []
    if isinstance(value, str):
        return _rows(_split(value)) if _is_drawn(value.replace("/", "").replace("\n", "")) else []
    if isinstance(value, Mapping):
        return _rows(_in_order(value))
    items = list(map(plain, value))
    if all(isinstance(row, list | tuple) or (_is_drawn(row) and len(row) > 1) for row in items):
        return items
    if len(items) == 10 and _mark(items[0]) in ("", "#"):  # Many count from 1, and skip cell 0.
        items = items[1:]
    return list(chunked(items, isqrt(len(items)))) if len(items) in (9, 16, 25) else []


def _is_drawn(text: object) -> bool:
    """Most strings are words, so one is taken for marks only if it has just X, O and blanks."""
    return isinstance(text, str) and set(text) <= set("XOxo" + _BLANKS)


def _split(text: str) -> list[str]:
    rows = text.strip("\n").replace("\n", "/").split("/")
    return rows if len(rows) > 1 else list(text)


def _in_order(cells: Mapping[Any, Any]) -> list[Any]:
    """A dict's rows if its keys are (row, column), and else its values. A memo is no board."""
    if all(type(key) is tuple and list(map(type, key)) == [int, int] for key in cells):
        ys, xs = (sorted({key[axis] for key in cells}) for axis in (0, 1))
        return [[cells.get((y, x)) for x in xs] for y in ys]
    are_names = all(isinstance(key, int | str) and not grid_in(key) for key in cells)
    return list(cells.values()) if are_names else []


def _marks(cells: list[Any]) -> list[str] | None:
    """Beside an X or an O, a cell that holds its own number is free."""
    marks = list(map(_mark, cells))
    for first in (0, 1) if {"X", "O"} & set(marks) else ():
        if all(
            mark in ("X", "O") or (isinstance(cell, int | str) and cell in (at, str(at)))
            for at, (mark, cell) in enumerate(zip(marks, cells, strict=True), first)
        ):
            return [mark if mark in ("X", "O") else "" for mark in marks]
    return None if None in marks else list(map(str, marks))


def _mark(cell: Any) -> str | None:
    cell = cell.value if isinstance(cell, Enum) else plain(cell)
    if isinstance(cell, str) and len(mark := cell.strip(_BLANKS)) <= 1:
        return mark.upper() if mark in ("x", "o") else mark
    return _NUMBERS.get(cell) if isinstance(cell, int | float | None) else None
