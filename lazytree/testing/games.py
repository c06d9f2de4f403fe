"""Check that a game keeps the promises of `Position`, and of the optional members it has."""

from collections import deque
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from random import Random
from typing import Any

from lazytree.drawing.display import draw
from lazytree.errors import TooDeepError
from lazytree.limits import OutOfNodesError
from lazytree.optional import offers
from lazytree.position import Move
from lazytree.solving.prover import Call, run
from lazytree.testing.promises import (
    BrokenPromiseError,
    Looks,
    behaviour,
    check_hints,
    checked_looks,
    checked_play,
    is_hashable,
)
from lazytree.testing.report import Report, crash

Line = tuple[Move, ...]
# Budgets, in moves played: near the start, for solving the whole game, and for each ending.
_OPENING, _WHOLE, _ENDING, _ENDINGS, _LONGEST = 1_000, 17_000, 400, 20, 1_000


def check_game(position: Any) -> Report:
    """Explore the game from `position`, and report the first broken promise with the moves to it.

    A small game is checked whole. Of a large one it checks the opening, and seeded random games
    with their endings. The optional members are compared with plain minimax.

    >>> from lazytree.games import Nim
    >>> check_game(Nim([1, 2]))
    ✓ Passed: no fault in the whole game, 8 positions.
    """
    inspector = _Inspector()
    try:
        inspector.opening(position)
        inspector.budget = _WHOLE
        is_whole = inspector.solve(position, ())
        for seed in () if is_whole else range(_ENDINGS):
            inspector.random_game(position, Random(seed))
    except _FaultError as fault:
        return fault.report()
    extent = "the whole game," if is_whole else "a sample of"
    return Report(True, f"no fault in {extent} {len(inspector.seen):,} positions.")


class _FaultError(Exception):
    def __init__(self, position: Any, line: Line, words: str) -> None:
        self.position, self.line, self.words = position, line, words

    def report(self) -> Report:
        shown = ", ".join(map(repr, self.line[:40])) + (", …" if self.line[40:] else "")
        where = f"after the moves [{shown}]" if shown else "at the start"
        picture = None
        with suppress(Exception):  # A broken position may well be unable to draw itself.
            picture = draw(self.position)
        return Report(False, f"{where}, {self.words}.", self.position, self.line, picture=picture)


class _Inspector:
    def __init__(self) -> None:
        self.seen: dict[Any, tuple[Looks, dict[Move, Any]]] = {}
        self.values: dict[Any, float] = {}
        self.by_key: dict[Hashable, tuple[float, Line]] = {}
        self.budget = 0

    def opening(self, start: Any) -> None:
        """Go breadth first, so that a fault near the start is reported by a shortest line."""
        self.budget = _OPENING
        queue: deque[tuple[Any, Line]] = deque([(start, ())])
        with suppress(OutOfNodesError):
            while queue and len(queue[0][1]) < _LONGEST:
                position, line = queue.popleft()
                known = len(self.seen)
                children = self.children(position, line)
                if len(self.seen) > known:
                    queue.extend((child, (*line, move)) for move, child in children.items())

    def random_game(self, position: Any, dice: Random) -> None:
        """Play to the end, then solve ever earlier positions while the budget lasts."""
        visited: list[tuple[Any, Line]] = [(position, ())]
        while len(visited) < _LONGEST:
            position, line = visited[-1]
            with _blaming(position, line):
                if not (moves := checked_looks(position).moves):
                    break
                move = dice.choice(moves)
                visited.append((position.play(move), (*line, move)))
        self.budget = _ENDING
        for position, line in reversed(visited):
            if not self.solve(position, line):
                break

    def solve(self, position: Any, line: Line) -> bool:
        """Check all that follows from `position`. False if the budget runs out."""
        try:
            run(position, self._value(position, line))
        except OutOfNodesError:
            return False
        except TooDeepError:
            raise _FaultError(
                position, line, "a position can repeat, so play may never end"
            ) from None
        return True

    def children(self, position: Any, line: Line) -> dict[Move, Any]:
        """Check one position's four members, and return the positions after it."""
        with _blaming(position, line):
            if is_hashable(position) and position in self.seen:
                looks, children = self.seen[position]
                if behaviour(position) != looks[:3]:
                    raise BrokenPromiseError(
                        "two equal positions differ in their player, moves or score"
                    )
                return children
            looks = checked_looks(position)
            self.budget -= len(looks.moves)
            if self.budget < 0:
                raise OutOfNodesError
            children = {move: checked_play(position, move, looks) for move in looks.moves}
            self.seen[position] = looks, children
            return children

    def _value(self, position: Any, line: Line) -> Call[float]:
        children = self.children(position, line)
        if position in self.values:
            return self.values[position]
        if len(line) > 2 * _LONGEST:
            raise OutOfNodesError
        worth = {}
        for move, child in children.items():
            worth[move] = yield child, self._value(child, (*line, move))
        choose = max if position.player > 0 else min
        self.values[position] = value = choose(worth.values()) if worth else position.score()
        with _blaming(position, line):
            self._check_key(position, line, value)
            check_hints(position, value, worth, children)
            if behaviour(position) != self.seen[position][0][:3]:
                raise BrokenPromiseError("an optional member mutated the position")
        return value

    def _check_key(self, position: Any, line: Line, value: float) -> None:
        if offers(position, "key"):
            other_value, other_line = self.by_key.setdefault(position.key(), (value, line))
            if other_value != value:
                raise BrokenPromiseError(
                    f"the value is {value}, but key() is the same as after the moves "
                    f"{list(other_line)}, where it is {other_value}"
                )


@contextmanager
def _blaming(position: Any, line: Line) -> Iterator[None]:
    """Turn whatever goes wrong into a fault at this position."""
    try:
        yield
    except OutOfNodesError:
        raise
    except BrokenPromiseError as error:
        raise _FaultError(position, line, str(error)) from None
    except NotImplementedError:
        raise _FaultError(position, line, "a method is not written yet") from None
    except Exception as error:
        raise _FaultError(position, line, f"the game {crash(error)}") from None
