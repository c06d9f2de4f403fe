"""The fold that the searches run on: `fold`, written for speed, and counting what it reads.

It gives the same results as `fold`, and a test holds it to that. It is quicker because it makes no
`Tree` objects, counts down `prune`'s depth by itself, and asks a game tree's positions directly.
"""

from collections.abc import Callable, Iterator
from math import inf
from typing import Any

from lazytree.folding import MAX_DEPTH, deeper
from lazytree.position import replies
from lazytree.search.evaluation import Stats
from lazytree.transforms import Pruned
from lazytree.tree import Grow, Tree

Combine = Callable[[Any, Iterator[Any]], Any]

_NO_RESULTS: Iterator[Any] = iter(())


class CountedFold:
    """Folds trees with one `combine`, and adds up the work. Each is private to one search."""

    def __init__(self, combine: Combine) -> None:
        self._combine = combine
        self._made = [0] * (MAX_DEPTH + 1)  # nodes, by depth
        self._parents = 0  # nodes that had a child
        self._finished = 0  # parents whose children were read to the end

    def __call__(self, tree: Tree[Any]) -> Any:
        label, _, grow = tree._bud
        horizon, grow = (grow.depth, grow.whole) if isinstance(grow, Pruned) else (inf, grow)
        self._made[0] += 1
        if horizon == 0:
            return self._combine(label, _NO_RESULTS)
        if grow is replies:
            return self._combine(label, self._in_game(label, 1, horizon))
        return self._combine(label, self._in_tree(label, grow, 1, horizon))

    def _in_tree(self, label: Any, grow: Grow, depth: int, horizon: float) -> Iterator[Any]:
        """The results of a node's children, which lie at `depth`."""
        is_parent = False
        for child, _, more in grow(label):
            if not is_parent:
                is_parent = self._count_parent(depth)
            self._made[depth] += 1
            below = self._in_tree(child, more, depth + 1, horizon)
            yield self._combine(child, _NO_RESULTS if depth == horizon else below)
        self._finished += is_parent

    def _in_game(self, position: Any, depth: int, horizon: float) -> Iterator[Any]:
        is_parent = False
        combine, made = self._combine, self._made
        for move in position.moves():
            if not is_parent:
                is_parent = self._count_parent(depth)
            made[depth] += 1
            child = position.play(move)
            yield combine(
                child, _NO_RESULTS if depth == horizon else self._in_game(child, depth + 1, horizon)
            )
        self._finished += is_parent

    def _count_parent(self, depth: int) -> bool:
        deeper(depth - 1)
        self._parents += 1
        return True

    def stats(self) -> Stats:
        """The work of all the folds so far, as if their trees stood side by side."""
        by_depth = tuple(filter(None, self._made))
        nodes = sum(by_depth)
        return Stats(nodes, by_depth, nodes - self._parents, self._parents - self._finished)
