"""The game trees of textbooks and exams, written as nested lists and dictionaries of numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import isclose
from numbers import Real
from typing import Any, NamedTuple

from lazytree.errors import IllegalMoveError, TooDeepError
from lazytree.kit.arguments import is_hashable
from lazytree.kit.wording import number
from lazytree.position import CHANCE, Move, game_tree
from lazytree.position_checks import require_player, require_score
from lazytree.tree import Tree

_ROLES = {1: "max", -1: "min", CHANCE: "chance"}


@dataclass(frozen=True, slots=True, repr=False)
class Nested:
    """A position whose whole future is written out: a final score, or the positions to come."""

    future: Any
    player: int = 1

    def moves(self) -> Sequence[Move]:
        return range(len(self.future) if isinstance(self.future, tuple) else 0)

    def play(self, move: Move) -> "Nested":
        after: Nested = self.future[self._index(move)]
        return after

    def _index(self, move: Move) -> int:
        try:
            return self.moves().index(move)
        except ValueError:
            raise IllegalMoveError(
                f"{move!r} is not among the moves {list(self.moves())}"
            ) from None

    def score(self) -> float:
        return 0 if isinstance(self.future, tuple) else self.future

    def __repr__(self) -> str:
        if not self.moves():
            return repr(self.future)
        return f"{_ROLES[self.player]}[{', '.join(map(self._written, self.moves()))}]"

    def _written(self, move: Move) -> str:
        return repr(self.play(move))

    def _caption_(self) -> str:
        return "" if self.moves() else number(self.future)


class _Names(tuple[Move, ...]):
    """A tuple that finds an item at once, so that a wide node is no slower for each move."""

    @cached_property
    def _places(self) -> dict[Move, int]:
        return {name: place for place, name in enumerate(self)}

    def __contains__(self, name: object) -> bool:
        return is_hashable(name) and name in self._places

    def index(self, name: Move, *bounds: Any) -> int:
        return self._places[name] if name in self and not bounds else super().index(name, *bounds)


@dataclass(frozen=True, slots=True, repr=False)
class Named(Nested):
    """A `Nested` position whose moves have names."""

    names: tuple[Move, ...] = ()

    def moves(self) -> Sequence[Move]:
        return self.names

    def _written(self, move: Move) -> str:
        return f"{move}: {self.play(move)!r}"


@dataclass(frozen=True, slots=True, repr=False)
class Weighted(Named):
    """A throw of the dice whose outcomes are not equally likely."""

    probabilities: tuple[float, ...] = ()

    def probability(self, move: Move) -> float:
        return self.probabilities[self._index(move)]

    def _written(self, move: Move) -> str:
        return f"{move} (p={self.probability(move)}): {self.play(move)!r}"


class Chance(NamedTuple):
    """What `chance` was given."""

    outcomes: Sequence[Any] | Mapping[Any, Any]
    probabilities: tuple[float, ...] | None


def chance(
    outcomes: Sequence[Any] | Mapping[Any, Any],
    probabilities: Sequence[float] | Mapping[Any, float] | None = None,
) -> Chance:
    """A node for `from_nested` at which dice decide. By default all outcomes are equally likely.

    It takes no turn: below a maximiser's `chance`, the minimiser moves next.

    >>> from_nested([chance({"heads": 1, "tails": [2, 3]}, [0.9, 0.1])]).label
    max[chance[heads (p=0.9): 1, tails (p=0.1): min[2, 3]]]
    """
    if not isinstance(outcomes, list | tuple | Mapping):
        raise TypeError(
            f"the outcomes go in a list or a dict, as in chance([2, 4]), not {outcomes!r}"
        )
    if probabilities is None:
        _require_no_probabilities_among(outcomes)
        return Chance(outcomes, None)
    is_by_name = isinstance(outcomes, Mapping) and isinstance(probabilities, Mapping)
    if is_by_name and set(outcomes) == set(probabilities):
        probabilities = [probabilities[name] for name in outcomes]
    if not isinstance(probabilities, list | tuple) or len(probabilities) != len(outcomes):
        raise ValueError(f"give a list of one probability for each outcome, not {probabilities!r}")
    are_numbers = all(isinstance(each, Real) and float(each) >= 0 for each in probabilities)
    if not (are_numbers and isclose(sum(probabilities), 1)):
        raise ValueError(
            f"probabilities are numbers from 0 that sum to 1, unlike {probabilities!r}. "
            "For a third, write 1 / 3 or Fraction(1, 3)."
        )
    return Chance(outcomes, tuple(probabilities))


def _require_no_probabilities_among(outcomes: Sequence[Any] | Mapping[Any, Any]) -> None:
    """In {0.25: 2, 0.75: 4} they would pass for names, and in [(0.25, 2), (0.75, 4)] for scores."""
    items = list(outcomes.items() if isinstance(outcomes, Mapping) else outcomes)
    if all(isinstance(item, tuple) and len(item) == 2 for item in items):
        for column in zip(*items, strict=True) if isinstance(outcomes, Sequence) else [outcomes]:
            if all(map(_is_a_share, column)) and isclose(sum(column), 1):
                raise ValueError("give the probabilities apart, as in chance([2, 4], [0.25, 0.75])")


def _is_a_share(value: object) -> bool:
    return isinstance(value, float | Fraction) and 0 < value < 1


def from_nested(
    lists: Sequence[Any] | Mapping[Any, Any] | float, *, player: int = 1
) -> Tree[Nested]:
    """Read nested lists as a game: numbers are final scores, and `player` moves first.

    The lists may be ragged. A move is the index of the item that it leads to; or write a dictionary
    in place of a list, and its keys are the moves. `chance` makes a node at which dice decide.

    >>> print(from_nested({"left": [3, 12], "right": 7}, player=-1))
    min
    ├─ left: max
    │  ├─ 0: 3
    │  └─ 1: 12
    └─ right: 7
    """
    try:
        return game_tree(_position(lists, require_player(player), "lists"))
    except RecursionError:
        raise TooDeepError(
            "These lists contain themselves, or are nested too deeply to read. "
            "Write the game as a Position, and prune its game_tree."
        ) from None


def _position(item: object, player: int, where: str) -> Nested:
    item = item.tolist() if hasattr(item, "tolist") else item  # an array
    if isinstance(item, str):
        raise TypeError(f"{where} is the text {item[:20]!r}, but a score must be a number")
    if not isinstance(item, list | tuple | Mapping):
        return Nested(require_score(item, where), player)
    items, probabilities = item if isinstance(item, Chance) else (item, None)
    mover, following = (CHANCE, player) if isinstance(item, Chance) else (player, -player)
    by_move = dict(items if isinstance(items, Mapping) else enumerate(items))
    if not by_move:
        raise ValueError(f"{where} is empty: a list needs a move in it, and a leaf is a number")
    if None in by_move:
        raise ValueError(f"{where} has the key None, which cannot be a move")
    future = [_position(inner, following, f"{where}[{move!r}]") for move, inner in by_move.items()]
    if probabilities:
        return Weighted(tuple(future), mover, _Names(by_move), probabilities)
    if isinstance(items, Mapping):
        return Named(tuple(future), mover, _Names(by_move))
    return Nested(tuple(future), mover)
