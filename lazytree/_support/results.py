"""What a `combine` is given: lazy, but as true or false as the list that it stands for."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, TypeVar

B = TypeVar("B")


class LikeAList:
    """Equal to a list or a tuple of the same items, so that `children == []` finds a leaf."""

    __slots__ = ()
    __hash__ = object.__hash__

    def __eq__(self: Any, other: object) -> bool:
        if not isinstance(other, list | tuple):
            return self is other
        return [*islice(self, len(other) + 1)] == [*other] if other else not self


class Results(LikeAList, Iterator[B]):
    """An iterator with one result for each child. It is false at a leaf.

    A fold overrides `__iter__`, to work out each result only when it is asked for.

    >>> results = Results([1, 2])
    >>> bool(results), sum(results), bool(results), bool(Results([]))
    (True, 3, True, False)
    """

    __slots__ = ("_children", "_has_any")
    # `case []` would silently not match an iterator. This flag, which `Sequence` has too, makes it
    # ask for the length, and so fail. To be a `Sequence` would mislead functions such as `last`.
    __abc_tpflags__ = 1 << 5

    def __init_subclass__(cls) -> None:
        cls.__name__ = "Results (for a list, write [*results])"  # Python's errors quote this.

    def __init__(self, children: Iterable[Any]) -> None:
        self._children, self._has_any = iter(children), False

    def __iter__(self) -> Iterator[B]:
        for result in self._children:
            self._has_any = True
            yield result

    def __next__(self) -> B:
        return next(iter(self))

    def __bool__(self) -> bool:
        """Finding out makes the first child, but not its result."""
        if not self._has_any and (first := [*islice(self._children, 1)]):
            self._children, self._has_any = chain(first, self._children), True
        return self._has_any

    def __repr__(self) -> str:
        return "<the children's results: loop over them, or use list()>"


Results.__init_subclass__()
