"""Textbook game trees, written as nested lists of numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from lazytree.drawing.card import Card
from lazytree.errors import IllegalMoveError, TooDeepError
from lazytree.position import game_tree, require_score
from lazytree.tree import Tree
from lazytree.wording import number


@dataclass(frozen=True, slots=True, repr=False)
class Nested:
    """A position whose whole future is written out: a final score, or the positions to come."""

    future: Any
    player: int = 1

    def moves(self) -> range:
        return range(len(self.future) if isinstance(self.future, tuple) else 0)

    def play(self, move: int) -> "Nested":
        if move not in self.moves():
            raise IllegalMoveError(f"{move!r} is not among the moves {list(self.moves())}")
        after: Nested = self.future[move]
        return after

    def score(self) -> float:
        return 0 if isinstance(self.future, tuple) else self.future

    def __repr__(self) -> str:
        if not self.moves():
            return repr(self.future)
        return f"{'max' if self.player > 0 else 'min'}[{', '.join(map(repr, self.future))}]"

    def _card_(self) -> Card:
        return Card(player=self.player) if self.moves() else Card(number(self.future))


def from_nested(lists: Sequence[Any] | float) -> Tree[Nested]:
    """Read nested lists or tuples as a game: numbers are final scores, and +1 moves first.

    The lists may be ragged. A move is the index of the item that it leads to.

    >>> print(from_nested([[3, 12], 7]))
    max
    ├─ 0: min
    │  ├─ 0: 3
    │  └─ 1: 12
    └─ 1: 7
    """
    try:
        return game_tree(_position(lists, 1, "lists"))
    except RecursionError:
        raise TooDeepError(
            "These lists contain themselves, or are nested too deeply to read. "
            "Write the game as a Position, and prune its game_tree."
        ) from None


def _position(item: object, player: int, where: str) -> Nested:
    if not isinstance(item, list | tuple):
        return Nested(require_score(item, where), player)
    if not item:
        raise ValueError(f"{where} is empty: a list needs a move in it, and a leaf is a number")
    future = [_position(inner, -player, f"{where}[{index}]") for index, inner in enumerate(item)]
    return Nested(tuple(future), player)
