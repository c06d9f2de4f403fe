"""The table that `compare` and `compare_many` return, and how it is shown."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from numbers import Real
from typing import Any, NamedTuple

from more_itertools import all_equal, map_reduce
from toolz import valmap

from lazytree.drawing.table import Sheet, Table, count, duration
from lazytree.drawing.text import one_line
from lazytree.kit.wording import number, plural

_MOVES_MAY_DIFFER = " Two moves may be equally good: to compare the values, return only those."


class ComparisonRow(NamedTuple):
    """One search at one `depth`, beside the first search named. What is not known is `None`.

    Over many subjects the figures are means. Each `_error` is the standard error of a mean.
    """

    name: str
    depth: int | None
    value: Any
    nodes: float | None
    by_depth: tuple[float, ...]
    saved: float | None
    seconds: float
    spread: float | None  # the slowest timing less the fastest
    speedup: float | None
    speedup_low: float | None = None  # with `speedup_high`, a 95% interval
    speedup_high: float | None = None
    leaves: float | None = None
    branching: float | None = None  # the width of an even tree as deep, with as many nodes
    seconds_per_node: float | None = None
    nodes_error: float | None = None
    leaves_error: float | None = None
    seconds_error: float | None = None


@dataclass(frozen=True, repr=False)
class Comparison(Table[ComparisonRow]):
    """A row for each search and depth. If they are means, `by_tree` has their tables."""

    by_tree: tuple["Comparison", ...] = ()
    cached: tuple[str, ...] = ()  # the searches that keep answers from one run to the next
    players: tuple[str, ...] = ()  # those that choose a move, and so have no value to compare

    @property
    def agree(self) -> bool:
        """Did all the searches return the same answer, on each subject and at each depth?"""
        return not any(self._disagreements())

    @property
    def caption(self) -> str:
        """What the figures are, for a table or a chart."""
        means = f"Means over {plural(len(self.by_tree), 'position')}. " * bool(self.by_tree)
        has_errors = any(row.seconds_error is not None for row in self)
        return (means + "± is one standard error." * has_errors).rstrip()

    def _disagreements(self, where: str = "") -> Iterator[str]:
        if wrong := [index for index, table in enumerate(self.by_tree) if not table.agree]:
            where = f" on {plural(len(wrong), 'position')}, first on by_tree[{wrong[0]}]"
            yield next(self.by_tree[wrong[0]]._disagreements(where))
        answered = (row for row in self if row.name not in self.players)
        for depth, rows in map_reduce(answered, lambda row: row.depth).items():
            if not all_equal(_comparable(row.value) for row in rows):
                answers = ", ".join(f"{row.name} says {one_line(str(row.value))}" for row in rows)
                at = "" if depth is None else f" at depth {depth}"
                are_values = all(isinstance(row.value, Real | None) for row in rows)
                doubt = "" if are_values else _MOVES_MAY_DIFFER
                yield f"The searches DISAGREE{where}{at}: {answers}.{doubt}"

    def _notes(self) -> Iterator[str]:
        if self.caption:
            yield self.caption
        first = self[0].name
        ties = (row for row in self if row.name != first and is_a_tie(row))
        for name, depths in map_reduce(ties, lambda row: row.name, lambda row: row.depth).items():
            at = "" if None in depths else f" at depth {', '.join(map(str, depths))}"
            yield f"The times of {name} and {first} cannot be told apart{at}."
        for name in self.cached:
            yield (
                f"{name} keeps its answers from one run to the next, or has them at hand, so its "
                "time is not that of a search, and gives no speed-up. Let it make a new table for "
                "each search."
            )
        yield from self._disagreements()

    def _sheet(self, only: Iterable[str] | None = None) -> Sheet:
        """The main table, with all its columns or `only` some."""
        lines = list(map(_cells, self))
        known = [key for key in lines[0] if any(line[key] not in ("", "-") for line in lines)]
        headers = [key for key in known if only is None or key in ("depth", "search", *only)]
        rows = [[line[key] for key in headers] for line in lines]
        return Sheet(headers, rows, list(self._notes()), name_at=int("depth" in headers))

    def _sheets_(self) -> list[Sheet]:
        counted = [row for row in self if row.depth == self[-1].depth and row.by_depth]
        if self.by_tree or not counted:
            return [self._sheet()]
        levels = zip_longest(*(row.by_depth for row in counted), fillvalue=0)
        rows = [[str(depth), *map(count, level)] for depth, level in enumerate(levels)]
        return [self._sheet(), Sheet(["nodes at depth", *(str(it.name) for it in counted)], rows)]


def is_a_tie(row: ComparisonRow) -> bool:
    """Might this search be just as fast as the first, for all that the timings show?"""
    return (row.speedup_low or 2) <= 1 <= (row.speedup_high or 0)


def times(ratio: float) -> str:
    """A ratio, to about three digits."""
    return f"{ratio:.2g}" if ratio < 0.1 else f"{ratio:,.{(ratio < 10) + (ratio < 100)}f}"


def _cells(row: ComparisonRow) -> dict[str, str]:
    def mean(value: float | None, error: float | None) -> str:
        short = [f"{it:.1f}" if it and it < 10 and it % 1 else count(it) for it in (value, error)]
        return " ± ".join(short) if error else short[0]

    value: Any = "-" if row.value is None else row.value
    is_number = isinstance(value, Real) and value == value  # NaN is unequal to itself.
    share = row.nodes and row.saved and row.saved > 0 and row.saved / (row.nodes + row.saved)
    error = (row.seconds_error or 0) / row.seconds
    low, high = row.speedup_low, row.speedup_high
    return {
        "depth": "" if row.depth is None else str(row.depth),
        "search": str(row.name) or "''",
        "value": number(value) if is_number else one_line(str(value), 20),
        "nodes": mean(row.nodes, row.nodes_error),
        "leaves": mean(row.leaves, row.leaves_error),
        "branching": "-" if row.branching is None else f"{row.branching:.2f}",
        "saved": mean(row.saved, None) + (f" ({share:.0%})" if share else ""),
        "time": duration(row.seconds) + (f" ± {error:.{int(error < 0.01)}%}" if error else ""),
        "time/node": duration(row.seconds_per_node) if row.seconds_per_node else "-",
        "speed-up": f"{times(row.speedup)}x" if row.speedup else "-",
        "95% interval": f"{times(low)} to {times(high)}" if low and high and low < high else "",
    }


def _comparable(answer: Any) -> Any:
    """Tuples and arrays as lists, since `==` between two arrays is neither true nor false."""
    if isinstance(answer, tuple | list):
        return list(map(_comparable, answer))
    if isinstance(answer, dict):
        return valmap(_comparable, answer)
    return answer.tolist() if hasattr(answer, "tolist") else answer
