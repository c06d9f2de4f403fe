"""Three refinements of alpha-beta: a table, principal variation search, and MTD(f).

Each may search a node more than once, and `stats` counts every time.
"""

from functools import partial
from math import inf, nextafter
from operator import ge
from typing import Any

from lazytree._support.limits import Memo
from lazytree.kit.arguments import is_hashable, within_stack
from lazytree.position_checks import require_score
from lazytree.search.engine import Fold, ValueOf
from lazytree.search.evaluation import WIDE_OPEN, Evaluation, Window
from lazytree.search.folds import Children, Score, narrowing
from lazytree.search.scoring import S, player_of
from lazytree.sharing import Observer, note_reuse, subtree_key
from lazytree.transforms import Pruned
from lazytree.tree import Expand, Tree

MOST_TESTS = 20


def memo_alphabeta(tree: Tree[S], *, score: Score[S] | None = None) -> Tree[Evaluation[S]]:
    """`alphabeta`, with a table of what is known of each subtree, in case it comes up again.

    The table belongs to this call, and holds at most a million entries. It tells subtrees apart as
    `memo_fold` does.

    >>> from lazytree import alphabeta, game_tree, stats
    >>> from tictactoe import Board
    >>> [stats(search(game_tree(Board()))).nodes for search in (alphabeta, memo_alphabeta)]
    [20866, 5469]
    """
    return _memo_alphabeta(tree, WIDE_OPEN, score)


@within_stack
def _memo_alphabeta(tree: Tree[S], window: Window, score: Score[S] | None) -> Tree[Evaluation[S]]:
    return _WithTable(tree, score).evaluated(partial(_memo_alphabeta, score=score), window)


class _WithTable(Fold):
    """Alpha-beta that looks in a table before it searches a node, and writes there afterward."""

    def __init__(self, tree: Tree[S], score: Score[S] | None) -> None:
        super().__init__(narrowing(), tree, score, ge)
        self.is_game &= is_hashable(tree.label)
        self.table: Memo[list[float]] = Memo()  # the lower and upper bound on each subtree's value

    def searching(self, depth: int) -> ValueOf:
        search, table, is_game = super().searching(depth), self.table, self.is_game
        left = self.horizon and self.horizon - depth  # the depth that `prune` leaves
        if depth == _last_level(self.root[2]):
            return search  # To score a leaf is quicker than to look it up.

        def value_of(child: Any, alpha: float, beta: float) -> float:
            subtree = child if is_game else subtree_key(child[0], child[2])
            # One look serves both to read and to write: hashing is the table's main cost.
            lower, upper = known = table.setdefault((subtree, type(child), left), [-inf, inf])
            if lower >= beta or upper <= alpha or lower == upper:
                self.made[depth] += 1
                if not is_game:
                    note_reuse(child[2])
                return lower if lower >= beta else upper
            if len(table) >= table.size:
                table.forget()
            value = search(child, alpha, beta)
            known[:] = value if value > alpha else lower, value if value < beta else upper
            return value

        return value_of


def _last_level(expand: Expand) -> int | None:
    """The depth to which a tree was pruned. To watch a search must not change what it does."""
    if isinstance(expand, Observer):
        return _last_level(expand.observed)
    return expand.depth if type(expand) is Pruned else None


def pvs(tree: Tree[S], *, score: Score[S] | None = None) -> Tree[Evaluation[S]]:
    """Principal variation search: expect the first child to be best, and only test the others.

    A test asks "is this any better?", which cuts off sooner than "what is this worth?". A child
    that passes is searched again, so this pays when the moves are in good order. It has no table.

    >>> from lazytree import from_nested, stats
    >>> result = pvs(from_nested([[3, 12], [5, 4]]))
    >>> result.label.value, stats(result).by_depth
    (4, (1, 3, 7))
    """
    return _pvs(tree, WIDE_OPEN, score)


@within_stack
def _pvs(tree: Tree[S], window: Window, score: Score[S] | None) -> Tree[Evaluation[S]]:
    return Fold(testing_first, tree, score, ge).evaluated(partial(_pvs, score=score), window)


def testing_first(
    position: Any, children: Children, value_of: ValueOf, alpha: float, beta: float
) -> float | None:
    """The `combine` of `pvs`: alpha-beta's, with a test before each search but the first."""
    best = None
    for child in children:
        maximising = player_of(position) > 0
        if best is not None:
            test = (alpha, above(alpha)) if maximising else (below(beta), beta)
            value = value_of(child, *test)
        if best is None or alpha < value < beta:
            value = value_of(child, alpha, beta)
        best = value if best is None else max(best, value) if maximising else min(best, value)
        alpha, beta = (max(alpha, best), beta) if maximising else (alpha, min(beta, best))
        if alpha >= beta:
            break
    return best


@within_stack
def mtdf(tree: Tree[S], *, score: Score[S] | None = None, guess: float = 0) -> Tree[Evaluation[S]]:
    """MTD(f): close in on the value from a `guess`, with nothing but tests and one table.

    Each test moves a bound, so it needs few when the guess is good and the scores are few. A last
    pass between the bounds, which the table mostly answers, finds the first best move. It also
    finishes the job if twenty tests have not, since a test may move its bound by only one score.

    >>> from lazytree import from_nested
    >>> mtdf(from_nested([[3, 12, 8], [2, 4, 6], [14, 5, 2]]), guess=5).label.value
    3
    """
    fold, value, (lower, upper) = _WithTable(tree, score), require_score(guess, "guess"), WIDE_OPEN
    for _ in range(MOST_TESTS):
        alpha, beta = (value, above(value)) if value == lower else (below(value), value)
        value = fold.value_at(0, fold.root, alpha, beta)
        lower, upper = value if value > alpha else lower, value if value < beta else upper
        if lower >= upper:
            break
    return fold.evaluated(partial(_memo_alphabeta, score=score), (below(lower), above(upper)))


def above(value: float) -> float:
    """A number a little over `value`, to make a *null window* with.

    A score may still fall inside such a window, as a `Fraction` can. It then comes back exact.
    """
    try:
        return nextafter(value, inf)
    except OverflowError:  # It is too large to be a float.
        return value + 1


def below(value: float) -> float:
    return -above(-value)
