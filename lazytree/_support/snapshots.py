"""Copy values as they are now, at a cost that is bounded for each value on average."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from enum import Enum
from typing import Any

from lazytree._support.functions import is_users
from lazytree.kit.arguments import is_hashable

_ATOMS = {int, float, bool, str, bytes, complex, range, type(None)}
_COLLECTIONS = list, tuple, dict, set, deque
# The cost of a copy is one for each item in it, and more for each list, and for each object.
_ROOM_AT_FIRST, _ROOM_FOR_EACH = 5_000_000, 500
_COST_OF_A_LIST, _COST_OF_AN_OBJECT = 10, 40


@dataclass(frozen=True)
class NotKept:
    """Stands for a value that could not be copied or pickled."""

    words: str

    def __repr__(self) -> str:
        return f"<{self.words}>"


class Snapshots:
    """Copies lists, dicts, arrays and the user's own objects. All else is kept as it is."""

    def __init__(self) -> None:
        self._room = _ROOM_AT_FIRST
        self._large: dict[int, Any] = {}  # The last copy of each large value, to use again.

    def __call__(self, value: Any) -> Any:
        if type(value) in _ATOMS:
            return value
        if id(value) in self._large and type(value) in (list, dict, set, tuple):
            with suppress(Exception):  # Anyone's `==` may raise.
                if self._large[id(value)] == value:
                    return self._large[id(value)]
        self._room = before = max(0, self._room) + _ROOM_FOR_EACH
        try:
            twin = self._copy(value, {})
        except (OverflowError, RecursionError):
            is_fixed = isinstance(value, tuple) and is_hashable(value)
            return value if is_fixed else NotKept(f"a large {type(value).__name__}")
        if before - self._room > _ROOM_FOR_EACH:
            self._large[id(value)] = twin
        return twin

    def _copy(self, value: Any, copies: dict[int, Any]) -> Any:
        kind = type(value)
        if kind in _ATOMS or (kind not in (list, tuple, dict) and _is_kept(value)):
            return value
        if id(value) in copies:
            return copies[id(value)]
        if isinstance(value, _COLLECTIONS):
            self._room -= _COST_OF_A_LIST + len(value)
        else:
            self._room -= _COST_OF_AN_OBJECT + (value.size if kind.__name__ == "ndarray" else 0)
        if self._room < 0:
            raise OverflowError
        if kind in (list, tuple) and _ATOMS.issuperset(map(type, value)):
            return copies.setdefault(id(value), value[:])
        if isinstance(value, tuple):
            items = [self._copy(item, copies) for item in value]
            return tuple.__new__(kind, items) if kind is tuple or is_users(kind) else value
        try:
            twin = copies[id(value)] = copy(value)
        except Exception:
            return value
        if twin is not value:
            self._fill(twin, copies)
        return twin

    def _fill(self, twin: Any, copies: dict[int, Any]) -> None:
        """Make a shallow copy deep."""
        if isinstance(twin, list | deque | dict):
            for key, item in [*(twin.items() if isinstance(twin, dict) else enumerate(twin))]:
                twin[key] = self._copy(item, copies)
        if type(twin) not in _COLLECTIONS and is_users(type(twin)):
            state: Any = object.__getstate__(twin)  # Its attributes, and those in `__slots__`.
            for attributes in state if isinstance(state, tuple) else [state]:
                for name, item in [*(attributes or {}).items()]:
                    object.__setattr__(twin, name, self._copy(item, copies))


def _is_kept(value: Any) -> bool:
    """Is it a value that cannot change, or one that means nothing apart from its identity?"""
    if callable(value) or isinstance(value, Iterator | Enum):
        return True
    return not is_users(type(value)) and is_hashable(value)
