"""Compare searches on one subject or many: their answers, their nodes, and their time."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from inspect import signature
from itertools import islice, zip_longest
from statistics import fmean
from typing import Any

from lazytree.kit.arguments import require_function, whole_number
from lazytree.measure.comparison import Comparison, ComparisonRow
from lazytree.measure.race import Race, Searches, Trial
from lazytree.measure.sizes import even_width
from lazytree.measure.uncertainty import mean_and_error, ratio_interval
from lazytree.search.folds import alphabeta, minimax
from lazytree.tree import Tree

MAX_SUBJECTS = 10_000
_BIAS = 0.01  # Equal searches can differ by this much all through a race, which no pair shows.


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
    return table_of(_trials([subject], searches, named, depths, repeats))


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
        raise ValueError(f"there are over {MAX_SUBJECTS:,} subjects: take some with islice")
    return table_of(_trials(listed, searches, named, depths, repeats), as_means=True)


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


def table_of(
    subjects: Sequence[Sequence[Trial]], as_means: bool = False, players: tuple[str, ...] = ()
) -> Comparison:
    """The table for each subject's trials. The `players` answer with moves, and have no value.

    The errors come from the differences between the subjects, or for just one from its timings.
    """
    cached = tuple(dict.fromkeys(it.name for trials in subjects for it in trials if it.is_cached))
    rows, firsts = [], dict[int | None, Sequence[Trial]]()
    for trials in zip(*subjects, strict=True):
        row = _row(trials, firsts.setdefault(trials[0].depth, trials), cached)
        rows.append(row._replace(value=None) if row.name in players else row)
    by_tree = tuple(table_of([each], False, players) for each in subjects) if as_means else ()
    return Comparison(tuple(rows), by_tree, cached, players)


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
