"""Note how a value looks, to see later whether it has changed; and copy a case's arguments."""

from collections import deque
from collections.abc import Iterator, Mapping, MutableMapping, MutableSequence, MutableSet, Set
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import fields, is_dataclass
from functools import cached_property
from inspect import getmembers
from io import IOBase
from itertools import count, tee
from logging import Logger
from random import Random
from types import ModuleType
from typing import Any

from toolz import dissoc

from lazytree._support.functions import held, is_users
from lazytree.kit.arguments import is_hashable
from lazytree.tree import Tree

CONTAINERS = (MutableSequence, MutableMapping, MutableSet)
_PLAIN = (int, float, str, bytes, range, type(None))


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
    objects = (each for each in contents(value) if is_users(type(each)) and not callable(each))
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


def object_of(function: Any) -> Any:
    """The user's object that a method belongs to, or a callable one's attributes; or `None`."""
    owner = held(function, "__self__")
    owner = function if owner is None else owner
    if isinstance(owner, type) or not is_users(type(owner)):
        return None
    return held(owner, "__dict__") if callable(owner) else owner


def _has_identity_hash(value: Any) -> bool:
    return getattr(type(value), "__hash__", None) is object.__hash__


def state_of(value: Any) -> list[Any]:
    """All that can be seen of a value without running it, as a flat list to compare later."""
    found, state, opened = [value], [], set()
    for each in found:  # The list grows as it is read.
        if type(each) in (int, str):
            state.append(each)
            continue
        look, inside = (None, []) if id(each) in opened else _look_at(each)
        state.append((type(each).__name__, look, len(inside)))
        if inside:
            found += inside
            opened.add(id(each))  # A value may contain itself.
    return state


def _look_at(value: Any) -> tuple[Any, list[Any]]:
    """What can be compared as it is, and the values inside, which must be looked at in turn."""
    kind = type(value)
    if isinstance(value, _PLAIN):
        return value if value == value else "NaN", []
    if isinstance(value, list | tuple | deque | bytearray):
        return None, [*value]
    if isinstance(value, count):
        return repr(value), []
    with suppress(OSError, ValueError):  # A stream may have no place, or be closed.
        if isinstance(value, IOBase):
            return value.tell(), []
    if callable(value) or isinstance(value, Iterator | ModuleType | Logger):
        return None, _held_by_class(value) if isinstance(value, type) else []
    if isinstance(value, Tree):
        return None, [value.label]
    if isinstance(value, Set):
        return set(value), []
    if isinstance(value, Mapping):
        return [*value], [*value.values()]
    if hasattr(kind, "to_numpy") and hasattr(kind, "axes"):  # From pandas.
        return [axis.tolist() for axis in value.axes], [value.to_numpy(object)]
    if hasattr(value, "tolist"):  # An array.
        return None, [value.tolist()]
    # A value that can be hashed may fill caches, and still be the same. So may this library's.
    if is_users(kind) and is_dataclass(value) and kind.__dataclass_params__.frozen:
        return None, [getattr(value, each.name, None) for each in fields(value) if each.compare]
    if not _has_identity_hash(value) and is_hashable(value):
        return hash(value), []
    if kind.__module__.startswith("lazytree."):
        return None, []
    return None, [_attributes(value), *_held_by_class(kind)]


def _held_by_class(kind: type) -> list[Any]:
    """The lists, dicts and sets that all objects of a user's class share."""
    members = (pair for each in filter(is_users, kind.__mro__) for pair in vars(each).items())
    return [each for name, each in members if isinstance(each, CONTAINERS) and name[-1] != "_"]


def _attributes(value: Any) -> Any:
    found = None
    with suppress(TypeError):  # Some built-in objects show nothing of themselves.
        found = value.__getstate__()
    if not isinstance(found, dict):
        return found
    members = getmembers(type(value), lambda member: isinstance(member, cached_property))
    return dissoc(found, *dict(members))
