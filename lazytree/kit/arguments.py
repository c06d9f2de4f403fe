"""Checks on arguments. Each says what is wrong, and where it can, what to do next."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from numbers import Integral, Real
from typing import ParamSpec, TypeVar

from lazytree.errors import StackFullError, TooDeepError

A = TypeVar("A")
Parameters = ParamSpec("Parameters")

MAX_DEPTH = 250  # A level of a fold takes up to three of the 1,000 nested calls that Python allows.
_PRUNE = "The tree may be infinite, or the game may repeat: cut it with prune(depth, tree)."


def whole_number(name: str, value: object, least: float = 0, most: int | None = None) -> int:
    """Return `value` as an `int` if it is a whole number in range, or say what is wrong.

    >>> whole_number("depth", -1)
    Traceback (most recent call last):
    ValueError: depth must be at least 0, not -1
    """
    if isinstance(value, bool) or not isinstance(value, int | Integral):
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


def require_function(name: str, function: object) -> None:
    """Refuse a bad function now: a lazy tree would call it, and fail, only much later."""
    if not callable(function):
        raise TypeError(f"{name} must be a function, not a value of type {type(function).__name__}")


def require_seed(seed: int) -> int:
    """Catch a factory such as `computer` being used as if it were the player that it makes."""
    if not isinstance(seed, Integral):
        raise TypeError(
            f"a seed is a whole number, not a {type(seed).__name__}: "
            "make the player first, as in computer()(position)"
        )
    return int(seed)


def is_hashable(value: object) -> bool:
    """Unlike `isinstance(value, Hashable)`, this knows that a tuple may hold a list."""
    try:
        hash(value)
    except TypeError:
        return False
    except RecursionError:  # It is a long chain of frozen objects.
        pass
    return True


def require_hashable(value: A, advice: str = "a position must be hashable to be solved") -> A:
    """Return `value`, if it can be a key in a table."""
    if not is_hashable(value):
        raise TypeError(f"{advice}, but {value!r:.200} is unhashable: freeze it, and hold no lists")
    return value


def not_a_tree(value: object) -> TypeError:
    """The error for a value that should have been a tree."""
    if hasattr(value, "moves"):
        advice = "it is a position, so wrap it in game_tree(position)"
    elif isinstance(value, list | tuple | dict) and _holds_scores(value):
        advice = "wrap nested lists of scores in from_nested(lists)"
    elif callable(value):
        advice = "it is a function. In a pipeline, is the step before short of an argument?"
    else:
        advice = "build one with node, unfold or game_tree, and pass it last"
    return TypeError(f"expected a Tree, not a value of type {type(value).__name__}: {advice}")


def _holds_scores(value: object) -> bool:
    """Do the first and the last item lead down to numbers?"""
    for end in (0, -1):
        item = value
        for _ in range(MAX_DEPTH):
            if isinstance(item, list | tuple | dict) and item:
                item = list(item.values() if isinstance(item, dict) else item)[end]
        if not isinstance(item, Real):
            return False
    return True


def too_deep() -> TooDeepError:
    return TooDeepError(f"A fold goes at most {MAX_DEPTH} levels deep. {_PRUNE}")


def stack_is_full(cause: RecursionError) -> StackFullError:
    """Python's own error with advice, and with the traceback that shows whose recursion it was."""
    if isinstance(cause, StackFullError):
        return cause
    return StackFullError(
        f"Python's call stack is full. {_PRUNE} If it went through hundreds of transforms, "
        "compose their functions into one. Or else a function of yours recurses without end."
    ).with_traceback(cause.__traceback__)


def within_stack(fold: Callable[Parameters, A]) -> Callable[Parameters, A]:
    """Give that advice to a fold that meets Python's recursion limit before its own."""

    @wraps(fold)
    def advised(*arguments: Parameters.args, **named: Parameters.kwargs) -> A:
        try:
            return fold(*arguments, **named)
        except RecursionError as error:
            raise stack_is_full(error) from None

    return advised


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
