"""What a search asks of a label: a leaf's score, whose turn it is, and the mean over dice."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from math import inf, isclose
from numbers import Real
from typing import Any, NamedTuple, Protocol, TypeVar

from lazytree.kit.arguments import require_function
from lazytree.kit.optional import offers, probability
from lazytree.position import CHANCE, Move
from lazytree.position_checks import require_score, wrong_player
from lazytree.search.evaluation import WIDE_OPEN, Closed, Window


class Searchable(Protocol):
    """All that a search asks of a label. Any `Position` will do."""

    @property
    def player(self) -> int: ...
    def score(self) -> float: ...


S = TypeVar("S", bound=Searchable)


def scorer(score: Callable[[Any], float] | None) -> Callable[[Any], float]:
    """The function that values a leaf: `score`, or else the position's own, made to refuse NaN."""
    if score is not None:
        require_function("score", score)

    def leaf_value(position: Any) -> float:
        try:
            value = position.score() if score is None else score(position)
        except AttributeError:
            if score is None and not hasattr(position, "score"):
                raise _not_a_position(position, "score()") from None
            raise
        # This runs at every leaf, so the two usual types skip the full check. NaN != NaN.
        if type(value) is int or (type(value) is float and value == value):
            return value
        return require_score(value, position)

    return leaf_value


def player_of(label: Any, *, dice: bool = False) -> int:
    """Whose turn it is at a node that has children. It may be `CHANCE` only with `dice`."""
    player: Any = getattr(label, "player", None)
    if player == 1 or player == -1 or (dice and player == CHANCE):
        return int(player)
    raise no_player(label)


def no_player(label: Any) -> Exception:
    """The error for a node that has children, and neither side to move."""
    if hasattr(label, "player"):
        return wrong_player(label.player)
    return _not_a_position(label, "player")


def _not_a_position(label: object, member: str) -> TypeError:
    advice = "build the tree with game_tree or from_nested"
    if isinstance(label, Real):
        advice = "to read plain numbers as a game whose sides take turns, use alternating(tree)"
    return TypeError(
        f"a search needs a tree of positions, but the label {label!r} lacks {member}; {advice}"
    )


def require_window(window: Any, closed: Closed) -> Window:
    """Return `window` as a pair, if some value can lie inside it."""
    if window is WIDE_OPEN:
        return -inf, inf
    is_pair = isinstance(window, tuple | list) and len(window) == 2
    if not (is_pair and all(isinstance(edge, Real) for edge in window)):
        raise TypeError(f"window must be a pair of numbers (alpha, beta), not {window!r}")
    alpha, beta = window
    if alpha != alpha or beta != beta:
        raise ValueError(f"the window {window!r} holds NaN")
    if closed(alpha, beta):
        raise ValueError(f"the window {window!r} is empty: alpha must be less than beta")
    return alpha, beta


def expected(position: Any, outcomes: Sequence[tuple[Move, float]]) -> float:
    """The mean of the values in `outcomes`, each weighted by the probability of its move.

    Probabilities go by move, so the order does not matter. If a transform has left some moves out,
    this is the mean given that one of the others happens.
    """
    return reduce(
        lambda so_far, pair: so_far.including(*pair), outcomes, RunningMean(position)
    ).mean()


class RunningMean(NamedTuple):
    """The running sums over the outcomes that have been `seen` so far at a throw of the dice."""

    position: Any
    seen: int = 0
    weight: float = 0
    weighted_sum: float = 0

    def including(self, move: Move, value: float) -> "RunningMean":
        weight = weight_of(self.position, move)
        total = _plus(self.weighted_sum, weight, value) if weight else self.weighted_sum
        return RunningMean(self.position, self.seen + 1, self.weight + weight, total)

    def mean(self) -> float:
        position, _, weight, total = self
        if not weight:
            raise ValueError(f"no move from {position!r} has a probability above 0")
        is_whole = isinstance(weight, float) and isclose(weight, 1)
        exact: Any = weight if isinstance(total, float) else Fraction(weight)
        return require_score(total if is_whole else total / exact, position)


def _plus(total: Any, weight: Any, value: Any) -> Any:
    """`total + weight * value`; as a `Fraction`, where a float is too small to hold it."""
    with suppress(OverflowError):
        if abs(plain := total + weight * value) != inf:
            return plain
    endless = [each for each in (total, value) if abs(each) == inf]
    return sum(endless) or Fraction(total) + Fraction(weight) * Fraction(value)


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
