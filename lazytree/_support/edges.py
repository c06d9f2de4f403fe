"""Name a node's children by their moves, and find a child by its move."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, Protocol, Self, TypeVar


class TreeLike(Protocol):
    """The three public members of a tree."""

    @property
    def label(self) -> Any: ...
    @property
    def edge(self) -> Any: ...
    @property
    def children(self) -> Iterable[Self]: ...


A = TypeVar("A")
T = TypeVar("T", bound=TreeLike)


class Numbered:
    """A label that knows which child it was, so that it keeps that number if it is reordered."""

    __slots__ = ()
    _index: int | None


def has_moves(label: object) -> bool:
    """Is this a position, whose children are reached by moves and not by their index?"""
    return hasattr(label, "play") and hasattr(label, "moves")


def with_moves(label: Any, children: Iterable[tuple[Any, Any, A]]) -> Iterator[tuple[Any, Any, A]]:
    """Fill in the missing edges below a position, each with a move that gives that child.

    A child is a triple of its label, its edge and anything else. No move is given out twice.
    """
    unused = None
    for child, edge, rest in children:
        if edge is None and has_moves(label):
            unused = list(label.moves()) if unused is None else unused
            places = (place for place, move in enumerate(unused) if label.play(move) == child)
            edge = None if (place := next(places, None)) is None else unused.pop(place)
        yield child, edge, rest


def moves_and_children(tree: T) -> Iterator[tuple[Any, T]]:
    """Each child with its move, or with its index if it has none."""
    children = with_moves(tree.label, ((child.label, child.edge, child) for child in tree.children))
    for index, (label, edge, child) in enumerate(children):
        first_index = label._index if isinstance(label, Numbered) else None
        yield next(name for name in (edge, first_index, index) if name is not None), child


def child_after(move: Any, tree: T, among: int | None = None) -> T | None:
    """The child that `move` leads to, if there is one `among` the first so many."""
    children = islice(moves_and_children(tree), among)
    return next((child for edge, child in children if edge == move), None)
