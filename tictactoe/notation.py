"""Read a k-in-a-row position: its marks, or the moves that were played."""

import re
from collections.abc import Callable
from typing import Any, TypeAlias

from lazytree.bits import from_text
from lazytree.errors import ParseError, UnclearTurnError
from lazytree.position import P
from lazytree.reading.diagram import read_diagram
from lazytree.reading.words import clean, read_player
from lazytree.wording import plural
from tictactoe.lines import Lines

Build: TypeAlias = Callable[[int, int, int], P]  # from X's cells, O's cells and the player to move


def read_position(build: Build[P], lines: Lines, text: Any, player: int | str | None) -> P:
    """The position that `text` describes, in the game that has these `lines`."""
    if lines.gravity:
        played = clean(text).strip()
        if re.fullmatch(r"\d{3,} +-?\d\d?", played):
            raise ParseError("is the last number a score or more moves? Drop it, or drop the space")
        if re.fullmatch(r"[\d\s,;]*", played):
            columns = re.findall(r"\d" if lines.width < 10 else r"\d{1,4}", played)
            first = 1 if player is None else read_player(player) * (-1) ** len(columns)
            return _replayed(build(0, 0, first), lines.width, list(map(int, columns)))
        if re.fullmatch(r"\d[^\n]*", played):
            stray = next(re.finditer(r"[^\d\s,;]", played))
            raise ParseError(f"{stray[0]!r}, at character {stray.end()}, is not a column number")
    diagram = read_diagram(text, lines.shape, player)
    x, o = from_text(diagram.cells)
    if lines.has_line(x) and lines.has_line(o):
        raise ParseError("both X and O have won, but a game ends at the first line")
    turn = diagram.player or _whose_turn(lines, x, o)
    for column in range(lines.width * lines.gravity):
        if "." in diagram.cells[column :: lines.width].lstrip("."):
            raise ParseError(f"column {column + 1} has a disc floating above an empty cell")
    return build(x, o, turn)


def _replayed(position: P, width: int, columns: list[int]) -> P:
    for count, column in enumerate(columns, 1):
        if column - 1 not in position.moves():
            reason = "it is full" if 1 <= column <= width else f"they run from 1 to {width}"
            reason = reason if position.moves() else "the game is already over"
            raise ParseError(f"move {count} cannot be column {column}: {reason}")
        position = position.play(column - 1)
    return position


def _whose_turn(lines: Lines, x: int, o: int) -> int:
    """Work out the player to move from the marks. Either side may have started."""
    lead = x.bit_count() - o.bit_count()
    counts = f"X has {plural(x.bit_count(), 'mark')} and O has {o.bit_count()}"
    if abs(lead) > 1:
        raise UnclearTurnError(
            f"{counts}, so whose turn it is cannot be told: give the player to move"
        )
    if lead and lines.has_line(o if lead > 0 else x):
        raise UnclearTurnError(
            f"{counts}, so play went on after a win: give the player to accept this"
        )
    return -lead or 1
