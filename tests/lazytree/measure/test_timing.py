"""Timing, on pretend clocks, and the interval of a speed-up."""

from itertools import count, cycle
from math import floor
from random import Random

import pytest

from lazytree import compare, compare_many, from_nested
from lazytree.measure import stopwatch
from lazytree.measure.uncertainty import ratio_interval, students_t

TREE = from_nested([1, 2])


class Machine:
    """Its clocks move in ticks, as work is done. A CPU tick of `None` is a clock that is stuck."""

    def __init__(self, monkeypatch, wall_tick=1e-7, cpu_tick=1e-7):
        self.wall = self.cpu = 0.00037
        monkeypatch.setattr(stopwatch, "perf_counter", lambda: self.read("wall", wall_tick))
        monkeypatch.setattr(stopwatch, "process_time", lambda: self.read("cpu", cpu_tick))

    def read(self, clock, tick):
        self.run(1e-7)
        return floor(getattr(self, clock) / tick) * tick if tick else 0

    def run(self, seconds, waiting=0):
        self.cpu += seconds
        self.wall += seconds + waiting
        return 0

    def lasting(self, *seconds, waiting=0):
        lengths = cycle(seconds)
        return lambda _: self.run(next(lengths), waiting)


def test_time_given_to_other_programs_is_not_counted(monkeypatch):
    machine = Machine(monkeypatch)
    alone, crowded = compare(TREE, a=machine.lasting(0.01), b=machine.lasting(0.01, waiting=0.5))
    assert (alone.seconds, crowded.seconds) == pytest.approx((0.01, 0.01), rel=0.001)


@pytest.mark.parametrize(
    ("wall_tick", "cpu_tick"), [(1e-7, 0.0156), (5e-6, None), (1e-4, 1e-4), (1e-3, None)]
)
def test_coarse_clocks_give_the_true_time_of_a_brief_search(monkeypatch, wall_tick, cpu_tick):
    machine = Machine(monkeypatch, wall_tick, cpu_tick)
    slow, fast = compare(TREE, slow=machine.lasting(42e-6), fast=machine.lasting(7e-6), repeats=1)
    assert (slow.seconds, fast.seconds, fast.speedup) == pytest.approx((42e-6, 7e-6, 6), rel=0.06)


def test_a_coarse_cpu_clock_still_protects_a_long_search(monkeypatch):
    machine = Machine(monkeypatch, cpu_tick=0.0156)
    assert compare(TREE, a=machine.lasting(1, waiting=3))[0].seconds == pytest.approx(1, abs=0.032)


@pytest.mark.parametrize("paused_at", range(1, 12))
def test_one_pause_does_not_spoil_the_time_of_a_brief_search(monkeypatch, paused_at):
    machine, runs = Machine(monkeypatch, cpu_tick=None), count()
    (row,) = compare(
        TREE, a=lambda _: machine.run(1e-4, 0.02 * (next(runs) == paused_at)), repeats=1
    )
    assert row.seconds == pytest.approx(1e-4, rel=0.01)


def test_a_search_that_only_waits_is_not_run_for_ever(monkeypatch):
    machine = Machine(monkeypatch)
    compare(TREE, a=machine.lasting(1e-6, waiting=1), repeats=3)
    assert machine.wall < 5


def test_copies_are_made_outside_the_timing(monkeypatch):
    machine = Machine(monkeypatch)

    class SlowToCopy:
        def __deepcopy__(self, _):
            return machine.run(0.01)

    assert compare(SlowToCopy(), a=machine.lasting(1e-4))[0].seconds == pytest.approx(
        1e-4, rel=0.01
    )


def test_the_searches_are_counted_and_then_take_turns(monkeypatch):
    machine, calls = Machine(monkeypatch), []

    def search(name, *costs):
        work = machine.lasting(*costs)
        return lambda tree: calls.append(name if tree is TREE else name.upper()) or work(tree)

    a, b = table = compare(TREE, a=search("a", 99, 8, 4, 6), b=search("b", 99, 4, 2, 3), repeats=3)
    assert "".join(calls) == "ABabbaab"
    assert (a.seconds, a.spread, a.seconds_error) == pytest.approx((6, 4, 2 / 3**0.5))
    assert (b.speedup_low, b.speedup, b.speedup_high) == pytest.approx((1.98, 2, 2.02), 0.001)
    assert "6.00 s ± 19%" in str(table)
    assert "± is one standard error." in str(table)
    assert "told apart" not in str(table)


def test_searches_that_cannot_be_told_apart_are_said_to_be_so(monkeypatch):
    machine = Machine(monkeypatch)
    searches = {"a": machine.lasting(1.1), "b": machine.lasting(0.8, 1.2, 1.0, 1.5, 0.9, 1.4, 0.9)}
    assert "The times of b and a cannot be told apart." in str(compare(TREE, searches))
    assert "told apart at depth 1." in str(
        compare_many([TREE] * 4, searches, depths=[1], repeats=3)
    )


def test_one_timing_gives_no_interval():
    for table in compare(TREE, repeats=1), compare_many([TREE]):
        assert (table[1].speedup_low, table[1].speedup_high, table[1].seconds_error) == (None,) * 3
        assert "±" not in str(table)


def test_students_t_is_as_in_the_published_tables():
    published = {1: 12.706, 4: 2.776, 5: 2.571, 6: 2.447, 10: 2.228, 30: 2.042, 120: 1.980}
    assert {degrees: students_t(degrees) for degrees in published} == pytest.approx(
        published, abs=0.01
    )


@pytest.mark.parametrize("pairs", [2, 5, 30])
def test_the_interval_holds_the_true_ratio_19_times_in_20(pairs):
    rng = Random(pairs)

    def holds():
        loads = [rng.uniform(1, 2) for _ in range(pairs)]
        slow, fast = ([cost * load * rng.gauss(1, 0.1) for load in loads] for cost in (3, 1))
        low, high = ratio_interval(slow, fast)
        return low <= 3 <= high

    assert sum(holds() for _ in range(1000)) == pytest.approx(950, abs=25)
