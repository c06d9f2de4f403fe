"""How far a mean, or a ratio of two means, can be trusted."""

from collections.abc import Sequence
from math import exp, sqrt
from statistics import fmean, stdev


def mean_and_error(values: Sequence[float]) -> tuple[float, float | None]:
    """The mean, and its standard error: about how far it is from the mean of a huge sample.

    >>> mean_and_error([1, 5]), mean_and_error([1])
    ((3.0, 2.0), (1.0, None))
    """
    return fmean(values), stdev(values) / sqrt(len(values)) if values[1:] else None


def ratio_interval(
    above: Sequence[float], below: Sequence[float], slack: float = 0
) -> tuple[float, float] | None:
    """A 95% interval for the mean of `above` over the mean of `below`; `None` for a single pair.

    The numbers come in pairs, so what slows both of a pair alike does not widen the interval. It is
    Student's interval for the logarithm of the ratio, by the delta method, with `slack` more on
    each side.

    >>> ratio_interval([2, 4, 6], [1, 2, 3])
    (2.0, 2.0)
    """
    top, bottom = fmean(above), fmean(below)
    _, error = mean_and_error([a / top - b / bottom for a, b in zip(above, below, strict=True)])
    if error is None:
        return None
    factor = exp(students_t(len(above) - 1) * error + slack)
    return top / bottom / factor, top / bottom * factor


def students_t(degrees: int) -> float:
    """How many standard errors a 95% interval reaches on each side, to within 0.01."""
    if degrees <= 4:
        return (12.706, 4.303, 3.182, 2.776)[degrees - 1]
    return 1.96 + 2.37 / degrees + 3.3 / degrees**2
