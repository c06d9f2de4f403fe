"""The immutable lazy tree, and the two general ways to build one.

A tree does not hold its children. It holds a function that makes them, and calls it afresh on
each pass. So a tree takes no room until it is read, and may be infinitely deep or wide.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from math import inf
from typing import Any, Generic, TypeAlias, TypeVar, overload

from more_itertools import nth

from lazytree._support.pickling import pickled_flat
from lazytree._support.replay import ReplayOnce, as_children, fresh, repeatable
from lazytree._support.results import LikeAList
from lazytree.drawing.drawable import Drawable
from lazytree.kit.arguments import not_a_tree, require_function, stack_is_full, whole_number

A = TypeVar("A")
A_co = TypeVar("A_co", covariant=True)

# Inside the library a node is a plain tuple, which costs a fifth of an object: its label, its edge,
# and the function that expands that label into the raw nodes of its children.
RawNode: TypeAlias = tuple[Any, Any, "Expand"]
Expand: TypeAlias = Callable[[Any], Iterable[RawNode]]

MAX_COUNTED = 100_000

_blank = object.__new__


class Tree(Drawable, Generic[A_co]):
    """A label, the move that led to it, and children that are made on demand.

    Build one with `node`, `unfold`, `game_tree` or `from_nested`.

    >>> match unfold(lambda n: (n + 1, 2 * n, n * n), 3):
    ...     case Tree(label, children):
    ...         print(label, [child.label for child in children])
    3 [4, 6, 9]
    """

    __slots__ = ("_raw", "_waiting")
    __match_args__ = ("label", "children")

    def __init__(self, label: A_co, edge: Any, expand: Expand) -> None:
        if not callable(expand):
            raise TypeError("build a tree with node(label, children), not with Tree(...)")
        self._raw: tuple[A_co, Any, Expand] = label, edge, expand
        self._waiting: Iterable[Tree[A_co]] | None = None  # See `Children`.

    @property
    def label(self) -> A_co:
        """What this node holds."""
        return self._raw[0]

    @property
    def edge(self) -> Any:
        """The move that led here, or `None`."""
        return self._raw[1]

    @property
    def children(self) -> "Children[A_co]":
        """The subtrees, made one at a time and afresh on each pass."""
        return Children(self)

    def __repr__(self) -> str:
        return f"Tree({self.label!r}, ...)"

    def __str__(self) -> str:
        from lazytree.drawing.outline import outline  # Only now is any drawing code loaded.

        return outline(self)

    __reduce__ = pickled_flat

    def _pickle_first_(self) -> RawNode:
        return self._raw


def node(
    label: A,
    children: Callable[[], Iterable[Tree[A]]] | Iterable[Tree[A]] = (),
    *,
    edge: Any = None,
) -> Tree[A]:
    """Make a tree from a label, its subtrees and the move that led to it.

    >>> print(node("a", [node("b", [node("c")]), node("d")]))
    a
    ├─ b
    │  └─ c
    └─ d

    For a lazy tree, give a function that makes the children. It is called afresh on each pass, and
    nothing is kept.

    >>> def powers(n):
    ...     return node(n, lambda: [powers(2 * n)])
    >>> powers(1).children[0].children[0].label
    4

    A bare generator is lazy too. But it can run just once, so every node that it yields is kept for
    later passes, which is slow and can fill the memory.
    """
    return Tree(label, edge, Subtrees(repeatable(children)))


def unfold(expand: Callable[[A], Iterable[A]], seed: A) -> Tree[A]:
    """Grow a tree from `seed`, where `expand` maps a label to its children's labels.

    >>> print(unfold(range, 2))
    2
    ├─ 0
    └─ 1
       └─ 0
    """
    require_function("expand", expand)
    return Tree(seed, None, partial(_unfolded, expand))


def _unfolded(expand: Callable[[A], Iterable[A]], label: A) -> Iterator[RawNode]:
    again = partial(_unfolded, expand)
    for child in as_children(expand(label), label):
        yield child, None, again


def no_children(label: object) -> tuple[RawNode, ...]:
    """The `expand` of a leaf."""
    return ()


class Subtrees:
    """The `expand` of a `node`, whose children are made as whole trees."""

    last = None  # for `fresh`

    def __init__(self, make: Callable[[], Iterable[Tree[Any]]]) -> None:
        self.make = make

    def __call__(self, label: object) -> Iterator[RawNode]:
        for child in fresh(self):
            yield (child if type(child) is Tree else require_tree(child))._raw

    def __reduce__(self) -> tuple[Any, ...]:
        return Subtrees, (self.make,)

    def _pickle_first_(self) -> tuple[Any, ...]:
        return (self.make,)


class Children(LikeAList, Sequence[Tree[A_co]]):
    """The children of one node: a sequence, whose items are made as they are read.

    Only `len` has to make them all, and a list pattern in `match` calls it. They then wait on their
    parent for the next pass, so that they are not made twice.

    >>> def count_leaves(tree):
    ...     match tree:
    ...         case Tree(_, []):
    ...             return 1
    ...         case Tree(_, children):
    ...             return sum(map(count_leaves, children))
    >>> count_leaves(unfold(range, 3))
    4
    """

    __slots__ = ("_made", "_tree")

    def __init__(self, tree: Tree[A_co]) -> None:
        self._tree, self._made = tree, tree._waiting

    def __iter__(self) -> Iterator[Tree[A_co]]:
        label, _, expand = self._tree._raw
        try:
            if self._made is not None:
                self._tree._waiting = None
                yield from self._made
            elif isinstance(expand, Subtrees):  # Give back the very objects that `node` was given.
                yield from map(require_tree, fresh(expand))
            else:
                for raw in expand(label):
                    child = _blank(Tree)  # This is `Tree(*raw)`, in half the time.
                    child._raw, child._waiting = raw, None
                    yield child
        except RecursionError as error:
            raise stack_is_full(error) from None

    def __len__(self) -> int:
        if self._made is None:
            rest = iter(self)
            first = tuple(islice(rest, MAX_COUNTED + 1))
            self._made = first if len(first) <= MAX_COUNTED else ReplayOnce(chain(first, rest))
            self._tree._waiting = self._made
        if not isinstance(self._made, tuple):
            raise TypeError(  # `list` ignores this kind of error, and reads on.
                f"this node has over {MAX_COUNTED:,} children, which is too many for len or a list "
                "pattern. If they are endless, keep the first few with narrow(width, tree)"
            )
        return len(self._made)

    def __bool__(self) -> bool:
        """Is there a first child? Finding out forces it."""
        return any(True for _ in self) if self._made is None else bool(self._made)

    @overload
    def __getitem__(self, index: int) -> Tree[A_co]: ...
    @overload
    def __getitem__(self, index: slice) -> list[Tree[A_co]]: ...
    def __getitem__(self, index: int | slice) -> Tree[A_co] | list[Tree[A_co]]:
        """Reaching a child forces those before it. A slice, or a negative index, forces all."""
        if isinstance(index, slice) or whole_number("a child's index", index, -inf) < 0:
            return [*islice(self, len(self))][index]
        if (child := nth(self, index)) is None:
            raise IndexError(f"this node has no child number {index}")
        return child

    def __repr__(self) -> str:
        return f"<the children of {self._tree.label!r}: loop over them, or use list()>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _children_of, self._tree._raw

    def _pickle_first_(self) -> RawNode:
        return self._tree._raw


def _children_of(*raw: Any) -> Children[Any]:
    return Tree(*raw).children


def require_tree(tree: Tree[A]) -> Tree[A]:
    """Return `tree`, or explain how to turn it into one."""
    if not isinstance(tree, Tree):
        raise not_a_tree(tree)
    return tree
