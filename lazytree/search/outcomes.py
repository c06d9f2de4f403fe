"""What `predict` says of each move, in numbers, words and pictures."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from textwrap import fill
from typing import Literal

from more_itertools import map_reduce

from lazytree.drawing.card import Card, move_namer, number
from lazytree.drawing.display import Drawable
from lazytree.drawing.grid import Cell, Grid, grid_of
from lazytree.drawing.grid_text import grid_text, has_room_for_notes
from lazytree.drawing.text import printable
from lazytree.position import Move, Position

Result = Literal["win", "draw", "loss", "unknown"]


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a move turns out for the player who makes it, if both sides then play their best.

    A win or loss has its `plies` to the end, counting this move. In a game that is played for a
    margin, it has the mover's final `margin` instead. In words, a turn is a move and its reply:

    >>> [str(Outcome("win", plies)) for plies in (1, 3, 5)], str(Outcome("loss", 2))
    (['wins now', 'wins in 2', 'wins in 3'], 'loses in 1')
    """

    result: Result
    plies: int | None = None
    margin: float | None = None

    def __str__(self) -> str:
        verb = {"win": "wins", "loss": "loses"}.get(self.result)
        if verb and self.margin is not None:
            return f"{verb} by {number(abs(self.margin))}"
        if verb and self.plies is not None:
            return f"{verb} now" if self.plies == 1 else f"{verb} in {(self.plies + 1) // 2}"
        return verb or self.result


class Predictions(Drawable, Mapping[Move, Outcome]):
    """A read-only mapping from each legal move to its `Outcome`. It draws itself on the board."""

    def __init__(self, position: Position, outcomes: Mapping[Move, Outcome]) -> None:
        self._position, self._outcomes = position, dict(outcomes)

    def __getitem__(self, move: Move) -> Outcome:
        return self._outcomes[move]

    def __iter__(self) -> Iterator[Move]:
        return iter(self._outcomes)

    def __len__(self) -> int:
        return len(self._outcomes)

    def __repr__(self) -> str:
        return f"Predictions({self._position!r}, {self._outcomes!r})"

    def __str__(self) -> str:
        grid = grid_of(self._position)
        if grid and has_room_for_notes(grid) and self._all_on(grid):
            return grid_text(self.annotated(grid))
        return printable(f"{self._position}\n\n{self._listing()}".rstrip())

    def _card_(self) -> Card:
        grid, listing = grid_of(self._position), self._listing()
        if grid is None:
            return Card(f"{self._position}\n\n{listing}")
        return Card("", self.annotated(grid)) if self._all_on(grid) else Card(listing, grid)

    def annotated(self, grid: Grid) -> Grid:
        """`grid` with each outcome written in the cell that plays its move."""

        def noted(cell: Cell) -> Cell:
            outcome = None if cell.move is None else self.get(cell.move)
            return replace(cell, note=str(outcome), tone=outcome.result) if outcome else cell

        return grid.map(noted)

    def _all_on(self, grid: Grid) -> bool:
        return set(self) <= {cell.move for cell in grid.cells()}

    def _listing(self) -> str:
        def line(words: str, names: list[str]) -> str:
            shown = names if len(names) <= 60 else [*names[:60], f"and {len(names) - 60:,} more"]
            return fill(f"{words}: {', '.join(shown)}", 76, subsequent_indent="  ")

        groups = map_reduce(self, lambda move: str(self[move]), move_namer(self._position))
        return "\n".join(line(words, names) for words, names in groups.items())
