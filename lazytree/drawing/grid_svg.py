"""A grid as a picture: full size, or as a thumbnail for a node of a tree."""

from more_itertools import chunked

from lazytree.drawing import svg
from lazytree.drawing.grid import Cell, Grid, Rows
from lazytree.drawing.svg import Figure
from lazytree.drawing.text import clip, columns

_FELT, _FELT_RULE = "#2f8a57", "#1c5c39"
_LAST, _LAST_ON_FELT = "#e2d4f7", "#8fd3ab"
_SIDES = {"1": svg.BLUE, "-1": svg.ORANGE, "2": svg.ORANGE}
_TONES = {"win": "#c9f0d8", "draw": "#e3e8f0", "loss": "#fbd5d5", "unknown": "#fafaf5"}


def board(grid: Grid) -> Figure:
    """The board at full size, with the names of its moves and any notes."""
    across = grid.width * len(grid.layers)
    has_notes = any(cell.note for cell in grid.cells())
    side = min(64, 840 // min(across, 19)) if has_notes else max(24, min(48, 560 // across))
    layers = [_with_edges(grid, _layer(grid, rows, side, named=True), side) for rows in grid.layers]
    if len(layers) == 1:
        return layers[0]
    titles = (svg.lines_of_text([f"layer {n + 1}"], fill=svg.MUTED) for n in range(len(layers)))
    return svg.row([svg.column(list(pair), 4) for pair in zip(titles, layers, strict=True)], 16)


def thumbnail(grid: Grid) -> Figure:
    """The marks alone, small. Layers go two abreast."""
    side = max(7, min(15, 80 // (max(grid.width, grid.height) * min(len(grid.layers), 2))))
    layers = [_layer(grid, rows, side, named=False) for rows in grid.layers]
    return svg.column([svg.row(pair, 4) for pair in chunked(layers, 2)], 4)


def _layer(grid: Grid, rows: Rows, side: float, *, named: bool) -> Figure:
    width, height = grid.width * side, len(rows) * side
    is_felt = grid.style == "discs"
    rule = "none" if grid.style == "counters" else _FELT_RULE if is_felt else svg.RULE
    across = "".join(f"M0 {y * side}h{width}" for y in range(len(rows) + 1))
    down = "".join(f"M{x * side} 0v{height}" for x in range(grid.width + 1))
    body = svg.box(0, 0, width, height, fill=_FELT if is_felt else svg.PAPER)
    body += svg.element("path", d=across + down, stroke=rule)
    if len(grid.layers) > 1:
        body += svg.box(0, 0, width, height, fill="none", stroke=svg.MUTED)
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            body += Figure(_cell(grid, cell, side, named=named), side, side).at(x * side, y * side)
    return Figure(body, width, height)


def _cell(grid: Grid, cell: Cell, side: float, *, named: bool) -> str:
    middle = side / 2
    if cell.note:
        word, _, rest = cell.note.partition(" ")
        size = min(12, side / 4.6)
        return (
            svg.box(1, 1, side - 2, side - 2, fill=_TONES.get(cell.tone, svg.PAPER))
            + svg.text(cell.name, middle, 0.2 * side, size, fill=svg.MUTED)
            + svg.text(word, middle, 0.5 * side, size, font_weight="bold" if rest else "normal")
            + svg.text(rest, middle, 0.76 * side, size)
        )
    if cell.mark:
        edge = max(1, side / 16)
        inner = edge / 2, edge / 2, side - edge, side - edge
        glow = svg.box(*inner, fill=svg.GOLD, stroke=svg.INK, stroke_width=edge)
        tint = svg.box(*inner, fill=_LAST_ON_FELT if grid.style == "discs" else _LAST)
        return (glow if cell.winning else tint * cell.last) + _mark(grid, cell.mark, side)
    if not named or cell.move is None:
        return ""
    if grid.style == "discs":
        return svg.element("circle", cx=middle, cy=middle, r=side / 10, fill=svg.GOLD)
    return "" if grid.column_names else svg.text(cell.name, middle, middle, 13, fill=svg.MUTED)


def _mark(grid: Grid, mark: str, side: float) -> str:
    middle, near, far = side / 2, 0.26 * side, 0.74 * side
    pen = {"fill": "none", "stroke_width": max(1.4, side / 10), "stroke_linecap": "round"}
    if grid.style != "marks":
        fill = {"X": "#111111", "O": svg.PAPER}.get(mark, svg.BLUE)
        return svg.element("circle", cx=middle, cy=middle, r=0.38 * side, fill=fill)
    if mark == "X":
        cross = (
            f"M{near:.1f} {near:.1f}L{far:.1f} {far:.1f}M{near:.1f} {far:.1f}L{far:.1f} {near:.1f}"
        )
        return svg.element("path", d=cross, stroke=svg.BLUE, **pen)
    if mark == "O":
        return svg.element("circle", cx=middle, cy=middle, r=0.27 * side, stroke=svg.ORANGE, **pen)
    shown = clip(mark, 6)
    size = side * min(0.8, 1.5 / max(1, columns(shown)))
    return svg.text(shown, middle, middle, size, fill=_SIDES.get(mark, svg.INK))


def _with_edges(grid: Grid, layer: Figure, side: float) -> Figure:
    """Add the names of the columns and rows."""
    left, top = 24 * bool(grid.row_names), 20 * bool(grid.column_names)
    body = layer.at(left, top)
    for x, name in enumerate(grid.column_names):
        body += svg.text(name, left + (x + 0.5) * side, 8, 13, fill=svg.MUTED)
    for y, name in enumerate(grid.row_names):
        body += svg.text(name, 9, top + (y + 0.5) * side, 13, fill=svg.MUTED)
    return Figure(body, layer.width + left, layer.height + top)
