"""What a game is, and the tree that it unfolds into."""

from collections.abc import Iterator, Sequence
from typing import Any, Final, Protocol, Self, TypeAlias, TypeVar, runtime_checkable

from lazytree.position_checks import require_members
from lazytree.tree import RawNode, Tree

Move: TypeAlias = Any  # Each game chooses its own kind of hashable value.

CHANCE: Final = 0
"""The `player` of a position in which dice decide."""


@runtime_checkable
class Position(Protocol):
    """Any immutable, hashable value with these four members. No base class is needed."""

    @property
    def player(self) -> int:
        """Whose turn it is: +1 maximises, -1 minimises, or `CHANCE`. A player may move twice."""

    def moves(self) -> Sequence[Move]:
        """The legal moves; empty exactly when the game is over."""

    def play(self, move: Move, /) -> Self:
        """The position after `move`."""

    def score(self) -> float:
        """From +1's side: final once the game is over, and until then strictly between -1 and 1."""


P = TypeVar("P", bound=Position)


def game_tree(position: P) -> Tree[P]:
    """The tree of every way to play on from `position`, with the moves as its edges.

    >>> from lazytree.games import Nim
    >>> [(child.edge, child.label.heaps) for child in game_tree(Nim([2])).children]
    [((0, 1), (1,)), ((0, 2), (0,))]
    """
    return Tree(require_members(position), None, replies)


def replies(position: Position) -> Iterator[RawNode]:
    """The `expand` of every node in a game tree."""
    for move in position.moves():
        yield position.play(move), move, replies


def sign(value: float) -> int:
    """Who wins with this final score: +1, -1, or 0 for a draw."""
    return 1 if value > 0 else -1 if value < 0 else 0
