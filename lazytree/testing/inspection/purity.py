"""Watch the calls of a function for a changed argument, or a second result that differs."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from functools import partial
from typing import Any

from lazytree._support.snapshots import Snapshots
from lazytree.calling import shown
from lazytree.testing.equality import first_difference
from lazytree.testing.hints import joined, shown_call
from lazytree.testing.inspection.lines import changing_line, with_line
from lazytree.testing.inspection.source import Line
from lazytree.testing.inspection.state import object_of, state_of


class ImpureError(BaseException):
    """A sign of impurity, in words. It gets past an answer's own `except Exception`."""


class Witness:
    """Notes the calls that one case makes, and how their arguments looked beforehand."""

    def __init__(self, given: list[Any]) -> None:
        self.given = given  # Every argument is added to it.
        self.returned_none = ""  # The last call that did.
        self.line: Line | None = None  # Where the first call returned.
        self._changes: list[Callable[[], str]] = []

    def call(self, function: Any, name: str, /, *arguments: Any, **named: Any) -> Any:
        """Call `function`, which messages will refer to by `name`."""
        call = shown_call(name, arguments, **named)
        self.given += (*arguments, *named.values())
        self._changes.append(_watch(call, function, arguments, named))
        result, line = with_line(function, *arguments, **named)
        self.line = self.line or line
        if result is None:
            self.returned_none = call
        return result

    def watching(self, function: Any, name: str) -> Any:
        """`function`, with its calls noted. A function that it returns is always asked twice."""

        def watched(*arguments: Any, **named: Any) -> Any:
            result = self.call(function, name, *arguments, **named)
            if not callable(result):
                return result
            call = shown_call(name, arguments)
            return self.watching(partial(_ask_twice, result, call), call)

        return function if isinstance(function, type) else watched

    def require_unchanged(self, error: type[BaseException] = ImpureError) -> None:
        for change in self._changes:
            if words := change():
                raise error(words)


def _watch(
    call: str, function: Any, arguments: tuple[Any, ...], named: dict[str, Any]
) -> Callable[[], str]:
    """Before a call: a function to say, at any time after it, what the call has changed.

    To find the line, it makes the call again, on copies.
    """
    values, owner = [*arguments, *named.values()], object_of(function)
    states, owners_state = [*map(state_of, values)], state_of(owner)
    spare_owner, *spares = map(Snapshots(), [owner, *values])
    if owner is not None:
        with suppress(Exception):  # Anyone's object may refuse to be copied.
            function = deepcopy(function, {id(owner): spare_owner})  # The same, on the spare.

    def blame(what: str, difference: str = "") -> str:
        spare_named = dict(zip(named, spares[len(arguments) :], strict=True))
        line = changing_line(function, *spares[: len(arguments)], **spare_named)
        where = f", at {line}" if line else ""
        return joined(f"{call} is not pure: it changed {what}{where}.", difference)

    def change() -> str:
        for value, state, before in zip(values, states, spares, strict=True):
            if state_of(value) != state:
                was, now = shown(before), shown(value)
                words = was if was == now else f"{was} into {now}"
                return blame(f"its argument {words}", first_difference(value, before))
        return "" if state_of(owner) == owners_state else blame("the object that it belongs to")

    return change


def _ask_twice(function: Any, name: str, /, *arguments: Any, **named: Any) -> Any:
    ask = partial(function, *arguments, **named)
    if any(isinstance(argument, Iterator) for argument in arguments):
        return ask()  # The first call would use the argument up.
    return same_twice(shown_call(name, arguments), ask, ask)


def same_twice(call: str, first: Callable[[], Any], second: Callable[[], Any]) -> Any:
    """The result of two calls that must agree."""
    result = first()
    state, before = state_of(result), Snapshots()(result)
    if state_of(again := second()) != state:
        both = f"{shown(before, 100)}, and then {shown(again, 100)} when called again"
        words = f"{call} is not pure: it gave {both}."
        raise ImpureError(joined(words, first_difference(again, before)))
    return again
