"""What `predict` says of each move, in numbers, words and pictures."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal, NamedTuple

from lazytree._support.limits import OutOfNodesError
from lazytree.drawing.predicted import DrawnOnBoard
from lazytree.kit.wording import number
from lazytree.position import Move, Position, sign
from lazytree.position_checks import require_player

Result = Literal["win", "draw", "loss", "unknown"]
_RESULTS: dict[int, Result] = {1: "win", 0: "draw", -1: "loss"}


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a move turns out for the player who makes it, if both sides then play their best.

    A win or loss has its `plies` to the end, counting this move. In a game that is played for a
    margin, it has the mover's final `margin` instead. In words, it counts `turns`: the mover's own
    moves among those plies, which is every other one unless a player moves twice.

    >>> [str(Outcome("win", plies)) for plies in (1, 3, 5)], str(Outcome("loss", 2))
    (['wins now', 'wins in 2', 'wins in 3'], 'loses in 1')
    >>> str(Outcome("win", 3, turns=3))
    'wins in 3'
    """

    result: Result
    plies: int | None = None
    margin: float | None = None
    turns: int | None = field(default=None, kw_only=True, compare=False, repr=False)

    def __str__(self) -> str:
        verb = {"win": "wins", "loss": "loses"}.get(self.result)
        if verb and self.margin is not None:
            return f"{verb} by {number(abs(self.margin))}"
        if not verb or self.plies is None:
            return verb or self.result
        if self.plies == 0:
            return "has won" if self.result == "win" else "has lost"
        turns = self.turns or (self.plies + 1) // 2
        return f"{verb} now" if self.plies == 1 else f"{verb} in {turns}"


UNKNOWN = Outcome("unknown")


class Length(NamedTuple):
    """How long a decided game lasts: its `plies`, and how many of them are the `winners`."""

    plies: int = 0
    winners: int = 0

    def after(self, player: int, winner: int) -> "Length":
        """The same line, with a move by `player` put in front."""
        return Length(self.plies + 1, self.winners + (player == winner))


def length_along(line: Iterator[Position], plies: int, winner: int) -> Length:
    """Follow a best line that is known to take `plies`, to see whose moves they are.

    The search has just been along it, so this takes few nodes. Should even those be lacking, the
    sides are taken to alternate from there on.
    """
    players: list[int] = []
    with suppress(OutOfNodesError):
        players.extend(require_player(position.player) for position in islice(line, plies))
    while len(players) < plies:
        players.append(-players[-1])
    return Length(plies, players.count(winner))


def outcome_for(mover: int, winner: int, length: Length | None = None) -> Outcome:
    """What it means for `mover` that `winner`, or with 0 nobody, wins."""
    if not (winner and length):
        return Outcome(_RESULTS[mover * winner])
    turns = length.winners if mover == winner else length.plies - length.winners
    return Outcome(_RESULTS[mover * winner], length.plies, turns=turns)


def margin_for(mover: int, value: float) -> Outcome:
    """What it means for `mover` that a game which is played for a margin ends on `value`."""
    return Outcome(_RESULTS[mover * sign(value)], margin=mover * value)


class Predictions(DrawnOnBoard[Outcome]):
    """A read-only mapping from each legal move to its `Outcome`. It draws itself on the board."""

    def __init__(self, position: Position, outcomes: Mapping[Move, Outcome]) -> None:
        self._position, self._outcomes = position, dict(outcomes)

    def __getitem__(self, move: Move) -> Outcome:
        return self._outcomes[move]

    def __iter__(self) -> Iterator[Move]:
        return iter(self._outcomes)

    def __len__(self) -> int:
        return len(self._outcomes)

    def __repr__(self) -> str:
        return f"Predictions({self._position!r}, {self._outcomes!r})"
