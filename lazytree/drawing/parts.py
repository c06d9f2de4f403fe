"""Cut a tree that is too wide for the page into parts, as a book does.

The first part is the top of the tree. A node whose children did not fit carries a number, and
is the root of the part with that number.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from textwrap import wrap
from typing import Any

from more_itertools import constrained_batches, ilen, iterate

from lazytree.drawing import svg
from lazytree.drawing.layout import rows_of, width_of
from lazytree.drawing.sketch import Sketch
from lazytree.drawing.svg import Figure
from lazytree.drawing.tree_svg import diagram, key

_GAP = 28


def paged(root: Sketch, page: float) -> Figure:
    """All of `root`, about `page` pixels wide at most, with its key."""
    parts = list(_parts(root, page))
    figures = [_titled(title, diagram(part, page)) for title, part in parts]
    rows = _side_by_side(figures, page, _GAP)
    whole = svg.column([svg.row(row, _GAP, top=True) for row in rows], _GAP)
    return svg.column([whole, key([n for _, part in parts for n in part.nodes()], whole.width)], 12)


def _parts(root: Sketch, page: float) -> Iterator[tuple[str, Sketch]]:
    """Each part with its title. A family that is itself too wide takes several, with one number."""
    tops = [root]  # It grows as it is read: a part adds the nodes at which it was cut.
    parents = {child: parent for parent in root.nodes() for child in parent.children}
    for number, top in enumerate(tops, 1):
        line = takewhile(lambda here: here is not root, iterate(parents.__getitem__, top))
        moves = [here.tag for here in line][::-1]
        names = ", ".join(moves) if all(moves) else ""
        title = "" if top is root else f"({number}) after {names}".removesuffix(" after ")
        for family in _side_by_side(top.children, page) or [[]]:
            rows = rows_of(replace(top, children=family))
            yield title, _cut(rows[: _levels(rows, page)], tops)
            title = f"({number}) continued"


def _levels(rows: list[list[Sketch]], page: float) -> int:
    """How many levels to keep: the fewest that leave every subtree below them whole on a page."""
    most = max(2, ilen(takewhile(lambda row: width_of(row) <= page, rows)))
    if most < len(rows):
        for levels, row in enumerate(rows[1:most], 2):
            widest = max(width_of(below) for here in row for below in rows_of(here))
            if len(row) > 1 and widest <= page:
                return levels
    return most


def _cut(rows: list[list[Sketch]], tops: list[Sketch]) -> Sketch:
    """A copy of just these rows. The nodes that lose their children are added to `tops`."""
    copies = {here: replace(here, children=[]) for row in rows for here in row}
    for here in (here for row in rows[:-1] for here in row):
        copies[here].children = [copies[child] for child in here.children]
    for here in rows[-1]:
        if here.children:
            tops.append(here)
            copies[here].continued_in = len(tops)
    return copies[rows[0][0]]


def _titled(title: str, figure: Figure) -> Figure:
    lines = wrap(title, max(20, int(figure.width / svg.text_width(" "))))
    return svg.column([svg.lines_of_text(lines, font_weight="bold"), figure], 6)


def _side_by_side(items: list[Any], page: float, gap: float = 0) -> list[list[Any]]:
    """The items in order, in as few rows as fit the page."""
    room: Any = page + gap
    rows = constrained_batches(items, room, get_len=lambda item: item.width + gap, strict=False)
    return list(map(list, rows))
