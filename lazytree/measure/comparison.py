"""Compare searches on one tree: their answers, the nodes that they force, and their time."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from numbers import Real
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple, TypeAlias

from more_itertools import map_reduce

from lazytree.drawing.table import Sheet, Table, count, duration
from lazytree.errors import whole_number
from lazytree.search.folds import alphabeta, minimax
from lazytree.solving.solver import Solution
from lazytree.transforms import prune
from lazytree.tree import Bud, Grow, Tree, require_function, require_tree
from lazytree.wording import number

SearchFunction: TypeAlias = Callable[[Tree[Any]], Any]


class Measurement(NamedTuple):
    """One search at one `depth` (`None` for the whole tree), beside the first search named."""

    name: str
    depth: int | None
    value: float
    nodes: int
    by_depth: tuple[int, ...]
    saved: int
    seconds: float  # the median
    spread: float  # the slowest run less the fastest, in seconds
    speedup: float


@dataclass(frozen=True, repr=False)
class Comparison(Table[Measurement]):
    """What `compare` found: a sequence of `Measurement`s."""

    @property
    def agree(self) -> bool:
        """Did all the searches return the same value, at each depth?"""
        return not self._disagreements()

    def _disagreements(self) -> list[str]:
        return [
            f"The searches DISAGREE{'' if depth is None else f' at depth {depth}'}: "
            + ", ".join(f"{row.name} says {row.value}" for row in rows)
            + "."
            for depth, rows in map_reduce(self, lambda row: row.depth).items()
            if len({row.value for row in rows}) > 1
        ]

    def _sheets_(self) -> list[Sheet]:
        def cells(row: Measurement) -> list[str]:
            name = row.name if row.depth is None else f"{row.depth}  {row.name}"
            share = f" ({row.saved / (row.nodes + row.saved):.0%})" if row.saved > 0 else ""
            spread = f" ±{row.spread / 2 / row.seconds:.0%}" if row.spread else ""
            speedup = f"{row.speedup:,.1f}x" if row.speedup >= 0.1 else f"{row.speedup:.2g}x"
            saved, time = count(row.saved) + share, duration(row.seconds) + spread
            return [name, number(row.value), count(row.nodes), saved, time, speedup]

        deepest = self[-1].depth
        first = "search" if deepest is None else "depth, search"
        headers = [first, "value", "nodes", "nodes saved", "median time", "speed-up"]
        summary = Sheet(headers, list(map(cells, self)), self._disagreements())
        counted = [row for row in self if row.depth == deepest and row.by_depth]
        levels = [
            [str(level), *(count(sum(row.by_depth[level : level + 1])) for row in counted)]
            for level in range(max((len(row.by_depth) for row in counted), default=0))
        ]
        by_depth = Sheet(["nodes at depth", *(row.name for row in counted)], levels)
        return [summary, by_depth] if counted else [summary]


def compare(
    tree: Tree[Any],
    searches: Mapping[str, SearchFunction] | None = None,
    *,
    depths: Iterable[int] | None = None,
    repeats: int = 5,
    **named: SearchFunction,
) -> Comparison:
    """Run each search on `tree`, or on `tree` pruned to each of `depths`.

    Name the searches in a mapping or as keywords; the default is minimax and alpha-beta. Each
    takes a tree and returns a number, an evaluated tree or a `Solution`. Nodes are counted in a
    run of their own. Then, after a warm-up, the searches take turns for `repeats` timed runs.

    >>> from lazytree import from_nested
    >>> [(row.name, row.nodes) for row in compare(from_nested([[3, 12], [2, 4]]))]
    [('minimax', 7), ('alpha-beta', 6)]
    """
    require_tree(tree)
    whole_number("repeats", repeats, 1)
    if not isinstance(searches, Mapping | None):
        raise TypeError("the searches need names: pass a mapping such as {'mine': my_search}")
    if isinstance(depths, int) or isinstance(named.get("depth"), int):
        raise TypeError("give depths as a list or a range, such as depths=[3] or range(1, 4)")
    chosen = {**(searches or {}), **named} or {"minimax": minimax, "alpha-beta": alphabeta}
    for name, search in chosen.items():
        require_function(f"the search {name!r}", search)
    trees = {None: tree} if depths is None else {depth: prune(depth, tree) for depth in depths}
    if not trees:
        raise ValueError("depths is empty, so there is nothing to compare")
    rows = (row for depth, cut in trees.items() for row in _measure(cut, depth, chosen, repeats))
    return Comparison(tuple(rows))


def _measure(
    tree: Tree[Any], depth: int | None, searches: Mapping[str, SearchFunction], repeats: int
) -> Iterator[Measurement]:
    counted = {name: _count(name, search, tree) for name, search in searches.items()}
    # Taking turns spreads any drift in the machine's speed evenly. Round 0 is the warm-up.
    rounds = [[timed(search, tree)[1] for search in searches.values()] for _ in range(repeats + 1)]
    times = dict(zip(searches, zip(*rounds[1:], strict=True), strict=True))
    baseline = next(iter(searches))
    for name, (value, nodes, by_depth) in counted.items():
        seconds, spread = median(times[name]), max(times[name]) - min(times[name])
        saved, speedup = counted[baseline][1] - nodes, median(times[baseline]) / seconds
        yield Measurement(name, depth, value, nodes, by_depth, saved, seconds, spread, speedup)


def timed(function: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    """A call's result, and the seconds that it took."""
    start = perf_counter()
    result = function(*arguments)
    return result, max(perf_counter() - start, 1e-9)


def _count(
    name: str, search: SearchFunction, tree: Tree[Any]
) -> tuple[float, int, tuple[int, ...]]:
    """A search's value, and the nodes it made. The tree counts them, so any search will do."""
    made = Counter([0])

    def counting(depth: int, grow: Grow) -> Grow:
        counted = 0  # A second pass, as after `if tree.children`, makes no new nodes.

        def grow_and_count(label: Any) -> Iterator[Bud]:
            nonlocal counted
            for index, (child, edge, more) in enumerate(grow(label)):
                if index == counted:
                    counted += 1
                    made[depth] += 1
                yield child, edge, counting(depth + 1, more)

        return grow_and_count

    label, edge, grow = tree._bud
    result = search(Tree(label, edge, counting(1, grow)))
    if isinstance(result, Solution):  # The solver plays positions itself, not through the tree.
        return result.value, result.nodes, ()
    return value_in(result, name), made.total(), tuple(made.values())


def value_in(result: Any, name: str) -> Any:
    """The number in a search's result: the result itself, or the value at a tree's root."""
    label = result.label if isinstance(result, Tree) else result
    value = getattr(label, "value", label)
    if not isinstance(value, Real):
        raise TypeError(f"{name} returned {result!r}, which is not a number or an evaluated tree")
    return value
