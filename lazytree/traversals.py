"""Read a tree lazily. None of these recurses, so they work at any depth."""

from collections import deque
from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import count, islice, pairwise, zip_longest
from typing import Any, Generic, TypeVar

from lazytree.kit.arguments import require_function
from lazytree.tree import Tree, require_tree

A = TypeVar("A")


def walk(tree: Tree[A]) -> Iterator[A]:
    """Yield every label depth first, each parent before its children.

    >>> from lazytree import unfold
    >>> list(walk(unfold(range, 3)))
    [3, 0, 1, 0, 2, 0, 1, 0]
    """
    return (here.label for here in _tour(require_tree(tree)) if here is not None)


def leaves(tree: Tree[A]) -> Iterator[A]:
    """Yield the labels of the nodes that have no children, left to right.

    >>> from lazytree import node
    >>> list(leaves(node("a", [node("b", [node("c")]), node("d")])))
    ['c', 'd']
    """
    steps = pairwise(_tour(require_tree(tree)))
    return (here.label for here, after in steps if here is not None and after is None)


def _tour(tree: Tree[A]) -> Iterator[Tree[A] | None]:
    """Yield each subtree on the way down into it, and `None` on the way back up."""
    yield tree
    path = [iter(tree.children)]
    while path:
        child = next(path[-1], None)
        yield child
        if child is None:
            path.pop()
        else:
            path.append(iter(child.children))


def best_first(key: Callable[[A], Any], tree: Tree[A]) -> Iterator[A]:
    """Yield labels lazily: next, the one with the smallest `key` of those whose parent has come.

    Ties come in the order in which they were found, so a constant key gives breadth first. The
    tree may be infinitely deep. Siblings are all made together, so nodes must be finitely wide.

    >>> from more_itertools import take
    >>> from lazytree import unfold
    >>> take(7, best_first(abs, unfold(lambda n: (10 * n, n + 4), 1)))
    [1, 5, 9, 10, 13, 14, 17]
    """
    require_function("key", key)
    return _best_first(key, require_tree(tree))


def _best_first(key: Callable[[A], Any], tree: Tree[A]) -> Iterator[A]:
    waiting, arrivals = [(None, 0, tree)], count(1)
    while waiting:
        _, _, here = heappop(waiting)
        yield here.label
        for child in here.children:
            heappush(waiting, (key(child.label), next(arrivals), child))


def same_tree(a: Tree[Any], b: Tree[Any]) -> bool:
    """Do two trees have equal labels, edges and shape?

    It goes down and across by turns, so it finds a difference even between infinite trees, and
    stops there. Two infinite trees that are the same never give an answer: `prune` them first.

    >>> from lazytree import node, unfold
    >>> same_tree(unfold(range, 2), node(2, [node(0), node(1, [node(0)])]))
    True
    """
    families = deque([zip_longest([require_tree(a)], [require_tree(b)])])
    while families:
        siblings = families.popleft()
        for x, y in islice(siblings, 1):
            if x is None or y is None or (x.label, x.edge) != (y.label, y.edge):
                return False
            families += zip_longest(x.children, y.children), siblings
    return True


def levels(tree: Tree[A]) -> Iterator[Iterator[A]]:
    """Yield the levels from the root down, each as a lazy iterator of labels.

    A level may be infinite, and levels may be read in any order or skipped.

    >>> from lazytree import unfold
    >>> [list(level) for level in levels(unfold(range, 3))]
    [[3], [0, 1, 2], [0, 0, 1], [0]]
    """
    return _levels_from(_Level({}, 0, iter([require_tree(tree)])))


def _levels_from(level: "_Level[A]") -> Iterator[Iterator[A]]:
    while level.has(0):
        yield level.labels()
        level.needed[level.depth] = level
        level = _Level(level.needed, level.depth + 1, iter(()))


class _Level(Generic[A]):
    """The nodes found so far at one depth, and the place to look for the next."""

    def __init__(
        self, needed: "dict[int, _Level[A]]", depth: int, siblings: Iterator[Tree[A]]
    ) -> None:
        # The levels that the one below still reads. Were each to hold the one above, freeing the
        # chain would overflow a browser's stack.
        self.needed, self.depth, self.siblings = needed, depth, siblings
        self.found: list[Tree[A]] = []
        self.parents_read = 0
        self.complete = False

    def labels(self) -> Iterator[A]:
        for index in count():
            if not self.has(index):
                return
            yield self.found[index].label

    def has(self, index: int) -> bool:
        """Find node `index`, given those before it. That may take another node above, and so on."""
        waiting = [] if index < len(self.found) or self.complete else [self]
        while waiting:
            level = waiting[-1]
            above = self.needed.get(level.depth - 1)
            if (child := next(level.siblings, None)) is not None:
                waiting.pop().found.append(child)
            elif above and level.parents_read < len(above.found):
                level.siblings = iter(above.found[level.parents_read].children)
                level.parents_read += 1
            elif above and not above.complete:
                waiting.append(above)
            else:
                level.complete = True
                self.needed.pop(level.depth - 1, None)
                waiting.pop()
        return index < len(self.found)
