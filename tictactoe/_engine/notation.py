"""Read a k-in-a-row position: its marks, or the moves that were played."""

import re
from collections.abc import Callable
from typing import Any, TypeAlias

from lazytree.errors import ParseError, UnclearTurnError
from lazytree.kit.bits import from_text
from lazytree.position import P
from lazytree.reading.diagram import Diagram, read_diagram
from lazytree.reading.text import is_title
from lazytree.reading.transcript import (
    COORDINATE,
    Notation,
    coordinates,
    pairs_as_coordinates,
    read_transcript,
    replay,
)
from lazytree.reading.turn import text_and_turn, usual_player
from tictactoe._engine.lines import Lines

Build: TypeAlias = Callable[[int, int, int], P]  # from X's cells, O's cells and the player to move


def read_position(build: Build[P], lines: Lines, source: object, player: int | str | None) -> P:
    """The position that `source` describes, in the game that has these `lines`."""
    text, turn = text_and_turn(source, player)
    start = build(0, 0, 1)
    if text.strip() == repr(start) or (lines.gravity and not text.strip()):
        return build(0, 0, turn or 1)
    size = repr(start).partition("(")[2].rstrip(")")
    try:
        diagram = read_diagram(text.replace(f"', {size}", "'") if size else text, lines.shape)
    except ParseError:
        if not (after_moves := _from_moves(build, lines, text, turn)):
            raise
        return after_moves
    return build(*from_text(diagram.cells), _whose_turn(diagram, lines, turn))


def _whose_turn(diagram: Diagram, lines: Lines, turn: int | None) -> int:
    """Unless it is given, the side with fewer marks moves. An impossible board is refused."""
    cells, width = diagram.cells, lines.width
    x_won, o_won = map(lines.has_line, from_text(cells))
    if x_won and o_won:
        raise ParseError("both X and O have won, but a game ends at the first line")
    for column in range(width if lines.gravity else 0):
        if "." in cells[column::width].lstrip("."):
            raise ParseError(
                f"column {column + 1} has a disc floating above an empty cell: "
                "is the board upside down?"
            )
    if turn:
        return turn
    lead = cells.count("X") - cells.count("O")
    counts = f"the marks number {cells.count('X')} for X and {cells.count('O')} for O"
    if abs(lead) > 1:
        raise UnclearTurnError(f"{counts}, so the turn cannot be told: give the player to move")
    if lead and (o_won if lead > 0 else x_won):
        raise UnclearTurnError(f"{counts}, so play went on after a win: give the player to move")
    return -lead or usual_player(() if x_won or o_won else diagram.titles)


def _from_moves(build: Build[P], lines: Lines, text: str, turn: int | None) -> P | None:
    """The position after the moves, if that is what `text` holds."""
    starts: list[Any] = [build(0, 0, 1), build(0, 0, -1)]
    named = {starts[0].move_name(move): move for move in starts[0].moves()}
    first, last = next(iter(named)), next(reversed(named))
    pattern = r"\d" if len(last) == 1 else r"\d+"
    if lines.gravity:
        text = _without_score(text, lines.width)
    elif len(lines.shape) == 2:
        text = pairs_as_coordinates(text, lines.shape[0], lines.width)
        named |= coordinates(lines.shape[0], lines.width)
        pattern = r"[a-c][1-3]|\d" if first == "1" else COORDINATE
    rows = "\n".join(line for line in text.split("\n") if not is_title(line))
    is_marks = re.fullmatch(r"[012XO\W]*", rows) and re.search(r"0|-1|\S  |\t", rows)
    if is_marks and 2 * len(rows) > lines.size:  # It is a board of numbers that could not be read.
        return None
    if not (transcript := read_transcript(text, pattern)):
        return None
    if first == "1" and re.search(r"\[\s*\d", text):
        raise ParseError(
            "if this is a list of moves, are they counted from 0, as programs do, or from 1? "
            "Write them with no brackets, counted from 1"
        )

    def why_not(_: object, name: str) -> str:
        if name not in named:
            return f"the moves run from {first} to {last}"
        return "the column is full" if lines.gravity else "it is already taken"

    position: P = replay(transcript, Notation(pattern, named.get, why_not), starts, turn)
    return position


def _without_score(text: str, width: int) -> str:
    """A line of Pascal Pons's test sets has a score after the columns."""
    if not (found := re.fullmatch(r"(\d{3,}) +(-?\d\d?)", text.strip())):
        return text
    if set(found[2]) <= set("123456789"[:width]):
        raise ParseError("is the last number a score or more moves? Drop it, or drop the space")
    return found[1]
