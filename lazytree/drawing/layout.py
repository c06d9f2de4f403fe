"""Place the nodes of a sketch from left to right.

The widest level is packed first. Above it each parent goes over the middle of its children, and
below it each family goes under its parent, as nearly as it can without overlap. So a picture is
no wider than its widest level, and as siblings keep their order, no edges cross.
"""

from collections.abc import Sequence
from itertools import accumulate
from statistics import fmean

from lazytree.drawing.sketch import Sketch


def rows_of(root: Sketch) -> list[list[Sketch]]:
    """The nodes, level by level."""
    rows = [[root]]
    while below := [child for parent in rows[-1] for child in parent.children]:
        rows.append(below)
    return rows


def width_of(row: Sequence[Sketch]) -> float:
    return sum(here.width for here in row)


def centres(rows: list[list[Sketch]], page: float) -> dict[Sketch, float]:
    """The x of each node's middle. Levels spread out over `page` only if they have reason to."""
    widths = list(map(width_of, rows))
    page, widest = max(page, *widths), widths.index(max(widths))
    x = {rows[0][0]: page / 2}

    def place(row: list[Sketch], wishes: list[float], weights: list[float]) -> None:
        sizes = [here.width for here in row]
        x.update(zip(row, _spread(wishes, weights, sizes, page), strict=True))

    def place_under(row: list[Sketch]) -> None:
        wishes = [x[parent] for parent in row for _ in parent.children]
        place([child for parent in row for child in parent.children], wishes, [1] * len(wishes))

    for row in rows[:widest]:
        place_under(row)
    for row in reversed(rows[:widest]):
        wishes = [fmean(x[end] for end in (n.children[:1] + n.children[-1:] or [n])) for n in row]
        place(row, wishes, [1 if here.children else 0.001 for here in row])
    for row in rows[widest:-1]:
        place_under(row)
    left = min(middle - here.width / 2 for here, middle in x.items())
    return {here: middle - left for here, middle in x.items()}


def _spread(
    wishes: Sequence[float], weights: Sequence[float], sizes: Sequence[float], page: float
) -> list[float]:
    """The middles nearest to `wishes` that keep their order, do not overlap, and stay on the page.

    Take away from each wish its place in a tightly packed row. What remains must never decrease,
    so neighbours that break this are pooled, and move together by their mean.
    """
    packed = [end - size / 2 for end, size in zip(accumulate(sizes), sizes, strict=True)]
    pools: list[tuple[float, float, int]] = []
    for wish, weight, place in zip(wishes, weights, packed, strict=True):
        shift, count = wish - place, 1
        while pools and pools[-1][0] > shift:
            other_shift, other_weight, other_count = pools.pop()
            shift = fmean((shift, other_shift), (weight, other_weight))
            weight, count = weight + other_weight, count + other_count
        pools.append((shift, weight, count))
    slack = page - sum(sizes)
    shifts = (min(max(shift, 0), slack) for shift, _, count in pools for _ in range(count))
    return [place + shift for place, shift in zip(packed, shifts, strict=True)]
