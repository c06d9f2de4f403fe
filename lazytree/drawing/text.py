"""Make anyone's text safe to show, and measure it."""

import re
from math import inf
from numbers import Number
from reprlib import Repr
from textwrap import wrap
from typing import Any
from unicodedata import category, combining, east_asian_width

_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


def printable(text: str) -> str:
    r"""Spell out the control characters that a terminal would obey or an XML reader refuse.

    >>> print(printable("\x1b[2J"))
    \x1b[2J
    """
    if text.isprintable():
        return text
    unsafe = {char for char in text if category(char) in ("Cc", "Cs", "Cn")} - {"\n"}
    return "".join(ascii(char)[1:-1] if char in unsafe else char for char in text)


def columns(text: str) -> int:
    """How many monospaced columns `text` fills."""
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def clip(text: str, room: int) -> str:
    """Cut `text` to `room` characters, marking the cut."""
    return text if len(text) <= room else text[: room - 1] + "…"


def one_line(text: str, room: int = 60) -> str:
    """Fold `text` into one safe line."""
    return clip(" / ".join(printable(text[: 20 * room]).splitlines()), room)


def text_lines(text: str, width: int = 22, height: int = 9) -> list[str]:
    """`text` cut to fit a box. One long line is wrapped; a drawing in text keeps its shape."""
    lines = text[: 50 * width * height].splitlines()
    if len(lines) == 1 and len(lines[0]) > width:
        lines = wrap(lines[0], width, max_lines=min(height, 4), placeholder="…")
    kept = lines if len(lines) <= height else [*lines[: height - 1], "…"]
    return [clip(line, 2 * width) for line in kept]


def plain(value: Any) -> Any:
    """A small array as a list, and one of NumPy's numbers as one of Python's."""
    is_small_array = hasattr(type(value), "tolist") and getattr(value, "size", inf) <= 100
    return value.tolist() if is_small_array else value


def brief(value: object) -> str:
    """A short `repr`, with no address that would change from run to run.

    >>> brief((None, -inf, 2 / 3, sum, iter([])))
    '(None, -∞, 0.666667, sum, <list_iterator>)'
    """
    return _Brief().repr(value)


class _Brief(Repr):
    def __init__(self) -> None:
        super().__init__()
        self.fillvalue, self.maxlevel, self.maxlist, self.maxtuple = "…", 3, 10, 10

    def repr1(self, value: Any, level: int) -> str:
        return super().repr1(plain(value), level)

    def repr_int(self, value: int, level: int) -> str:
        if value.bit_length() > 10_000:  # Python refuses to print these.
            return f"<a number of {value.bit_length():,} bits>"
        return super().repr_int(value, level)

    def repr_float(self, value: float, level: int) -> str:
        return {inf: "∞", -inf: "-∞"}.get(value) or repr(float(f"{value:.6g}"))

    def repr_instance(self, value: Any, level: int) -> str:
        if callable(value) and hasattr(value, "__name__"):
            return str(value.__name__)
        try:
            text = str(value) if isinstance(value, Number) else repr(value)
        except Exception:  # An object that is only half made, as in its own `__init__`.
            text = "<"
        says_little = text.startswith("<") and (len(text) not in range(2, 25) or " at 0x" in text)
        return f"<{type(value).__name__}>" if says_little else clip(_ADDRESS.sub("", text), 60)
