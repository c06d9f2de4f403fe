"""The value of a position in which dice decide."""

from collections.abc import Sequence
from fractions import Fraction
from math import isclose
from numbers import Real
from typing import Any

from lazytree.optional import offers, probability
from lazytree.position import Move, require_score


def expected(position: Any, outcomes: Sequence[tuple[Move, float]]) -> float:
    """The mean of the values in `outcomes`, each weighted by the probability of its move.

    Probabilities go by move, so the order does not matter. If a transform has left some moves out,
    this is the mean given that one of the others happens.
    """
    weighted = [(weight_of(position, move), value) for move, value in outcomes]
    total = sum(weight for weight, _ in weighted)
    if not total:
        raise ValueError(f"no move from {position!r} has a probability above 0")
    mean = sum(weight * value for weight, value in weighted if weight)
    is_whole = isinstance(total, float) and isclose(total, 1)
    return require_score(mean if is_whole else mean / _exact(total), position)


def weight_of(position: Any, move: Move) -> float:
    """The game's own probability of `move`; or 1, if all its moves are equally likely."""
    if not offers(position, "probability"):
        return 1
    if move is None:
        raise ValueError(
            f"a child of {position!r} has no edge, so its probability cannot be looked up: "
            "keep the move with node(label, children, edge=move)"
        )
    weight: object = probability(position, move)
    if not (isinstance(weight, Real) and 0 <= float(weight) <= 1):
        raise ValueError(
            f"a probability is from 0 to 1, but {position!r} gives {move!r} {weight!r}"
        )
    return require_score(weight, position)


def _exact(number: float) -> Any:
    """Dividing by an `int` would turn an exact mean into a `float`."""
    return Fraction(number) if isinstance(number, int) else number
