"""Minimax, alpha-beta and expectiminimax. Each is one `combine` function, folded over the tree.

A `combine` says what one node is worth, given its lazy `children` and a way to get the `value_of`
each. `Fold` does the recursion, scores the leaves, and takes notes, so that the answer is a whole
evaluated tree and not only the number at its root.

These are the fast versions. `lazytree.reference` defines the same three with no loop.
"""

from collections.abc import Callable, Iterable
from functools import partial
from operator import ge, gt
from typing import Any, TypeAlias

from lazytree._support.edges import with_moves
from lazytree.kit.arguments import within_stack
from lazytree.position import CHANCE
from lazytree.search.engine import Combine, Fold, ValueOf
from lazytree.search.evaluation import WIDE_OPEN, Evaluation, Window
from lazytree.search.scoring import S, expected, no_player, require_window
from lazytree.tree import Tree

Score: TypeAlias = Callable[[S], float]
Children: TypeAlias = Iterable[Any]


@within_stack
def minimax(tree: Tree[S], *, score: Score[S] | None = None) -> Tree[Evaluation[S]]:
    """Evaluate a tree by reading all of it: each player takes the child that suits them best.

    A leaf is worth `score(position)`, by default the position's own `score()`.

    >>> from lazytree import from_nested
    >>> minimax(from_nested([[3, 12, 8], [2, 4, 6], [14, 5, 2]])).label.value
    3
    """
    return Fold(best_of_all, tree, score).evaluated(partial(minimax, score=score))


def best_of_all(
    position: Any, children: Children, value_of: ValueOf, alpha: float, beta: float
) -> float | None:
    """Minimax's `combine`. It hands the window on as it came, and makes no use of it."""
    values = []
    for child in children:
        values.append(value_of(child, alpha, beta))
    if not values:
        return None
    if position.player == 1:
        return max(values)
    if position.player == -1:
        return min(values)
    raise no_player(position)


@within_stack
def alphabeta(
    tree: Tree[S],
    *,
    score: Score[S] | None = None,
    window: Window = WIDE_OPEN,
    cut_on_equal: bool = True,
) -> Tree[Evaluation[S]]:
    """Find the same value and move as `minimax`, without making the children that cannot matter.

    The maximiser is already sure of `alpha` elsewhere, and the minimiser of `beta`. Once those
    meet (or, without `cut_on_equal`, cross), one of the two will steer the game away from here.

    >>> from lazytree import from_nested, stats
    >>> result = alphabeta(from_nested([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))
    >>> result.label.value, stats(result).leaves
    (3, 7)
    """
    closed = ge if cut_on_equal else gt
    again = partial(alphabeta, score=score, cut_on_equal=cut_on_equal)
    fold = Fold(narrowing(cut_on_equal), tree, score, closed)
    return fold.evaluated(again, require_window(window, closed))


def narrowing(cut_on_equal: bool = True) -> Combine:
    """Alpha-beta's `combine`: each child narrows the window for the next, until it closes."""

    def combine(
        position: Any, children: Children, value_of: ValueOf, alpha: float, beta: float
    ) -> float | None:
        best, player = None, getattr(position, "player", None)
        if player == 1:
            for child in children:
                value = value_of(child, alpha, beta)
                if best is None or value > best:
                    best = value
                    if best >= beta and (cut_on_equal or best > beta):
                        break  # The tree is lazy, so the remaining children are never made.
                    alpha = best if best > alpha else alpha
        elif player == -1:
            for child in children:
                value = value_of(child, alpha, beta)
                if best is None or value < best:
                    best = value
                    if best <= alpha and (cut_on_equal or best < alpha):
                        break
                    beta = best if best < beta else beta
        elif any(True for _ in children):
            raise no_player(position)
        return best

    return combine


@within_stack
def expectiminimax(tree: Tree[S], *, score: Score[S] | None = None) -> Tree[Evaluation[S]]:
    """`minimax` for games with dice: where `CHANCE` moves, take the mean of what may happen.

    >>> from lazytree import chance, from_nested
    >>> result = expectiminimax(from_nested({"safe": 3, "gamble": chance([0, 7])}))
    >>> result.label.move, result.label.value
    ('gamble', Fraction(7, 2))
    """
    fold = Fold(best_or_mean, tree, score, with_dice=True)
    return fold.evaluated(partial(expectiminimax, score=score))


def best_or_mean(
    position: Any, children: Children, value_of: ValueOf, alpha: float, beta: float
) -> float | None:
    """Expectiminimax's `combine`. It also reads each child's move, to look up its probability."""
    if getattr(position, "player", None) != CHANCE:
        return best_of_all(position, children, value_of, alpha, beta)
    outcomes = [(raw[1], value_of(raw, alpha, beta)) for raw in with_moves(position, children)]
    return expected(position, outcomes) if outcomes else None
