"""Deepening against the clock. The search stays pure: it is the position that reads the time."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf
from numbers import Real
from time import perf_counter
from typing import NamedTuple

from lazytree.folding import MAX_DEPTH
from lazytree.position import Move, Position
from lazytree.search.deepening import DepthResult, deepen

_SHARE = 0.9  # of the time is for searching. The rest is for stopping, which frees the tables.


class _TimeIsUpError(Exception):
    """Ends a search in the middle of a pass."""


class _OnTheClock(NamedTuple):
    """A position in which no move can be played after the `deadline`."""

    position: Position
    deadline: float

    @property
    def player(self) -> int:
        return self.position.player

    def moves(self) -> Sequence[Move]:
        return self.position.moves()

    def play(self, move: Move) -> "_OnTheClock":
        if perf_counter() > self.deadline:
            raise _TimeIsUpError
        return _OnTheClock(self.position.play(move), self.deadline)

    def score(self) -> float:
        return self.position.score()


def deepen_for(seconds: float, position: Position, depth: int | None) -> list[DepthResult]:
    """The results of the passes of `deepen` that end within `seconds`, down to `depth`."""
    timed, results = _OnTheClock(position, perf_counter() + _SHARE * seconds), []
    with suppress(_TimeIsUpError):
        for result in deepen(timed):
            results.append(result)
            if result.depth == min(depth or MAX_DEPTH, MAX_DEPTH):
                break
    return results


def optional_seconds(seconds: object) -> float | None:
    """Check a time limit, for which `None` means that there is none."""
    if seconds is None:
        return None
    if isinstance(seconds, bool) or not isinstance(seconds, Real):
        raise TypeError(f"seconds must be a number, not {seconds!r}")
    if not 0 < float(seconds) < inf:
        raise ValueError(f"seconds must be more than 0, and finite, not {seconds}")
    return float(seconds)
