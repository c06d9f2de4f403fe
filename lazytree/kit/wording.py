"""Numbers and counts, as messages, sentences and pictures write them."""

from decimal import Context
from math import inf
from numbers import Rational


def number(value: float) -> str:
    """A score, short enough for a picture. An exact fraction stays one while it is short.

    >>> from fractions import Fraction
    >>> [number(value) for value in (3, 2.0, -0.123456, Fraction(7, 6), 10**400, inf)]
    ['3', '2', '-0.123', '7/6', '1e+400', '∞']
    """
    if value in (inf, -inf):
        return "∞" if value > 0 else "-∞"
    if abs(value) >= 10**15:  # It may be too large to be a float.
        return f"{Context(prec=6).normalize(int(value)):g}"
    if value == int(value):
        return str(int(value))
    if isinstance(value, Rational) and value.denominator < 100:
        return str(value)
    digits = 2 if abs(value) < 0.1 else 3 if abs(value) < 0.9995 else 6
    return f"{float(value):.{digits}g}"


def interval(lower: float, upper: float) -> str:
    """What is known of a value that lies from `lower` to `upper`.

    >>> interval(3, 3), interval(3, inf), interval(-inf, 2), interval(0, 5)
    ('= 3', '≥ 3', '≤ 2', 'from 0 to 5')
    """
    if lower == upper:
        return f"= {number(lower)}"
    if upper == inf:
        return "unknown" if lower == -inf else f"≥ {number(lower)}"
    return f"≤ {number(upper)}" if lower == -inf else f"from {number(lower)} to {number(upper)}"


def plural(count: int, noun: str) -> str:
    """A count with its noun, as in "1 node" and "2,000 nodes"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
