"""Iterative deepening: alpha-beta to depth 1, 2, 3 and on, each search ordered by the last."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from math import inf
from typing import Any

from lazytree.errors import optional_limit
from lazytree.limits import TABLE_SIZE, Memo, OutOfNodesError
from lazytree.position import Move, Position, require_position
from lazytree.search.arguments import scorer
from lazytree.search.evaluation import stats
from lazytree.search.folds import alphabeta
from lazytree.solving.prover import Prover
from lazytree.solving.solver import exceeds, moves_worth
from lazytree.tree import Bud, Grow, Tree, no_children


@dataclass(frozen=True, slots=True)
class DepthResult:
    """The answer at one `depth`, and the `nodes` it took. Unless `proven`, it is an estimate."""

    depth: int
    value: float
    move: Move
    proven: bool
    nodes: int
    by_depth: tuple[int, ...]


def deepen(position: Position, *, max_nodes: int | None = None) -> Iterator[DepthResult]:
    """Lazily yield ever deeper results, ending when one is proven or `max_nodes` are used in all.

    >>> from lazytree.games import Nim
    >>> [(result.depth, result.value, result.proven) for result in deepen(Nim([1, 2]))]
    [(1, 0, False), (2, 0, False), (3, 1, True)]
    """
    moves = require_position(position).moves()
    return deepen_among(moves, position, optional_limit("max_nodes", max_nodes))


def deepen_among(
    moves: Sequence[Move], position: Position, max_nodes: int | None
) -> Iterator[DepthResult]:
    """`deepen`, where `moves` are the ones to try at the root, in order, a best one among them."""
    memory, prover = _Memory(inf if max_nodes is None else max_nodes), Prover(position)
    with suppress(OutOfNodesError):
        for depth in count(1 if moves else 0):
            result = alphabeta(memory.tree(position, moves, depth), score=memory.score)
            value, move, work = result.label.value, result.label.move, stats(result)
            assert value is not None
            proven = not memory.guessed
            if not proven and value in memory.final_scores:
                prover.budget.allow(min(work.nodes + 100, memory.nodes_left))
                before, confirmed = prover.budget.used, _confirm(prover, position, value, move)
                memory.nodes_left -= prover.budget.used - before
                proven, move = (False, move) if confirmed is None else (True, confirmed)
            yield DepthResult(depth, value, move, proven, work.nodes, work.by_depth)
            if proven:
                return
            labels = {child.edge: child.label for child in result.children}
            moves = sorted(moves, key=lambda m: -position.player * (labels[m].value or 0))
            for label in labels.values():
                memory.replies.store(label.position, label.move)


def _confirm(prover: Prover, position: Position, value: float, move: Move) -> Move:
    """A best move, if the prover can show within its budget that `value` is exact; else `None`."""
    with suppress(OutOfNodesError):
        if prover.test(position, value) >= value and not exceeds(prover, position, value):
            return next(moves_worth(prover, position, value, [move, *position.moves()]))
    return None


class _Memory:
    """What the searches of one `deepen` call learn from each other.

    Laziness tells the tree which moves are good: when alpha-beta takes a child and never comes
    back for the next, that child's move refuted the position.
    """

    def __init__(self, nodes_left: float) -> None:
        self.nodes_left = nodes_left
        self.replies: Memo[Move] = Memo(TABLE_SIZE)  # the move to try first in a position
        self.refutations: dict[int, defaultdict[Move, int]] = {
            1: defaultdict(int),
            -1: defaultdict(int),
        }
        self.final_scores: set[float] = set()
        self.guessed = False
        self._own_score = scorer(None)

    def tree(self, root: Position, moves: Sequence[Move], depth: int) -> Tree[Any]:
        """The game to `depth`, with the moves that have done well coming first."""
        self.guessed = False
        grow: Grow = no_children
        for _ in range(depth - 1):
            grow = self._level_above(grow)
        return Tree(root, None, lambda _: (self._bud(root, move, grow) for move in moves))

    def _level_above(self, grow_below: Grow) -> Grow:
        def grow(position: Position) -> Iterator[Bud]:
            refutations = self.refutations[position.player]
            moves = sorted(position.moves(), key=refutations.__getitem__, reverse=True)
            if (first := self.replies.get(position)) is not None:
                moves.remove(first)
                moves.insert(0, first)
            for move in moves:
                refutations[move] += 1  # This is taken back if the search asks for another.
                self.replies.store(position, move)
                yield self._bud(position, move, grow_below)
                refutations[move] -= 1
            self.replies.store(position, first)

        return grow

    def _bud(self, position: Position, move: Move, grow: Grow) -> Bud:
        self.nodes_left -= 1
        if self.nodes_left < 0:
            raise OutOfNodesError
        return position.play(move), move, grow

    def score(self, position: Position) -> float:
        value = self._own_score(position)
        # Only the moves can tell a final score from an estimate, and they are dear. After the
        # first guess they are asked for only where the score looks like a win, a loss or a draw.
        if not (self.guessed and value and -1 < value < 1):
            if position.moves():
                self.guessed = True
            else:
                self.final_scores.add(value)
        return value
