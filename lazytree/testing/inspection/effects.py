"""Watch for what a function does besides returning a value.

Only the answer and its helpers are held to this. A function or tree that a case hands to it may
print or count as it likes.
"""

import ast
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from importlib import import_module
from inspect import getgeneratorlocals, getgeneratorstate, isgenerator
from operator import length_hint
from random import Random
from traceback import walk_stack
from types import FrameType, FunctionType
from typing import Any, TypeVar

from toolz import dissoc, valfilter

from lazytree._support.functions import (
    codes_in,
    instructions_of,
    is_installed,
    is_users,
    name_of,
    parts_of,
)
from lazytree.testing.inspection.mutation import mutations
from lazytree.testing.inspection.outside import Contact, call_directly, listening
from lazytree.testing.inspection.source import (
    Line,
    defaults_of,
    nodes_in,
    outside_names,
    uses_in,
    with_helpers,
)
from lazytree.testing.inspection.state import CONTAINERS, contents, state_of

A = TypeVar("A")

_PRINTERS = {"print", "write", "writelines"}  # These are built in, so no frame shows their calls.
_DEBUGGERS = ("bdb", "pdb", "IPython.core.debugger", "pydev", "_pydev", "debugpy", "coverage")
_EXCUSED = ("importlib", "warnings", "_py_warnings", *_DEBUGGERS)  # An import uses files.
_MAY_READ = (*_EXCUSED, "lazytree", "tictactoe", "logging")  # `compare` reads the clock.


class Effects:
    """The first effect of `answer`, over all the cases of one check."""

    def __init__(self, answer: Any, through: Any = None) -> None:
        self.given: list[Any] = []  # The arguments that it has been called with.
        self._through = through
        written = with_helpers(answer, in_any_file=True)
        self._own = {code for each in written for code in codes_in(each.__code__)}
        self._found = next((words for each in written for words in _changes_in_source(each)), "")
        variables = [(answer, "changed the object that it belongs to"), *_variables(written)]
        self._variables = [(value, words, _state(value)) for value, words in variables]
        for value, _ in variables:
            _forget_if_it_prints(value)

    def first(self) -> str:
        """What the answer has done so far, in words, or "" if nothing."""
        for value, words, before in self._variables:
            if not self._found and _state(value) != before and not self._is_shared(value):
                self._found = words
        return self._found

    def during(self, run: Callable[[Callable[[], A]], A], work: Callable[[], A]) -> A:
        """Return `run(work)`, and hear what it does outside itself."""
        with listening(self.hear):
            return run(work)

    def hear(self, contact: Contact) -> None:
        """Note an effect, if the nearest caller that is not installed is the answer."""
        if self._found:
            return
        caller = sys._getframe(2)  # The hook's caller.
        excused = _MAY_READ if contact.is_reading else _EXCUSED
        for frame, number in walk_stack(caller):
            if (is_own := frame.f_code in self._own) or frame.f_code is call_directly.__code__:
                if not self._is_by_a_given_function(contact, caller, frame):
                    where = f" at {Line(frame.f_code, number)}" if is_own else ""
                    self._found = contact.words + where
                return
            module = frame.f_globals
            if not is_installed(module) or str(module.get("__name__")).startswith(excused):
                return

    def _is_by_a_given_function(self, contact: Contact, caller: FrameType, own: FrameType) -> bool:
        given = self._given_functions()
        codes = {each.__code__ for each in given if isinstance(each, FunctionType)}
        if any(frame.f_code in codes for frame, _ in walk_stack(caller)):
            return True
        if contact.is_reading:
            return any(contact.function == each for each in given)
        printers = _PRINTERS.intersection(map(name_of, given))
        return bool(printers) and printers.isdisjoint(own.f_code.co_names)

    def _given_functions(self) -> list[Any]:
        return [part for each in contents(self.given) if callable(each) for part in parts_of(each)]

    def _is_shared(self, value: Any) -> bool:
        """Could the check's own functions have changed it?"""
        theirs = [*self._given_functions(), self._through]
        helpers = [each for function in theirs for each in with_helpers(function, in_any_file=True)]
        theirs += [each for each, _ in _variables(helpers)]
        return any(_owner(each) is _owner(value) for each in theirs)


def _forget_if_it_prints(value: Any) -> None:
    """A cached function prints only the first time, but a second check must see it too."""
    if hasattr(type(value), "cache_clear"):
        codes = (code for each in with_helpers(value) for code in codes_in(each.__code__))
        if any(_PRINTERS.intersection(code.co_names) for code in codes):
            value.cache_clear()


def _changes_in_source(function: FunctionType) -> Iterator[str]:
    """A change may leave no trace when it is made again, as `seen.add(x)` does. So read for it."""
    code = function.__code__
    for inner in codes_in(code):
        for step in instructions_of(inner):
            is_nonlocal = step.opname == "STORE_DEREF" and step.argval in code.co_freevars
            if (is_nonlocal or step.opname == "STORE_GLOBAL") and step.positions:
                line = Line(inner, step.positions.lineno or 0)
                yield f"changes {_variable(function, step.argval)} at {line}"
    defaults = valfilter(lambda value: isinstance(value, CONTAINERS), defaults_of(function))
    names = (node for node in nodes_in(function) if isinstance(node, ast.Name))
    assigned = (name.id for name in names if isinstance(name.ctx, ast.Store))
    kept = outside_names(function) | dissoc(defaults, *assigned)
    for node, target in mutations(function):
        is_store = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
        while is_store and isinstance(target, ast.Attribute | ast.Subscript):
            target = target.value
        name = getattr(target, "id", "")
        # Anyone's class may have a pure method called `add`.
        if name in kept and (is_store or isinstance(kept[name], CONTAINERS)):
            yield f"changes {_variable(function, name)} at {Line(code, node.lineno)}"


def _variables(functions: list[FunctionType]) -> list[tuple[Any, str]]:
    """The values that outlast a call, each with the words for a change to it."""
    found: dict[int, tuple[Any, str]] = {}
    for function in functions:
        has_numpy = "numpy" in sys.modules or "numpy" in function.__code__.co_names
        for name, value, line in uses_in(function):
            did = f"changed {_variable(function, name)}"
            if name == "random" and value is None and has_numpy:
                with suppress(ImportError):  # NumPy loads this module only when it is first used.
                    value = import_module("numpy.random").random
            if isinstance(_owner(value), Random) or type(_owner(value)).__name__ == "RandomState":
                did = "drew from a shared random generator"
            found.setdefault(id(value), (value, f"{did}, which it uses at {line}"))
    return [*found.values()]


def _variable(function: FunctionType, name: str) -> str:
    if not name or name in defaults_of(function):
        return f"its default argument {name}".strip()
    return f"the {'nonlocal' if name in function.__code__.co_freevars else 'global'} {name}"


def _owner(value: Any) -> Any:
    return getattr(value, "__self__", value) if callable(value) else value


def _state(value: Any) -> Any:
    """`state_of`, which also sees into a method's object, a function, a class and a stream."""
    value = _owner(value)
    kind = value if isinstance(value, type) else type(value)
    if isinstance(value, partial):
        value = value.args, value.keywords
    elif isgenerator(value):
        value = getgeneratorstate(value), dict(getgeneratorlocals(value))
    elif isinstance(value, Iterator):
        return length_hint(value), state_of(value)
    elif callable(value) and (isinstance(value, FunctionType) or is_users(kind)):
        held = getattr(value, "__dict__", {}).items()
        value = {name: each for name, each in held if not name.endswith("_")}
    return state_of(value)
