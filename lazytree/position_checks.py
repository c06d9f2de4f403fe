"""Checks on the four members of a position, and on what they return."""

from collections.abc import Collection
from numbers import Integral, Rational, Real
from typing import Any, TypeVar, cast

from lazytree.errors import ChanceError
from lazytree.tree import Tree

P = TypeVar("P", bound=Any)


def require_position(position: P) -> P:
    """Return `position`, or say what keeps it from being one."""
    if not isinstance(moves := require_members(position).moves(), Collection):
        # A generator is true even when it is empty, so no game would ever seem to be over.
        raise TypeError(f"moves() must return a list or a tuple, not a {type(moves).__name__}")
    return position


def require_members(position: P) -> P:
    kind = type(position).__name__
    if isinstance(position, Tree):
        raise TypeError("expected a position, not a Tree: pass tree.label")
    if isinstance(position, type):
        raise TypeError(
            f"expected a position, not the class itself: write {position.__name__}(...)"
        )
    missing = [] if hasattr(position, "player") else ["player"]
    methods = ("moves", "play", "score")
    missing += [f"{name}()" for name in methods if not callable(getattr(position, name, None))]
    if missing:
        is_foreign = type(position).__module__.startswith(("chess", "pyspiel", "easyAI"))
        advice = ". See lazytree.adapters" * is_foreign
        raise TypeError(
            f"a value of type {kind} is not a Position: it lacks {', '.join(missing)}{advice}"
        )
    require_turn(position.player)
    return position


def require_player(player: object) -> int:
    """Return +1 or -1, or say that `player` is neither."""
    if player == 1:
        return 1
    if player == -1:
        return -1
    raise wrong_player(player)


def require_turn(player: object) -> int:
    """`require_player`, where dice may decide too."""
    return 0 if player == 0 else require_player(player)


def wrong_player(player: object) -> Exception:
    """The error for a `player` that is neither +1 nor -1."""
    if callable(player):
        return TypeError("player must be an attribute or a property, not a method")
    if player == 0:
        return ChanceError(
            "a game with dice needs expectiminimax, monte_carlo or steps(pruning=False). If yours "
            "has no dice, its player must be +1 or -1, not 0, which is CHANCE."
        )
    return ValueError(f"player must be +1 (maximises) or -1 (minimises), not {player!r}")


def require_score(value: object, position: object) -> float:
    """Return `value` as an `int`, a `float` or a `Fraction`, or say why it is not a score."""
    if type(value) is int or (type(value) is float and value == value):  # NaN != NaN
        return value
    if not isinstance(value, Real):
        raise TypeError(f"a score must be a number, but {position!r} scored {value!r}")
    if value != value:
        raise ValueError(f"a score must not be NaN, but that is what {position!r} scored")
    if isinstance(value, Integral):  # NumPy's numbers overflow, and its booleans do not subtract.
        return int(value)
    return cast(float, value) if isinstance(value, Rational) else float(value)
