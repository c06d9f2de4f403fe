"""The display hook of `Predictions`: each move's outcome, written on the board."""

from collections.abc import Mapping
from dataclasses import replace
from textwrap import fill
from typing import Any, TypeVar

from more_itertools import map_reduce

from lazytree.drawing.card import Card
from lazytree.drawing.drawable import Drawable
from lazytree.drawing.grid import Cell, Grid, grid_of
from lazytree.drawing.grid_text import SCREEN, grid_text, has_room_for_notes
from lazytree.drawing.text import printable
from lazytree.kit.optional import move_namer

A = TypeVar("A")


class DrawnOnBoard(Drawable, Mapping[Any, A]):
    """A mapping from the moves of `_position` to their outcomes, which draws itself."""

    _position: Any

    def __str__(self) -> str:
        return self._text(SCREEN)

    def _text(self, screen: int) -> str:
        """The outcomes on the board if that fits in `screen` columns, and else listed under it."""
        grid = grid_of(self._position)
        if grid and has_room_for_notes(grid, screen) and self._all_on(grid):
            return grid_text(self.annotated(grid), screen=screen)
        is_wide = max(map(len, str(self._position).splitlines()), default=0) > screen
        board = grid_text(grid, screen=screen) if grid and is_wide else self._position
        return printable(f"{board}\n\n{self._listing(screen)}".rstrip())

    def _card_(self) -> Card:
        grid, listing = grid_of(self._position), self._listing()
        if grid is None:
            return Card(f"{self._position}\n\n{listing}")
        return Card("", self.annotated(grid)) if self._all_on(grid) else Card(listing, grid)

    def annotated(self, grid: Grid) -> Grid:
        """`grid` with each outcome written in the cell that plays its move."""

        def noted(cell: Cell) -> Cell:
            outcome: Any = None if cell.move is None else self.get(cell.move)
            return replace(cell, note=str(outcome), tone=outcome.result) if outcome else cell

        return grid.map(noted)

    def _all_on(self, grid: Grid) -> bool:
        return set(self) <= {cell.move for cell in grid.cells()}

    def _listing(self, screen: int = SCREEN) -> str:
        def line(words: str, names: list[str]) -> str:
            shown = names if len(names) <= 60 else [*names[:60], f"and {len(names) - 60:,} more"]
            return fill(f"{words}: {', '.join(shown)}", screen - 4, subsequent_indent="  ")

        groups = map_reduce(self, lambda move: str(self[move]), move_namer(self._position))
        return "\n".join(line(words, names) for words, names in groups.items())
