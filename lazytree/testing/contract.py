"""What the searches require of one position. Each check raises if the position falls short."""

from math import isclose
from numbers import Real
from typing import Any, NamedTuple

from more_itertools import duplicates_everseen

from lazytree.adapters.base import frozen
from lazytree.adapters.functions import FunctionsPosition
from lazytree.drawing.grid import grid_of
from lazytree.kit.arguments import is_hashable
from lazytree.kit.optional import chances, move_namer, offers, scores_speed
from lazytree.position import CHANCE, Move
from lazytree.position_checks import require_position, require_score
from lazytree.testing.inspection.lines import changing_line, returning_line


class ContractError(Exception):
    """What is wrong with one position, in words. Whoever catches it says where, by `FaultError`."""


class Snapshot(NamedTuple):
    """All that a search can see of a position."""

    player: int
    moves: list[Move]
    score: float
    hash: int
    text: str


def is_same_value(first: Any, second: Any) -> bool:
    """Equal, but for the rounding that a sum of float probabilities brings."""
    is_rounded = isinstance(first, float) or isinstance(second, float)
    close = is_rounded and isclose(first, second, rel_tol=1e-12, abs_tol=1e-12)
    return bool(close or first == second)


def checked_snapshot(position: Any) -> Snapshot:
    """Take two snapshots. They are equal if the position is immutable and deterministic."""
    check_functions(position)
    first, second = _snapshot(require_position(position)), _snapshot(position)
    if changed := _difference(first, second):
        raise ContractError(f"its {changed} changed between two calls: it is not deterministic")
    if None in first.moves:
        raise ContractError('None cannot be a move, as it means "no move": try "pass"')
    for name in ("key", "bounds", "candidates", "probability"):
        if isinstance(getattr(type(position), name, None), property):
            raise ContractError(f"{name} is a property, but a search uses only a method")
    if len(set(first.moves)) < len(first.moves):
        raise ContractError("moves() lists a move twice")
    if first.player == CHANCE and first.moves:
        _check_dice(position)
    return first


def check_functions(position: Any) -> None:
    """A game of functions is played on copies, which would hide a rule that changes its state."""
    if not isinstance(position, FunctionsPosition):
        return
    for name, rule, more in position.rule_calls():
        answer = rule(state := position.state, *more)
        call = f"{name}({', '.join(['state', *map(repr, more)])})"
        if frozen(state) != frozen(position.state):
            line = changing_line(rule, position.state, *more)
            raise ContractError(f"{call} changed its state{f' at {line}' if line else ''}")
        if answer is None and name == "result":
            line = returning_line(rule, position.state, *more)
            where = f" at {line}" if line else ""
            raise ContractError(f"{call} returned None{where}, but must return the next state")
    if twice := list(duplicates_everseen(map(frozen, position._actions()))):
        raise ContractError(f"actions(state) lists {twice[0]!r} twice")


def _check_dice(position: Any) -> None:
    for move, chance in (pairs := chances(position)):
        if not (isinstance(chance, Real) and 0 <= chance <= 1):
            raise ContractError(f"probability({move!r}) is {chance!r}, not a number from 0 to 1")
    if not isclose(total := sum(chance for _, chance in pairs), 1):
        raise ContractError(f"the probabilities of its moves sum to {total}, not to 1")


def _snapshot(position: Any) -> Snapshot:
    if not is_hashable(position):
        raise ContractError("the position is not hashable: freeze it, and hold tuples, not lists")
    return Snapshot(*behaviour(position), hash(position), repr(position))


def behaviour(position: Any) -> tuple[int, list[Move], float]:
    return position.player, list(position.moves()), require_score(position.score(), position)


def _difference(first: Snapshot, second: Snapshot) -> str:
    return next(
        (name for name, a, b in zip(Snapshot._fields, first, second, strict=True) if a != b), ""
    )


def checked_play(position: Any, move: Move, before: Snapshot) -> Any:
    child = position.play(move)
    if changed := _difference(before, _snapshot(position)):
        raise ContractError(f"play({move!r}) mutated the position: its {changed} changed")
    if child is None:
        raise ContractError(f"play({move!r}) returned None, not the next position")
    if (twin := position.play(move)) != child:
        raise ContractError(
            f"play({move!r}) gave two unequal positions: it is not deterministic, or lacks __eq__"
        )
    if is_hashable(child) and hash(twin) != hash(child):  # If not, its snapshot says so.
        raise ContractError(f"play({move!r}) gave two equal positions with different hashes")
    return child


def check_drawing(position: Any, moves: list[Move]) -> None:
    """Call the optional members that only pictures and prompts use."""
    grid_of(position)
    for move in moves:
        move_namer(position)(move)


def check_hints(
    position: Any, value: float, worth: dict[Move, float], children: dict[Move, Any]
) -> None:
    """Compare the optional members with the position's true `value`, and each move's `worth`."""
    best = [
        move for move in worth if is_same_value(worth[move], value) or position.player == CHANCE
    ]
    if offers(position, "bounds"):
        lower, upper = bounds = position.bounds()
        if not (lower <= value <= upper or any(is_same_value(value, end) for end in bounds)):
            raise ContractError(f"bounds() is {bounds}, but the value is {value}")
    if offers(position, "candidates") and (candidates := list(position.candidates())):
        if illegal := [move for move in candidates if move not in worth]:
            raise ContractError(f"candidates() offers the illegal move {illegal[0]!r}")
        if not set(best) & set(candidates):
            raise ContractError(f"candidates() is {candidates}, but the best moves are {best}")
    if scores_speed(position) and position.player != CHANCE:
        plies = 1 + children[best[0]].plies_to_score(value) if best else 0
        if position.plies_to_score(value) != plies:
            raise ContractError(
                f"plies_to_score({value}) is {position.plies_to_score(value)}, not {plies}"
            )
