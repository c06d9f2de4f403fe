"""Watch a call, to find the line that returned its result or changed its argument."""

import sys
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import partial
from io import StringIO
from itertools import islice
from traceback import walk_stack
from types import FrameType
from typing import Any

from lazytree._support.functions import is_installed, written_as
from lazytree.testing.inspection.outside import call_directly
from lazytree.testing.inspection.source import Line
from lazytree.testing.inspection.state import contents, object_of, state_of
from lazytree.tracing import Runaway, Tracer, interrupt, trace
from lazytree.traversals import walk
from lazytree.tree import Tree

_MOST_COMPARED = 2_000_000  # The arguments are compared after each line: so many items in all.
_MOST_READ = 10_000


def with_line(function: Any, /, *arguments: Any, **named: Any) -> tuple[Any, Line | None]:
    """The result of a call, and the line that returned it, if the function is the user's.

    >>> with_line(abs, -2)
    (2, None)
    """
    written = written_as(function)
    if not written or is_installed(written.__globals__):
        return call_directly(function, arguments, named), None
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
    """Call `function`, and give the user's line after which an argument, or its object, differs.

    A change that is undone does not count. The call is made quietly, and is given up if it is
    long and its arguments are large.
    """
    given = [object_of(function), *arguments, *named.values()]
    before = state_of(given)
    found: Line | None = None
    running: Line | None = None
    sizes = (len(each) for each in contents(given) if isinstance(each, list | tuple | dict | set))
    looks = iter(range(_MOST_COMPARED // (20 + sum(sizes))))

    def look(frame: FrameType, event: str, _: object) -> Tracer | None:
        nonlocal found, running
        if is_installed(frame.f_globals):
            return None
        if event == "line" and next(looks, None) is None:
            interrupt(frame, Runaway())
        found = (found or running) if state_of(given) != before else None
        callers = walk_stack(frame.f_back if event == "return" else frame)
        users = (Line(each.f_code, n) for each, n in callers if not is_installed(each.f_globals))
        running = next(users, None)
        return look

    def work() -> None:
        result = function(*arguments, **named)
        lazy = walk(result) if isinstance(result, Tree) else result
        if isinstance(lazy, Iterator) and not found:  # It may make the change only when it is read.
            any(found for _ in islice(lazy, _MOST_READ))

    quiet = StringIO()
    with suppress(Exception, SystemExit, Runaway), redirect_stdout(quiet), redirect_stderr(quiet):
        trace(work, look)
    return found
