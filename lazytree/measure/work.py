"""Count the work of anyone's search, without its help."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from inspect import unwrap
from math import inf
from types import FrameType
from typing import Any, NamedTuple

from lazytree.sharing import Observer
from lazytree.solving.solver import Solution
from lazytree.tree import Expand, RawNode, Tree


class Work(NamedTuple):
    """What a search returned, and the nodes that it made."""

    result: Any
    nodes: int
    by_depth: tuple[int, ...] = ()
    leaves: int | None = None


def work_of(search: Callable[[Tree[Any]], Any], tree: Tree[Any], max_plays: float = inf) -> Work:
    """Run `search` on a copy of `tree` that counts its nodes as they are made.

    A search may instead take `tree.label` and call `play` by itself. So calls to `play` are counted
    too, until the search reaches a leaf through the tree. After `max_plays` of them, it is stopped.
    """
    tally = _Tally(_Calls(getattr(type(tree.label), "play", None), max_plays))
    label, edge, expand = tree._raw
    try:
        tally.plays.start()
        result = search(Tree(label, edge, _Counting(expand, 1, tally, lambda: None)))
    finally:
        tally.plays.stop()
    nodes = tally.made.total()
    if isinstance(result, Solution):
        return Work(result, result.nodes)
    if tally.plays.count and not tally.leaves:
        return Work(result, nodes + tally.plays.count)
    leaves = tally.leaves or nodes - tally.parents  # It may have stopped by itself.
    return Work(result, nodes, tuple(tally.made.values()), leaves)


@dataclass
class _Tally:
    plays: "_Calls"
    made: Counter[int] = field(default_factory=lambda: Counter([0]))  # nodes, by depth
    parents: int = 0
    leaves: int = 0


@dataclass(slots=True, eq=False)
class _Counting(Observer):
    """An `expand` that counts the children that it makes.

    Each pass that searches the children counts, since `mtdf` and others make several. A pass that
    only looks, as `if tree.children` does, counts just the children that no other pass makes.
    """

    expand: Expand
    depth: int
    tally: _Tally
    on_search: Callable[[], None]  # tells the pass that made this node that it is a search
    longest: int = 0  # the most children in one pass
    searched: int = 0  # the children in all the passes that search
    is_leaf: bool = False

    @property
    def observed(self) -> Expand:
        self.on_search()  # The node is being looked up in a search's table.
        return self.expand

    def __call__(self, label: Any) -> Iterator[RawNode]:
        self.on_search()
        tally, length, is_search = self.tally, 0, False

        def on_search() -> None:
            nonlocal is_search
            if not is_search:
                is_search = True
                self._count(length, length)

        for child, edge, more in tally.plays.outside(self.expand, label):
            tally.parents += not self.longest
            self._count(length := length + 1, is_search)
            yield child, edge, _Counting(more, self.depth + 1, tally, on_search)
        if not (self.longest or self.is_leaf):
            self.is_leaf = True
            tally.leaves += 1
            tally.plays.stop()

    def _count(self, length: int, newly_searched: int) -> None:
        before = max(self.longest, self.searched)
        self.longest, self.searched = max(self.longest, length), self.searched + newly_searched
        self.tally.made[self.depth] += max(self.longest, self.searched) - before


class _Calls:
    """Counts the calls of one function, through the hook that Python gives to debuggers."""

    def __init__(self, function: Any, most: float) -> None:
        self.count, self._most = 0, most
        self._code = getattr(unwrap(function), "__code__", None)
        self._hook_before = sys.gettrace()
        self._is_on = False

    def start(self) -> None:
        self._is_on = True
        sys.settrace(self._on_call)

    def stop(self) -> None:
        if self._is_on:
            self._is_on = False
            sys.settrace(self._hook_before)

    def _on_call(self, frame: FrameType, event: str, argument: object) -> None:
        self.count += frame.f_code is self._code
        if self.count > self._most:
            raise RuntimeError(
                f"the search has played {self._most:,} moves by itself, and was stopped. Only the "
                "tree knows where to stop, so read tree.children, and not tree.label.moves()"
            )

    def outside(self, expand: Expand, label: Any) -> Iterable[RawNode]:
        """`expand(label)`, leaving out of the count whatever the tree itself calls."""
        return self._uncounted(expand, label) if self._is_on else expand(label)

    def _uncounted(self, expand: Expand, label: Any) -> Iterator[RawNode]:
        before = self.count
        for raw in expand(label):
            self.count = before
            yield raw
            before = self.count
        self.count = before
