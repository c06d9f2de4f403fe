"""Watch the calls of a function for a changed argument, or a second result that differs."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from lazytree._support.snapshots import Snapshots
from lazytree.calling import shown
from lazytree.testing.equality import first_difference
from lazytree.testing.hints import joined, shown_call
from lazytree.testing.inspection.lines import with_line
from lazytree.testing.inspection.source import Line
from lazytree.testing.inspection.state import state_of


class ImpureError(BaseException):
    """A sign of impurity, in words. It gets past an answer's own `except Exception`."""


class ChangedError(ImpureError):
    """An argument was changed. Finding the line takes a second run, so it is added later."""

    def __init__(self, call: str, before: Any, after: Any) -> None:
        was, now = shown(before), shown(after)
        change = was if was == now else f"{was} into {now}"
        super().__init__(f"{call} is not pure: it changed its argument {change}")
        self.difference = first_difference(after, before)

    def at(self, line: Line | None) -> str:
        return joined(f"{self}, at {line}." if line else f"{self}.", self.difference)


class Witness:
    """Notes the calls that one case makes, and how their arguments looked beforehand."""

    def __init__(self, given: list[Any]) -> None:
        self.given = given  # Every argument is added to it.
        self.returned_none = ""  # The last call that did.
        self.line: Line | None = None  # Where the first call returned.
        self._arguments: list[tuple[str, Any, Any, Any]] = []
        self._copy = Snapshots()

    def call(self, function: Any, name: str, /, *arguments: Any, **named: Any) -> Any:
        """Call `function`, which messages will refer to by `name`."""
        call = shown_call(name, arguments, **named)
        for argument in (*arguments, *named.values()):
            self.given.append(argument)
            self._arguments.append((call, argument, state_of(argument), self._copy(argument)))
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

    def change(self) -> ChangedError | None:
        """The first argument that is no longer as it was."""
        for call, argument, state, before in self._arguments:
            if state_of(argument) != state:
                return ChangedError(call, before, argument)
        return None

    def has_change(self) -> bool:
        return any(state_of(argument) != state for _, argument, state, _ in self._arguments)

    def require_unchanged(self) -> None:
        if change := self.change():
            raise change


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
