"""Iterative deepening: alpha-beta to depth 1, 2, 3 and on, each search ordered by the last."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from lazytree._support.limits import Budget, Memo, OutOfNodesError
from lazytree.errors import TooDeepError
from lazytree.folding import MAX_DEPTH
from lazytree.kit.arguments import optional_limit
from lazytree.position import Move, Position
from lazytree.position_checks import require_player, require_position, require_score
from lazytree.search.estimates import WON, Estimate, leaf_scorer
from lazytree.search.evaluation import stats
from lazytree.search.folds import alphabeta
from lazytree.solving.null_window import NullWindowSearch
from lazytree.solving.solver import exceeds, moves_worth
from lazytree.tree import RawNode, Tree, no_children

_ADVICE = (
    f"deepen looks at most {MAX_DEPTH} plies ahead. Use its last result, or for an exact answer "
    "use solve, or retrograde if the game can repeat."
)


@dataclass(frozen=True, slots=True)
class DepthResult:
    """The answer at one `depth`, and the `nodes` it took. Unless `proven`, it is an estimate."""

    depth: int
    value: float
    move: Move
    proven: bool
    nodes: int
    by_depth: tuple[int, ...]


def deepen(
    position: Position, *, max_nodes: int | None = None, estimate: Estimate | None = None
) -> Iterator[DepthResult]:
    """Lazily yield ever deeper results, ending when one is proven or `max_nodes` are used in all.

    An unfinished position is worth `estimate(position)`, by default its own `score()`. That may be
    on any scale: a real win still outranks it.

    >>> from lazytree.games import Nim
    >>> [(result.depth, result.value, result.proven) for result in deepen(Nim([1, 2]))]
    [(1, 0, False), (2, 0, False), (3, 1, True)]
    """
    moves = require_position(position).moves()
    budget = Budget(optional_limit("max_nodes", max_nodes))
    return _with_advice(deepen_among(moves, position, budget, estimate))


def _with_advice(results: Iterator[DepthResult]) -> Iterator[DepthResult]:
    for result in results:
        yield result
        if result.depth == MAX_DEPTH and not result.proven:
            raise TooDeepError(_ADVICE)


def deepen_among(
    moves: Sequence[Move], position: Position, budget: Budget, estimate: Estimate | None = None
) -> Iterator[DepthResult]:
    """`deepen`, where `moves` are the ones to try at the root, in order, a best one among them.

    It ends quietly at `MAX_DEPTH`, or as soon as `budget.spend` refuses a node.
    """
    return _passes(moves, position, _Memory(budget, leaf_scorer(estimate)))


def _passes(moves: Sequence[Move], position: Position, memory: "_Memory") -> Iterator[DepthResult]:
    search = NullWindowSearch(position)
    search.budget = memory.budget  # Given at the start, it would be charged for the root.
    for depth in range(1 if moves else 0, MAX_DEPTH + 1):
        try:
            result = alphabeta(memory.tree(position, moves, depth), score=memory.score)
        except OutOfNodesError:
            return
        rank, move, work = result.label.value, result.label.move, stats(result)
        value, proven = memory.final_scores.get(rank, rank), not memory.guessed
        if not proven and rank in memory.final_scores:
            confirmed = _confirm(search, position, value, move, work.nodes + 100)
            proven, move = (False, move) if confirmed is None else (True, confirmed)
        yield DepthResult(depth, value, move, proven, work.nodes, work.by_depth)
        if proven:
            return
        labels = {child.edge: child.label for child in result.children}
        moves = sorted(moves, key=lambda m: -position.player * (labels[m].value or 0))
        for label in labels.values():
            memory.replies.store(label.position, label.move)


def _confirm(
    search: NullWindowSearch, position: Position, value: float, move: Move, nodes: int
) -> Move:
    """A best move, if `search` can show within `nodes` that `value` is exact; else `None`."""
    with search.budget.portion(nodes), suppress(TooDeepError):  # The game may repeat.
        if search.test(position, value) >= value and not exceeds(search, position, value):
            return next(moves_worth(search, position, value, [move, *position.moves()]))
    return None


class _Memory:
    """What the searches of one `deepen` call learn from each other.

    Laziness tells the tree which moves are good: when alpha-beta takes a child and never comes
    back for the next, that child's move refuted the position.
    """

    def __init__(self, budget: Budget, leaf_value: Estimate) -> None:
        self.budget, self._leaf_value = budget, leaf_value
        self.replies: Memo[Move] = Memo()  # the move to try first in a position
        self.refutations = {side: defaultdict[Move, int](int) for side in (1, -1)}
        self.final_scores: dict[float, float] = {}  # by the rank that `leaf_value` gives them
        self.guessed = False

    def tree(self, root: Position, moves: Sequence[Move], depth: int) -> Tree[Any]:
        """The game to `depth`, with the moves that have done well coming first."""
        self.guessed = False
        return Tree(root, None, lambda _: (self._child(root, move, depth) for move in moves))

    def _child(self, position: Position, move: Move, depth: int) -> RawNode:
        self.budget.spend()
        expand = partial(self._children, depth - 1) if depth > 1 else no_children
        return position.play(move), move, expand

    def _children(self, depth: int, position: Position) -> Iterator[RawNode]:
        if not (moves := position.moves()):
            return
        refutations = self.refutations[require_player(position.player)]
        moves = sorted(moves, key=refutations.__getitem__, reverse=True)
        if (first := self.replies.get(position)) is not None:
            moves.remove(first)
            moves.insert(0, first)
        for move in moves:
            refutations[move] += 1  # This is taken back if the search asks for another.
            self.replies.store(position, move)
            yield self._child(position, move, depth)
            refutations[move] -= 1
        self.replies.store(position, first)

    def score(self, position: Position) -> float:
        rank = self._leaf_value(position)
        # Only the moves can tell a final score from an estimate, and they take time to find. After
        # the first guess they are asked for only where the rank is that of a win, a loss or a draw.
        if not (self.guessed and 0 < abs(rank) < WON):
            if position.moves():
                self.guessed = True
            else:
                self.final_scores[rank] = require_score(position.score(), position)
        return rank
