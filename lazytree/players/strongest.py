"""The strongest player: the solver where it can finish, and else the best it can afford."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from lazytree._support.limits import Budget, OutOfNodesError, affordable
from lazytree.errors import ChanceError
from lazytree.folding import MAX_DEPTH
from lazytree.kit.arguments import require_function, require_seed, whole_number
from lazytree.kit.optional import hints_for, known_win, nodes_to_solve
from lazytree.players.basic import Decision, Player, Searcher, shuffled_moves
from lazytree.position import Move, Position, game_tree
from lazytree.search.estimates import Estimate, averaging_scorer
from lazytree.search.evaluation import stats
from lazytree.search.folds import expectiminimax
from lazytree.solving.deepening import DepthResult, deepen_among
from lazytree.solving.oracle import Oracle, Solver, preferred_move
from lazytree.solving.retrograde import Backward, backward_within
from lazytree.transforms import map_tree, prune

BUDGET = 150_000


def computer(seed: int = 0, *, max_nodes: int = BUDGET, estimate: Estimate | None = None) -> Player:
    """A player that is perfect wherever the solver can finish within about half of `max_nodes`.

    A game that repeats is solved backward, if it has no more positions than that budget. Elsewhere
    it plays any win that the solver or the game has found, or else deepens, with `estimate` in
    place of the game's own if one is given. With dice it deepens `expectiminimax`. The default
    budget is about a second's work. It counts nodes, so a seed always gives the same game.

    >>> from lazytree.games import Nim
    >>> computer()(Nim([3, 4, 5]))
    (0, 2)
    """
    if estimate is not None:
        require_function("estimate", estimate)
    return _Computer(require_seed(seed), whole_number("max_nodes", max_nodes, 1), estimate)


@dataclass(frozen=True)
class _Computer(Searcher):
    seed: int
    max_nodes: int
    estimate: Estimate | None = None
    # The last game that was solved backward. To solve it again would give the same moves, slowly.
    _kept: list[Backward[Any]] = field(default_factory=list, init=False, compare=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.seed, self.max_nodes, self.estimate)

    def decide(self, position: Position) -> Decision:
        if line := known_win(position):
            return Decision(line[0], 1, (), "known win")
        moves = shuffled_moves(self.seed, position)  # So the first of equals is a random one.
        if len(moves) == 1:
            return Decision(moves[0], 1, (1,), "only move")
        budget = Budget(0)
        try:
            decision = self._solved(position, moves, budget) or self._searched(
                position, moves, budget
            )
        except ChanceError:
            budget.allow(self._share(position))  # Each tree is read twice: see `averaging_scorer`.
            decision = _deepest(_with_dice(position, budget, self.estimate), moves[0], budget)
        return replace(decision, nodes=budget.used)

    def _share(self, position: Position) -> int:
        """Half the budget, or less in a game so wide that each node takes long."""
        return max(1, min(self.max_nodes // 2, affordable(position, 2 * self.max_nodes)))

    def _solved(self, position: Position, moves: list[Move], budget: Budget) -> Decision | None:
        share = affordable(position, self.max_nodes // 2)
        budget.allow(share if nodes_to_solve(position) <= share else 0)
        oracle = Oracle(position, budget, self._backward)

        def choose(solver: Solver) -> Move:
            try:
                value = solver.value(position)
            except OutOfNodesError:  # To play for a win, it need not know that none is larger.
                value = oracle.forward.search.noted(position)[position.player < 0]
                if position.player * value <= 0:
                    raise
            budget.allow(budget.left + share // 2)
            return preferred_move(solver, position, value, moves, share // 2)

        with suppress(OutOfNodesError):
            return Decision(oracle.ask(choose), method="solved")
        return None

    def _backward(self, position: Position, budget: Budget) -> Backward[Any]:
        for game in self._kept:
            if type(position) is type(next(iter(game))) and position in game:
                return game
        budget.allow(self.max_nodes)
        self._kept[:] = [solved := backward_within(position, budget)]
        return solved

    def _searched(self, position: Position, moves: list[Move], budget: Budget) -> Decision:
        if line := known_win(position, self.max_nodes // 10):
            return Decision(line[0], method="forcing win")
        share = self._share(position)
        sensible = set(hints_for(position).candidates(position) or moves)
        moves = [move for move in moves if move in sensible][: max(share, 64)]
        budget.allow(max(share, len(moves)))
        return _deepest(deepen_among(moves, position, budget, self.estimate), moves[0], budget)


def _deepest(results: Iterable[DepthResult], otherwise: Move, budget: Budget) -> Decision:
    """The last of ever deeper results. A pass is not begun if it has no hope of being finished."""
    decision = Decision(otherwise, method="out of nodes")
    for result in results:
        decision = Decision(result.move, None, result.by_depth, "deepened", result.depth)
        if 2 * result.nodes > budget.left:
            break
    return decision


def _with_dice(
    position: Position, budget: Budget, estimate: Estimate | None
) -> Iterator[DepthResult]:
    """`deepen` for a game of chance."""

    def counted(position: Position) -> Position:
        budget.spend()
        return position

    with suppress(OutOfNodesError):
        for depth in range(1, MAX_DEPTH + 1):
            tree = prune(depth, map_tree(counted, game_tree(position)))
            result = expectiminimax(tree, score=averaging_scorer(estimate, tree))
            best, work = result.label, stats(result)
            is_whole = len(work.by_depth) <= depth
            yield DepthResult(depth, best.value, best.move, is_whole, work.nodes, work.by_depth)
            if is_whole:
                return
