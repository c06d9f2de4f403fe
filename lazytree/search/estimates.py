"""Score the leaves of a cut-off search, so that a real win outranks every estimate.

An estimate is from +1's side, with 0 for a level game, and may be on any scale.
"""

from collections.abc import Callable
from fractions import Fraction
from math import inf
from sys import float_info
from typing import Any, TypeAlias

from lazytree.kit.arguments import require_function
from lazytree.kit.optional import least_win
from lazytree.position import sign
from lazytree.search.scoring import scorer
from lazytree.traversals import leaves
from lazytree.tree import Tree

Estimate: TypeAlias = Callable[[Any], float]

WON = 10**400  # More than any float. Python compares the two exactly.

_own_score = scorer(None)


def leaf_scorer(estimate: Estimate | None = None) -> Estimate:
    """A `score=` for minimax and alpha-beta: estimates stay as they are, and wins gain `WON`.

    With no `estimate`, the position's own `score()` is used, which may be a running margin.
    """
    guess = _guesser(estimate)

    def ranked(position: Any) -> float:
        # Moves take time to find, and are not needed for a score that cannot be a win.
        own = _own_score(position) if estimate is None else None
        if own is not None and (own == 0 or abs(own) < least_win(position)):
            return own
        if position.moves():
            return max(-float_info.max, min(own or guess(position), float_info.max))
        final: Any = _own_score(position)
        if isinstance(final, float) and 0 < abs(final) < inf:
            final = Fraction(final)  # A float cannot be added to `WON`.
        lifted: float = final + sign(final) * WON if 0 < abs(final) < inf else final
        return lifted

    return ranked


def averaging_scorer(estimate: Estimate | None, tree: Tree[Any]) -> Estimate:
    """A `score=` for expectiminimax over `tree`, which averages, and so needs one scale.

    Final scores stay as they are. Estimates are all divided by one number, if that is needed to
    bring the largest in `tree` below 1 and below its smallest win.
    """
    guess = _guesser(estimate)
    largest: float = 0
    smallest_win: float = 1
    for position in leaves(tree):
        if not position.moves():
            smallest_win = min(smallest_win, abs(_own_score(position)) or 1)
        elif (size := abs(guess(position))) < inf:
            largest = max(largest, size)
    ceiling = 0.999 * smallest_win

    def scaled(position: Any) -> float:
        if not position.moves():
            return _own_score(position)
        if abs(value := guess(position)) == inf:
            return sign(value) * ceiling
        if largest < ceiling:
            return value
        share = value / largest if largest <= float_info.max else Fraction(value) / largest
        return 0.99 * smallest_win * share

    return scaled


def _guesser(estimate: Estimate | None) -> Estimate:
    if estimate is not None:
        require_function("estimate", estimate)
    return scorer(estimate)
