"""Monte Carlo tree search: play many random games, and try most often what has done best.

Each playout makes a new tree, which shares all but one path with the last. No tree ever changes.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import inf, log, sqrt
from random import Random
from typing import Any, NamedTuple, Self

from lazytree.drawing.drawable import Drawable
from lazytree.kit.arguments import require_seed
from lazytree.kit.optional import scores_speed
from lazytree.kit.wording import number, plural
from lazytree.position import CHANCE, Move, Position, sign
from lazytree.position_checks import require_position
from lazytree.random_play import random_move, rollout
from lazytree.search.scoring import scorer
from lazytree.tree import RawNode, Tree

EXPLORATION = 0.7


def monte_carlo(position: Position, *, seed: int = 0) -> Iterator["MonteCarloResult"]:
    """An endless lazy stream: the result after one playout, after two, and so on.

    A result has `playouts`, the most visited `move`, its mean score as `value`, and the `tree`.
    Where a quicker win would score more, as in tic-tac-toe, every win counts as ±1.

    >>> from more_itertools import nth
    >>> from lazytree.games import Nim
    >>> result = nth(monte_carlo(Nim([1, 3])), 199)
    >>> result.playouts, result.move
    (200, (1, 2))
    """
    rng, score = Random(require_seed(seed)), scorer(None)

    def judge(leaf: Position) -> float:
        """The end of a random game. How soon random players win says little, so it is ignored."""
        end = rollout(leaf, rng)
        return sign(score(end)) if scores_speed(end) else score(end)

    def results(root: Tally) -> Iterator[MonteCarloResult]:
        while True:
            root = playout(root, judge, rng)
            yield MonteCarloResult.of(root)

    return results(Tally(require_position(position)))


def playout(root: "Tally", judge: Callable[[Position], float], rng: Random) -> "Tally":
    """Go down the tree to a new node, judge it, and count that score on the way back up."""
    path, here = [], root
    while (here.visits or here is root) and (moves := here.position.moves()):
        move = select(here, moves, rng)
        path.append((here, move))
        here = here.children.get(move) or Tally(here.position.play(move))
    score = judge(here.position)
    here = here.counting(score, {})
    for parent, move in reversed(path):
        here = parent.counting(score, {move: here})
    return here


def select(parent: "Tally", moves: Sequence[Move], rng: Random) -> Move:
    """The dice roll. A player tries every move once, and then follows the rule called UCT."""
    player, children = parent.position.player, parent.children
    if player == CHANCE:
        return random_move(parent.position, moves, rng)
    if untried := [move for move in moves if move not in children]:
        return rng.choice(untried)
    # The bonus is measured in the range of the scores seen here, so their scale does not matter.
    bonus = EXPLORATION * (parent.highest - parent.lowest or 1) * sqrt(log(parent.visits))

    def promise(move: Move) -> float:
        """How good the move has been, plus a bonus that shrinks as it is tried."""
        child = children[move]
        return player * child.mean + bonus / sqrt(child.visits)

    return max(children, key=promise)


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
            raise ValueError(f"a playout scored {number(score)}, but the limit is ±1e300")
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
        return Tree(*_raw_node(self._root, None))

    def _tree_(self) -> tuple[Tree[Sampled], str]:
        return self.tree, f"after {plural(self.playouts, 'playout')}"


def _raw_node(tally: Tally, edge: Move) -> RawNode:
    label = Sampled(tally.position, tally.visits, tally.mean, tally.best_move())
    return label, edge, partial(_tried, tally)


def _tried(tally: Tally, _: Sampled) -> Iterator[RawNode]:
    return (_raw_node(tally.children[move], move) for move in tally.ranked_moves())
