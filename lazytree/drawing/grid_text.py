"""A grid as text that fits a terminal, by default of 80 columns."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from textwrap import wrap

from more_itertools import chunked, intersperse

from lazytree.drawing.grid import Cell, Grid, Rows
from lazytree.drawing.text import printable

SCREEN = 80
_GAP = "    "
_NARROW, _WIDE = len("unknown"), len(" loses in 10 ")


def grid_text(grid: Grid, *, plain: bool = False, screen: int = SCREEN) -> str:
    """Draw the marks and notes, and what to type: in the free cells, or if `plain` at the edge."""
    is_named_by_cell = not (grid.column_names or grid.row_names)
    if any(cell.note for cell in grid.cells()):
        room = _WIDE if grid.width * len(grid.layers) * (_WIDE + 1) <= min(screen, 70) else _NARROW
        blocks = [_ruled(layer, room) for layer in grid.layers]
    elif is_named_by_cell and plain:
        blocks = [_open(_named_by_row(layer), layer, hints=False) for layer in grid.layers]
    elif is_named_by_cell and len(grid.layers) == 1:
        blocks = [_ruled(grid.layers[0], 3)]
    else:
        blocks = [_open(grid, layer, hints=not plain) for layer in grid.layers]
    if len(blocks) > 1:
        blocks = [[f"layer {count}", *block] for count, block in enumerate(blocks, 1)]
    return printable("\n".join(line.rstrip() for line in _side_by_side(blocks, screen)))


def _named_by_row(rows: Rows) -> Grid:
    return Grid([rows], row_names=[f"{row[0].name}-{row[-1].name}" for row in rows])


def has_room_for_notes(grid: Grid, screen: int = SCREEN) -> bool:
    """Would the board still fit the screen with a note in every cell?"""
    return grid.style != "counters" and grid.width * (_NARROW + 1) <= screen


def _ruled(rows: Rows, room: int) -> list[str]:
    """Cells between ruled lines, each `room` wide and as tall as its note needs."""

    def lines(cell: Cell) -> list[str]:
        note = wrap(cell.note.replace("in ", "in_").replace("by ", "by_"), room)
        head = cell.mark or (cell.name if cell.move is not None else ".")
        return [head, *(line.replace("_", " ") for line in note)]

    def drawn(row: Sequence[Cell]) -> list[str]:
        across = zip_longest(*map(lines, row), fillvalue="")
        return ["|".join(text.center(room) for text in texts) for texts in across]

    rule = ["+".join("-" * room for _ in rows[0])]
    return [line for lines in intersperse(rule, map(drawn, rows)) for line in lines]


def _open(grid: Grid, rows: Rows, *, hints: bool) -> list[str]:
    """Cells with no lines between them, named along the edges or else in place."""

    def shown(cell: Cell) -> str:
        if cell.mark or cell.move is None or not hints:
            return cell.mark or "."
        return "*" if grid.style == "discs" else "." if grid.column_names else cell.name

    table = [list(map(shown, row)) for row in rows]
    row_names = list(grid.row_names) or [""] * len(table)
    if grid.column_names:
        table, row_names = [list(grid.column_names), *table], ["", *row_names]
    room = 2 if len(grid.layers) > 1 else max(len(text) for row in table for text in row)
    margin = max(map(len, row_names))
    return [
        " ".join([name.rjust(margin)] * bool(margin) + [text.rjust(room) for text in row])
        for name, row in zip(row_names, table, strict=True)
    ]


def _side_by_side(blocks: list[list[str]], screen: int) -> Iterator[str]:
    room = max(len(line) for block in blocks for line in block)
    for count, abreast in enumerate(chunked(blocks, max(1, screen // (room + len(_GAP))))):
        if count:
            yield ""
        for lines in zip_longest(*abreast, fillvalue=""):
            yield _GAP.join(line.ljust(room) for line in lines)
