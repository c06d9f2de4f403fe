"""The book: X's move in each position of the proof where threats alone do not win."""

import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from lazytree.errors import ParseError
from lazytree.kit.bits import mask, members
from tictactoe.proof.cube import CUBE, standard_form

HEADING = "Qubic proof, format 1: X's cells / O's cells / X's move"
_ENTRY = re.compile(r"((?:\d\d? )*)/ ((?:\d\d? )*)/ (\d\d?)", re.ASCII)


class Entry(NamedTuple):
    """Two sets of cells, and what X plays there."""

    x: int
    o: int
    move: int

    def __str__(self) -> str:
        return " ".join(map(str, [*members(self.x), "/", *members(self.o), "/", self.move]))


class Book:
    """Each entry serves all the images of its board under the symmetries of the cube.

    >>> book = Book([Entry(x=mask([0]), o=mask([1]), move=3)])
    >>> book.move(mask([63]), mask([62])), book.move(0, 0)
    (60, None)
    """

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = tuple(entries)
        self._by_form = {standard_form(entry.x, entry.o): entry for entry in self.entries}

    def move(self, x: int, o: int) -> int | None:
        """The book's move, turned to suit this board, or `None` if the board is not in the book."""
        if (entry := self._by_form.get(standard_form(x, o))) is None:
            return None
        goal = standard_form(entry.x | 1 << entry.move, entry.o)
        free = members(CUBE.board ^ x ^ o)
        return next(cell for cell in free if standard_form(x | 1 << cell, o) == goal)

    def __str__(self) -> str:
        return "\n".join([HEADING, *map(str, self.entries), ""])


def read_book(text: str) -> Book:
    """The inverse of `str(book)`."""
    heading, *lines = text.rstrip().splitlines() or [""]
    if heading != HEADING:
        raise ParseError(f'a proof must start with the line "{HEADING}"')
    return Book(_read_entry(number, line) for number, line in enumerate(lines, 2))


def _read_entry(number: int, line: str) -> Entry:
    if not (parts := _ENTRY.fullmatch(line.strip())):
        raise ParseError(f'line {number} does not have the form "0 3 / 21 22 / 12"')
    x, o, move = ([int(cell) for cell in part.split()] for part in parts.groups())
    cells = x + o + move
    if max(cells) >= CUBE.size or len(set(cells)) < len(cells) or len(x) != len(o):
        raise ParseError(
            f"line {number} needs different cells from 0 to 63, as many for O as for X"
        )
    return Entry(mask(x), mask(o), *move)


@cache
def stored_book() -> Book:
    """The book that comes with the library. It never changes, so all callers share it."""
    return read_book(files("tictactoe.proof").joinpath("qubic.txt").read_text(encoding="utf-8"))
