"""What keeps a search within bounds: a budget of nodes for its time, and a table for its memory.

Each belongs to the one call that made it, so no caller ever sees it change.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from math import inf
from typing import Any, TypeVar

A = TypeVar("A")

TABLE_SIZE = 1_000_000
_TICK = 4096


class OutOfNodesError(Exception):
    """The search has used its budget. What its table holds is still true."""


class Budget:
    """Counts the nodes `used`, up to a `limit`, and calls `on_tick` every few thousand.

    >>> budget = Budget(2)
    >>> budget.spend(); budget.spend(); budget.spend()
    Traceback (most recent call last):
    lazytree._support.limits.OutOfNodesError
    """

    __slots__ = ("_next_tick", "limit", "on_tick", "used")

    def __init__(self, max_nodes: float | None = None) -> None:
        self.used = 0
        self.limit = inf if max_nodes is None else max_nodes
        self.on_tick: Callable[[], object] | None = None
        self._next_tick = min(_TICK, self.limit)

    @property
    def left(self) -> float:
        return max(0, self.limit - self.used)

    @property
    def share(self) -> float:
        """How much of the budget is used, from 0 to 1."""
        return min(1, self.used / self.limit) if self.limit else 1

    def spend(self) -> None:
        """Charge one node, or raise `OutOfNodesError` if none is left."""
        if self.used >= self._next_tick:
            self._tick()
        self.used += 1

    def charge(self, nodes: int) -> None:
        """Count nodes that were spent elsewhere, such as in another process."""
        self.used += nodes
        if self.on_tick:
            self.on_tick()

    def allow(self, nodes: float) -> None:
        """Move the limit to `nodes` more than have been used."""
        self.limit = self.used + nodes
        self._next_tick = min(self._next_tick, self.limit)

    @contextmanager
    def portion(self, nodes: float) -> Iterator[None]:
        """Run a block on at most `nodes` of what is left, and leave it quietly if they run out."""
        limit = self.limit
        self.allow(min(nodes, self.left))
        try:
            with suppress(OutOfNodesError):
                yield
        finally:
            self.limit = limit

    def _tick(self) -> None:
        if self.used >= self.limit:
            raise OutOfNodesError
        self._next_tick = min(self.used + _TICK, self.limit)
        if self.on_tick:
            self.on_tick()


def affordable(position: Any, nodes: int) -> int:
    """`nodes`, scaled down for a wide game, in which a node costs more: it lists every move."""
    return max(1, nodes // (1 + len(position.moves()) // 32))


class Memo(dict[Any, A]):
    """A dictionary that forgets its older half when full. That makes a search slower, not wrong."""

    def __init__(self, size: int = TABLE_SIZE) -> None:
        self.size = size

    def store(self, key: Any, value: A) -> None:
        self.pop(key, None)  # An entry that is stored again counts as new.
        if len(self) >= self.size:
            self.forget()
        self[key] = value

    def forget(self) -> None:
        newer = list(islice(self.items(), (len(self) + 1) // 2, None))
        self.clear()
        self.update(newer)
