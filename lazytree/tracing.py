"""Watch a call as it runs, and stop it after so many steps or seconds.

Python tells one function in each thread about every call, line and return: the one given to
`sys.settrace`. `trace` borrows that place, and all else here is built on it. One long step inside
C, such as `10**10**10` or `sum(itertools.count())`, has no lines and cannot be stopped.
"""

import gc
import signal
import sys
import threading
import tracemalloc
from _thread import interrupt_main
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dis import opmap
from itertools import chain, cycle, repeat
from operator import length_hint
from time import perf_counter
from traceback import walk_stack
from types import FrameType
from typing import Any, NoReturn, TypeAlias, TypeVar, cast

from lazytree._support.functions import LIBRARY, is_installed

A = TypeVar("A")
Tracer: TypeAlias = Callable[[FrameType, str, Any], Any]

MAX_STEPS = 3_000_000
MAX_MEGABYTES = 100
_LINES_TO_TIDY_UP = 1_000
_LONGEST_ALARM, _BETWEEN_RINGS = 10**6, 0.05  # seconds
_ALARM = getattr(signal, "SIGALRM", signal.SIGABRT)  # Windows has no signal for the purpose.
_IMPORT = sys.modules["_frozen_importlib"]._find_and_load.__code__
_JUMP_TO_ITSELF = bytes([opmap["JUMP_BACKWARD"], 1])


class Stopped(BaseException):
    """Ends a call from outside. Like `KeyboardInterrupt`, it gets past `except Exception`."""


class Runaway(Stopped):
    """A call has taken too many steps, or too much memory."""


class OutOfTime(Stopped):
    """A call has taken too long."""


def trace(work: Callable[[], A], tracer: Tracer) -> A:
    """Return `work()`, and tell `tracer` what it does, as `sys.settrace` would.

    A debugger, coverage.py or an outer `trace` goes on hearing all that it would have heard.

    >>> events = []
    >>> def note(frame, event, value):
    ...     events.append(event)
    ...     return note
    >>> trace(lambda: 7, note), events
    (7, ['call', 'line', 'return'])
    """
    before: Any = sys.gettrace()
    sys.settrace(_both(tracer, before) if before else tracer)
    try:
        return work()
    finally:
        sys.settrace(before)


def _both(ours: Tracer, theirs: Tracer) -> Tracer:
    """One tracer that stands for two. Each chooses which frames and events it follows."""

    def on_call(frame: FrameType, event: str, value: Any) -> Tracer | None:
        first, first_events = _ask(ours, frame)
        installed = sys.gettrace()
        second, second_events = _ask(theirs, frame)
        if sys.gettrace() is not installed:  # coverage.py puts itself back whenever it is called.
            sys.settrace(installed)

        def on_event(frame: FrameType, event: str, value: Any) -> Tracer:
            nonlocal first, second
            if event in first_events:
                first = first(frame, event, value) or first
            if event in second_events:
                second = second(frame, event, value) or second
            return on_event

        events = first_events + second_events
        frame.f_trace = on_event if first and second else first or second
        frame.f_trace_lines = "line" in events or not events  # A debugger may step out to here.
        frame.f_trace_opcodes = "opcode" in events
        return frame.f_trace

    return on_call


def _ask(tracer: Tracer, frame: FrameType) -> tuple[Any, list[str]]:
    """Tell a tracer of a call. It answers with a function to follow it, and the events to send."""
    frame.f_trace, frame.f_trace_lines, frame.f_trace_opcodes = None, True, False
    if not (follower := tracer(frame, "call", None)):
        return None, []
    optional = ["line"] * frame.f_trace_lines + ["opcode"] * frame.f_trace_opcodes
    return follower, ["return", "exception", *optional]


def interrupt(frame: FrameType, error: BaseException) -> NoReturn:
    """From inside a tracer, raise `error` in the code that is traced, and go on tracing."""
    frame.f_trace = _Restart(frame)
    raise error


class _Restart:
    """When a tracer raises, Python stops tracing and drops `frame.f_trace`. This undoes that."""

    def __init__(self, frame: FrameType) -> None:
        self.frame, self.on_call, self.on_event = frame, sys.gettrace(), frame.f_trace

    def __call__(self, *_: object) -> None:
        """It only has to pass for a tracer."""

    def __del__(self) -> None:
        self.frame.f_trace = self.on_event
        sys.settrace(self.on_call)


class _Limit:
    """Stops `work` at the first step at which `is_over()`.

    A step is a call, or a line outside this library. The error is raised once, so that `finally`
    can tidy up. If the work goes on regardless, as after a bare `except:`, every line raises it.
    """

    def __init__(self, is_over: Callable[[], bool], error: Callable[[], Stopped]) -> None:
        self.error, self.is_over = error, False
        self.imported = 0  # The bytes that imports have taken.
        self._imports: list[int] = []  # For the one that is under way, the bytes in use before it.
        self._base: FrameType | None = None
        self._is_time_to_raise = chain([True], repeat(False, _LINES_TO_TIDY_UP), repeat(True))
        self._show_ignored = sys.unraisablehook

        def on_call(frame: FrameType, _: str, __: object) -> Tracer | None:
            """It never raises: a "call" may be a generator's closing, which ignores errors."""
            code = frame.f_code
            if code is _IMPORT or (self._imports and is_installed(frame.f_globals)):
                return self._spare_import()
            self.is_over = self.is_over or is_over()
            if code.co_filename.startswith(LIBRARY) and not self.is_over:
                return None
            _see_every_loop(frame)
            return on_line

        def on_line(frame: FrameType, event: str, _: object) -> Tracer:
            if event != "return" and event != "exception" and (self.is_over or is_over()):
                self.is_over = True
                if self.may_stop(frame) and self.must_raise():
                    interrupt(frame, error())
            return on_line

        self.on_call, self.on_line = on_call, on_line

    def _spare_import(self) -> Tracer | None:
        """Importing an installed package takes no steps, since only the first call has to."""

        def until_done(_: FrameType, event: str, __: object) -> None:
            if event == "return":
                self.imported += tracemalloc.get_traced_memory()[0] - self._imports.pop()

        if self._imports:
            return None
        self._imports.append(tracemalloc.get_traced_memory()[0])
        return until_done

    def run(self, work: Callable[[], A]) -> A:
        """The work runs in a generator, which keeps its own record of the error being handled.

        To stop the work just as it enters an `except` would leave the caller's wrong for ever.
        """

        def apart() -> Iterator[tuple[Any, StopIteration | None]]:
            self._base = sys._getframe()
            try:
                outcome: tuple[Any, StopIteration | None] = work(), None
            except StopIteration as end:  # A generator may not raise this itself.
                outcome = None, end
            self._base = None
            yield outcome

        try:
            [(result, end)] = apart()
        finally:
            self._base = None
            if sys.unraisablehook == self._hide_if_ours:
                sys.unraisablehook = self._show_ignored
        if self.is_over:  # The work caught the error.
            raise self.error()
        if end:
            raise end
        return cast(A, result)

    def frames(self, frame: FrameType) -> list[FrameType]:
        """The frames from this one up to the work's caller, or none if it is no part of the work.

        A generator may outlive the work, and a browser runs other code while the work sleeps.
        """
        stack = [each for each, _ in walk_stack(frame)]
        return stack[: stack.index(self._base) + 1] if self._base in stack else []

    def may_stop(self, frame: FrameType) -> bool:
        """An inner `trace` or limit is left alone, so that it puts back what it has borrowed."""
        is_ours = frame.f_globals is globals() and frame is not self._base
        return not is_ours and bool(self.frames(frame))

    def must_raise(self) -> bool:
        self.is_over, sys.unraisablehook = True, self._hide_if_ours
        return next(self._is_time_to_raise)

    def _hide_if_ours(self, ignored: Any) -> None:
        """Python prints an error that it has to ignore, such as one in `__del__`."""
        if not issubclass(ignored.exc_type, Stopped):
            self._show_ignored(ignored)


def _see_every_loop(frame: FrameType) -> None:
    if _JUMP_TO_ITSELF in frame.f_code.co_code:  # Python 3.11 sees no lines in `while True: pass`.
        frame.f_trace_opcodes = True


def limited(work: Callable[[], A], max_steps: int) -> A:
    """Return `work()`, or raise `Runaway` after `max_steps` calls and lines.

    Lines inside this library are not counted, nor is the import of a package. While `tracemalloc`
    is on, memory is limited too.

    >>> def forever():
    ...     while True:
    ...         pass
    >>> try:
    ...     limited(forever, 1000)
    ... except Runaway as stopped:
    ...     print(stopped)
    was stopped after 1,000 steps
    """
    return counted(work, max_steps)[0]


def counted(work: Callable[[], A], max_steps: int) -> tuple[A, int]:
    """`limited`, with the number of steps that `work` took."""
    ceiling = tracemalloc.get_traced_memory()[0] + MAX_MEGABYTES * 10**6
    max_steps = min(max_steps, sys.maxsize)
    steps_left = repeat(True, max_steps)  # An int would be made anew, and measured, at each step.
    full = f"was stopped when it had filled {MAX_MEGABYTES} MB"

    def is_full() -> bool:
        return tracemalloc.get_traced_memory()[0] > ceiling + limit.imported

    def error() -> Runaway:
        spent = f"was stopped after {max_steps:,} steps"
        return Runaway(full if length_hint(steps_left) else spent)

    # Memory can double at every step, but it is slow to read: so read it often only at first.
    is_time_to_look = chain(repeat(True, 2_000), cycle([True, *[False] * 31]))
    limit: _Limit = _Limit(
        lambda: (next(is_time_to_look) and is_full()) or not next(steps_left, False), error
    )
    with without_gc_callbacks():
        result = limit.run(lambda: trace(work, limit.on_call))
    if is_full():  # Its last few steps did that.
        raise Runaway(full)
    return result, max_steps - length_hint(steps_left)


@contextmanager
def without_gc_callbacks() -> Iterator[None]:
    """The garbage collector runs these at odd times, when they would pass for part of the work."""
    callbacks = gc.callbacks[:]
    gc.callbacks.clear()
    try:
        yield
    finally:
        gc.callbacks[:0] = callbacks


def within(seconds: float | None, work: Callable[[], A]) -> A:
    """Return `work()`, or raise `OutOfTime` if it takes longer than `seconds`.

    Tracing makes the work several times slower. So in the main thread, outside a browser, an alarm
    starts the tracing only when the time is up. On Linux and macOS the alarm also ends a wait, as
    in `sleep` or `input`. Elsewhere a wait runs its course.

    >>> within(60, lambda: 7)
    7
    """
    if seconds is None:
        return work()
    deadline = perf_counter() + seconds
    limit = _Limit(
        lambda: perf_counter() > deadline, lambda: OutOfTime(f"was stopped after {seconds:g} s")
    )
    if _can_set_alarm():
        with _tracing_after(seconds, limit):
            result = limit.run(work)
    else:
        result = limit.run(lambda: trace(work, limit.on_call))
    if perf_counter() > deadline:
        raise limit.error()
    return result


def _can_set_alarm() -> bool:
    is_main = threading.current_thread() is threading.main_thread()
    if sys.platform == "emscripten" or not is_main or sys.gettrace():
        return False
    return signal.getsignal(_ALARM) is signal.SIG_DFL


@contextmanager
def _tracing_after(seconds: float, limit: _Limit) -> Iterator[None]:
    def ring(_: int, frame: FrameType | None) -> None:
        if frame and limit.may_stop(frame):
            for each in limit.frames(frame)[:-1]:
                each.f_trace, each.f_trace_lines = limit.on_line, True
                _see_every_loop(each)
            sys.settrace(limit.on_call)
            limit.must_raise()
            raise limit.error()

    signal.signal(_ALARM, ring)
    cancel = _set_alarm(min(max(seconds, 1e-6), _LONGEST_ALARM))
    try:
        yield
    finally:
        cancel()
        signal.signal(_ALARM, signal.SIG_DFL)
        if sys.gettrace() is limit.on_call:
            sys.settrace(None)


def _set_alarm(seconds: float) -> Callable[[], object]:
    """It rings until it is cancelled, since the work may catch an error and go back to waiting."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_REAL, seconds, _BETWEEN_RINGS)
        return lambda: signal.setitimer(signal.ITIMER_REAL, 0)
    cancelled = threading.Event()

    def keep_ringing() -> None:
        for pause in chain([seconds], repeat(_BETWEEN_RINGS)):
            if cancelled.wait(pause):
                return
            interrupt_main(_ALARM)

    def cancel() -> None:
        cancelled.set()
        ringer.join()

    ringer = threading.Thread(target=keep_ringing, daemon=True)
    ringer.start()
    return cancel
