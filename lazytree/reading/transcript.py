"""Read the moves that were played, and play them again."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from lazytree.errors import IllegalMoveError, ParseError
from lazytree.kit.bits import coordinate
from lazytree.position import Move, P
from lazytree.reading.text import is_title
from lazytree.reading.turn import SIDES, usual_player

COORDINATE = r"[a-z]\d\d?"
_GAP = r"""[\s,;>→'"-]*+"""
_NUMBER = r"(?<![\w.])(?:move )?(\d+)[.):](?=\s+\w|[a-z])"


class Notation(NamedTuple):
    """The `pattern` of a move's name, the move that it names, and why that could not be played."""

    pattern: str
    move_named: Callable[[str], Move | None]
    why_not: Callable[[Any, str], str]


class Written(NamedTuple):
    """A move's name, and the side that is said to have made it."""

    name: str
    side: int | None = None


class Transcript(NamedTuple):
    moves: Sequence[Written]
    titles: Sequence[str] = ()


def read_transcript(text: str, pattern: str) -> Transcript | None:
    r"""The moves, after any titles; or `None` if most of `text` is something else.

    >>> read_transcript("1. f5 d6\n2. X: c5", COORDINATE).moves
    [Written(name='f5', side=None), Written(name='d6', side=None), Written(name='c5', side=1)]
    """
    move = re.compile(rf"(?:({'|'.join(SIDES)})(?: plays)?:? ?)??({pattern})")
    moves_at_start = re.compile(rf"(?:{_GAP}(?>{move.pattern}))*+{_GAP}\.?")

    def bare(line: str) -> str:
        return re.sub(rf"^ *moves ?[:=]|{_NUMBER}", " ", line.lower()).strip(" []")

    def stray(line: str) -> str:
        return moves_at_start.sub("", bare(line), count=1)

    def is_aside(line: str) -> bool:
        return is_title(line) and bool(stray(line))

    lines = list(filter(str.strip, text.split("\n")))
    titles = list(takewhile(is_aside, lines))
    lines = lines[len(titles) :]
    while lines and is_aside(lines[-1]) and not re.search(r"\d", lines[-1]):  # It holds no move.
        titles.append(lines.pop())
    found = [move.findall(bare(line)) for line in lines]
    if not any(found) or 2 * len("".join(map(stray, lines))) > len("".join(lines)):
        return None
    for words in filter(None, map(stray, lines)):
        if len(lines) > 2:  # It is more likely to be a board with a fault.
            return None
        raise ParseError(f"{words[:20]!r} is not a move: write only the moves, as they are typed")
    numbers = re.findall(_NUMBER, "\n".join(lines).lower())
    if numbers != [str(number + 1) for number in range(len(numbers))]:
        raise ParseError("the moves are not numbered 1, 2, 3 and so on: drop the numbers")
    if not numbers and sum(len(moves) > 1 for moves in found) > 1:
        raise ParseError(
            "this may be several games: give one at a time, with its moves on one line"
        )
    moves = [Written(name, SIDES.get(side)) for line in found for side, name in line]
    return Transcript(moves, titles)


def replay(transcript: Transcript, notation: Notation, starts: Sequence[P], turn: int | None) -> P:
    """The position after the moves, from the first of `starts` that agrees with what is said."""
    first = transcript.moves[0].side if transcript.moves else None
    if not first and not turn:
        usual_player(transcript.titles)
    for start in [start for start in starts if start.player == first] or starts:
        position = start
        for number, written in enumerate(transcript.moves, 1):
            position = _after(position, written, number, notation)
        for end in position, _past_any_pass(position):
            if turn in (None, end.player):
                return end
    raise ParseError(f"after these moves it is {_turn_of(position)}")


def _after(position: P, written: Written, number: int, notation: Notation) -> P:
    move = notation.move_named(written.name)
    if move not in position.moves():
        position = _past_any_pass(position)
    if not position.moves():
        fault = "the game is already over"
    elif written.side not in (None, position.player):
        fault = f"it is {_turn_of(position)}"
    else:
        try:
            return position.play(move)
        except IllegalMoveError:
            fault = notation.why_not(position, written.name)
    raise ParseError(f"move {number} cannot be {written.name}: {fault}")


def _past_any_pass(position: Any) -> Any:
    """A pass that is forced may be left out."""
    moves, name = position.moves(), getattr(position, "move_name", str)
    return position.play(moves[0]) if len(moves) == 1 and name(moves[0]) == "pass" else position


def _turn_of(position: Any) -> str:
    return "X's turn" if position.player > 0 else "O's turn"


def coordinates(height: int, width: int) -> Mapping[str, int]:
    """Each cell, by a name such as d3."""
    return {coordinate(cell, width): cell for cell in range(height * width)}


def pairs_as_coordinates(text: str, height: int, width: int) -> str:
    """A text of nothing but (row, column) pairs, as coordinates. Any other text is unchanged.

    >>> pairs_as_coordinates("[(0, 0), (1, 2)]", 3, 3), pairs_as_coordinates("(3, 1)", 3, 3)
    ('a1 c2', 'a3')
    """
    pair = r"[\[(](\d\d?), ?(\d\d?)[\])]"
    pairs = [(int(row), int(column)) for row, column in re.findall(pair, text)]
    if not pairs or re.sub(rf"^moves ?[:=]|{pair}", "", text).strip("[], \n"):
        return text
    firsts = [
        first
        for first in (0, 1)
        if all(0 <= y - first < height and 0 <= x - first < width for y, x in pairs)
    ]
    if len(firsts) != 1:
        fault = "could count from 0 or from 1" if firsts else "run off the board"
        raise ParseError(f"the pairs {fault}: write the moves as coordinates, such as b2 a1")
    return " ".join(coordinate((y - firsts[0]) * width + x - firsts[0], width) for y, x in pairs)
