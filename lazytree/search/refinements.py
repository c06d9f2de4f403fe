"""Three refinements of alpha-beta: a table, principal variation search, and MTD(f).

Alpha-beta's `combine` turns each node into a `Search`, which waits for a window. Each refinement
wraps such searches in others. A search may then run more than once, and `stats` counts every run.
"""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from math import inf, nextafter

from lazytree._support.arguments import within_stack
from lazytree._support.limits import Memo
from lazytree._support.members import require_score
from lazytree.search.engine import RepeatableFold, Search
from lazytree.search.evaluation import WIDE_OPEN, Evaluation, Window
from lazytree.search.folds import Score, narrowing
from lazytree.search.scoring import S, scorer
from lazytree.sharing import note_reuse, subtree_key
from lazytree.tree import RawNode, Tree, require_tree


def memo_alphabeta(tree: Tree[S], *, score: Score[S] | None = None) -> Tree[Evaluation[S]]:
    """`alphabeta`, with a table of what is known of each subtree, in case it comes up again.

    The table belongs to this call, and holds at most a million entries. It tells subtrees apart as
    `memo_fold` does.

    >>> from lazytree import alphabeta, game_tree, stats
    >>> from tictactoe import Board
    >>> [stats(search(game_tree(Board()))).nodes for search in (alphabeta, memo_alphabeta)]
    [20866, 5469]
    """
    return _memo_alphabeta(require_tree(tree), WIDE_OPEN, score)


@within_stack
def _memo_alphabeta(tree: Tree[S], window: Window, score: Score[S] | None) -> Tree[Evaluation[S]]:
    return _with_table(score).evaluated(tree, window, partial(_memo_alphabeta, score=score))


def _with_table(score: Score[S] | None) -> RepeatableFold:
    table: Memo[Window] = Memo()  # the bounds on each subtree's value

    def remembering(raw: RawNode, search: Search) -> Search:
        def look_up(alpha: float, beta: float) -> float:
            lower, upper = table.get(name := subtree_key(raw[0], raw[2]), WIDE_OPEN)
            if lower >= beta or upper <= alpha or lower == upper:
                note_reuse(raw[2])
                return lower if lower >= beta else upper
            value = search(alpha, beta)
            table.store(name, (value if value > alpha else lower, value if value < beta else upper))
            return value

        return look_up

    return RepeatableFold(narrowing(scorer(score)), remembering)


def pvs(tree: Tree[S], *, score: Score[S] | None = None) -> Tree[Evaluation[S]]:
    """Principal variation search: expect the first child to be best, and only test the others.

    A test asks "is this any better?", which cuts off sooner than "what is this worth?". A child
    that passes is searched again, so this pays when the moves are in good order. It has no table.

    >>> from lazytree import from_nested, stats
    >>> result = pvs(from_nested([[3, 12], [5, 4]]))
    >>> result.label.value, stats(result).by_depth
    (4, (1, 3, 7))
    """
    return _pvs(require_tree(tree), WIDE_OPEN, score)


@within_stack
def _pvs(tree: Tree[S], window: Window, score: Score[S] | None) -> Tree[Evaluation[S]]:
    alphabeta_at = narrowing(scorer(score))

    def combine(position: S, children: Iterator[Search]) -> Search:
        first, others = islice(children, 1), (_tested(position, child) for child in children)
        return alphabeta_at(position, chain(first, others))

    return RepeatableFold(combine).evaluated(tree, window, partial(_pvs, score=score))


def _tested(parent: S, child: Search) -> Search:
    def search(alpha: float, beta: float) -> float:
        value = child(alpha, above(alpha)) if parent.player > 0 else child(below(beta), beta)
        return child(alpha, beta) if alpha < value < beta else value

    return search


@within_stack
def mtdf(tree: Tree[S], *, score: Score[S] | None = None, guess: float = 0) -> Tree[Evaluation[S]]:
    """MTD(f): close in on the value from a `guess`, with nothing but tests and one table.

    Each test moves a bound, so it needs few when the guess is good and the scores are few. A last
    pass, which the table mostly answers, finds the first best move.

    >>> from lazytree import from_nested
    >>> mtdf(from_nested([[3, 12, 8], [2, 4, 6], [14, 5, 2]]), guess=5).label.value
    3
    """
    fold, value, (lower, upper) = _with_table(score), require_score(guess, "guess"), WIDE_OPEN
    search = fold.search(require_tree(tree)._raw)
    while lower < upper:
        alpha, beta = (value, above(value)) if value == lower else (below(value), value)
        value = search(alpha, beta)
        lower, upper = value if value > alpha else lower, value if value < beta else upper
    return fold.evaluated(tree, (below(value), above(value)), partial(_memo_alphabeta, score=score))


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
