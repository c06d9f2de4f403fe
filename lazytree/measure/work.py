"""Count the work of anyone's search, without its help."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple

from lazytree._support.functions import closure_of, held, is_installed, names_in, written_as
from lazytree.calling import count_calls
from lazytree.search.evaluation import stats
from lazytree.sharing import Observer
from lazytree.solving.solver import Solution
from lazytree.tracing import Stopped
from lazytree.tree import Expand, RawNode, Tree


class Work(NamedTuple):
    """What a search returned, and the nodes that it made, if they are known."""

    result: Any
    nodes: int | None = None
    by_depth: tuple[int, ...] = ()
    leaves: int | None = None
    is_idle: bool = False  # It has a function that recurs, but that never called itself.


def work_of(search: Callable[..., Any], arguments: tuple[Any, ...], max_calls: float = inf) -> Work:
    """Run a search. Its nodes are those that it reads in a tree, or else its recursive calls.

    Following calls is slow. So once a search reaches a leaf of its tree, it is started again, and
    only the tree counts.
    """
    if not isinstance(tree := arguments[0], Tree):
        return _work_in_calls(search, arguments, max_calls)
    tally = _Tally(stops_at_a_leaf=True)
    with suppress(_AtALeaf):
        called = _work_in_calls(search, (tally.counting(tree),), max_calls)
        if not tally.leaves:
            read = tally.work(called.result)
            return read if tally.made.total() > (called.nodes or 1) else called
    tally = _Tally()
    return tally.work(search(tally.counting(tree)))


def _work_in_calls(search: Callable[..., Any], arguments: tuple[Any, ...], most: float) -> Work:
    counted = count_calls(search, *arguments, max_calls=most)
    result, levels = counted.result, counted.by_depth
    if isinstance(result, Solution):
        return Work(result, result.nodes)
    is_idle = len(levels) == (1 if counted.root_recurs or _wraps_a_cache(search) else 2)
    if levels[1:]:
        is_wrapper = levels[1] == 1 and not counted.root_recurs  # as in lambda b: minimax(b, True)
        return Work(result, sum(levels[is_wrapper:]), levels[is_wrapper:], counted.leaves, is_idle)
    with suppress(TypeError, ValueError):  # The library's searches keep a count of their own.
        own = stats(result)
        return Work(result, own.nodes, own.by_depth, own.leaves)
    return Work(result, is_idle=is_idle)


def _wraps_a_cache(search: Callable[..., Any]) -> bool:
    """An answer from a `@cache` makes no call that could be seen."""
    if not (written := written_as(search)) or is_installed(written.__globals__):
        return False
    used = names_in(written.__code__, written.__globals__, closure_of(written))
    return any(held(each.value, "cache_info") for each in used)


class _AtALeaf(Stopped):
    """The search has reached a leaf of the tree."""


@dataclass
class _Tally:
    stops_at_a_leaf: bool = False
    made: Counter[int] = field(default_factory=lambda: Counter([0]))  # nodes, by depth
    deepest: int = 0  # the depth of the deepest children that were asked for
    leaves: int = 0

    def counting(self, tree: Tree[Any]) -> Tree[Any]:
        """The same tree, but its nodes are counted here as they are made."""
        label, edge, expand = tree._raw
        return Tree(label, edge, _Counting(expand, 1, self, lambda: None))

    def work(self, result: Any) -> Work:
        levels = tuple(self.made.values())
        at_own_limit = sum(levels[self.deepest :])  # where the search stopped by itself
        return Work(result, sum(levels), levels, self.leaves + at_own_limit)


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
    counted: int = 0  # the children that are in the tally
    searched: int = 0  # the children in all the passes that search
    is_leaf: bool = False

    @property
    def observed(self) -> Expand:
        self.on_search()  # The node is being looked up in a search's table.
        return self.expand

    def __call__(self, label: Any) -> Iterator[RawNode]:
        self.on_search()
        tally, length, is_search = self.tally, 0, False
        if self.depth > tally.deepest:
            tally.deepest = self.depth

        def on_search() -> None:
            nonlocal is_search
            if not is_search:
                is_search = True
                self.searched += length
                self._count_up_to(self.searched)

        for child, edge, more in self.expand(label):
            length += 1
            self.searched += is_search
            self._count_up_to(self.searched if is_search else length)
            yield child, edge, _Counting(more, self.depth + 1, tally, on_search)
        if not (self.counted or self.is_leaf):
            self.is_leaf = True
            tally.leaves += 1
            if tally.stops_at_a_leaf:
                raise _AtALeaf

    def _count_up_to(self, children: int) -> None:
        if children > self.counted:
            self.tally.made[self.depth] += children - self.counted
            self.counted = children
