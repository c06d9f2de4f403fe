"""What Monte Carlo search counts at each node, and the results that it makes of the counts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple, Self

from lazytree.drawing.display import Drawable
from lazytree.position import CHANCE, Move, Position
from lazytree.tree import Tree, lazy_node
from lazytree.wording import number, plural


class Tally(NamedTuple):
    """The scores of the playouts through one position, and the tallies of the moves tried there."""

    position: Position
    visits: int = 0
    total: float = 0
    lowest: float = inf
    highest: float = -inf
    children: Mapping[Move, "Tally"] = {}

    @property
    def mean(self) -> float:
        return self.total / self.visits

    def counting(self, score: float, changed: Mapping[Move, "Tally"]) -> "Tally":
        """A new tally, with one more `score`, and with the `changed` children."""
        position, visits, total, lowest, highest, children = self
        if abs(score) > 1e300:
            raise ValueError(f"a playout scored {number(score)}, but a mean needs finite scores")
        lowest, highest = min(lowest, score), max(highest, score)
        return Tally(position, visits + 1, total + score, lowest, highest, {**children, **changed})

    def ranked_moves(self) -> list[Move]:
        """The moves that were tried, the most visited first, since its mean is the surest."""
        player, tried = self.position.player, self.children
        return sorted(tried, key=lambda move: (-tried[move].visits, -player * tried[move].mean))

    def best_move(self) -> Move:
        """`None` if no player has a choice."""
        return self.ranked_moves()[0] if self.children and self.position.player != CHANCE else None


@dataclass(frozen=True, slots=True)
class Sampled:
    """A label of a result's tree: the `mean` score, from +1's side, of a position's `visits`."""

    position: Position
    visits: int
    mean: float
    move: Move

    def _annotation_(self) -> tuple[Position, dict[str, Any]]:
        return self.position, {"visits": self.visits, "mean": self.mean, "best": self.move}


@dataclass(frozen=True, slots=True)
class MonteCarloResult(Drawable):
    """The best `move` after so many `playouts`, and its mean score from +1's side.

    Where the dice decide, or the game is over, `move` is `None` and `value` is the mean of all.
    """

    playouts: int
    move: Move
    value: float
    _root: Tally = field(repr=False, compare=False)

    @classmethod
    def of(cls, root: Tally) -> Self:
        move = root.best_move()
        return cls(root.visits, move, root.children.get(move, root).mean, root)

    @property
    def tree(self) -> Tree[Sampled]:
        """Every position that the search has kept, with the most visited children first."""
        return _tree(self._root, None)

    def _tree_(self) -> tuple[Tree[Sampled], str]:
        return self.tree, f"after {plural(self.playouts, 'playout')}"


def _tree(tally: Tally, edge: Move) -> Tree[Sampled]:
    def children() -> Iterator[Tree[Sampled]]:
        return (_tree(tally.children[move], move) for move in tally.ranked_moves())

    label = Sampled(tally.position, tally.visits, tally.mean, tally.best_move())
    return lazy_node(label, children, edge)
