"""What `predict` says of each move, in numbers, words and pictures."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from lazytree.drawing.predicted import DrawnOnBoard
from lazytree.position import Move, Position
from lazytree.wording import number

Result = Literal["win", "draw", "loss", "unknown"]


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a move turns out for the player who makes it, if both sides then play their best.

    A win or loss has its `plies` to the end, counting this move. In a game that is played for a
    margin, it has the mover's final `margin` instead. In words, a turn is a move and its reply:

    >>> [str(Outcome("win", plies)) for plies in (1, 3, 5)], str(Outcome("loss", 2))
    (['wins now', 'wins in 2', 'wins in 3'], 'loses in 1')
    """

    result: Result
    plies: int | None = None
    margin: float | None = None

    def __str__(self) -> str:
        verb = {"win": "wins", "loss": "loses"}.get(self.result)
        if verb and self.margin is not None:
            return f"{verb} by {number(abs(self.margin))}"
        if verb and self.plies is not None:
            return f"{verb} now" if self.plies == 1 else f"{verb} in {(self.plies + 1) // 2}"
        return verb or self.result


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
