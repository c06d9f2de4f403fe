"""Time a function by the work that it does, on a busy machine or with a coarse clock."""

from collections.abc import Callable
from math import inf
from statistics import median
from time import perf_counter, process_time
from typing import Any, TypeAlias

from more_itertools import repeatfunc

Arguments: TypeAlias = Callable[[], tuple[Any, ...]]

_TICKS_IN_A_BATCH, _SHORTEST_BATCH = 20, 4e-4
_BATCHES = 3
_ENOUGH, _LONGEST_WAIT = 0.03, 0.25  # seconds of work, and of copying or waiting, in one timing


class Stopwatch:
    """It reads the wall clock and the CPU's clock, and believes the one that says less.

    The wall clock runs on while other programs have the CPU. The CPU's clock does not, but it may
    be a tick behind: that is 15.6 ms on Windows, and in a browser it need not move at all.
    """

    def __init__(self) -> None:
        self._wall_tick, self._cpu_tick = min(_tick(perf_counter), 1e-3), _tick(process_time)

    def seconds(self, function: Callable[..., Any], arguments: Arguments) -> float:
        """The time of one call. Each gets new `arguments()`, which are made outside the timing.

        A brief call is timed in three batches, each long enough to measure. Their median counts,
        since one pause can be longer than all of them.
        """
        shortest = max(_TICKS_IN_A_BATCH * self._wall_tick, _SHORTEST_BATCH)
        deadline, runs, batches = perf_counter() + _LONGEST_WAIT, 1, list[float]()
        while len(batches) < _BATCHES and sum(batches) < _ENOUGH:
            took = self._batch(function, [arguments() for _ in range(runs)])
            is_late = perf_counter() > deadline
            if batches or took >= shortest or is_late:
                batches.append(took)
            else:
                runs *= 2
            if is_late:
                break
        return median(batches) / runs

    def _batch(self, function: Callable[..., Any], calls: list[Any]) -> float:
        cpu, wall = process_time(), perf_counter()
        for arguments in calls:
            function(*arguments)
        wall, cpu = perf_counter() - wall, process_time() - cpu
        return min(wall or self._wall_tick, cpu + self._cpu_tick)


def _tick(clock: Callable[[], float]) -> float:
    """The step by which a clock moves, or infinity if it stands still."""

    def step() -> float:
        start = clock()
        return next((now - start for now in repeatfunc(clock, 300_000) if now > start), inf)

    first = step()
    return first if first == inf else min(first, step())  # The machine may have paused in one.
