"""Read positions of Nim and Othello."""

import re
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

from lazytree.bits import from_text
from lazytree.errors import ParseError, UnclearTurnError
from lazytree.position import P
from lazytree.reading.diagram import MARKS, Diagram, read_diagram
from lazytree.reading.words import clean

_DISCS = {**MARKS, **dict.fromkeys("Bb●⚫", "X"), **dict.fromkeys("Ww⚪", "O")}
_SIDE_AFTER_CELLS = re.compile(r"\s([XOBW*]|black|white)\s*(;.*)?$", re.IGNORECASE)


def read_heaps(text: Any) -> list[int]:
    """The sizes of Nim's heaps."""
    sizes = re.findall(r"[^\s,;/\[\]()]+", clean(text))
    if not sizes:
        raise ParseError("no heaps were given")
    for size in sizes:
        if not re.fullmatch(r"\d{1,9}", size):
            raise ParseError(f"{size[:20]!r} is not a heap's size: give numbers, such as 3 4 5")
    return list(map(int, sizes))


def read_othello(
    start: Callable[[int], P],
    build: Callable[[int, int, int, int], P],
    sizes: Sequence[int],
    text: Any,
    player: int | str | None,
) -> P:
    """`start` takes a size. `build` takes a size, Black's cells, White's and the player to move."""
    text = clean(text).rstrip()
    readings = [(text, player)]
    if side := _SIDE_AFTER_CELLS.search(text, max(0, len(text) - 1000)):
        named = _DISCS.get(side[1].replace("*", "X"), side[1])
        readings.insert(0, (text[: side.start()], player or named))
    errors = []
    for width, (cells, turn) in product(sizes, readings):
        try:
            diagram = _read(cells, width, turn)
        except ParseError as error:
            errors.append(error)
            continue
        if diagram.player is None:
            raise UnclearTurnError("the side to move is missing: put X or O after the cells")
        return build(width, *from_text(diagram.cells), diagram.player)
    raise errors[0]


def _read(text: str, size: int, player: int | str | None) -> Diagram:
    """A star marks a legal move, as in our drawings, unless it is the only sign of Black."""
    diagram = read_diagram(text, (size, size), player, _DISCS)
    return (
        diagram
        if "X" in diagram.cells
        else read_diagram(text, (size, size), player, {**_DISCS, "*": "X"})
    )
