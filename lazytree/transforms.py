"""From one tree to another. Each of these does its work only as its result is read."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from lazytree.errors import whole_number
from lazytree.replay import Replay
from lazytree.tree import Bud, Grow, Tree, lazy_node, no_children, require_function, require_tree

A = TypeVar("A")
B = TypeVar("B")


def map_tree(f: Callable[[A], B], tree: Tree[A]) -> Tree[B]:
    """Apply `f` to every label, keeping the shape and the edges.

    >>> from lazytree import unfold, walk
    >>> list(walk(map_tree(lambda n: 10 * n, unfold(range, 2))))
    [20, 0, 10, 0]
    """
    require_function("f", f)
    children = require_tree(tree).children
    return lazy_node(f(tree.label), lambda: (map_tree(f, child) for child in children), tree.edge)


def prune(depth: int, tree: Tree[A]) -> Tree[A]:
    """Keep `depth` levels below the root, and never force what lies deeper.

    >>> from lazytree import unfold, walk
    >>> list(walk(prune(3, unfold(lambda n: [n + 1], 0))))
    [0, 1, 2, 3]
    """
    label, edge, grow = require_tree(tree)._bud
    return Tree(
        label, edge, partial(_grow_to, depth, grow) if whole_number("depth", depth) else no_children
    )


def _grow_to(depth: int, grow: Grow, label: Any) -> Iterator[Bud]:
    # Every node of a depth-limited search passes through here, so this works on bare buds.
    for child, edge, more in grow(label):
        yield child, edge, partial(_grow_to, depth - 1, more) if depth > 1 else no_children


def order(key: Callable[[A], Any], tree: Tree[A]) -> Tree[A]:
    """Sort each node's children by `key` of their labels, smallest first; ties keep their order.

    To find a node's first child this must force all of them, so nodes must be finitely wide.

    >>> from lazytree import unfold
    >>> [child.label for child in order(lambda n: -n, unfold(range, 3)).children]
    [2, 1, 0]
    """
    require_function("key", key)
    by_label = partial(sorted, key=lambda child: key(child.label))
    return rearrange(lambda parent: by_label(parent.children), require_tree(tree))


def narrow(width: int, tree: Tree[A]) -> Tree[A]:
    """Keep the first `width` children of each node, and never force the others.

    >>> from lazytree import unfold
    >>> [child.label for child in narrow(2, unfold(range, 100)).children]
    [0, 1]
    """
    require_tree(tree)
    whole_number("width", width)
    return rearrange(lambda parent: islice(parent.children, width), tree)


def remember(tree: Tree[A]) -> Tree[A]:
    """Keep each node once it is forced: later passes cost no work, and every node costs memory.

    >>> from lazytree import unfold
    >>> kept = remember(unfold(lambda _: [object()], object()))
    >>> kept.children[0].label is kept.children[0].label
    True
    """
    children = Replay(partial(map, remember, require_tree(tree).children))
    return lazy_node(tree.label, lambda: children, tree.edge)


def rearrange(choose: Callable[[Tree[A]], Iterable[Tree[A]]], tree: Tree[A]) -> Tree[A]:
    """Give every node the children that `choose` picks for it."""
    return lazy_node(
        tree.label, lambda: (rearrange(choose, child) for child in choose(tree)), tree.edge
    )
