"""Random game trees of one width and depth, for seeing what the order of the moves is worth.

A tree is drawn from the top down, so it is lazy and yet can be sorted by its true values. Each node
is given its value first. One child inherits it, and the others are given worse ones.
"""

from dataclasses import dataclass, field, replace
from math import inf
from random import Random
from typing import Literal

from lazytree.errors import IllegalMoveError
from lazytree.kit.arguments import whole_number
from lazytree.position import game_tree
from lazytree.tree import Tree

Order = Literal["random", "best", "worst"]


@dataclass(frozen=True, slots=True)
class Uniform:
    """The position of a random game that the moves in `path` lead to.

    `_window` is the one that alpha-beta would enter with if the worst moves came first. Only the
    last child is allowed to close it, so in that order no child is ever skipped.
    """

    seed: int
    depth: int
    width: int
    order: Order
    path: tuple[int, ...] = ()
    _value: float = field(default=0, repr=False)
    _window: tuple[float, float] = field(default=(-inf, inf), repr=False)

    @property
    def player(self) -> int:
        return -1 if len(self.path) % 2 else 1

    def moves(self) -> list[int]:
        moves = list(range(self.width if len(self.path) < self.depth else 0))
        if not moves or self.order == "random":
            return moves
        return sorted(moves, key=self._gains().__getitem__, reverse=self.order == "best")

    def play(self, move: int) -> "Uniform":
        if len(self.path) == self.depth or move not in range(self.width):
            raise IllegalMoveError(f"{move!r} is not among the moves {self.moves()}")
        gains, (floor, ceiling) = self._gains(), self._window
        floor = max([floor, *(gain for gain in gains if gain < gains[move])])
        return replace(
            self, path=(*self.path, move), _value=-gains[move], _window=(-ceiling, -floor)
        )

    def _gains(self) -> list[float]:
        """What each move is worth. These, `_value` and `_window` are all from the mover's side."""
        rng, top = Random(f"{self.seed} {self.path}"), min(self._value, self._window[1])
        worse = [top - gap for gap in rng.sample(range(1, 5 * self.width), self.width - 1)]
        return rng.sample([self._value, *worse], self.width)

    def score(self) -> float:
        return self.player * self._value if len(self.path) == self.depth else 0

    def _caption_(self) -> str:
        return "" if self.moves() else str(self.score())


def random_game(seed: int, *, depth: int, width: int, order: Order = "random") -> Tree[Uniform]:
    """A lazy game tree with `width` moves at every node, and whole-number scores at `depth`.

    One seed gives one game, whatever the `order` of its moves. With the best first, alpha-beta
    scores as few leaves as Knuth and Moore proved it can. With the worst first, it scores them all.

    >>> from lazytree import alphabeta, stats
    >>> trees = [random_game(1, depth=4, width=3, order=order) for order in ("best", "worst")]
    >>> [stats(alphabeta(tree)).leaves for tree in trees] == [3**2 + 3**2 - 1, 3**4]
    True
    """
    if order not in ("random", "best", "worst"):
        raise ValueError(f'order must be "random", "best" or "worst", not {order!r}')
    seed = whole_number("seed", seed, -inf)
    size = whole_number("depth", depth), whole_number("width", width, 1)
    return game_tree(Uniform(seed, *size, order, _value=Random(seed).randint(-9, 9)))
