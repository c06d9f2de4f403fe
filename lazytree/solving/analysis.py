"""All that can be said of one position: its value, its best line and every move's outcome."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, reduce

from lazytree._support.limits import Budget, OutOfNodesError
from lazytree.kit.optional import (
    known_win,
    least_win,
    scores_margin,
    scores_speed,
)
from lazytree.position import Move, Position
from lazytree.position_checks import require_position
from lazytree.solving.null_window import score_of
from lazytree.solving.oracle import Forward, Oracle, Solver, preferred_move
from lazytree.solving.outcomes import Predictions
from lazytree.solving.prediction import judge_moves
from lazytree.solving.solver import Solution, solution_of, solution_so_far


class Analysis:
    """Ask for the `solution`, the `best_line` and the `predictions`, in that order.

    They share one table and one budget. The value may take `max_nodes`. The others get what it
    leaves and an eighth more, so that a quick loss is seen even in a game too large to solve.
    `progress` is called every few thousand nodes, with what is known and the share of work done.
    If the value is not found, `win` holds the first moves of any win that the game itself knows.

    >>> from lazytree.games import Nim
    >>> analysis = Analysis(Nim([1, 2]), 1000)
    >>> analysis.solution().value, analysis.best_line(), str(analysis.predictions()[1, 1])
    (1, [(1, 1), (0, 1), (1, 1)], 'wins in 2')
    """

    def __init__(
        self,
        position: Position,
        max_nodes: int,
        progress: Callable[[Solution, float], object] | None = None,
    ) -> None:
        self._position, self._progress = require_position(position), progress
        self._budget, self._total = Budget(max_nodes), max_nodes + max_nodes // 8
        self._oracle = Oracle(position, self._budget)
        self.win: Sequence[Move] = ()

    def solution(self) -> Solution:
        """As `solve` gives it, but with the move that `computer` would prefer."""
        return self._solution

    @cached_property
    def _solution(self) -> Solution:
        position, budget, search = self._position, self._budget, self._oracle.forward.search
        try:
            found = self._oracle.ask(self._solve)
        except OutOfNodesError:
            found = solution_so_far(search, position, search.known(position))
        if not found.proven:
            self.win = known_win(position, int(budget.limit) // 20)
        budget.allow(budget.left + (self._total - budget.limit) // 2)  # The moves get the rest.
        budget.on_tick = lambda: self._report(replace(found, nodes=budget.used))
        with suppress(OutOfNodesError):
            if found.proven:
                return replace(found, move=self._move(position, found.value, 0))
        return _with_a_win(found, position, self.win) if self.win else found

    def _solve(self, solver: Solver) -> Solution:
        position = self._position
        if isinstance(solver, Forward):
            return solution_of(solver.search, position, self._report)
        value = solver.value(position)
        move = next(solver.best_moves(position, value))
        return Solution(value, move, value, value, True, self._budget.used)

    def best_line(self) -> list[Move]:
        """Best moves for both sides, until the game ends or repeats. Empty if it is unsolved."""
        solution, position = self.solution(), self._position
        kept_back, move = self._budget.left / 2, solution.move
        line: dict[Position, Move] = {}
        with suppress(OutOfNodesError):
            while solution.proven and move is not None and position not in line:
                line[position] = move
                position = position.play(move)
                move = self._move(position, solution.value, kept_back)
        return list(line.values())

    def _move(self, position: Position, value: float, kept_back: float) -> Move:
        """A best move, or `None` at the end. It is chosen with care only where that shows."""

        def choose(solver: Solver) -> Move:
            first = next(solver.best_moves(position, value), None)
            hurries = scores_speed(position) and position.player * value > 0
            if first is None or not value or hurries or scores_margin(position):
                return first
            moves = list(dict.fromkeys([first, *position.moves()]))
            spare = max(0, self._budget.left - kept_back)
            return preferred_move(solver, position, value, moves, spare / 4)

        return self._oracle.ask(choose)

    def predictions(self, executor: Executor | None = None) -> Predictions:
        """Every move's outcome, as far as the budget goes. A win may lack its length."""
        self.solution()
        self._budget.allow(self._total - self._budget.used)
        found = judge_moves(self._oracle, self._position, executor, wins=self.win[:1])
        return Predictions(self._position, found)

    def _report(self, so_far: Solution) -> None:
        if self._progress:
            self._progress(so_far, min(1, so_far.nodes / self._total))


def _with_a_win(solution: Solution, position: Position, line: Sequence[Move]) -> Solution:
    """`solution`, given that `line` begins a forced win. A better one may exist."""
    end = reduce(lambda before, move: before.play(move), line, position)
    is_the_slowest = scores_speed(position) and not end.moves()  # Other defences lose sooner.
    least = score_of(end) if is_the_slowest else position.player * least_win(position)
    lower = max(solution.lower, least) if position.player > 0 else solution.lower
    upper = min(solution.upper, least) if position.player < 0 else solution.upper
    value = min(max(solution.value, lower), upper)
    return replace(solution, value=value, move=line[0], lower=lower, upper=upper)
