"""Checks on what a search is given, kept apart so that the searches read cleanly."""

from collections.abc import Callable
from numbers import Real
from typing import Any, Protocol, TypeVar

from lazytree.position import require_player, require_score, require_turn
from lazytree.search.evaluation import Closed, Window
from lazytree.tree import require_function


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
    if not hasattr(label, "player"):
        raise _not_a_position(label, "player")
    return (require_turn if dice else require_player)(label.player)


def _not_a_position(label: object, member: str) -> TypeError:
    advice = "build the tree with game_tree or from_nested"
    if isinstance(label, Real):
        advice = "to read plain numbers as a game whose sides take turns, use alternating(tree)"
    return TypeError(
        f"a search needs a tree of positions, but the label {label!r} lacks {member}; {advice}"
    )


def require_window(window: Any, closed: Closed) -> Window:
    """Return `window` as a pair, if some value can lie inside it."""
    is_pair = isinstance(window, tuple | list) and len(window) == 2
    if not (is_pair and all(isinstance(edge, Real) for edge in window)):
        raise TypeError(f"window must be a pair of numbers (alpha, beta), not {window!r}")
    alpha, beta = window
    if alpha != alpha or beta != beta:
        raise ValueError(f"the window {window!r} holds NaN")
    if closed(alpha, beta):
        raise ValueError(f"the window {window!r} is empty: alpha must be less than beta")
    return alpha, beta
