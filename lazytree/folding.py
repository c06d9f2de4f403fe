"""The fold, which collapses a tree from the leaves up, and the scan that is made from it."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from lazytree._support.results import Results
from lazytree.kit.arguments import MAX_DEPTH, require_function, too_deep, within_stack
from lazytree.transforms import subtrees
from lazytree.tree import RawNode, Tree, node, require_tree

__all__ = ["MAX_DEPTH", "fold", "scan_up"]

A = TypeVar("A")
B = TypeVar("B")


@within_stack
def fold(combine: Callable[[A, Iterator[B]], B], tree: Tree[A]) -> B:
    """Collapse a tree from the leaves up. In one line:

        fold(f, tree) == f(tree.label, (fold(f, child) for child in tree.children))

    `combine` gets the children's results *lazily*: a child whose result it never asks for is
    never made. They can be read once, and are false at a leaf. To count them, or to match them
    against a list, write `[*results]`.

    >>> from lazytree import unfold
    >>> fold(lambda label, counts: sum(counts) if counts else 1, unfold(range, 4))
    8

    `combine` sees no edges. To see them, fold over `subtrees(tree)`, as `scan_up` does. A fold goes
    `MAX_DEPTH` levels deep, and beyond that raises `TooDeepError`.
    """
    require_function("combine", combine)
    label, _, expand = require_tree(tree)._raw
    return combine(label, _Folded(combine, expand(label), MAX_DEPTH))


class _Folded(Results[B]):
    __slots__ = ("_combine", "_room")

    def __init__(
        self, combine: Callable[[Any, Iterator[B]], B], children: Iterable[RawNode], room: int
    ) -> None:
        self._children, self._has_any = iter(children), False
        self._combine, self._room = combine, room

    def __iter__(self) -> Iterator[B]:
        combine, room = self._combine, self._room
        for label, _, expand in self._children:
            self._has_any = True
            if not room:
                raise too_deep()
            yield combine(label, _Folded(combine, expand(label), room - 1))


def scan_up(combine: Callable[[A, Iterator[B]], B], tree: Tree[A]) -> Tree[B]:
    """Label each node with the fold of its subtree, with one call of `combine` for each node.

        scan_up(f, tree).label == fold(f, tree)

    It reads the whole tree at once and keeps it, so the tree must be finite.

    >>> from lazytree import unfold, walk
    >>> list(walk(scan_up(lambda label, sizes: 1 + sum(sizes), unfold(range, 2))))
    [4, 1, 2, 1]
    """
    require_function("combine", combine)

    def rebuild(here: Tree[A], below: Iterator[Tree[B]]) -> Tree[B]:
        children = tuple(below)
        result = combine(here.label, Results(child.label for child in children))
        return node(result, children, edge=here.edge)

    return fold(rebuild, subtrees(tree))
