"""Every optional member of a game, each with a plain stand-in for games that lack it.

The searches, players and pictures read them through this module. `check_game` calls them directly,
since it tests them. docs/writing-a-game.md says what each one promises.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from math import inf
from typing import Any, NamedTuple, cast

_ANY_VALUE = -inf, inf


class Hints(NamedTuple):
    """Functions of a position. They can make a search faster, but never change its answer."""

    key: Callable[[Any], Hashable]
    """Positions with equal keys have equal values."""

    bounds: Callable[[Any], tuple[float, float]]
    """The value lies from the first to the second."""

    candidates: Callable[[Any], Iterable[Any]]
    """Some of the legal moves, the most promising first, with a best one among them."""


def hints_for(position: object) -> Hints:
    """The hints that `position`'s class offers. They pickle, since a `Proof` holds them."""
    return Hints(
        key=_key if offers(position, "key") else _itself,
        bounds=_bounds if offers(position, "bounds") else _unbounded,
        candidates=_candidates if orders_moves(position) else _no_candidates,
    )


# These run at every node, where they are quicker than `operator.methodcaller`.
def _key(position: Any) -> Any:
    return position.key()


def _bounds(position: Any) -> Any:
    return position.bounds()


def _candidates(position: Any) -> Any:
    return position.candidates()


def _itself(position: Hashable) -> Hashable:
    return position


def _unbounded(position: object) -> tuple[float, float]:
    return _ANY_VALUE


def _no_candidates(position: object) -> tuple[()]:
    return ()


def orders_moves(position: object) -> bool:
    """Does the game say which moves to try first?"""
    return offers(position, "candidates")


def offers(game: object, name: str) -> bool:
    """Does this position, or its class, have the optional method `name`?"""
    return callable(getattr(game, name, None))


def scores_speed(position: object) -> bool:
    """Does a quicker win score more, so that a final score tells when the game ended?"""
    return offers(position, "plies_to_score")


def scores_margin(position: object) -> bool:
    """Is the game played for a margin, so that how long it lasts does not matter?"""
    return bool(getattr(position, "scored_by_margin", False))


def least_win(position: object) -> float:
    """No win scores less than this, for either side. Only the built-in games say."""
    return cast(float, getattr(position, "_least_win_", 0))


def known_win(position: Any, max_nodes: int = 0) -> Sequence[Any]:
    """The first moves of a forced win for the player to move, if the game can give any.

    That is a whole `forcing_line`, if one is found within `max_nodes`, or else the `winning_move`.
    """
    can_search = max_nodes > 0 and offers(position, "forcing_line")
    if can_search and (line := position.forcing_line(max_nodes)):
        return tuple(line)
    move = position.winning_move() if offers(position, "winning_move") else None
    return () if move is None else (move,)


def nodes_to_solve(position: Any) -> float:
    """Roughly what the solver would need, by the game's own guess. With no guess, 0."""
    return cast(float, position.nodes_to_solve()) if offers(position, "nodes_to_solve") else 0


def plies_to_score(position: Any, score: float) -> int:
    """How much longer a game that `scores_speed` lasts, if it ends with `score`."""
    return int(position.plies_to_score(score))


def probability(position: Any, move: Any) -> float:
    """How likely the dice are to choose `move`. Unless the game says, all are equally likely."""
    from fractions import Fraction  # Games with no dice need not wait for it to load.

    if offers(position, "probability"):
        return cast(float, position.probability(move))
    return cast(float, Fraction(1, len(position.moves())))


def chances(position: Any) -> list[tuple[Any, float]]:
    """Each move of the dice, with its probability."""
    return [(move, probability(position, move)) for move in position.moves()]


def offered_grid(position: Any) -> Any:
    """The game's own rows of marks, or `None`."""
    return position.grid() if offers(position, "grid") else None


def move_namer(position: Any) -> Callable[[Any], str]:
    """How people write this game's moves: its optional `move_name`, or else `str`."""
    name = getattr(position, "move_name", None)
    return (lambda move: str(name(move))) if callable(name) else str


def side_names(position: Any) -> tuple[str, str]:
    """What people call +1 and -1 in this game."""
    first, second = getattr(position, "side_names", ("X", "O"))
    return first, second


def side_name(position: Any, side: float) -> str:
    """What people call a player, or the winner of a game with this score."""
    return side_names(position)[side < 0]
