"""Make anyone's text safe to show, and measure it."""

from unicodedata import category, combining, east_asian_width


def printable(text: str) -> str:
    r"""Spell out the control characters that a terminal would obey or an XML reader refuse.

    >>> print(printable("\x1b[2J"))
    \x1b[2J
    """

    def is_unsafe(char: str) -> bool:
        return char != "\n" and category(char) in ("Cc", "Cs", "Cn")

    return "".join(ascii(char)[1:-1] if is_unsafe(char) else char for char in text)


def columns(text: str) -> int:
    """How many monospaced columns `text` fills."""
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def clip(text: str, room: int) -> str:
    """Cut `text` to `room` characters, marking the cut."""
    return text if len(text) <= room else text[: room - 1] + "…"


def one_line(text: str, room: int = 60) -> str:
    """Fold `text` into one safe line."""
    return clip(" / ".join(printable(text[: 20 * room]).splitlines()), room)
