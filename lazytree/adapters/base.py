"""What the adapters share: making a value out of an object that can change."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Set
from contextlib import redirect_stdout
from functools import cached_property, partial
from io import StringIO
from typing import Any, Self, cast

from lazytree.drawing.drawable import Drawable
from lazytree.errors import IllegalMoveError
from lazytree.position import Move

SETTLED_SIDES = ("X", "O"), ("x", "o"), ("MAX", "MIN"), ("max", "min"), ("Max", "Min"), (1, -1)
"""Players' names that tell who wants a high utility: the first of each pair."""


class Adapted(Drawable, ABC):
    """A position that holds a private copy of another library's state, and never changes it."""

    @abstractmethod
    def _actions(self) -> Iterable[Any]:
        """The other library's legal moves; none if the game is over."""

    @abstractmethod
    def _after(self, action: Any) -> Self:
        """The position after one of them."""

    @abstractmethod
    def _contents(self) -> Hashable:
        """A value that is equal for two positions only if they are the same from here on."""

    def moves(self) -> tuple[Move, ...]:
        return tuple(self._by_move)

    def play(self, move: Move) -> Self:
        if frozen(move) not in self._by_move:
            why = "it is not one of moves()" if self._by_move else "the game is over"
            raise IllegalMoveError(f"cannot play {move!r}: {why}")
        return self._after(self._by_move[frozen(move)])

    @cached_property
    def _by_move(self) -> dict[Move, Any]:
        return {frozen(action): action for action in self._actions()}

    @cached_property
    def _identity(self) -> Hashable:
        return self._contents()

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """What was cached is worked out again, since it may hold the addresses of objects."""
        vars(self).update({k: v for k, v in state.items() if k not in ("_by_move", "_identity")})


def frozen(value: Any, within: tuple[int, ...] = ()) -> Hashable:
    """A hashable copy of what `value` holds. `within` has the ids of the objects around it.

    >>> frozen([[1, 2], {"a": [3]}])
    ((1, 2), frozenset({('a', (3,))}))
    """
    is_collection = isinstance(value, Collection) and not isinstance(value, str | bytes)
    if not is_collection and (value is None or callable(value) or _is_a_value(value)):
        return cast(Hashable, value)
    if id(value) in within:  # It refers back to an object that holds it.
        return ..., within.index(id(value))
    freeze = partial(frozen, within=(*within, id(value)))
    if not is_collection:
        return value.__class__, freeze(value.__getstate__())
    parts = map(freeze, value.items() if isinstance(value, Mapping) else value)
    contents = frozenset(parts) if isinstance(value, Mapping | Set) else tuple(parts)
    return (contents, freeze(vars(value))) if getattr(value, "__dict__", None) else contents


def _is_a_value(thing: Any) -> bool:
    """Does it have a hash of its own, as a number has, and not only its address?"""
    return isinstance(thing, Hashable) and hash(thing) != object.__hash__(thing)


def require_members(thing: object, names: str, expected: str) -> None:
    """Say what was `expected`, unless `thing` has every one of the `names`."""
    if isinstance(thing, type):
        raise TypeError(f"expected {expected}, not the class itself: write {thing.__name__}(...)")
    if missing := [name for name in names.split() if not hasattr(thing, name)]:
        kind = type(thing).__name__
        raise TypeError(f"expected {expected}, but this {kind} lacks {', '.join(missing)}")


def printed(show: Callable[[], object]) -> str:
    """What `show` prints."""
    with redirect_stdout(StringIO()) as text:
        show()
    return text.getvalue().strip("\n")
