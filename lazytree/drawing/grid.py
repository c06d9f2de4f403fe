"""A board as plain data: what text, pictures and the clickable board are all made from."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

from more_itertools import chunked

from lazytree.kit.optional import offered_grid

Rows: TypeAlias = Sequence[Sequence["Cell"]]


@dataclass(frozen=True, slots=True)
class Cell:
    """One square. `move` is what choosing it plays, if anything, and `name` is what to type."""

    mark: str = ""
    move: Any = None
    name: str = ""
    winning: bool = False
    note: str = ""
    tone: str = ""  # "win", "draw", "loss" or "unknown": the colour behind a note
    last: bool = False  # Was the last move made here?

    def __post_init__(self) -> None:
        for field, value in ("mark", self.mark), ("name", self.name):  # A number will do for each.
            if type(value) is not str:
                object.__setattr__(self, field, "" if value is None else str(value))


@dataclass(frozen=True, slots=True)
class Grid:
    """Layers of rows of cells. A board with `column_names` is read by its edges, not its cells."""

    layers: Sequence[Rows]
    style: Literal["marks", "discs", "counters"] = "marks"
    column_names: Sequence[str] = ()
    row_names: Sequence[str] = ()

    @property
    def height(self) -> int:
        return max(map(len, self.layers))

    @property
    def width(self) -> int:
        return max(len(row) for layer in self.layers for row in layer)

    def cells(self) -> Iterator[Cell]:
        return (cell for layer in self.layers for row in layer for cell in row)

    def map(self, f: Callable[[Cell], Cell]) -> "Grid":
        layers = [[[f(cell) for cell in row] for row in layer] for layer in self.layers]
        return replace(self, layers=layers)

    def since(self, before: "Grid | None") -> "Grid":
        """This grid, with `last` set on the cells that have been filled, or else changed."""
        if before is None or before._shape() != self._shape():
            return self
        pairs = list(zip(before.cells(), self.cells(), strict=True))
        filled = [bool(now.mark and not then.mark) for then, now in pairs]
        is_last = iter(filled if any(filled) else [then.mark != now.mark for then, now in pairs])
        return self.map(lambda cell: replace(cell, last=True) if next(is_last) else cell)

    def _shape(self) -> list[int]:
        return [len(row) for layer in self.layers for row in layer]

    def marks(self, between_rows: str = "/") -> str:
        """The marks row by row, as in "XO./.X./..O", with spaces between if any is long."""
        gap = " " if any(len(cell.mark) > 1 for cell in self.cells()) else ""
        rows = (row for layer in self.layers for row in layer)
        return between_rows.join(gap.join(cell.mark or "." for cell in row) for row in rows)


def stack(cells: Iterable[Cell], height: int, width: int) -> list[list[list[Cell]]]:
    """Deal a run of cells into layers of rows."""
    return list(chunked(chunked(cells, width), height))


def grid_of(position: Any) -> Grid | None:
    """The grid that `position` offers, if any. Plain rows of marks will do."""
    offered = offered_grid(position)
    if offered is None or isinstance(offered, Grid):
        return offered
    lines = offered.splitlines() if isinstance(offered, str) else list(offered)
    if not all(isinstance(row, Iterable) for row in lines):
        raise TypeError(f"grid() must return rows of marks, not {offered!r}")
    rows = [[_cell(mark) for mark in row] for row in lines]
    return Grid([rows]) if any(rows) else None


def _cell(mark: object) -> Cell:
    if isinstance(mark, Cell):
        return mark
    return Cell("" if mark is None or mark == "." else str(mark).strip())
