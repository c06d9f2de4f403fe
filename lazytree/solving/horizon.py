"""What can one side force within so many plies? The question is itself a game, so it is solved."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any

from lazytree.optional import Hints, hints_for, scores_speed
from lazytree.position import Move, Position


@dataclass(frozen=True, slots=True)
class Horizon:
    """A game as `side` sees it, who maximises here and loses everything unless it ends in time.

    The game's own hints are about values, not lengths. They carry over only where a score tells
    when the game ended, and then only to the question of a draw or better.
    """

    position: Any
    plies: int
    side: int
    hints: Hints | None

    @staticmethod
    def of(position: Position, plies: int, side: int) -> "Horizon":
        return Horizon(
            position, plies, side, hints_for(position) if scores_speed(position) else None
        )

    @property
    def player(self) -> int:
        return self.side * int(self.position.player)

    def moves(self) -> Sequence[Move]:
        return self.position.moves() if self.plies else ()

    def play(self, move: Move) -> "Horizon":
        return Horizon(self.position.play(move), self.plies - 1, self.side, self.hints)

    def score(self) -> float:
        return -inf if self.position.moves() else self.side * self.position.score()

    def key(self) -> Hashable:
        return self.position, self.plies, self.side

    def candidates(self) -> Iterable[Move]:
        return self.hints.candidates(self.position) if self.hints and self.plies else ()

    def bounds(self) -> tuple[float, float]:
        if not self.hints:
            return -inf, inf
        worst, best = sorted(self.side * bound for bound in self.hints.bounds(self.position))

        def is_in_time(score: float) -> bool:
            return bool(self.position.plies_to_score(self.side * score) <= self.plies)

        return (
            worst if 0 < worst < inf and is_in_time(worst) else -inf,
            best if best < 0 or best == inf or is_in_time(best) else -1,
        )
