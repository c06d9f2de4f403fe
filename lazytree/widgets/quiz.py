"""A question of the stepper's, and whether an answer is right."""

import re
from ast import literal_eval
from dataclasses import dataclass
from fractions import Fraction
from math import inf, isclose

from lazytree.kit.wording import number

LARGE = 1e15  # Above this, a number may be too large for a float.
_MIXED = re.compile(r"([+-]?)(\d+) (\d+/\d+)")


@dataclass(frozen=True)
class Question:
    """Something about the next step. With no `choices`, the `answer` is to be typed."""

    prompt: str
    answer: float | str
    reason: str
    choices: tuple[str, ...] = ()
    slack: float = 0  # How far out it is right to be, since the numbers on show are rounded.

    def is_right(self, reply: str) -> bool:
        """A number may be written as the pictures write it, or rounded to two places or more."""
        if isinstance(self.answer, str):
            if not reply.strip():
                raise ValueError("Type a value, as you would write it in Python.")
            return _value(reply) == _value(self.answer) or repr(reply.strip()) == self.answer
        value, places = read_number(reply), len(reply.strip().partition(".")[2])
        if number(value) == number(self.answer):
            return True
        if max(abs(value), abs(self.answer)) > LARGE:
            return False
        rounding = 0.501 * 0.1**places if places >= 2 else 0
        return isclose(value, self.answer, abs_tol=self.slack + rounding)


def _value(text: str) -> object:
    """What Python makes of a text. A bare word is a string."""
    try:
        return literal_eval(re.sub(r"∞|\binf\b", "1e999", text.strip()))
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return text.strip()


def read_number(reply: str) -> float:
    """A number as a student types it."""
    text = " ".join(reply.split()).replace("−", "-").replace("∞", "inf").casefold()
    text = re.sub(r" ?([-+/]) ?", r"\1", text)
    if mixed := _MIXED.fullmatch(text):  # such as 5 2/3
        return read_number(mixed[1] + mixed[2]) + read_number(mixed[1] + mixed[3])
    if text.lstrip("+-") in ("inf", "infinity"):
        return -inf if text.startswith("-") else inf
    try:
        if len(text.partition("e")[2]) > 5:  # 1e999999999 would take minutes to work out.
            raise ValueError
        return Fraction(text)  # type: ignore[return-value]
    except (ValueError, ZeroDivisionError):
        raise ValueError("Type a number, such as 3, -0.5 or 7/6.") from None
