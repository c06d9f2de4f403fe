"""A run of any function is a tree: each call is a node, and the calls that it makes are below."""

import linecache
import pickle
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from dis import opname
from functools import partial
from inspect import getargs, signature
from math import inf
from types import FrameType, MappingProxyType
from typing import Any, NamedTuple, TypeAlias

from lazytree._support.functions import name_of
from lazytree._support.recursion import RESUMABLE, Recursion, is_first_entry
from lazytree._support.snapshots import NotKept, Snapshots
from lazytree._support.tally import Tally
from lazytree.drawing.text import one_line
from lazytree.kit.arguments import require_function
from lazytree.tracing import Runaway, Tracer, interrupt, trace
from lazytree.tree import RawNode, Tree

Function: TypeAlias = Callable[..., Any]
Families: TypeAlias = list[list[tuple["Call", int]]]  # Each call's children, with their places.

MAX_CALLS = 100_000
_FRAMES_TO_SPARE = 25  # The tracer needs a little of Python's stack for itself.
_ADDRESS = re.compile(r"<(?:function )?(?:[\w<>]+\.)*([\w<>]+)(?: object)? at 0x\w+>")


class TooManyCalls(Runaway):
    """A run was stopped, because it had made more calls than can be kept."""


@dataclass(frozen=True, repr=False, slots=True)
class Call:
    """One call of a function. Its `arguments` and `result` are copies, made on entry and return.

    If it raised, `error` is the exception. `line` is the number of the line that returned or
    raised, in `file`.
    """

    name: str
    arguments: Mapping[str, Any] = field(hash=False)
    result: Any = field(default=None, hash=False)
    error: BaseException | None = field(default=None, compare=False)
    line: int | None = None
    file: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "arguments", MappingProxyType(dict(self.arguments)))

    @property
    def source(self) -> str:
        """The text of the line that returned or raised."""
        return linecache.getline(self.file, self.line or 0).strip()

    def __repr__(self) -> str:
        arguments = ", ".join(
            f"{name}={shown(value)}" if name.isidentifier() else shown(value)
            for name, value in self.arguments.items()
        )
        outcome = f"→ {shown(self.result)}" if self.error is None else crash(self.error)
        return f"{self.name}({arguments}) {outcome}"

    def __reduce__(self) -> tuple[Any, ...]:
        arguments = {name: _storable(value) for name, value in self.arguments.items()}
        if isinstance(error := _storable(self.error), NotKept):
            error = RuntimeError(error.words)
        return Call, (self.name, arguments, _storable(self.result), error, self.line, self.file)


def calls(
    function: Function, *arguments: Any, of: Function | Iterable[Function] | None = None
) -> Tree[Call]:
    """Run `function(*arguments)`, and return the tree of its calls.

    >>> def fib(n):
    ...     return n if n < 2 else fib(n - 1) + fib(n - 2)
    >>> from lazytree import leaves
    >>> run = calls(fib, 3)
    >>> run.label, list(leaves(run))
    (fib(n=3) → 2, [fib(n=1) → 1, fib(n=0) → 0, fib(n=1) → 1])

    The root is that call. Below it are the calls of your functions that recur, alone or in turn,
    or else of the functions in `of`. To pass keywords, use `partial`.

    An error is not raised, but kept in each `Call` that it passed through. After `MAX_CALLS` calls
    the run is stopped, with the error `TooManyCalls`.
    """
    require_function("the function to run", function)
    recorder = _Recorder(Recursion(function, arguments, of))
    root = recorder.start(function, arguments)
    try:
        root.result = trace(lambda: function(*arguments), recorder.on_call)
    except (Exception, SystemExit, TooManyCalls) as error:
        root.error = error
    return recorder.finish()


@dataclass(slots=True)
class _Record:
    """A call, while it is still being filled in."""

    name: str
    arguments: dict[str, Any]
    code: int = 0  # the `id` of the function's code
    number: int = 0  # its place among the records
    caller: int = 0  # its caller's place
    result: Any = None
    error: BaseException | None = None
    line: int | None = None
    file: str = ""

    def call(self) -> Call:
        result = self.result if self.error is None else None
        return Call(self.name, self.arguments, result, self.error, self.line, self.file)


class _Recorder:
    """A tracer that keeps a `_Record` of each call."""

    def __init__(self, recursion: Recursion) -> None:
        self._recursion, self._copy = recursion, Snapshots()
        self._records: list[_Record] = []
        self._stack: list[tuple[FrameType, _Record]] = []
        self._generators: dict[FrameType, _Record] = {}
        self._count = 1
        self._stop: TooManyCalls | None = None

    def start(self, function: Function, arguments: tuple[Any, ...]) -> _Record:
        """The root. It may have no frame, if it is built in, or its result is in a cache."""
        named = {f"#{place}": value for place, value in enumerate(arguments, 1)}
        with suppress(TypeError, ValueError):  # There are too many, or it has no signature.
            named = signature(function).bind_partial(*arguments).arguments
        root = _Record(name_of(function), {name: self._copy(each) for name, each in named.items()})
        self._records.append(root)
        return root

    def on_call(self, frame: FrameType, _: str, __: Any) -> Tracer | None:
        recursion, code, root = self._recursion, id(frame.f_code), self._records[0]
        if code in recursion.hidden:
            return None
        if not _has_room(_FRAMES_TO_SPARE):
            interrupt(frame, RecursionError("maximum recursion depth exceeded"))
        if frame.f_code.co_flags & RESUMABLE and not is_first_entry(frame):
            return self._follow(frame, self._generators.get(frame))
        if recursion.is_root(frame):
            root.arguments = self._arguments_in(frame)
            return self._follow(frame, root)
        if code not in recursion.shown and not recursion.follows(frame):
            return None
        self._count += code in recursion.shown
        if self._count > MAX_CALLS:
            self._stop = _too_many(MAX_CALLS)
            interrupt(frame, self._stop)
        record = _Record(frame.f_code.co_name, self._arguments_in(frame), code, len(self._records))
        record.caller = self._stack[-1][1].number if self._stack else 0
        self._records.append(record)
        if frame.f_code.co_flags & RESUMABLE:
            self._generators[frame], record.result = record, NotKept("a generator")
        return self._follow(frame, record)

    def _arguments_in(self, frame: FrameType) -> dict[str, Any]:
        names, *stars = getargs(frame.f_code)
        values = frame.f_locals
        return {name: self._copy(values[name]) for name in (*names, *stars) if name}

    def _follow(self, frame: FrameType, record: _Record | None) -> Tracer | None:
        if record is None:
            return None
        error, place = None, -1  # The last exception in this frame, which it may have caught.

        def on_event(frame: FrameType, event: str, value: Any) -> None:
            nonlocal error, place
            if event == "exception":
                error, place, record.line = value[1], frame.f_lasti, frame.f_lineno
            elif event == "return" and self._stack and self._stack[-1][0] is frame:
                self._stack.pop()
                if error is not None and _is_raising(frame, place):
                    record.error = None if isinstance(error, GeneratorExit) else error
                else:
                    record.line = frame.f_lineno
                    if frame not in self._generators:
                        record.result = self._copy(value)

        record.file, frame.f_trace_lines = frame.f_code.co_filename, False
        self._stack.append((frame, record))
        return on_event

    def finish(self) -> Tree[Call]:
        root, shown = self._records[0], self._recursion.shown
        root.error = self._stop or root.error  # The function may have caught it.
        for frame, record in self._stack:  # A full stack has ended the tracing.
            record.error, record.line = root.error or RecursionError(), frame.f_lineno
        families: Families = [[]]
        for each in self._records[1:]:
            family = families[each.caller]
            if each.code in shown:
                family.append((each.call(), each.number))
            families.append([] if each.code in shown else family)  # A hidden call is passed over.
        return Tree(root.call(), None, partial(_children, families, 0))


def _children(families: Families, number: int, _: Call) -> Iterator[RawNode]:
    """The run is kept as a flat list. In a browser, Python crashes on freeing a deep nest."""
    for call, child in families[number]:
        yield call, None, partial(_children, families, child)


def _has_room(frames: int) -> bool:
    try:
        return not frames or _has_room(frames - 1)
    except RecursionError:
        return False


def _is_raising(frame: FrameType, place_of_error: int) -> bool:
    """A tracer hears of a "return" even when an exception is leaving the frame."""
    operation = opname[frame.f_code.co_code[frame.f_lasti]]
    return frame.f_lasti == place_of_error or "RAISE" in operation


class Counted(NamedTuple):
    """What a function returned, and the shape of the tree that `calls` would give."""

    result: Any
    by_depth: tuple[int, ...]
    leaves: int
    root_recurs: bool


def count_calls(
    function: Function,
    *arguments: Any,
    of: Function | Iterable[Function] | None = None,
    max_calls: float = inf,
) -> Counted:
    """Run `function(*arguments)`, and count what `calls` would keep, in memory for one path.

    >>> def fib(n):
    ...     return n if n < 2 else fib(n - 1) + fib(n - 2)
    >>> count_calls(fib, 4)
    Counted(result=3, by_depth=(1, 2, 4, 2), leaves=5, root_recurs=True)

    An error is raised as usual. After `max_calls` calls, `TooManyCalls` is.
    """
    require_function("the function to run", function)
    recursion = Recursion(function, arguments, of)
    tally = Tally(recursion, max_calls, lambda frame: interrupt(frame, _too_many(max_calls)))
    result = trace(lambda: function(*arguments), tally.on_call)
    by_depth, leaves = tally.totals()
    if sum(by_depth) > max_calls:  # The function caught the error.
        raise _too_many(max_calls)
    return Counted(result, by_depth, leaves, id(recursion.root) in recursion.shown)


def _too_many(most: float) -> TooManyCalls:
    return TooManyCalls(f"stopped after {most:,} calls")


def shown(value: Any, room: int = 60) -> str:
    """A value in a few words that are the same on every run."""
    if isinstance(value, Iterator):
        is_familiar = type(value).__module__ in ("builtins", "itertools")
        kind = type(value).__name__ if is_familiar else "iterator"
        return "a generator" if hasattr(value, "send") else f"a lazy {kind}"
    if callable(value):
        return name_of(value)
    try:
        return one_line(_ADDRESS.sub(r"<\1>", repr(value)), room)
    except Exception:  # An object may be only half made, or a number too long to print.
        return f"<{type(value).__name__}>"


def crash(error: BaseException) -> str:
    """An exception in a few words."""
    words = f" ({one_line(str(error), 200)})" if str(error) else ""
    return f"raised {type(error).__name__}{words}"


def _storable(value: Any) -> Any:
    """The value, or a few words for it if it cannot be pickled, as a generator cannot."""
    try:
        pickle.loads(pickle.dumps(value))
    except Exception:
        return NotKept(shown(value))
    return value
