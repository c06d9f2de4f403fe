"""A game's optional members, each with a plain stand-in for games that lack it."""

from collections.abc import Callable, Hashable, Iterable
from math import inf
from operator import methodcaller
from typing import Any, NamedTuple

from lazytree.position import Move, Position


class Hints(NamedTuple):
    """Functions of a position. They can make a search faster, but never change its answer."""

    key: Callable[[Any], Hashable]
    """Positions with equal keys have equal values."""

    bounds: Callable[[Any], tuple[float, float]]
    """The value lies from the first to the second."""

    candidates: Callable[[Any], Iterable[Move]]
    """Some of the legal moves, the most promising first, with a best one among them."""


def hints_for(position: Position) -> Hints:
    """The hints that `position`'s class offers."""

    def method(name: str, otherwise: Callable[[Any], Any]) -> Callable[[Any], Any]:
        return methodcaller(name) if offers(position, name) else otherwise

    return Hints(
        key=method("key", lambda position: position),
        bounds=method("bounds", lambda _: (-inf, inf)),
        candidates=method("candidates", lambda _: ()),
    )


def offers(game: object, name: str) -> bool:
    """Does this position, or its class, have the optional method `name`?"""
    return callable(getattr(game, name, None))


def scores_speed(position: object) -> bool:
    """Does a quicker win score more, so that a final score tells when the game ended?"""
    return offers(position, "plies_to_score")


def scores_margin(position: object) -> bool:
    """Is the game played for a margin, so that how long it lasts does not matter?"""
    return getattr(position, "scored_by_margin", False) is True
