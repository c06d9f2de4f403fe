"""The strongest player: the solver where it can finish, and else the best it can afford."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from lazytree.errors import whole_number
from lazytree.limits import Budget, OutOfNodesError, affordable
from lazytree.optional import forcing_line, winning_move
from lazytree.players.basic import Decision, Player, Searcher, shuffled_moves
from lazytree.search.deepening import deepen_among
from lazytree.search.rollouts import require_seed
from lazytree.solving.forward import Forward
from lazytree.solving.preferences import preferred_move

BUDGET = 150_000


def computer(seed: int = 0, *, max_nodes: int = BUDGET) -> Player:
    """A player that is perfect wherever the solver can finish within about half of `max_nodes`.

    Elsewhere it plays a forcing win if the game can find one, or else deepens. The default budget
    is about a second's work. It counts nodes and not seconds, so a seed always gives the same game.

    >>> from lazytree.games import Nim
    >>> computer()(Nim([3, 4, 5]))
    (0, 2)
    """
    return _Computer(require_seed(seed), whole_number("max_nodes", max_nodes, 1))


@dataclass(frozen=True)
class _Computer(Searcher):
    seed: int
    max_nodes: int

    def decide(self, position: Any) -> Decision:
        moves = shuffled_moves(self.seed, position)  # So the first of equals is a random one.
        if (known := winning_move(position)) is not None:
            return Decision(known, 1, (), "known win")
        if len(moves) == 1:
            return Decision(moves[0], 1, (1,), "only move")
        share = affordable(position, self.max_nodes // 2)
        oracle = Forward(position, Budget(share))
        with suppress(OutOfNodesError):
            value = oracle.value(position)
            move = preferred_move(oracle, position, value, moves, share // 2)
            return Decision(move, oracle.budget.used, (), "solved")
        if line := forcing_line(position, self.max_nodes // 10):
            return Decision(line[0], oracle.budget.used, (), "forcing win")
        sensible = set(oracle.prover.choices(position))
        moves = [move for move in moves if move in sensible]
        results = list(deepen_among(moves, position, Budget(max(self.max_nodes // 2, len(moves)))))
        nodes, deepest = oracle.budget.used + sum(result.nodes for result in results), results[-1]
        return Decision(deepest.move, nodes, deepest.by_depth, "deepened", deepest.depth)
