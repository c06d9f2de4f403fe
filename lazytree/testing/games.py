"""Check that a game keeps to the contract of `Position`, and of the optional members it has."""

from collections import deque
from collections.abc import Hashable, Iterator
from contextlib import suppress
from math import inf
from numbers import Real
from random import Random
from time import monotonic
from typing import Any

from lazytree._support.limits import OutOfNodesError
from lazytree.kit.arguments import is_hashable
from lazytree.kit.optional import chances, offers, scores_margin, side_name
from lazytree.kit.wording import number, plural
from lazytree.position import CHANCE, Move
from lazytree.random_play import random_moves
from lazytree.solving.null_window import Recursion, run
from lazytree.testing.contract import (
    ContractError,
    Snapshot,
    behaviour,
    check_drawing,
    check_hints,
    checked_play,
    checked_snapshot,
    is_same_value,
)
from lazytree.testing.faults import FaultError, Line, call_checked, is_built_in
from lazytree.testing.hints import joined
from lazytree.testing.inspection.runaway import capped_printing
from lazytree.testing.report import Report

# Budgets, in moves played: near the start, for solving the whole game, and for each ending.
_OPENING, _WHOLE, _ENDING, _ENDINGS = 1_000, 17_000, 400, 20
_LONGEST, _ENDLESS = 1_000, 20_000  # The moves of a game that are checked, and that are played.
_MUST_END = "Should the game have ended by then? moves() must be empty once it is over."
_NOT_THE_RULES = "The rules were not checked: test those with examples, or with check_rules."


def check_game(position: Any, *, seconds: float = 10) -> Report:
    """Can the searches use this game? Report the first fault, with the moves that lead to it.

    A small game is checked whole. Of a large one it checks the opening, and seeded random games
    with their endings. A slow one gets a smaller sample, so as to end in about `seconds`.

    The optional members are compared with the true values. The game may have dice, and its
    positions may repeat, so long as it can end. Whether its rules are the ones that you meant,
    the check cannot know.

    >>> from lazytree.games import Nim
    >>> check_game(Nim([1, 2])).message
    'a search can use the whole game, 8 positions. The rules were not checked: ...'
    """
    if not (isinstance(seconds, Real) and seconds > 0):
        raise ValueError(f"seconds must be a number above 0, not {seconds!r}")
    inspector = _Inspector(position, seconds)
    try:
        with capped_printing():
            is_whole = inspector.explore()
            inspector.check_estimates(is_whole)
    except FaultError as fault:
        return fault.report()
    extent = "the whole game," if is_whole else "a sample of"
    found = f"a search can use {extent} {plural(len(inspector.seen), 'position')}."
    return Report(True, joined(found, *inspector.remarks(is_whole), _NOT_THE_RULES))


class _Inspector:
    def __init__(self, start: Any, seconds: float) -> None:
        self.start, self.seconds = start, seconds
        self.seen: dict[Any, tuple[Snapshot, dict[Move, Any]]] = {}
        self.values: dict[Any, float | None] = {}  # None where play can go round in a circle.
        self.by_key: dict[Hashable, tuple[float, Line]] = {}
        self.final_scores: set[float] = set()
        self.large_estimates: dict[float, tuple[Any, Line]] = {}  # Where each was first met.
        self.unended = 0  # The moves of a random game that was not seen to end.
        self.budget, self.deadline = 0, 0.0
        self.repeats = self.was_late = self.has_played_on = False

    def explore(self) -> bool:
        """Check as much as the budgets allow. True if that is the whole game."""
        began, seconds = monotonic(), self.seconds
        self.deadline = began + 0.3 * seconds
        self.breadth_first(_OPENING)
        self.budget, self.deadline = _WHOLE, began + 0.6 * seconds
        is_whole = self.solve(self.start, ())
        if self.repeats:
            is_whole = self.solve_with_repeats()
        self.deadline = began + seconds
        with suppress(OutOfNodesError):
            for seed in () if is_whole else range(_ENDINGS):
                self.random_game(Random(seed))
        return is_whole

    def remarks(self, is_whole: bool) -> Iterator[str]:
        """What is allowed, but may not be what the author meant."""
        players = {snapshot.player for snapshot, _ in self.seen.values() if snapshot.moves}
        where = "" if is_whole else " in the sample"
        if self.was_late and not is_whole:
            yield "Time ran out: to check more, give more seconds=."
        if self.has_dice():
            yield "It has dice: where player is 0, that is CHANCE."
        if self.repeats:
            yield "Its positions can repeat, so its tree is infinite."
        if self.unended:
            yield f"A random game had not ended after {self.unended:,} moves."
        elif not self.final_scores:
            yield "No game was followed to its end."
        for side in (1, -1):
            name = f"{side_name(self.start, side)} (player {side:+})"
            if side not in players:
                yield f"{name} never moves{where}: does play() pass the turn?"
            elif self.final_scores and not self.wins(side):
                yield f"{name} never wins{where}: is score() always from +1's side?"

    def has_dice(self) -> bool:
        return any(each.player == CHANCE and each.moves for each, _ in self.seen.values())

    def wins(self, side: int) -> list[float]:
        """How much `side` wins by, in the finished games that were met."""
        return [side * score for score in self.final_scores if side * score > 0]

    def check_estimates(self, is_whole: bool) -> None:
        """No estimate may be worth as much as a win. One between -1 and 1 is always allowed."""
        otherwise = min(self.wins(1) + self.wins(-1), default=1) if is_whole else inf
        upper, lower = (max(1, min(self.wins(side), default=otherwise)) for side in (1, -1))
        for score, (position, line) in self.large_estimates.items():
            if not -lower < score < upper:
                words = (
                    f"score() is {score}, but an estimate must lie strictly between "
                    f"{number(-lower)} and {number(upper)}, or it counts for as much as a win"
                )
                hint = f"{_MUST_END} If this is a running margin, set scored_by_margin = True."
                raise FaultError(position, line, words, hint)

    def snapshot(self, position: Any, line: Line) -> Snapshot:
        """Check what one position shows without a move, and note its score."""
        self.require_time()
        snapshot = call_checked(position, line, checked_snapshot)
        if not is_built_in(position):
            call_checked(position, line, check_drawing, snapshot.moves)
        if not snapshot.moves:
            self.final_scores.add(snapshot.score)
        elif abs(snapshot.score) >= 1 and not scores_margin(position):
            self.large_estimates.setdefault(snapshot.score, (position, line))
        return snapshot

    def require_time(self) -> None:
        if self.seen and monotonic() > self.deadline:
            self.was_late = True
            raise OutOfNodesError

    def breadth_first(self, budget: int) -> dict[Any, Line] | None:
        """A shortest line to every position, or `None` if there are too many."""
        self.budget = budget
        lines: dict[Any, Line] = {}
        queue: deque[tuple[Any, Line]] = deque([(self.start, ())])
        with suppress(OutOfNodesError):
            while queue and len(queue[0][1]) < _LONGEST:
                position, line = queue.popleft()
                children = self.children(position, line)
                if position not in lines:
                    lines[position] = line
                    queue.extend((child, (*line, move)) for move, child in children.items())
            return None if queue else lines
        return None

    def random_game(self, rng: Random) -> None:
        """Play to the end, then solve ever earlier positions while the budget lasts."""
        game = random_moves(self.start, rng)
        visited: list[tuple[Any, Line]] = [(self.start, ())]
        while self.snapshot(*visited[-1]).moves and len(visited) < _LONGEST:
            position, line = visited[-1]
            move, after = call_checked(position, line, lambda _: next(game))
            visited.append((after, (*line, move)))
        if len(visited) == _LONGEST and not self.has_played_on:  # One long game is enough.
            self.play_on(game, *visited[-1])
            # Where positions repeat, random play can wander for long in a game that does end.
            if self.unended and len(dict(visited)) == _LONGEST:
                words = (
                    f"the game is not over, nor is it after {_ENDLESS:,} random moves, "
                    "so it may never end"
                )
                raise FaultError(*visited[20], words, _MUST_END)
        self.budget = _ENDING
        for position, line in reversed(visited):
            if not self.solve(position, line):
                break

    def play_on(self, game: Iterator[tuple[Move, Any]], position: Any, line: Line) -> None:
        """See whether a random game that has got as far as `position` ends, and check no more."""
        self.has_played_on, moves = True, list(line)
        self.deadline += self.seconds  # Or a slow computer would pass a game that never ends.
        while self.unended < _ENDLESS:
            self.unended = len(moves)
            self.require_time()
            if not (step := call_checked(position, moves, lambda _: next(game, None))):
                self.unended = 0
                self.snapshot(position, tuple(moves))
                return
            move, position = step
            moves.append(move)

    def solve(self, position: Any, line: Line) -> bool:
        """Check all that follows from `position`. False if the budget runs out."""
        try:
            run(position, self._value(position, line, set()))
        except OutOfNodesError:
            return False
        return True

    def solve_with_repeats(self) -> bool:
        """Check the positions that `solve` could not value. False if there are too many."""
        if not (lines := self.breadth_first(self.budget)):
            return False
        if all(self.seen[position][0].moves for position in lines):
            words = "no moves lead to a finished game, so play may never end"
            raise FaultError(self.start, (), words)
        if self.has_dice():  # The values could then only be approached, and never reached.
            return True
        # Endless play is a draw. So start from 0, and pass values back until none changes.
        values: dict[Any, Any] = dict.fromkeys(lines, 0)
        before = None
        while values != before:
            before = dict(values)
            for position in reversed(lines):
                values[position] = self._backed_up(position, values)
        for position, line in lines.items():
            call_checked(position, line, self._check_hints, line, values)
        return True

    def children(self, position: Any, line: Line) -> dict[Move, Any]:
        """Check one position's four members, and return the positions after it."""
        if self.seen and is_hashable(position) and position in self.seen:
            snapshot, children = self.seen[position]
            if call_checked(position, line, behaviour) != snapshot[:3]:
                words = "two equal positions differ in their player, moves or score"
                raise FaultError(position, line, words)
            return children
        snapshot = self.snapshot(position, line)
        self.budget -= len(snapshot.moves)
        if self.budget < 0:
            raise OutOfNodesError
        children = {
            move: call_checked(position, line, checked_play, move, snapshot)
            for move in snapshot.moves
        }
        self.seen[position] = snapshot, children
        return children

    def _value(self, position: Any, line: Line, above: set[Any]) -> Recursion[None]:
        children = self.children(position, line)
        if position in self.values:
            return
        if len(line) > 2 * _LONGEST:
            raise OutOfNodesError
        above.add(position)
        for move, child in children.items():
            if is_hashable(child) and child in above:
                self.children(child, (*line, move))
                self.repeats = True
            else:
                yield child, self._value(child, (*line, move), above)
        above.remove(position)
        if any(self.values.get(child) is None for child in children.values()):
            self.values[position] = None
        else:
            self.values[position] = self._backed_up(position, self.values)
            call_checked(position, line, self._check_hints, line, self.values)

    def _backed_up(self, position: Any, values: dict[Any, Any]) -> Any:
        snapshot, children = self.seen[position]
        if snapshot.player == CHANCE and children:
            return sum(chance * values[children[move]] for move, chance in chances(position))
        choose = max if snapshot.player > 0 else min
        return choose((values[child] for child in children.values()), default=snapshot.score)

    def _check_hints(self, position: Any, line: Line, values: dict[Any, Any]) -> None:
        value, (snapshot, children) = values[position], self.seen[position]
        if offers(position, "key"):
            other_value, other_line = self.by_key.setdefault(position.key(), (value, line))
            if not is_same_value(other_value, value):
                raise ContractError(
                    f"the value is {value}, but key() is the same as after the moves "
                    f"{list(other_line)}, where it is {other_value}"
                )
        worth = {move: values[child] for move, child in children.items()}
        check_hints(position, value, worth, children)
        if behaviour(position) != snapshot[:3]:
            raise ContractError("an optional member mutated the position")
