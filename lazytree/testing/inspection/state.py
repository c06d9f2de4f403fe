"""Note how a value looks, to see later whether it has changed; and copy a case's arguments."""

from collections import deque
from collections.abc import Iterator, Mapping, Set
from contextlib import contextmanager, suppress
from copy import deepcopy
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
    return is_hashable(value) and hash(value) == object.__hash__(value)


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
