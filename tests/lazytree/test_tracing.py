"""The one tracer: its limits hold, it nests, and it shares its place with other tracers."""

import bdb
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count

import pytest

from lazytree import tracing
from lazytree.tracing import OutOfTime, Runaway, counted, limited, trace, within


def spin():
    while True: pass  # fmt: skip  # noqa: E701


def stubborn():
    while True:
        try:  # noqa: SIM105
            spin()
        except:  # noqa: E722
            pass


def hoarder():
    errors = []
    while True:
        try:
            stubborn()
        except BaseException as error:
            errors.append(error)


def endless_finally():
    try:
        spin()
    finally:
        spin()


def swallower():
    try:
        spin()
    except:  # noqa: E722
        return "done"


def endless_closing():
    def stream():
        try:
            yield
        finally:
            spin()

    while True:
        next(stream())


def triangle(n):
    total = 0
    for number in range(n):
        total += number
    return total


def traced_throughout(work):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(within, 0.02, work).result()


LIMITS = [
    (partial(limited, max_steps=500), Runaway),
    (partial(within, 0.02), OutOfTime),
    (traced_throughout, OutOfTime),
]


@pytest.mark.parametrize(("limit", "error"), LIMITS)
@pytest.mark.parametrize(
    "work", [spin, stubborn, hoarder, endless_finally, swallower, endless_closing]
)
@pytest.mark.filterwarnings("error")
def test_work_is_stopped_whatever_it_catches(limit, error, work):
    before = sys.gettrace(), sys.unraisablehook
    with pytest.raises(error, match="was stopped after"):
        limit(work)
    assert (sys.gettrace(), sys.unraisablehook) == before


def test_stopped_work_may_tidy_up():
    tidied = []

    @contextmanager
    def tidying():
        try:
            yield
        finally:
            tidied.append(triangle(4))

    def work():
        with tidying():
            triangle(10**9)

    with pytest.raises(Runaway):
        limited(work, 500)
    assert tidied == [6]


@pytest.mark.parametrize("platform", [sys.platform, "win32", "emscripten"])
def test_results_and_errors_are_passed_on(platform, monkeypatch):
    monkeypatch.setattr(sys, "platform", platform)
    assert within(600, lambda: 7) == within(None, lambda: 7) == within(float("inf"), lambda: 7) == 7
    with pytest.raises(ZeroDivisionError):
        within(600, lambda: 1 // 0)


def test_an_answer_that_comes_late_does_not_count(monkeypatch):
    monkeypatch.setattr(tracing, "perf_counter", count(step=1000).__next__)
    with pytest.raises(OutOfTime):
        within(600, int)


@pytest.mark.skipif(sys.platform == "win32" or not tracing._can_set_alarm(), reason="needs SIGALRM")
def test_an_alarm_spares_the_tracing_and_ends_a_wait():
    assert within(600, sys.gettrace) is None
    with pytest.raises(OutOfTime):
        within(0.01, partial(time.sleep, 10_000))
    assert signal.getsignal(signal.SIGALRM) is signal.SIG_DFL
    assert signal.getitimer(signal.ITIMER_REAL) == (0, 0)


@pytest.mark.parametrize("work", [spin, stubborn])
def test_on_windows_a_thread_rings_the_alarm(work, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(OutOfTime):
        within(0.01, work)


def test_steps_are_calls_and_lines():
    assert counted(partial(triangle, 10), 24) == (45, 24)
    with pytest.raises(Runaway):
        counted(partial(triangle, 10), 23)


@pytest.mark.parametrize("work", [spin, stubborn])
def test_of_two_limits_the_tighter_one_holds(work):
    with pytest.raises(Runaway, match="500 steps"):
        limited(partial(limited, work, 10**12), 500)
    with pytest.raises(Runaway, match="500 steps"):
        within(600, partial(limited, partial(limited, work, 500), 10**12))
    with pytest.raises(OutOfTime, match=r"0\.02 s"):
        within(0.02, partial(limited, work, 10**12))
    with pytest.raises(OutOfTime, match=r"0\.02 s"):
        within(600, partial(within, 0.02, work))


def test_an_outer_limit_outlasts_an_inner_one():
    def work():
        with pytest.raises(Runaway, match="100 steps"):
            limited(spin, 100)
        spin()

    with pytest.raises(Runaway, match="50,000 steps"):
        limited(work, 50_000)


def test_a_generator_is_free_once_its_limit_has_ended():
    def numbers():
        yield from map(triangle, count())

    stream = numbers()
    limited(partial(next, stream), 20)
    assert trace(lambda: [next(stream) for _ in range(50)], lambda *_: None)[-1] == triangle(50)


def test_a_debugger_still_stops_at_its_breakpoint():
    class Debugger(bdb.Bdb):
        def user_line(self, frame):
            if frame.f_code is triangle.__code__:
                totals.append(frame.f_locals["total"])
            self.set_continue()

    totals, debugger, before = [], Debugger(), sys.gettrace()
    debugger.set_break(debugger.canonic(__file__), triangle.__code__.co_firstlineno + 3)
    try:
        assert debugger.runcall(lambda: counted(partial(triangle, 4), 100)) == (6, 12)
    finally:
        debugger.clear_all_breaks()
        sys.settrace(before)
    assert totals == [0, 0, 1, 3]


def test_coverage_still_counts_the_lines():
    coverage = pytest.importorskip("coverage").Coverage(data_file=None, config_file=False)
    coverage.start()
    try:
        with pytest.raises(Runaway):
            limited(swallower, 100)
        assert counted(partial(triangle, 4), 100) == (6, 12)
    finally:
        coverage.stop()
    first = triangle.__code__.co_firstlineno
    assert set(range(first + 1, first + 5)) <= set(coverage.get_data().lines(__file__))


def test_a_loop_that_swallows_every_error_leaves_none_behind():
    def stubborn():
        while True:
            with suppress(BaseException):
                while True:
                    pass

    for steps in range(100, 110):
        with pytest.raises(Runaway):
            limited(stubborn, steps)
        assert sys.exception() is None


def test_the_end_of_an_iterator_is_raised_as_it_is():
    with pytest.raises(StopIteration):
        limited(lambda: next(iter([])), 100)
