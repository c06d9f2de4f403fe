"""Run some searches in turn on the same subjects, to count their work and to time them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count
from math import inf
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

from more_itertools import flatten

from lazytree.calling import shown
from lazytree.measure.stopwatch import Arguments, Stopwatch
from lazytree.measure.work import Work, work_of
from lazytree.search.evaluation import Evaluation
from lazytree.solving.solver import Solution
from lazytree.transforms import prune
from lazytree.tree import Tree

Searches: TypeAlias = Mapping[str, Callable[..., Any]]

_TOO_QUICK = 5e-7  # seconds for a node


class Trial(NamedTuple):
    """What one search did on one subject. It `is_cached` if it keeps answers between runs."""

    name: str
    depth: int | None
    work: Work
    timings: Sequence[float]
    is_cached: bool


@dataclass(frozen=True)
class Race:
    """What to compare, and how. A depth of `None` stands for no limit.

    A search that is one of the `players` is given `players[name](position)` in place of a tree. It
    takes no depth, so it runs only at the last. A search that reads no tree is stopped after
    `max_calls`.
    """

    searches: Searches
    depths: Sequence[int | None]
    repeats: int
    players: Searches = field(default_factory=dict)
    max_calls: float = inf

    def run(
        self, subjects: Sequence[Any], progress: Callable[[str, float], object] = lambda *_: None
    ) -> list[list[Trial]]:
        """Each subject's trials. Before a run, `progress` is told its name and the share done."""
        runs = len(subjects) * len(self.depths) * len(self.searches) * (self.repeats + 1)
        done, stopwatch = count(), Stopwatch()

        def in_turn(names: list[str], turn: int) -> Iterator[str]:
            """Every other round goes backward, so that a drift in speed favours no search."""
            for name in reversed(names) if turn % 2 else names:
                progress(name, next(done) / runs)
                yield name

        def trials(number: int, depth: int | None) -> Iterator[Trial]:
            is_last = depth == self.depths[-1]
            names = [name for name in self.searches if is_last or name not in self.players]
            given = {name: self._arguments(name, subjects[number], depth) for name in names}
            works = {name: self._work(name, given[name]) for name in in_turn(names, 0)}
            timings: dict[str, list[float]] = {name: [] for name in names}
            for turn in range(self.repeats):
                for name in in_turn(names, number + turn):
                    timings[name].append(stopwatch.seconds(self.searches[name], given[name]))
            for name, work in works.items():
                is_cached = self._is_cached(name, given[name], work.nodes or 0, min(timings[name]))
                yield Trial(name, depth, work, timings[name], is_cached)

        found = [
            [trial for depth in self.depths for trial in trials(number, depth)]
            for number in range(len(subjects))
        ]
        idle = _idle([*flatten(found)])
        return [
            [it._replace(is_cached=True) if it.name in idle else it for it in row] for row in found
        ]

    def _arguments(self, name: str, subject: Any, depth: int | None) -> Arguments:
        """A tree is pruned, and cannot be changed. Anything else is made anew for each run."""
        if name in self.players:
            return lambda: (self.players[name](subject.label),)
        if isinstance(subject, Tree):
            tree = subject if depth is None else prune(depth, subject)
            return lambda: (tree,)
        return lambda: (deepcopy(subject),) if depth is None else (deepcopy(subject), depth)

    def _work(self, name: str, arguments: Arguments) -> Work:
        work = work_of(self.searches[name], given := arguments(), self.max_calls)
        if isinstance(work.result, Iterator):
            raise TypeError(
                f"{name} returned {shown(work.result)}, which does its work only when it is read. "
                "Compare a function that reads it, as list(...) does."
            )
        has_value = isinstance(given[0], Tree) or isinstance(work.result, Solution)
        if has_value or isinstance(getattr(work.result, "label", None), Evaluation):
            return work._replace(result=value_in(work.result, name))
        return work

    def _is_cached(self, name: str, arguments: Arguments, nodes: int, seconds: float) -> bool:
        """A search that seems too quick for its nodes is counted again, to see if it makes them."""
        return hasattr(self.searches[name], "cache_info") or (
            seconds < nodes * _TOO_QUICK and (self._work(name, arguments).nodes or 1) < nodes / 2
        )


def _idle(trials: Sequence[Trial]) -> set[str]:
    """The searches that never recurred where a rival did, as when a table was full beforehand."""
    if not any(trial.work.by_depth[3:] for trial in trials):
        return set()  # On so small a subject, a real search may need no recursion.
    busy = {trial.name for trial in trials if not trial.work.is_idle}
    return {trial.name for trial in trials} - busy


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
