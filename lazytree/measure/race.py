"""Run some searches in turn on the same subjects, to count their work and to time them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from itertools import count
from math import inf
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

from lazytree.measure.stopwatch import Stopwatch
from lazytree.measure.work import Work, work_of
from lazytree.search.evaluation import Evaluation
from lazytree.solving.solver import Solution
from lazytree.transforms import prune
from lazytree.tree import Tree

Searches: TypeAlias = Mapping[str, Callable[..., Any]]
Arguments: TypeAlias = Callable[[], tuple[Any, ...]]

_TOO_QUICK = 5e-7  # seconds for a node


class Trial(NamedTuple):
    """What one search did on one subject. It `is_cached` if it keeps answers between runs."""

    name: str
    depth: int | None
    work: Work
    timings: Sequence[float]
    is_cached: bool


def arguments_for(subject: Any, depth: int | None) -> Arguments:
    """A tree is pruned, and cannot be changed. Anything else is copied for each run."""
    if isinstance(subject, Tree):
        tree = subject if depth is None else prune(depth, subject)
        return lambda: (tree,)
    return lambda: (deepcopy(subject),) if depth is None else (deepcopy(subject), depth)


@dataclass(frozen=True)
class Race:
    """What to compare, and how. A depth of `None` stands for no limit.

    `arguments(name, subject, depth)` says what a search is called with, or `None` to leave it out.
    Before each run, `progress` is told the search's name and the share of the runs that are done.
    A search that reads no tree is stopped after `max_calls`.
    """

    searches: Searches
    depths: Sequence[int | None]
    repeats: int
    arguments: Callable[..., Arguments | None] = lambda _, *rest: arguments_for(*rest)
    progress: Callable[[str, float], object] = lambda name, share: None
    max_calls: float = inf

    def run(self, subjects: Sequence[Any]) -> list[list[Trial]]:
        """For each subject, a trial of each search at each depth."""
        runs = len(subjects) * len(self.depths) * len(self.searches) * (self.repeats + 1)
        done, stopwatch = count(), Stopwatch()

        def counted(name: str, arguments: Arguments) -> Work:
            work = work_of(self.searches[name], given := arguments(), self.max_calls)
            has_value = isinstance(given[0], Tree) or isinstance(work.result, Solution)
            if has_value or isinstance(getattr(work.result, "label", None), Evaluation):
                return work._replace(result=value_in(work.result, name))
            return work

        def timed(name: str, arguments: Arguments) -> float:
            return stopwatch.seconds(self.searches[name], arguments)

        def trials(number: int, depth: int | None) -> Iterator[Trial]:
            given = {name: self.arguments(name, subjects[number], depth) for name in self.searches}
            entries = {name: arguments for name, arguments in given.items() if arguments}

            def in_turn(measure: Callable[..., Any], turn: int) -> dict[str, Any]:
                """Every other round goes backward, so that a drift in speed favours no search."""
                results = {}
                for name in reversed(entries) if turn % 2 else entries:
                    self.progress(name, next(done) / runs)
                    results[name] = measure(name, entries[name])
                return results

            works = in_turn(counted, 0)  # This is the warm-up too.
            rounds = [in_turn(timed, number + turn) for turn in range(self.repeats)]
            for name, work in works.items():
                timings = [each[name] for each in rounds]
                again = partial(counted, name, entries[name])
                is_cached = _is_cached(self.searches[name], work, min(timings), again)
                yield Trial(name, depth, work, timings, is_cached)

        return [
            [trial for depth in self.depths for trial in trials(number, depth)]
            for number in range(len(subjects))
        ]


def _is_cached(search: object, first: Work, seconds: float, again: Callable[[], Work]) -> bool:
    """A search that seems too quick for its nodes is counted again, to see if it makes them."""
    if hasattr(search, "cache_info"):
        return True
    nodes = first.nodes or 0
    return seconds < nodes * _TOO_QUICK and (again().nodes or 1) < nodes / 2


def value_in(result: Any, name: str) -> Any:
    """The number in a search's result: the result, the first of a pair, or a root's value."""
    label = result.label if isinstance(result, Tree) else result
    is_pair = isinstance(label, tuple) and len(label) == 2
    value = getattr(label, "value", label[0] if is_pair else label)
    if not isinstance(value, Real):
        raise TypeError(
            f"{name} returned {result!r}, which is not a number, a pair (value, move) "
            "or an evaluated tree"
        )
    return value
