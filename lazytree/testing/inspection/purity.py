"""Watch the calls of a function for a changed argument, or a second result that differs."""

import sys
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import contextmanager, suppress
from copy import deepcopy
from functools import cached_property, partial
from inspect import getmembers
from io import IOBase
from itertools import count, tee
from logging import Logger
from random import Random
from types import ModuleType
from typing import Any

from toolz import dissoc

from lazytree._support.arguments import is_hashable
from lazytree._support.functions import is_installed
from lazytree.testing.hints import shown, shown_call
from lazytree.tree import Tree

_PLAIN = (int, float, str, bytes, range, type(None))


class ImpureError(BaseException):
    """A sign of impurity, in words. It gets past an answer's own `except Exception`."""


class Witness:
    """Notes the calls that one case makes, and how their arguments looked beforehand."""

    def __init__(self, given: list[Any]) -> None:
        self.given = given  # Every argument is added to it.
        self.returned_none = ""  # The last call that did.
        self._arguments: list[tuple[str, Any, Any, str]] = []

    def call(self, function: Any, name: str, /, *arguments: Any, **named: Any) -> Any:
        """Call `function`, which messages will refer to by `name`."""
        call = shown_call(name, arguments)
        for argument in (*arguments, *named.values()):
            self.given.append(argument)
            self._arguments.append((call, argument, state_of(argument), shown(argument)))
        result = function(*arguments, **named)
        if result is None:
            self.returned_none = call
        return result

    def watching(self, function: Any, name: str) -> Any:
        """`function`, with its calls noted. A function that it returns is always asked twice."""

        def watched(*arguments: Any, **named: Any) -> Any:
            result = self.call(function, name, *arguments, **named)
            call = shown_call(name, arguments)
            return (
                self.watching(partial(_ask_twice, result, call), call)
                if callable(result)
                else result
            )

        return function if isinstance(function, type) else watched

    def require_unchanged(self) -> None:
        for call, argument, before, text in self._arguments:
            if state_of(argument) != before:
                change = text if shown(argument) == text else f"{text} into {shown(argument)}"
                raise ImpureError(f"{call} is not pure: it changed its argument {change}")


def _ask_twice(function: Any, name: str, /, *arguments: Any, **named: Any) -> Any:
    ask = partial(function, *arguments, **named)
    if any(isinstance(argument, Iterator) for argument in arguments):
        return ask()  # The first call would use the argument up.
    return same_twice(shown_call(name, arguments), ask, ask)


def same_twice(call: str, first: Callable[[], Any], second: Callable[[], Any]) -> Any:
    """The result of two calls that must agree."""
    result = first()
    state, text = state_of(result), shown(result, 100)
    if state_of(again := second()) != state:
        raise ImpureError(
            f"{call} is not pure: it gave {text}, and then {shown(again, 100)} when called again"
        )
    return again


def contents(value: Any) -> list[Any]:
    """`value`, and all that is in it, through lists, tuples, dicts and unhashable objects."""
    found, met = [value], {id(value)}
    for each in found:  # The list grows as it is read.
        inside = each.values() if isinstance(each, dict) else each
        if not isinstance(each, list | tuple | dict):
            inside = () if is_hashable(each) else getattr(each, "__dict__", {}).values()
        new = {id(item): item for item in inside if id(item) not in met}
        found += new.values()
        met.update(new)
    return found


def copies(value: Any, number: int) -> list[Any]:
    """One for each call, so that none can change another's, or the case itself.

    What is hashable is not copied, since it cannot change or else is known by its identity.
    """
    kept: dict[int, Any] = {}
    for item in contents(value):
        if isinstance(item, Iterator) and number > 1 and not isinstance(item, IOBase):
            kept[id(item)] = tee(item, number)
        elif is_hashable(item) and type(item) not in (tuple, Random):
            kept[id(item)] = [item] * number
    try:
        return [deepcopy(value, {key: kept[key][n] for key in kept}) for n in range(number)]
    except (TypeError, RecursionError):  # Some values cannot be copied.
        return [value] * number


@contextmanager
def restoring(value: Any) -> Iterator[None]:
    """Undo any change to the attributes of the objects in `value` that `copies` does not copy."""
    objects = (each for each in contents(value) if is_students(type(each)) and not callable(each))
    saved = [
        (each, state_of(each), *copies(vars(each), 1))
        for each in objects
        if _has_identity_hash(each) and hasattr(each, "__dict__")
    ]
    try:
        yield
    finally:
        for each, state, attributes in saved:
            if state_of(each) != state:
                vars(each).clear()
                vars(each).update(attributes)


def _has_identity_hash(value: Any) -> bool:
    return is_hashable(value) and hash(value) == object.__hash__(value)


def is_students(kind: type) -> bool:
    """Was this class written in a notebook, or in a file that is not installed?"""
    names = getattr(sys.modules.get(kind.__module__), "__dict__", {})
    return kind.__module__ not in sys.builtin_module_names and not is_installed(names)


def state_of(value: Any, met: dict[int, Any] | None = None) -> Any:
    """All that can be seen of a value without running it, in a form to compare later."""
    met = {} if met is None else met  # A value may contain itself.

    def states(items: Any) -> list[Any]:
        met[id(value)] = value
        return [item if type(item) in (int, str) else state_of(item, met) for item in items]

    if isinstance(value, _PLAIN):
        return value if value == value else "NaN"
    if isinstance(value, count):
        return repr(value)
    with suppress(OSError, ValueError):  # A stream may have no place, or be closed.
        if isinstance(value, IOBase):
            return value.tell()
    if id(value) in met or callable(value) or isinstance(value, Iterator | ModuleType | Logger):
        return type(value)
    if isinstance(value, Tree):
        return states([value.label])
    if isinstance(value, Set):
        return set(value)
    if isinstance(value, Mapping):
        return dict(zip(value, states(value.values()), strict=True))
    if isinstance(value, list | tuple | deque | bytearray):
        return states(value)
    if hasattr(value, "tolist"):  # An array.
        return states([value.tolist()])
    if is_hashable(value) and not _has_identity_hash(value):
        return type(value), hash(value)  # Such a value may fill caches, and still be the same.
    if type(value).__module__.startswith("lazytree."):
        return type(value)  # So may all of this library's.
    return type(value), states([_attributes(value)])


def _attributes(value: Any) -> Any:
    found = None
    with suppress(TypeError):  # Some built-in objects show nothing of themselves.
        found = value.__getstate__()
    if not isinstance(found, dict):
        return found
    members = getmembers(type(value), lambda member: isinstance(member, cached_property))
    return dissoc(found, *dict(members))
