"""The fold that the searches run on: `fold`, written for speed, and counting what it reads.

It gives the same results as `fold`, and a test holds it to that. Unlike `fold`, it asks for a
node's moves before `combine` does; every search would ask anyway.

It is quicker because it makes no `Tree` objects, counts down `prune`'s depth by itself, and asks a
game tree's positions directly.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from lazytree.folding import MAX_DEPTH, too_deep
from lazytree.position import replies
from lazytree.search.evaluation import Stats
from lazytree.transforms import Pruned
from lazytree.tree import Tree

Combine = Callable[[Any, Iterator[Any]], Any]

_NOTHING = ()
_NO_RESULTS: Iterator[Any] = iter(_NOTHING)


def counted_fold(combine: Combine) -> tuple[Callable[[Tree[Any]], Any], Callable[[], Stats]]:
    """A function that folds a tree with `combine`, and one that gives the work of all its folds."""
    made = [0] * (MAX_DEPTH + 1)  # nodes, by depth
    leaves = finished = 0  # nodes with no children; parents whose children were read to the end

    def results(
        label: Any, steps: Iterable[Any], is_game: bool, depth: int, last: int
    ) -> Iterator[Any]:
        """The results of the children at `depth`. `steps` are a game's moves, or else buds."""
        nonlocal leaves, finished
        is_leaf = True
        for step in steps:
            if depth > MAX_DEPTH:
                raise too_deep()
            is_leaf = False
            made[depth] += 1
            if is_game:
                child = label.play(step)
                below = _NOTHING if depth == last else child.moves()
            else:
                child, _, grow = step
                below = _NOTHING if depth == last else grow(child)
            if below is _NOTHING:  # Most nodes are leaves, and this saves each a generator.
                leaves += 1
                yield combine(child, _NO_RESULTS)
            else:
                yield combine(child, results(child, below, is_game, depth + 1, last))
        if is_leaf:
            leaves += 1
        else:
            finished += 1

    def fold(tree: Tree[Any]) -> Any:
        label, _, grow = tree._bud
        made[0] += 1
        last = MAX_DEPTH + 1
        if isinstance(grow, Pruned) and grow.depth:
            last, grow = grow.depth, grow.whole
        steps = label.moves() if grow is replies else grow(label)
        return combine(label, results(label, steps, grow is replies, 1, last))

    def work() -> Stats:
        by_depth = tuple(filter(None, made))
        return Stats(sum(by_depth), by_depth, leaves, sum(by_depth) - leaves - finished)

    return fold, work
