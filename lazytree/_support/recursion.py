"""Decide which functions of a run recur, alone or in turn.

A function recurs if the names that it uses lead back to it. That is known at its first call,
however small the input. It also recurs if it is seen to, as a `combine` does through `fold`.
"""

import dis
from collections.abc import Iterator, Mapping
from inspect import CO_ASYNC_GENERATOR, CO_COROUTINE, CO_GENERATOR, CO_OPTIMIZED, getattr_static
from itertools import islice
from traceback import walk_stack
from types import CodeType, FrameType, FunctionType, MappingProxyType
from typing import Any

from lazytree._support.functions import (
    LIBRARY,
    closure_of,
    codes_in,
    held,
    is_installed,
    names_in,
    parts_of,
    table_in,
    written_as,
)

RESUMABLE = CO_GENERATOR | CO_COROUTINE | CO_ASYNC_GENERATOR
_CALLS_ON_TRIAL = 200
_BUILT_IN_METHODS = {name for kind in (list, dict, set, str) for name in dir(kind)}


class Recursion:
    """Sorts the functions of one run as they are called. Each is known by the `id` of its code.

    One that is neither `shown` nor `hidden` is on trial: it may yet be seen to recur.
    """

    def __init__(self, function: Any, arguments: tuple[Any, ...], of: Any = None) -> None:
        self.shown: set[int] = set()
        self.hidden: set[int] = set()
        root = written_as(function)
        self.root = root.__code__ if root else None
        self._met: dict[int, tuple[CodeType, int]] = {}  # with the number of calls so far
        self._is_told = of is not None
        # An installed search, such as a textbook's, counts as the user's. This library does not.
        is_ours = not root or root.__code__.co_filename.startswith(LIBRARY)
        self._home = root.__globals__ if root and not is_ours else None
        self._chosen: list[CodeType] = []
        if of is not None:
            self._chosen = [_code_of(each) for each in ([of] if callable(of) else of)]
        elif not root or is_installed(root.__globals__):  # As in calls(fold, combine, tree).
            given = map(written_as, [*parts_of(function), *filter(callable, arguments)])
            self._chosen = [f.__code__ for f in given if f and self._is_users(f.__globals__)]
        self._hide_wrappers(function)

    def is_root(self, frame: FrameType) -> bool:
        """Is this the call that the run was asked to make?"""
        if frame.f_code is not self.root or id(self.root) in self._met:
            return False
        is_outermost = not self._above(frame)  # As it is not, under `singledispatch`.
        if is_outermost:
            self.follows(frame)
        return is_outermost

    def follows(self, frame: FrameType) -> bool:
        """Is this the frame of a function that is shown, or on trial?"""
        code = frame.f_code
        _, count = self._met.get(id(code), (code, 0))
        self._met[id(code)] = code, count + 1
        if id(code) not in self.hidden and id(code) not in self.shown:
            if any(code is each for each in self._chosen):
                self.shown.add(id(code))
            elif self._is_told or count > _CALLS_ON_TRIAL or not self._may_show(frame):
                self.hidden.add(id(code))
            elif not count and self._leads_back(frame):
                self._show([code])
            else:
                self._show(self._cycle(frame))
        return id(code) not in self.hidden

    def _is_users(self, names: Mapping[str, Any]) -> bool:
        return names is self._home or not is_installed(names)

    def _may_show(self, frame: FrameType) -> bool:
        """Not a comprehension, the body of a class or module, or a method made by `dataclass`."""
        code = frame.f_code
        is_written = code.co_name == "<lambda>" or code.co_name.isidentifier()
        is_function = code.co_flags & CO_OPTIMIZED and "__create_fn__" not in code.co_qualname
        return bool(is_written and is_function) and self._is_users(frame.f_globals)

    def _show(self, codes: list[CodeType]) -> None:
        """A lambda inside a function that recurs is a part of it, as in `max(..., key=lambda`."""
        inner = (each for code in codes for each in islice(codes_in(code), 1, None))
        lambdas = {id(each) for each in inner if each.co_name == "<lambda>"}
        self.hidden |= lambdas - self.shown
        self.shown |= set(map(id, codes)) - self.hidden

    def _above(self, frame: FrameType) -> list[CodeType]:
        """The callers that are shown or on trial, nearest first."""
        callers = [each.f_code for each, _ in walk_stack(frame)][1:]
        return [each for each in callers if id(each) in self._met and id(each) not in self.hidden]

    def _cycle(self, frame: FrameType) -> list[CodeType]:
        """The functions on trial between this call and one of the same function above it."""
        code, above = frame.f_code, self._above(frame)
        if code in above:
            return [code, *above[: above.index(code)]]
        # A leaf's method, such as `Leaf.size` below `Branch.size`, is a case of the same function.
        is_case = above and above[0].co_name == code.co_name != "<lambda>"
        return [code] if is_case and (above[0] is self.root or id(above[0]) in self.shown) else []

    def _leads_back(self, frame: FrameType) -> bool:
        waiting = [(frame.f_code, frame.f_globals, dict(frame.f_locals))]
        reached: set[CodeType] = set()
        for code, global_names, other_names in waiting:  # The list grows as it is read.
            for value, owner in _mentioned(code, global_names, other_names):
                self._hide_wrappers(value)
                if frame.f_code in (cases := _cases_of(value)):
                    self._show(cases)
                    return True
                for each in parts_of(value):
                    is_new = isinstance(each, FunctionType) and each.__code__ not in reached
                    if is_new and self._is_users(each.__globals__):
                        reached.update(codes_in(each.__code__))
                        known = closure_of(each) | dict.fromkeys(_self_in(each.__code__), owner)
                        waiting.append((each.__code__, each.__globals__, known))
        return frame.f_code in reached

    def _hide_wrappers(self, function: Any) -> None:
        """A decorator's wrapper, made with `functools.wraps`, stands for the function inside."""
        for each in parts_of(function):
            if isinstance(each, FunctionType) and hasattr(each, "__wrapped__"):
                self.hidden.add(id(each.__code__))


def _code_of(function: Any) -> CodeType:
    if not (callable(function) and (written := written_as(function))):
        raise TypeError(f"of= takes functions that are written in Python, not {function!r}")
    return written.__code__


def _cases_of(function: Any) -> list[CodeType]:
    """Under `singledispatch`, each function that was registered is a case of the same one."""
    registry = held(function, "registry") if isinstance(function, FunctionType) else None
    cases = registry.values() if isinstance(registry, MappingProxyType) else ()
    return [each.__code__ for each in map(written_as, cases) if each]


def is_first_entry(frame: FrameType) -> bool:
    """A tracer hears of a "call" each time that a generator goes on, or is closed."""
    operation, reason = frame.f_code.co_code[frame.f_lasti : frame.f_lasti + 2]
    return operation == dis.opmap["RESUME"] and reason & 3 == 0


def _mentioned(
    code: CodeType, global_names: Mapping[str, Any], other_names: Mapping[str, Any]
) -> Iterator[tuple[Any, Any]]:
    """The functions that some code names, each with the object that it is a method of, if any."""
    for name, value, kind, owner, is_last, *_ in names_in(code, global_names, other_names):
        # In `child.size()`, an object that is not known yet is taken to be like `self`.
        is_open = kind == "attribute" and owner is None and "super" not in code.co_names
        if is_open and name not in _BUILT_IN_METHODS:
            owner = next(map(other_names.get, _self_in(code)), None)
            value = getattr_static(owner, name, None)
        for each in table_in(value) if is_last or not callable(value) else ():
            if callable(each) or isinstance(each, property | classmethod):
                yield each, owner if kind == "attribute" else None


def _self_in(code: CodeType) -> tuple[str, ...]:
    """The name of the first parameter, if there is one."""
    return code.co_varnames[: min(1, code.co_argcount)]
