"""An evaluated tree: its labels, and the two questions to ask of it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from operator import attrgetter
from typing import Any, Generic, TypeAlias, TypeVar

from lazytree._support.edges import Numbered, child_after
from lazytree.kit.wording import interval
from lazytree.position import Move
from lazytree.reference import Answer, Found
from lazytree.tree import Tree, require_tree

A_co = TypeVar("A_co", covariant=True)
Window: TypeAlias = tuple[float, float]
Closed: TypeAlias = Callable[[float, float], bool]  # Has the window (alpha, beta) closed?

WIDE_OPEN: Window = -inf, inf
_public = attrgetter("position", "value", "lower", "upper", "move", "window", "pruned")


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

    def __eq__(self, other: object) -> bool:
        """It is also equal to the same `Answer` from `lazytree.reference`."""
        return isinstance(other, Evaluation | Answer) and _public(self) == _public(other)

    def _annotation_(self) -> tuple[A_co, dict[str, Any]]:
        if self.value is None:
            face = {"verdict": "pruned", "style": "pruned", "has_children": False}
            return self.position, {**face, "unsearched": self._unsearched}
        is_leaf = len(self._stats.by_depth) == 1 if self._stats else self.move is None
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


def stats(result: Tree[Evaluation[Any] | Answer]) -> Stats:
    """The work done by the search that gave `result`, with no second search.

    >>> from lazytree import alphabeta, from_nested
    >>> stats(alphabeta(from_nested([[3, 12], [2, 4]])))
    Stats(nodes=6, by_depth=(1, 2, 3), leaves=3, cutoffs=1)
    """
    label = _require_evaluated(result).label
    counted = label.found and _work_of(label.found) if isinstance(label, Answer) else label._stats
    if not counted:
        raise ValueError("this node has no statistics: no fold of this library searched it")
    return counted


def best_line(result: Tree[Evaluation[Any] | Answer]) -> tuple[Move, ...]:
    """The moves that follow when both players always take their first best one, up to any dice.

    >>> from lazytree import alphabeta, from_nested
    >>> best_line(alphabeta(from_nested([[2, 4], [12, 3]])))
    (1, 1)
    """
    line = []
    tree: Tree[Any] | None = _require_evaluated(result)
    while tree is not None and tree.label.move is not None:
        line.append(tree.label.move)
        tree = child_after(tree.label.move, tree)
    return tuple(line)


def _require_evaluated(result: Tree[Any]) -> Tree[Evaluation[Any] | Answer]:
    if not isinstance(require_tree(result).label, Evaluation | Answer):
        raise TypeError("expected an evaluated tree: search it first, with minimax or alphabeta")
    return result


def _work_of(found: Found) -> Stats:
    level, by_depth, leaves, cutoffs = [found], [], 0, 0
    while level:
        by_depth.append(len(level))
        leaves += sum([not each.children for each in level])
        cutoffs += sum([each.is_cut for each in level])
        level = [child for each in level for child in each.children]
    return Stats(sum(by_depth), tuple(by_depth), leaves, cutoffs)
