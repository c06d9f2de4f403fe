"""The labels of an evaluated tree, and the two questions to ask of one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from typing import Any, Generic, TypeAlias, TypeVar

from lazytree.edges import Numbered, child_after
from lazytree.position import Move
from lazytree.tree import Tree, require_tree
from lazytree.wording import interval

A_co = TypeVar("A_co", covariant=True)
Window: TypeAlias = tuple[float, float]
Closed: TypeAlias = Callable[[float, float], bool]  # Has the window (alpha, beta) closed?


@dataclass(frozen=True, slots=True)
class Stats:
    """The work that a search did.

    `cutoffs` counts the nodes at which the window closed. That may be at a last child, with
    nothing left to skip: a lazy search cannot tell without forcing the next one.
    """

    nodes: int
    by_depth: tuple[int, ...]
    leaves: int
    cutoffs: int


@dataclass(frozen=True, slots=True)
class Evaluation(Numbered, Generic[A_co]):
    """What a search found out about one position.

    `value` is what the search returned. After a cut-off that is only a bound: the true value
    lies from `lower` to `upper`, which are equal when it is exact. `move` is the first best move,
    unless dice decide, and `window` is the (alpha, beta) on entry. A `pruned` child was never
    searched, and its value is `None`.
    """

    position: A_co
    value: float | Any = None  # `Any` stands for `None`, so that a root's value needs no check.
    lower: float = -inf
    upper: float = inf
    move: Move = None
    window: Window | None = None
    pruned: bool = False
    _stats: Stats | None = field(default=None, repr=False, compare=False)
    _index: int | None = field(default=None, repr=False, compare=False)
    _unsearched: Tree[Any] | None = field(default=None, repr=False, compare=False)
    _windowed: bool = field(default=False, repr=False, compare=False)

    def _annotation_(self) -> tuple[A_co, dict[str, Any]]:
        if self.value is None:
            face = {"verdict": "pruned", "style": "pruned", "has_children": False}
            return self.position, {**face, "unsearched": self._unsearched}
        is_leaf = self._stats.nodes == 1 if self._stats else self.move is None
        return self.position, {
            "verdict": interval(self.lower, self.upper),
            "window": self.window if self._windowed and not is_leaf else None,
            "best": self.move,
            "has_children": not is_leaf,
        }


def proven_by(value: float, window: Window, closed: Closed) -> tuple[float, float]:
    """The bounds that alpha-beta's `value` proves: exact inside the window, one-sided outside."""
    alpha, beta = window
    return -inf if closed(alpha, value) else value, inf if closed(value, beta) else value


def stats(result: Tree[Evaluation[Any]]) -> Stats:
    """The work done by the search that gave `result`, with no second search.

    >>> from lazytree import alphabeta, from_nested
    >>> stats(alphabeta(from_nested([[3, 12], [2, 4]])))
    Stats(nodes=6, by_depth=(1, 2, 3), leaves=3, cutoffs=1)
    """
    counted = _require_evaluated(result).label._stats
    if counted is None:
        raise ValueError("this node has no statistics: no fold of this library searched it")
    return counted


def best_line(result: Tree[Evaluation[Any]]) -> tuple[Move, ...]:
    """The moves that follow when both players always take their first best one, up to any dice.

    >>> from lazytree import alphabeta, from_nested
    >>> best_line(alphabeta(from_nested([[2, 4], [12, 3]])))
    (1, 1)
    """
    line = []
    tree: Tree[Evaluation[Any]] | None = _require_evaluated(result)
    while tree is not None and tree.label.move is not None:
        line.append(tree.label.move)
        tree = child_after(tree.label.move, tree)
    return tuple(line)


def _require_evaluated(result: Tree[Evaluation[Any]]) -> Tree[Evaluation[Any]]:
    if not isinstance(require_tree(result).label, Evaluation):
        raise TypeError("expected an evaluated tree: search it first, with minimax or alphabeta")
    return result
