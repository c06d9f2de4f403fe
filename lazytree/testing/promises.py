"""The promises that one position makes, each checked by a function that raises if it is broken."""

from typing import Any, NamedTuple

from lazytree.optional import offers, scores_speed
from lazytree.position import Move, require_position, require_score


class BrokenPromiseError(Exception):
    """A broken promise, in words."""


class Looks(NamedTuple):
    """All that a search can see of a position."""

    player: int
    moves: list[Move]
    score: float
    hash: int
    text: str


def is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def checked_looks(position: Any) -> Looks:
    """Look at a position twice: if it is immutable and deterministic, it looks the same."""
    first, second = _look(require_position(position)), _look(position)
    if changed := _difference(first, second):
        raise BrokenPromiseError(
            f"its {changed} changed between two looks: it is not deterministic"
        )
    if first.moves and not -1 < first.score < 1:
        raise BrokenPromiseError(
            f"score() is {first.score}, but an estimate must lie strictly between -1 and 1 "
            "(if the game is over, moves() must be empty)"
        )
    if None in first.moves:
        raise BrokenPromiseError('None cannot be a move, as it means "no move": try "pass"')
    for name in ("key", "bounds", "candidates"):
        if isinstance(getattr(type(position), name, None), property):
            raise BrokenPromiseError(f"{name} is a property, but the solver uses only a method")
    if len(set(first.moves)) < len(first.moves):
        raise BrokenPromiseError("moves() lists a move twice")
    return first


def _look(position: Any) -> Looks:
    if not is_hashable(position):
        raise BrokenPromiseError(
            "the position is not hashable: freeze it, and hold tuples, not lists"
        )
    return Looks(*behaviour(position), hash(position), repr(position))


def behaviour(position: Any) -> tuple[int, list[Move], float]:
    return position.player, list(position.moves()), require_score(position.score(), position)


def _difference(first: Looks, second: Looks) -> str:
    return next(
        (name for name, a, b in zip(Looks._fields, first, second, strict=True) if a != b), ""
    )


def checked_play(position: Any, move: Move, looks: Looks) -> Any:
    child = position.play(move)
    if changed := _difference(looks, _look(position)):
        raise BrokenPromiseError(f"play({move!r}) mutated the position: its {changed} changed")
    if child is None:
        raise BrokenPromiseError(f"play({move!r}) returned None, not the next position")
    if (twin := position.play(move)) != child:
        raise BrokenPromiseError(
            f"play({move!r}) gave two unequal positions: it is not deterministic, or lacks __eq__"
        )
    if is_hashable(child) and hash(twin) != hash(child):  # If not, its own turn will come.
        raise BrokenPromiseError(f"play({move!r}) gave two equal positions with different hashes")
    return child


def check_hints(
    position: Any, value: float, worth: dict[Move, float], children: dict[Move, Any]
) -> None:
    best = [move for move in worth if worth[move] == value]
    if offers(position, "bounds") and not (bounds := position.bounds())[0] <= value <= bounds[1]:
        raise BrokenPromiseError(f"bounds() is {bounds}, but the value is {value}")
    if offers(position, "candidates") and (candidates := list(position.candidates())):
        if illegal := [move for move in candidates if move not in worth]:
            raise BrokenPromiseError(f"candidates() offers the illegal move {illegal[0]!r}")
        if not set(best) & set(candidates):
            raise BrokenPromiseError(f"candidates() is {candidates}, but the best moves are {best}")
    if scores_speed(position):
        plies = 1 + children[best[0]].plies_to_score(value) if best else 0
        if position.plies_to_score(value) != plies:
            raise BrokenPromiseError(
                f"plies_to_score({value}) is {position.plies_to_score(value)}, not {plies}"
            )
