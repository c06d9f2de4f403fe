"""Compare searches on one subject or many: their answers, their nodes, and their time."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from inspect import signature
from itertools import islice, zip_longest
from numbers import Real
from statistics import fmean
from typing import Any, NamedTuple

from more_itertools import all_equal, map_reduce

from lazytree._support.arguments import require_function, whole_number
from lazytree._support.wording import number, plural
from lazytree.drawing.table import Sheet, Table, count, duration
from lazytree.drawing.text import one_line
from lazytree.measure.race import Race, Searches, Trial
from lazytree.measure.race import value_in as value_in
from lazytree.measure.sizes import even_width
from lazytree.measure.uncertainty import mean_and_error, ratio_interval
from lazytree.search.folds import alphabeta, minimax
from lazytree.tree import Tree

MAX_SUBJECTS = 10_000
_BIAS = 0.01  # Equal searches can differ by this much all through a race, which no pair shows.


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

    @property
    def agree(self) -> bool:
        """Did all the searches return the same value, on each subject and at each depth?"""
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
        answered = (row for row in self if row.value is not None)
        for depth, rows in map_reduce(answered, lambda row: row.depth).items():
            if not all_equal(_compared(row.value) for row in rows):
                answers = ", ".join(f"{row.name} says {one_line(str(row.value))}" for row in rows)
                at = "" if depth is None else f" at depth {depth}"
                are_values = all(isinstance(row.value, Real) for row in rows)
                doubt = "" if are_values else " If these are moves, they may be equally good."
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
                f"{name} keeps its answers from one run to the next, so its time is not that of a "
                "search, and gives no speed-up. Let it make a new table for each search."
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


def _compared(value: Any) -> Any:
    """Of a pair (value, move) only the value counts. An array is compared as a list."""
    is_pair = isinstance(value, tuple | list) and len(value) == 2
    value = value[0] if is_pair else value
    return value.tolist() if hasattr(value, "tolist") else value


def compare(
    subject: Any,
    searches: Searches | None = None,
    *,
    depths: Iterable[int] | None = None,
    repeats: int = 5,
    **named: Callable[..., Any],
) -> Comparison:
    """Race some searches on one subject. Name them in a mapping, or as keywords.

    If the subject is a tree, each search is given it, or it pruned to each of `depths`, and returns
    a number, a pair `(value, move)`, an evaluated tree or a `Solution`. The default searches are
    minimax and alpha-beta.

    >>> from lazytree import from_nested
    >>> [(row.name, row.nodes) for row in compare(from_nested([[3, 12], [2, 4]]))]
    [('minimax', 7), ('alpha-beta', 6)]

    Any other subject is copied for each run, and followed by a depth if there are `depths`. A
    function's nodes are then its recursive calls.

    >>> def wins(heap):
    ...     return any(not wins(heap - taken) for taken in (1, 2) if taken <= heap)
    >>> compare(3, mine=wins)[0].by_depth
    (1, 2, 3, 1)

    Nodes are counted in a run of their own. Then the searches take turns for `repeats` timings.
    """
    return table_of(_trials([subject], searches, named, depths, repeats)[0])


def compare_many(
    subjects: Iterable[Any],
    searches: Searches | None = None,
    *,
    depths: Iterable[int] | None = None,
    repeats: int = 1,
    **named: Callable[..., Any],
) -> Comparison:
    """`compare` on each of up to 10,000 subjects, summed up as means with their standard errors.

    >>> from lazytree import from_nested
    >>> table = compare_many([from_nested([[3, 12], [2, 4]]), from_nested([[2, 4], [3, 12]])])
    >>> [(row.name, row.nodes, row.nodes_error) for row in table]
    [('minimax', 7.0, 0.0), ('alpha-beta', 6.5, 0.5)]
    """
    if isinstance(subjects, str) or not isinstance(subjects, Iterable):
        kind = type(subjects).__name__
        raise TypeError(f"expected a list of trees or boards, not one {kind}: see compare")
    listed = list(islice(subjects, MAX_SUBJECTS + 1))
    if not listed:
        raise ValueError("there are no trees or boards. An iterator of them may be used up")
    if len(listed) > MAX_SUBJECTS:
        raise ValueError(
            f"there are over {MAX_SUBJECTS:,} subjects: take some with islice(..., 30)"
        )
    return table_of_means(_trials(listed, searches, named, depths, repeats))


def _trials(
    subjects: list[Any],
    searches: object,
    named: Searches,
    depths: Iterable[int] | None,
    repeats: int,
) -> list[list[Trial]]:
    if not isinstance(searches, Mapping | None):
        raise TypeError("the searches need names: pass a mapping such as {'mine': my_search}")
    if isinstance(depths, int) or not callable(named.get("depth", minimax)):
        raise TypeError("give depths as a list or a range, such as depths=[3] or range(1, 4)")
    levels = [None] if depths is None else [whole_number("depth", depth) for depth in depths]
    if not levels:
        raise ValueError("depths is empty, so there is nothing to compare")
    chosen, are_trees = {**(searches or {}), **named}, all(isinstance(it, Tree) for it in subjects)
    if not (chosen or are_trees):
        raise TypeError(
            "minimax and alpha-beta need a tree, such as game_tree(position). For a board of your "
            "own, name your functions, as in compare(board, mine=my_minimax)"
        )
    given = ["tree"] if are_trees else ["board"] if depths is None else ["board", "depth"]
    for name, search in chosen.items():
        require_function(f"the search {name!r}", search)
        _require_parameters(name, search, given)
    chosen = chosen or {"minimax": minimax, "alpha-beta": alphabeta}
    race = Race(chosen, list(dict.fromkeys(levels)), whole_number("repeats", repeats, 1))
    return race.run(subjects)


def _require_parameters(name: str, search: Callable[..., Any], given: list[str]) -> None:
    try:
        (parameters := signature(search, follow_wrapped=False)).bind(*given)
    except ValueError:  # Some built-in functions do not tell.
        return
    except TypeError:
        names = ", ".join(given)
        raise TypeError(
            f"{name} takes {parameters}, but is called with ({names}). Wrap it, and supply what it "
            f"needs: lambda {names}: {getattr(search, '__name__', 'search')}({given[0]}, ...)"
        ) from None


def table_of(trials: Sequence[Trial]) -> Comparison:
    """The table for one subject. Its errors come from the repeated timings."""
    return Comparison(_rows([trials]), (), _cached([trials]))


def table_of_means(subjects: Sequence[Sequence[Trial]]) -> Comparison:
    """The table for many subjects. Its errors come from the differences between them."""
    return Comparison(_rows(subjects), tuple(map(table_of, subjects)), _cached(subjects))


def _cached(subjects: Sequence[Sequence[Trial]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(it.name for trials in subjects for it in trials if it.is_cached))


def _rows(subjects: Sequence[Sequence[Trial]]) -> tuple[ComparisonRow, ...]:
    firsts, cached = dict[int | None, Sequence[Trial]](), _cached(subjects)
    return tuple(
        _row(trials, firsts.setdefault(trials[0].depth, trials), cached)
        for trials in zip(*subjects, strict=True)
    )


def _row(trials: Sequence[Trial], first: Sequence[Trial], cached: Sequence[str]) -> ComparisonRow:
    """One search's trials, one for each subject, beside those of the first search."""

    def samples(trials: Sequence[Trial]) -> Sequence[float]:
        return [fmean(it.timings) for it in trials] if trials[1:] else trials[0].timings

    def mean(counts: Sequence[Any]) -> tuple[Any, float | None]:
        if None in counts:
            return None, None
        return mean_and_error(counts) if counts[1:] else (counts[0], None)

    name, depth, work, timings, _ = trials[0]
    works, is_alone = [trial.work for trial in trials], len(trials) == 1
    nodes, nodes_error = mean([each.nodes for each in works])
    leaves, leaves_error = mean([each.leaves for each in works])
    first_nodes, _ = mean([trial.work.nodes for trial in first])
    levels = zip_longest(*(each.by_depth for each in works), fillvalue=0)
    by_depth = tuple(mean(it)[0] for it in levels) if all(it.by_depth for it in works) else ()
    seconds, seconds_error = mean_and_error(samples(trials))
    is_fair = name not in cached and first[0].name not in cached
    slack = 0 if trials is first else _BIAS
    interval = ratio_interval(samples(first), samples(trials), slack) if is_fair else None
    low, high = interval or (None, None)
    return ComparisonRow(
        name=name,
        depth=depth,
        value=work.result if is_alone else None,
        nodes=nodes,
        by_depth=by_depth,
        saved=first_nodes - nodes if nodes and first_nodes else None,
        seconds=seconds,
        spread=max(timings) - min(timings) if is_alone else None,
        speedup=fmean(samples(first)) / seconds if is_fair else None,
        speedup_low=low,
        speedup_high=high,
        leaves=leaves,
        branching=even_width(nodes, len(by_depth) - 1) if by_depth[1:] else None,
        seconds_per_node=seconds / nodes if nodes and name not in cached else None,
        nodes_error=nodes_error,
        leaves_error=leaves_error,
        seconds_error=seconds_error,
    )
