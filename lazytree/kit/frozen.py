"""Help for a game that is a frozen dataclass."""

from typing import Any, TypeVar

A = TypeVar("A", bound=Any)


def changed(position: A, **fields: object) -> A:
    """`dataclasses.replace` without the checks in `__init__`, which `play` need not repeat."""
    after = object.__new__(type(position))
    object.__setattr__(after, "__dict__", position.__dict__ | fields)
    return after


def options(position: object, **defaults: object) -> str:
    """The fields that differ from their `defaults`, as the end of a call."""
    given = {name: getattr(position, name) for name in defaults}
    return "".join(f", {name}={value}" for name, value in given.items() if value != defaults[name])
