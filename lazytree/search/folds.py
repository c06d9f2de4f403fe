"""Minimax and alpha-beta. Each is one `combine` function, folded over the tree.

`recorded_fold(combine, tree)` is `fold(combine, tree)` with notes taken on the side, so that the
answer is a whole evaluated tree and not only the number at its root.
"""

from collections.abc import Callable, Iterator
from math import inf
from operator import ge, gt
from typing import TypeAlias

from lazytree.position import P
from lazytree.search.arguments import require_window, scorer
from lazytree.search.evaluation import Evaluation, Window
from lazytree.search.recording import recorded_fold
from lazytree.tree import Tree

Score: TypeAlias = Callable[[P], float]
Search: TypeAlias = Callable[[float, float], float]  # a search that is waiting for its window


def minimax(tree: Tree[P], *, score: Score[P] | None = None) -> Tree[Evaluation[P]]:
    """Evaluate a tree by reading all of it: each player takes the child that suits them best.

    A leaf is worth `score(position)`, by default the position's own `score()`.

    >>> from lazytree import from_nested
    >>> minimax(from_nested([[3, 12, 8], [2, 4, 6], [14, 5, 2]])).label.value
    3
    """
    leaf_value = scorer(score)

    def combine(position: P, children: Iterator[float]) -> float:
        values = [*children]
        if not values:
            return leaf_value(position)
        return max(values) if position.player > 0 else min(values)

    return recorded_fold(combine, tree)


def alphabeta(
    tree: Tree[P],
    *,
    score: Score[P] | None = None,
    window: Window = (-inf, inf),
    cut_on_equal: bool = True,
) -> Tree[Evaluation[P]]:
    """Find the same value and move as `minimax`, without making the children that cannot matter.

    The maximiser is already sure of `alpha` elsewhere, and the minimiser of `beta`. Once those
    meet (or, without `cut_on_equal`, cross), one of the two will steer the game away from here.

    >>> from lazytree import from_nested, stats
    >>> result = alphabeta(from_nested([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))
    >>> result.label.value, stats(result).leaves
    (3, 7)
    """
    leaf_value, closed = scorer(score), ge if cut_on_equal else gt

    def combine(position: P, children: Iterator[Search]) -> Search:
        def search(alpha: float, beta: float) -> float:
            best = None
            for child in children:
                value = child(alpha, beta)
                if position.player > 0:
                    best = value if best is None or value > best else best
                    alpha = best if best > alpha else alpha
                else:
                    best = value if best is None or value < best else best
                    beta = best if best < beta else beta
                if closed(alpha, beta):
                    break  # The tree is lazy, so the remaining children are never made.
            return leaf_value(position) if best is None else best

        return search

    return recorded_fold(combine, tree, require_window(window, closed), closed)
