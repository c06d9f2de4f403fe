"""The strongest player: the solver where it can finish, and else the best it can afford."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from more_itertools import map_reduce
from toolz import compose

from lazytree.errors import whole_number
from lazytree.limits import OutOfNodesError
from lazytree.optional import forcing_line, scores_margin, scores_speed
from lazytree.players.basic import Decision, Player, Searcher, require_seed, shuffled_moves
from lazytree.position import Move, Position, sign
from lazytree.search.deepening import deepen_among
from lazytree.solving.lengths import Lengths
from lazytree.solving.prover import Prover
from lazytree.solving.solver import moves_worth, value_of, winner_of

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
        if len(moves) == 1:
            return Decision(moves[0], 1, (1,), "only move")
        # The solver orders every move at each node, so its nodes cost more in a wide game.
        share = self.max_nodes // 2 // (1 + len(moves) // 32)
        prover = Prover(position, share)
        with suppress(OutOfNodesError):
            value = value_of(prover, position)
            ties = [next(moves_worth(prover, position, value, prover.choices(position)))]
            prover.budget.allow(share // 2)
            return Decision(
                _pick(prover, position, value, moves, ties), prover.budget.used, (), "solved"
            )
        if line := forcing_line(position, self.max_nodes // 10):
            return Decision(line[0], prover.budget.used, (), "forcing win")
        sensible = set(prover.choices(position))
        moves = [move for move in moves if move in sensible]
        results = list(deepen_among(moves, position, max(self.max_nodes // 2, len(moves))))
        nodes, deepest = prover.budget.used + sum(result.nodes for result in results), results[-1]
        return Decision(deepest.move, nodes, deepest.by_depth, "deepened", deepest.depth)


def _pick(
    prover: Prover, position: Position, value: float, moves: Sequence[Move], ties: list[Move]
) -> Move:
    """Narrow the best moves by one preference after another, for as long as the budget lasts."""
    me, winner = position.player, sign(value)
    preferences: list[Callable[[Position], float]] = []
    if winner and not (scores_speed(position) or scores_margin(position)):
        lengths = Lengths(prover, winner)
        preferences.append(lambda after: -me * winner * lengths.plies(after))
    if winner == -me:
        preferences.append(lambda after: -_wins_at_once(after, -me))
    if winner != me:
        preferences.append(partial(_ways_to_go_wrong, prover, me, winner))
    with suppress(OutOfNodesError):
        ties = list(moves_worth(prover, position, value, moves))
    for preference in preferences:
        with suppress(OutOfNodesError):
            if len(ties) > 1:
                by_mark = map_reduce(ties, compose(preference, position.play))
                ties = by_mark[max(by_mark)]
    return ties[0]


def _wins_at_once(position: Position, side: int) -> int:
    """How many moves would win the game on the spot for `side`."""
    if position.player != side:
        return 0
    children = map(position.play, position.moves())
    return sum(side * child.score() >= 1 and not child.moves() for child in children)


def _ways_to_go_wrong(prover: Prover, me: int, winner: int, position: Position) -> int:
    """How many of the opponent's replies would give me a better result than `winner`."""
    if position.player == me:
        return 0

    def is_mistake(reply: Move) -> bool:
        prover.budget.spend()
        return me * winner_of(prover, position.play(reply)) > me * winner

    return sum(map(is_mistake, position.moves()))
