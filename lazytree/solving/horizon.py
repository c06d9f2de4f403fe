"""What can one side force within so many plies? The question is itself a game, so it is solved."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from math import inf
from typing import Any

from lazytree._support.limits import OutOfNodesError
from lazytree.kit.optional import Hints, hints_for, plies_to_score, scores_margin, scores_speed
from lazytree.position import Move, Position
from lazytree.position_checks import require_player
from lazytree.solving.null_window import NullWindowSearch, score_of
from lazytree.solving.outcomes import UNKNOWN, Outcome, length_along, margin_for, outcome_for
from lazytree.solving.solver import exceeds, value_of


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
        return self.side * require_player(self.position.player)

    def moves(self) -> Sequence[Move]:
        return self.position.moves() if self.plies else ()

    def play(self, move: Move) -> "Horizon":
        return Horizon(self.position.play(move), self.plies - 1, self.side, self.hints)

    def score(self) -> float:
        return -inf if self.position.moves() else self.side * score_of(self.position)

    def key(self) -> Hashable:
        return self.position, self.plies, self.side

    def candidates(self) -> Iterable[Move]:
        return self.hints.candidates(self.position) if self.hints and self.plies else ()

    def bounds(self) -> tuple[float, float]:
        if not self.hints:
            return -inf, inf
        worst, best = sorted(self.side * bound for bound in self.hints.bounds(self.position))

        def is_in_time(score: float) -> bool:
            return plies_to_score(self.position, self.side * score) <= self.plies

        return (
            worst if 0 < worst < inf and is_in_time(worst) else -inf,
            best if best < 0 or best == inf or is_in_time(best) else -1,
        )


def outcome_within(
    search: NullWindowSearch, mover: int, after: Position, depth: int | None
) -> Outcome:
    """The outcome of the move that led to `after`, if it is forced within `depth` plies.

    `search` is one for `Horizon` games. The horizon moves out a ply at a time, so the first win
    that is found is the quickest.
    """
    for plies in count() if depth is None else range(depth):
        for_x, for_o = Horizon.of(after, plies, 1), Horizon.of(after, plies, -1)
        search.budget.spend()
        winner = exceeds(search, for_x, 0) - exceeds(search, for_o, 0)
        if not winner and min(search.test(for_x, 0), search.test(for_o, 0)) < 0:
            continue
        if scores_margin(after):
            value = _value(search, after, plies if depth is None else depth - 1)
            return outcome_for(mover, winner) if value is None else margin_for(mover, value)
        if not winner:
            return outcome_for(mover, 0)
        length = length_along(_line(search, after, plies, winner), plies, winner)
        return outcome_for(mover, winner, length.after(mover, winner))
    return UNKNOWN


def _value(search: NullWindowSearch, position: Position, plies: int) -> float | None:
    """The exact value, if neither side could do better beyond the horizon."""
    with suppress(OutOfNodesError):
        for_x, for_o = (value_of(search, Horizon.of(position, plies, side)) for side in (1, -1))
        return for_x if for_x == -for_o else None
    return None


def _line(
    search: NullWindowSearch, position: Position, plies: int, winner: int
) -> Iterator[Position]:
    """The positions along a win that takes exactly `plies`."""

    def is_won(position: Position, plies: int) -> bool:
        return plies >= 0 and exceeds(search, Horizon.of(position, plies, winner), 0)

    for left in reversed(range(plies)):
        yield position
        children = map(position.play, search.choices(Horizon.of(position, left + 1, winner)))
        if position.player == winner:
            position = next(child for child in children if is_won(child, left))
        else:
            position = next(child for child in children if not is_won(child, left - 1))
