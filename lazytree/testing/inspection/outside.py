"""Hear when running code reaches outside itself: to the screen, a file, the clock or chance.

Python reports files and programs to an audit hook, and calls of built-in functions to a profiler.
"""

import os
import random
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from functools import cache
from types import FrameType
from typing import Any, NamedTuple

from lazytree.testing.inspection.runaway import PRINT_EVENT
from lazytree.tracing import without_gc_callbacks


class Contact(NamedTuple):
    """What the code did, whether that only reads, and the built-in function that it used."""

    words: str
    is_reading: bool
    function: Any = None


_WRITES = {  # Python's audit events, in words. Each is filled in with the event's arguments.
    PRINT_EVENT: "printed",
    "open": "wrote to the file {!r}",
    "os.remove": "deleted the file {!r}",
    "os.rename": "renamed the file {!r}",
    "os.mkdir": "made the folder {!r}",
    "os.chdir": "changed the current folder",
    "os.putenv": "changed the environment",
    "os.system": "ran another program",
    "subprocess.Popen": "ran another program",
    "socket.connect": "used the network",
    "builtins.input": "asked for input",
}
_TIMERS = "monotonic", "perf_counter", "process_time", "thread_time", "clock_gettime"
_CLOCKS = [each for name, each in vars(time).items() if name.startswith(_TIMERS)]
_FORMATS = time.localtime, time.gmtime, time.ctime, time.asctime, time.strftime  # a time, or now
_READS: dict[Any, str] = {  # Built-in functions.
    **dict.fromkeys([time.time, time.time_ns, *_CLOCKS, *_FORMATS], "read the clock"),
    **dict.fromkeys([os.stat, os.lstat, os.listdir, os.scandir], "looked at the disk"),
    **dict.fromkeys([os.getcwd, os.getpid], "read the environment"),
    os.urandom: "drew from the system's random generator",
}
_TODAY = {"now", "utcnow", "today"}
_DRAWS = {"random", "getrandbits", "seed", "setstate"}
_NAMES = {function.__name__ for function in _READS} | _TODAY | _DRAWS
_SHARED = random.random.__self__  # type: ignore[attr-defined]


@contextmanager
def listening(hear: Callable[[Contact], None]) -> Iterator[None]:
    """Call `hear` for each contact. Printing is heard only inside `capped_printing()`."""

    def profile(frame: FrameType, event: str, function: Any) -> None:
        if event == "c_call":
            if function.__name__ in _NAMES and (words := _read_by(function, frame)):
                hear(Contact(words, True, function))
        elif event == "call" and frame.f_globals is in_os:
            is_read = frame.f_code.co_name in ("__getitem__", "__iter__", "__len__")
            if is_read and frame.f_locals.get("self") is os.environ:
                hear(Contact("read the environment", True))

    in_os, before = vars(os), sys.getprofile()
    _listeners().append(hear)
    try:
        with without_gc_callbacks():  # Hypothesis has one, which reads the clock.
            sys.setprofile(profile)
            yield
    finally:
        sys.setprofile(before if callable(before) else None)
        getattr(before, "enable", bool)()  # On Python 3.11, cProfile has to put itself back.
        _listeners().pop()


def call_directly(function: Any, arguments: tuple[Any, ...], named: dict[str, Any]) -> Any:
    """A built-in function has no frame of its own, so this one stands for it."""
    return function(*arguments, **named)


def _read_by(function: Any, caller: FrameType) -> str:
    name, owner = function.__name__, getattr(function, "__self__", None)
    if name in _TODAY:
        return "read the clock" if isinstance(owner, type) and issubclass(owner, date) else ""
    if name in _DRAWS:
        is_unseeded = caller.f_code is random.Random.seed.__code__ and caller.f_locals["a"] is None
        if owner is _SHARED:
            return "drew from a shared random generator"
        return "made a random generator with no seed" if is_unseeded else ""
    is_given_a_time = function in _FORMATS and _has_a_time(function, caller)
    return "" if is_given_a_time else _READS.get(function, "")


def _has_a_time(function: Any, caller: FrameType) -> bool:
    """`time.gmtime(0)` is pure, and `time.gmtime()` is not. The call's opcode has the count."""
    count = caller.f_code.co_code[caller.f_lasti + 1]
    if caller.f_code is call_directly.__code__:
        count = len(caller.f_locals["arguments"])
    return count > (function is time.strftime)


@cache
def _listeners() -> list[Callable[[Contact], None]]:
    """Those that are listening. An audit hook cannot be removed, so they all share one."""
    listeners: list[Callable[[Contact], None]] = []

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if listeners and event in _WRITES:
            is_reading = event == "open" and not arguments[2] & (os.O_WRONLY | os.O_RDWR)
            words = "read the file {!r}" if is_reading else _WRITES[event]
            listeners[-1](Contact(words.format(*map(str, arguments)), is_reading))

    sys.addaudithook(hook)
    return listeners
