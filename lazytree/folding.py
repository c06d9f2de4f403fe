"""The fold: the one recursion over a tree, from which both searches are made."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from lazytree.errors import TooDeepError
from lazytree.tree import Grow, Tree, require_function, require_tree

A = TypeVar("A")
B = TypeVar("B")

# A level takes up to three of the 1,000 nested calls that Python allows by default.
MAX_DEPTH = 250
_ADVICE = "The tree may be infinite, or the game may repeat: cut it with prune(depth, tree)."


@dataclass(slots=True)
class Tally:
    """What a fold has read. Each is private to one call, and is how `stats` comes for free."""

    below: list[int] = field(default_factory=lambda: [0] * MAX_DEPTH)  # children made, by level
    leaves: int = 0
    finished: int = 0  # nodes whose children were read to the end


def fold(
    combine: Callable[[A, Iterator[B]], B], tree: Tree[A], *, _tally: Tally | None = None
) -> B:
    """Collapse a tree from the leaves up. In one line:

        fold(f, tree) == f(tree.label, (fold(f, child) for child in tree.children))

    `combine` gets the children's results *lazily*: a child whose result it never asks for is
    never made. A fold goes `MAX_DEPTH` levels deep, and beyond that raises `TooDeepError`.

    >>> from lazytree import unfold
    >>> fold(lambda label, sizes: 1 + sum(sizes), unfold(range, 4))
    16
    """
    require_function("combine", combine)
    tally = _tally or Tally()
    below = tally.below

    def results(label: A, grow: Grow, depth: int) -> Iterator[B]:
        """The children's results. The `yield` is the fold; the rest only keeps count."""
        is_leaf = True
        for child, _, grow_child in grow(label):
            if depth == MAX_DEPTH:
                raise TooDeepError(f"A fold goes at most {MAX_DEPTH} levels deep. {_ADVICE}")
            below[depth] += 1
            is_leaf = False
            yield combine(child, results(child, grow_child, depth + 1))
        if is_leaf:
            tally.leaves += 1
        else:
            tally.finished += 1

    label, _, grow = require_tree(tree)._bud
    try:
        return combine(label, results(label, grow, 0))
    except RecursionError as error:
        raise out_of_stack() from error


def out_of_stack() -> TooDeepError:
    """The error for a fold that met Python's recursion limit before its own."""
    return TooDeepError(f"The fold ran out of Python's call stack. {_ADVICE}")
