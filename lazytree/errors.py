"""The errors of this library, and the argument checks that its modules share."""

from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Integral


class IllegalMoveError(ValueError):
    """A move that the rules do not allow in this position."""


class ParseError(ValueError):
    """A text that does not describe a position."""


class UnclearTurnError(ParseError):
    """A board that could be read, if only the player to move were given."""


class TooDeepError(ValueError):
    """A line of play that is too long to follow, or that never ends."""


class ChanceError(ValueError):
    """A position in which dice decide, met by something that cannot handle them."""


def whole_number(name: str, value: object, least: float = 0, most: int | None = None) -> int:
    """Return `value` as an `int` if it is a whole number in range, or say what is wrong.

    >>> whole_number("depth", -1)
    Traceback (most recent call last):
    ValueError: depth must be at least 0, not -1
    """
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    number = int(value)
    if most is not None and not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {number}")
    if number < least:
        raise ValueError(f"{name} must be at least {least}, not {number}")
    return number


def optional_limit(name: str, value: object, least: int = 0) -> int | None:
    """Check a whole number for which `None` means that there is no limit."""
    return None if value is None else whole_number(name, value, least)


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import into the command that installs the missing extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{error.name} is not installed; it comes with the '{extra}' extra. "
            f'In your copy of lazytree-games, run: pip install ".[{extra}]"',
            name=error.name,
        ) from error
