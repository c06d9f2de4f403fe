"""Give up on a call that takes too long, even on one that would never return."""

import sys
from collections.abc import Callable
from threading import TIMEOUT_MAX, Thread
from time import perf_counter
from typing import Any, TypeVar

A = TypeVar("A")


class OutOfTime(BaseException):
    """The time is up. This is no `Exception`, so that `except Exception` does not hide it."""


def within(seconds: float | None, work: Callable[[], A]) -> A:
    """The result of `work()`, or `OutOfTime` if it takes longer than `seconds`.

    Python cannot interrupt one long step inside C, such as `10**10**10`, so that is waited for.
    """
    if seconds is None:
        return work()
    deadline = perf_counter() + seconds
    result = _traced(deadline, work) if sys.platform == "emscripten" else _threaded(seconds, work)
    if perf_counter() > deadline:
        raise OutOfTime
    return result


def _threaded(seconds: float, work: Callable[[], A]) -> A:
    """Work in another thread, which can be left behind if it will not stop."""
    results: list[A] = []
    errors: list[BaseException] = []

    def run() -> None:
        try:
            results.append(work())
        except BaseException as error:  # It is raised again below, in the caller's thread.
            errors.append(error)

    thread = Thread(target=run, daemon=True)
    thread.start()
    try:
        thread.join(min(seconds, TIMEOUT_MAX))
    finally:
        if is_late := not (results or errors):
            _stop(thread)
    if is_late:
        raise OutOfTime
    if errors:
        raise errors[0]
    return results[0]


def _stop(thread: Thread) -> None:
    """Raise `SystemExit` in a thread, so that it takes no time from those who come after."""
    from ctypes import c_ulong, py_object, pythonapi  # Only a late call needs them.

    for _ in range(5):  # It may catch the first.
        if thread.ident is not None and thread.is_alive():
            pythonapi.PyThreadState_SetAsyncExc(c_ulong(thread.ident), py_object(SystemExit))
            thread.join(0.01)


def _traced(deadline: float, work: Callable[[], A]) -> A:
    """A browser has no threads, so read the clock at each line. That slows the work down."""

    def watch(*_: object) -> Any:
        if perf_counter() > deadline:
            raise OutOfTime
        return watch

    before = sys.gettrace()
    sys.settrace(watch)
    try:
        return work()
    finally:
        sys.settrace(before)
