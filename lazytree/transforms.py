"""From one tree to another. Each of these keeps the edges, and works only as its result is read.

All are written in one way. The public function makes the new root. Its `expand` is a generator that
reads the old node's children, and gives each of them the same generator again. `partial` supplies
the arguments, because unlike a closure it can be pickled.

Each docstring states a law, in which `==` means `same_tree`. The tests hold them to it.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from operator import call
from typing import Any, TypeAlias, TypeVar, overload

from lazytree._support.replay import Replay
from lazytree.kit.arguments import require_function, whole_number
from lazytree.tree import Expand, RawNode, Subtrees, Tree, no_children, require_tree

A = TypeVar("A")
B = TypeVar("B")
Choose: TypeAlias = Callable[[Iterable[RawNode]], Iterable[RawNode]]


# New labels, in the same shape


def map_tree(f: Callable[[A], B], tree: Tree[A]) -> Tree[B]:
    """Apply `f` to every label.

        map_tree(g, map_tree(f, t)) == map_tree(compose(g, f), t)

    >>> from lazytree import unfold, walk
    >>> list(walk(map_tree(lambda n: 10 * n, unfold(range, 2))))
    [20, 0, 10, 0]
    """
    require_function("f", f)
    label, edge, expand = require_tree(tree)._raw
    return Tree(f(label), edge, partial(_mapped, f, expand, label))


def _mapped(f: Callable[[A], B], expand: Expand, label: A, _: B) -> Iterator[RawNode]:
    for child, edge, more in expand(label):
        yield f(child), edge, partial(_mapped, f, more, child)


def scan_down(step: Callable[[B, A], B], start: B, tree: Tree[A]) -> Tree[B]:
    """Carry a value down each path: a label becomes `step(its parent's new label, its own)`.

        scan_down(lambda _, label: f(label), start, t) == map_tree(f, t)

    >>> from lazytree import unfold, walk
    >>> list(walk(scan_down(lambda path, n: f"{path}/{n}", "", unfold(range, 2))))
    ['/2', '/2/0', '/2/1', '/2/1/0']
    """
    require_function("step", step)
    label, edge, expand = require_tree(tree)._raw
    return Tree(step(start, label), edge, partial(_scanned, step, expand, label))


def _scanned(step: Callable[[B, A], B], expand: Expand, label: A, above: B) -> Iterator[RawNode]:
    for child, edge, more in expand(label):
        yield step(above, child), edge, partial(_scanned, step, more, child)


def subtrees(tree: Tree[A]) -> Tree[Tree[A]]:
    """Label each node with its own subtree, so that a fold can see its edge as well.

        map_tree(lambda here: here.label, subtrees(t)) == t

    >>> from lazytree import from_nested, walk
    >>> [here.edge for here in walk(subtrees(from_nested({"a": 1, "b": {"c": 2}})))]
    [None, 'a', 'b', 'c']
    """
    _, edge, expand = require_tree(tree)._raw
    return Tree(tree, edge, partial(_themselves, expand))


def _themselves(expand: Expand, tree: Tree[A]) -> Iterator[RawNode]:
    for child, edge, more in expand(tree.label):
        yield Tree(child, edge, more), edge, partial(_themselves, more)


# The same labels, in a new shape


def prune(depth: int, tree: Tree[A], *, unless: Callable[[A], object] | None = None) -> Tree[A]:
    """Keep `depth` levels below the root, and never force what lies deeper.

        prune(a, prune(b, t)) == prune(min(a, b), t)

    >>> from lazytree import unfold, walk
    >>> list(walk(prune(3, unfold(lambda n: [n + 1], 0))))
    [0, 1, 2, 3]

    Below that depth, a node keeps its children for as long as `unless(label)` holds. John Hughes
    calls such positions *dynamic*: too much is happening in them for an estimate to be trusted.

    >>> list(walk(prune(3, unfold(lambda n: [n + 1], 0), unless=lambda n: n % 5)))
    [0, 1, 2, 3, 4, 5]
    """
    label, edge, expand = require_tree(tree)._raw
    depth = whole_number("depth", depth)
    if unless is not None:
        require_function("unless", unless)
        return Tree(label, edge, partial(_pruned_unless, unless, depth, expand))
    if isinstance(expand, Pruned):
        depth, expand = min(depth, expand.depth), expand.whole
    return Tree(label, edge, Pruned(depth, expand))


@dataclass(slots=True)
class Pruned:
    """A class in place of `partial`, so that a search can read the `depth` and count it down."""

    depth: int
    whole: Expand

    def __call__(self, label: Any) -> Iterator[RawNode]:
        depth = self.depth
        for child, edge, more in self.whole(label) if depth else ():
            yield child, edge, Pruned(depth - 1, more) if depth > 1 else no_children

    def _pickle_first_(self) -> tuple[Expand]:
        return (self.whole,)


def _pruned_unless(
    unless: Callable[[A], object], depth: int, expand: Expand, label: A
) -> Iterator[RawNode]:
    for child, edge, more in expand(label) if depth or unless(label) else ():
        yield child, edge, partial(_pruned_unless, unless, max(depth - 1, 0), more)


def filter_tree(test: Callable[[A], object], tree: Tree[A]) -> Tree[A]:
    """Drop each child whose label fails `test`, and never force what is under it. The root stays.

        filter_tree(q, filter_tree(p, t)) == filter_tree(lambda x: p(x) and q(x), t)

    >>> from lazytree import unfold, walk
    >>> list(walk(filter_tree(lambda n: n % 2, unfold(range, 4))))
    [4, 1, 3, 1]
    """
    require_function("test", test)
    return _choosing(partial(_passing, test), require_tree(tree))


def order(key: Callable[[A], Any], tree: Tree[A]) -> Tree[A]:
    """Sort each node's children by `key` of their labels, smallest first; ties keep their order.

        order(k, order(j, t)) == order(lambda x: (k(x), j(x)), t)

    To find a node's first child this must force all of them, so nodes must be finitely wide.

    >>> from lazytree import unfold
    >>> [child.label for child in order(lambda n: -n, unfold(range, 3)).children]
    [2, 1, 0]
    """
    require_function("key", key)
    return _choosing(partial(_sorted_by_label, key), require_tree(tree))


def narrow(width: int, tree: Tree[A]) -> Tree[A]:
    """Keep the first `width` children of each node, and never force the others.

        narrow(a, narrow(b, t)) == narrow(min(a, b), t)

    >>> from lazytree import unfold
    >>> [child.label for child in narrow(2, unfold(range, 100)).children]
    [0, 1]
    """
    require_tree(tree)
    return _choosing(partial(_first, whole_number("width", width)), tree)


def _choosing(choose: Choose, tree: Tree[A]) -> Tree[A]:
    """Give every node the children that `choose` picks from its own."""
    label, edge, expand = tree._raw
    return Tree(label, edge, partial(_chosen, choose, expand))


def _chosen(choose: Choose, expand: Expand, label: Any) -> Iterator[RawNode]:
    for child, edge, more in choose(expand(label)):
        yield child, edge, partial(_chosen, choose, more)


def _passing(test: Callable[[Any], object], children: Iterable[RawNode]) -> Iterable[RawNode]:
    return (child for child in children if test(child[0]))


def _sorted_by_label(key: Callable[[Any], Any], children: Iterable[RawNode]) -> Iterable[RawNode]:
    return sorted(children, key=lambda child: key(child[0]))


def _first(width: int, children: Iterable[RawNode]) -> Iterable[RawNode]:
    return islice(children, width)


# Several trees into one


@overload
def zip_trees(first: Tree[A], second: Tree[B], /) -> Tree[tuple[A, B]]: ...
@overload
def zip_trees(*trees: Tree[Any]) -> Tree[tuple[Any, ...]]: ...
def zip_trees(*trees: Tree[Any]) -> Tree[tuple[Any, ...]]:
    """Tuples of labels, over the shape that the trees share. The edges are the first tree's.

        zip_trees(map_tree(f, t), map_tree(g, t)) == map_tree(lambda x: (f(x), g(x)), t)

    >>> from lazytree import unfold, walk
    >>> list(walk(zip_trees(unfold(range, 2), unfold(lambda s: [s + "a", s + "b"], ""))))
    [(2, ''), (0, 'a'), (1, 'b'), (0, 'ba')]
    """
    if not trees:
        raise TypeError("zip_trees needs at least one tree")
    labels, edges, expands = zip(*(require_tree(tree)._raw for tree in trees), strict=True)
    return Tree(labels, edges[0], partial(_zipped, expands))


def _zipped(expands: tuple[Expand, ...], labels: tuple[Any, ...]) -> Iterator[RawNode]:
    for siblings in zip(*map(call, expands, labels), strict=False):
        children, edges, more = zip(*siblings, strict=True)
        yield children, edges[0], partial(_zipped, more)


def bind_tree(f: Callable[[A], Tree[B]], tree: Tree[A]) -> Tree[B]:
    """Grow each label into the tree `f(label)`, whose children come before the old ones.

        bind_tree(node, t) == t,  and  bind_tree(f, node(x)) == f(x)

    >>> from lazytree import node, unfold, walk
    >>> list(walk(bind_tree(lambda n: node(n, [node("new")]), unfold(range, 1))))
    [1, 'new', 0, 'new']
    """
    require_function("f", f)
    return Tree(*_grown(f, require_tree(tree)._raw))


def _grown(f: Callable[[A], Tree[B]], old: RawNode) -> RawNode:
    label, edge, expand = old
    new_label, new_edge, first = require_tree(f(label))._raw
    return new_label, new_edge if edge is None else edge, partial(_bound, f, first, expand, label)


def _bound(
    f: Callable[[A], Tree[B]], first: Expand, expand: Expand, label: A, new_label: B
) -> Iterator[RawNode]:
    yield from first(new_label)
    for child in expand(label):
        yield _grown(f, child)


# The same tree, at another cost


def remember(tree: Tree[A]) -> Tree[A]:
    """Keep each node once it is forced: later passes cost no work, and every node costs memory.

        remember(t) == t

    Each pass gives the identical objects, so `functools.cache` works on a function of a subtree.
    That is why this one is built from whole trees, as `node` is.

    >>> from lazytree import unfold
    >>> kept = remember(unfold(range, 3))
    >>> kept.children[0] is kept.children[0]
    True
    """
    label, edge, expand = require_tree(tree)._raw
    return Tree(label, edge, Remembered(label, expand))


class Remembered(Subtrees):
    """Keeps the children that `observed` makes. A table can still see that function."""

    def __init__(self, label: Any, observed: Expand) -> None:
        super().__init__(Replay(partial(map, remember, Tree(label, None, observed).children)))
        self.label, self.observed = label, observed

    def __reduce__(self) -> tuple[Any, ...]:
        return Remembered, (self.label, self.observed)
