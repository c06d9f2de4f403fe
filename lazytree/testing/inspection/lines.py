"""Watch a call, to find the line that returned its result or changed its argument."""

import sys
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import partial
from io import StringIO
from traceback import walk_stack
from types import FrameType
from typing import Any

from lazytree._support.functions import is_installed, written_as
from lazytree.testing.inspection.source import Line
from lazytree.testing.inspection.state import contents, state_of
from lazytree.tracing import Runaway, Tracer, interrupt, trace

_MOST_COMPARED = 2_000_000  # The arguments are compared after each line: so many items in all.


def with_line(function: Any, /, *arguments: Any, **named: Any) -> tuple[Any, Line | None]:
    """The result of a call, and the line that returned it, if the function is the user's.

    >>> with_line(abs, -2)
    (2, None)
    """
    written = written_as(function)
    if not written or is_installed(written.__globals__):
        return function(*arguments, **named), None
    frames, before = [], sys.gettrace()

    def catch(frame: FrameType, *_: object) -> None:
        if frame.f_code is written.__code__:
            frames.append(frame)  # A frame that has ended still knows its last line.
            sys.settrace(before)

    result = trace(partial(function, *arguments, **named), catch)
    return result, Line(written.__code__, frames.pop().f_lineno) if frames else None


def returning_line(function: Any, /, *arguments: Any) -> Line | None:
    """Call `function`, and give the line that returned."""
    return with_line(function, *arguments)[1]


def changing_line(function: Any, /, *arguments: Any, **named: Any) -> Line | None:
    """Call `function`, and give the line that changed an argument."""
    given = [*arguments, *named.values()]
    before = state_of(given)
    work = partial(function, *arguments, **named)
    return line_after_which(lambda: state_of(given) != before, work, given)


def line_after_which(
    has_changed: Callable[[], bool], work: Callable[[], object], watched: Any
) -> Line | None:
    """The user's line after which `has_changed()` stays true. A change that is undone is not it.

    The work is done quietly, and is given up if it is long and `watched` is large.
    """
    found: Line | None = None
    running: Line | None = None
    sizes = (len(each) for each in contents(watched) if isinstance(each, list | tuple | dict | set))
    looks = iter(range(_MOST_COMPARED // (20 + sum(sizes))))

    def look(frame: FrameType, event: str, _: object) -> Tracer | None:
        nonlocal found, running
        if is_installed(frame.f_globals):
            return None
        if event == "line" and next(looks, None) is None:
            interrupt(frame, Runaway())
        found = (found or running) if has_changed() else None
        callers = walk_stack(frame.f_back if event == "return" else frame)
        users = (Line(each.f_code, n) for each, n in callers if not is_installed(each.f_globals))
        running = next(users, None)
        return look

    quiet = StringIO()
    with suppress(Exception, SystemExit, Runaway), redirect_stdout(quiet), redirect_stderr(quiet):
        trace(work, look)
    return found
