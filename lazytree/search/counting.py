"""The fold that the searches run on: `fold`, written for speed, and counting what it reads.

It gives the same results as `fold`, and a test holds it to that. It is quicker because it makes no
`Tree` objects, counts down `prune`'s depth by itself, and asks a game tree's positions directly.
"""

from collections.abc import Callable, Iterator
from math import inf
from typing import Any

from lazytree.folding import MAX_DEPTH, too_deep
from lazytree.position import replies
from lazytree.search.evaluation import Stats
from lazytree.transforms import Pruned
from lazytree.tree import Grow, Tree

Combine = Callable[[Any, Iterator[Any]], Any]

_NO_RESULTS: Iterator[Any] = iter(())


def counted_fold(combine: Combine) -> tuple[Callable[[Tree[Any]], Any], Callable[[], Stats]]:
    """A function that folds a tree with `combine`, and one that gives the work of all its folds."""
    made = [0] * (MAX_DEPTH + 1)  # nodes, by depth
    leaves = finished = 0  # nodes with no children; parents whose children were read to the end

    def results(label: Any, grow: Grow, depth: int, last: int) -> Iterator[Any]:
        """The results of a node's children, which lie at `depth`. None lie deeper than `last`."""
        nonlocal leaves, finished
        is_leaf, is_game, more = True, grow is replies, grow
        for step in label.moves() if is_game else grow(label):
            if is_game:
                child = label.play(step)
            else:
                child, _, more = step
            is_leaf = False
            if depth > MAX_DEPTH:
                raise too_deep()
            made[depth] += 1
            if depth == last:
                leaves += 1
                yield combine(child, _NO_RESULTS)
            else:
                yield combine(child, results(child, more, depth + 1, last))
        if is_leaf:
            leaves += 1
        else:
            finished += 1

    def fold(tree: Tree[Any]) -> Any:
        label, _, grow = tree._bud
        made[0] += 1
        if isinstance(grow, Pruned) and grow.depth:
            return combine(label, results(label, grow.whole, 1, grow.depth))
        return combine(label, results(label, grow, 1, MAX_DEPTH + 1))

    def work() -> Stats:
        by_depth = tuple(filter(None, made))
        return Stats(sum(by_depth), by_depth, leaves, sum(by_depth) - leaves - finished)

    return fold, work
