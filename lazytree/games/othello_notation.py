"""Read a position of Othello: a diagram, the moves played, or a GGF record."""

import re
from collections.abc import Callable, Sequence
from itertools import product
from math import isqrt
from typing import Any, TypeAlias

from lazytree.errors import ParseError, UnclearTurnError
from lazytree.kit.bits import from_text
from lazytree.position import P
from lazytree.reading.diagram import MARKS, read_diagram
from lazytree.reading.transcript import (
    COORDINATE,
    Notation,
    Transcript,
    Written,
    coordinates,
    read_transcript,
    replay,
)
from lazytree.reading.turn import text_and_turn

Build: TypeAlias = Callable[[int, int, int, int], P]  # from a size, each side's cells and the turn

_DISCS = {**MARKS, **dict.fromkeys("b●⚫", "X"), **dict.fromkeys("w⚪", "O")}
_SIDE_AFTER_CELLS = re.compile(r"(?i)\s([xob*w]|black|white)(?:;.*|'\))?\s*\Z")
_MOVE = rf"{COORDINATE}|pass|pa(?![a-z]{2})"


def read_othello(
    start: Callable[[int, int], P],
    build: Build[P],
    sizes: Sequence[int],
    source: object,
    player: int | str | None,
) -> P:
    """A diagram may be of any of `sizes`, and moves are played on the first of them."""
    text, turn = text_and_turn(source, player)
    for size in sizes:
        if text.strip() == f"Othello({size})":  # as `repr` writes the start
            return start(size, turn or 1)
    if re.search(r"\bBO\[", text):
        return _from_ggf(build, sizes, text, turn)
    if transcript := read_transcript(text, _MOVE):
        return replay(transcript, _notation(sizes[0]), [start(sizes[0], 1)], turn)
    return _from_diagram(build, sizes, text, turn)


def _notation(size: int) -> Notation:
    cells = coordinates(size, size)

    def why_not(position: Any, name: str) -> str:
        if name.startswith("pa"):
            return "a disc can be placed"
        if name not in cells:
            return f"the board runs from a1 to {max(cells)}"
        is_free = position.cells[cells[name]] == "."
        return "it would turn no disc over" if is_free else "it is already taken"

    return Notation(_MOVE, {**cells, "pass": -1, "pa": -1}.get, why_not)


def _from_ggf(build: Build[P], sizes: Sequence[int], text: str, turn: int | None) -> P:
    """A record of the Generic Game Format: BO[size cells side], and then B[move] and W[move]."""
    fields = re.findall(r"\b([A-Z]{1,2})\[([^\[\]]*)\]", text)
    game = [(name, value) for name, value in fields if name in ("BO", "B", "W")]
    is_whole = len(fields) == text.count("[") == text.count("]")
    if not is_whole or not re.fullmatch("BO[BW]*", "".join(name for name, _ in game)):
        raise ParseError(
            "the GGF record is damaged: it needs one BO[...], then moves such as B[F5]"
        )
    if any(name == "TY" and "a" in value for name, value in fields):
        raise ParseError("the GGF record is of anti-Othello, in which fewer discs win")
    first: Any = _from_diagram(build, sizes, game[0][1].strip().lstrip("468"), None)
    moves = [
        Written(value.partition("/")[0].strip().lower(), 1 if name == "B" else -1)
        for name, value in game[1:]
    ]
    position: P = replay(Transcript(moves), _notation(isqrt(len(first.cells))), [first], turn)
    return position


def _from_diagram(build: Build[P], sizes: Sequence[int], text: str, turn: int | None) -> P:
    """A mark after the cells is the side to move, unless the board needs it as its last cell."""
    readings = [(text, turn)]
    if side := _SIDE_AFTER_CELLS.search(text):
        stated = -1 if side[1][0] in "oOwW" else 1
        readings.append((text[: side.start()].removeprefix("Othello.parse('"), turn or stated))
    errors = {}
    for size, (board, player) in product(sizes, readings):
        try:
            cells = _discs(board, size)
        except ParseError as error:
            errors[size] = error
            continue
        if not player:
            raise UnclearTurnError("the side to move is missing: put X or O after the cells")
        return build(size, *from_text(cells), player)
    marks = len(re.findall(r"[-.*_XOBWxobw]", text))
    raise errors[min(sizes, key=lambda size: abs(size**2 - marks))]


def _discs(text: str, size: int) -> str:
    """A star marks a legal move, as in our drawings, unless it is the only sign of Black."""
    cells = read_diagram(text, (size, size), _DISCS).cells
    return cells if "X" in cells else read_diagram(text, (size, size), {**_DISCS, "*": "X"}).cells
