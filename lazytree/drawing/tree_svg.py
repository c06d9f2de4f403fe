"""A sketch as a picture: framed nodes, the edges between them, and a key."""

from collections.abc import Iterator
from itertools import accumulate

from more_itertools import constrained_batches

from lazytree.drawing import svg
from lazytree.drawing.layout import centres, rows_of
from lazytree.drawing.sketch import Sketch
from lazytree.drawing.svg import Figure

PAGE = 780  # What a notebook cell has room for on a laptop, with the file browser open.
DROP = 50  # The height of the edges between two levels.
Point = tuple[float, float]


def diagram(root: Sketch, page: float = PAGE) -> Figure:
    """Draw `root` and all below it."""
    rows = rows_of(root)
    x = centres(rows, min(page, PAGE))
    heights = [
        max(max(here.figure.height, here.room[1]) + _foot(here).height for here in row)
        for row in rows
    ]
    tops = [0, *accumulate(height + DROP for height in heights)]
    edges, nodes = [], []
    for row, top, next_top in zip(rows, tops, tops[1:], strict=False):
        for here in row:
            figure = here.figure
            foot = top + figure.height
            nodes += [figure.at(x[here] - figure.width / 2, top), _foot(here).at(x[here], foot)]
            for child in sorted(here.children, key=lambda child: child.on_best_line):
                stroke, tag = _edge(here, child, (x[here], foot), (x[child], next_top))
                edges.append(stroke)
                nodes.append(tag)
    width = max(x[here] + here.width / 2 for here in x)
    return Figure("".join(edges + nodes), width, tops[-1] - DROP)


def _foot(here: Sketch) -> Figure:
    """What stands under a node in place of its children."""
    if here.continued_in:
        return Figure(svg.text(f"({here.continued_in})", 0, 10, 12, font_weight="bold"), 0, 18)
    if here.more_below:
        return Figure(svg.text("⋮", 0, 10, 15, fill=svg.MUTED), 0, 16)
    return Figure("", 0, 0)


def _pen(parent: Sketch, child: Sketch) -> dict[str, object]:
    """An edge is thicker the more of its parent's visits it took, or else on the best line."""
    if child.card.is_faint:
        return {"stroke": svg.RULE, "stroke_dasharray": "4 3"}
    colour, width = (svg.GREEN, 3.5) if child.on_best_line else ("#8b93a1", 1.2)
    if child.card.visits is not None and parent.card.visits:
        width = 1 + 6 * child.card.visits / parent.card.visits
    return {"stroke": colour, "stroke_width": width}


def _edge(parent: Sketch, child: Sketch, start: Point, end: Point) -> tuple[str, str]:
    """The stroke of an edge, and what is written over it. It drops straight into its child."""
    (x0, y0), (x, y) = start, end
    pen = _pen(parent, child)
    bend = y - (26 if child.edge else 14)
    path = f"M{x0:.1f} {y0:.1f}V{y - DROP:.1f}L{x:.1f} {bend:.1f}V{y:.1f}"
    tag = ""
    if child.edge:
        width = svg.text_width(child.tag, 11) + 4
        tag = svg.box(x - width / 2, y - 23, width, 13, rx=3, fill=svg.PAPER)
        tag += svg.text(
            child.tag, x, y - 16.5, 11, font_weight="bold" if child.on_best_line else 400
        )
    if child.card.style == "pruned":
        cut = f"M{x - 7:.1f} {y - 5:.1f}l14 -4m-14 8l14 -4"
        tag += svg.element("path", d=cut, stroke=svg.RED, stroke_width=1.8)
    return svg.element("path", d=path, fill="none", stroke_linejoin="round", **pen), tag


def key(nodes: list[Sketch], width: float) -> Figure:
    """Explain the signs that these nodes use, and no others."""
    entries = list(_entries(nodes))
    room = int(max(width, 420) / svg.text_width(" ", 11))
    lines = constrained_batches(entries, room, get_len=lambda entry: len(entry) + 3)
    return svg.column([svg.lines_of_text(["   ".join(ls)], 11, fill=svg.MUTED) for ls in lines], 2)


def _entries(nodes: list[Sketch]) -> Iterator[str]:
    cards = [here.card for here in nodes]
    has_visits = any(card.visits is not None for card in cards)
    has_best_line = any(here.on_best_line for here in nodes)
    watched = [card.note for card in cards if card.note.startswith("#")]
    signs = {
        "▲ maximiser to move": any(card.player > 0 for card in cards),
        "▼ minimiser to move": any(card.player < 0 for card in cards),
        "● chance": any(card.is_chance for card in cards),
        "(1/2) probability": any(here.odds for here in nodes),
        "≈ mean result for ▲": any(card.mean is not None for card in cards),
        "[α, β] window": any(card.window for card in cards),
        "? value so far": any(card.verdict.endswith("?") for card in cards),
        "≤ ≥ only a bound": any(card.verdict.startswith(("≤", "≥")) for card in cards),
        "thick: best line": has_best_line and not has_visits,
        "green: best line": has_best_line and has_visits,
        "thick: most visited": has_visits,
        "bold frame: current node": any(card.style == "current" for card in cards),
        "// pruned": any(card.style == "pruned" for card in cards),
        "grey: never searched": any(card.style == "below pruned" for card in cards),
        "→ returned": any(card.result for card in cards),
        "✗ wrong": any(card.is_wrong for card in cards),
        "#2: second to be made": bool(watched),
        "×2: made twice": any("×" in note for note in watched),
        "in table: result looked up": any("table" in note for note in watched),
        "dashed: not reached": any(card.style == "unseen" for card in cards),
        "dots: more, not shown": any(here.is_cut_short for here in nodes),
        "(2) continued in part 2": any(here.continued_in for here in nodes),
    }
    return (sign for sign, is_used in signs.items() if is_used)
