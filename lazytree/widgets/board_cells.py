"""A board as the plain data that `board.js` shows. A bitboard would not survive its numbers."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from lazytree.drawing.grid import Cell, Grid, grid_of
from lazytree.drawing.text import printable
from lazytree.kit.optional import move_namer
from lazytree.players.turns import History
from lazytree.position import Move
from lazytree.solving.outcomes import Outcome


def marked_grid(history: History) -> Grid | None:
    """The board, marked with the last move that changed it."""
    if (grid := grid_of(history.position)) is None:
        return None
    earlier = filter(None, map(grid_of, reversed(history.positions)))
    before = next((each for each in earlier if each.marks() != grid.marks()), grid)
    return _with_gaps(grid, before) if grid.style == "counters" else grid.since(before)


def _with_gaps(grid: Grid, earlier: Grid) -> Grid:
    """Heaps of counters, with a marked gap for each one that has just been taken."""
    rows = zip(grid.layers[0], earlier.layers[0], strict=False)
    heaps = [[*now, *[Cell(last=True)] * (len(then) - len(now))] for now, then in rows]
    return replace(grid, layers=[heaps])


def cells_of(history: History, outcomes: Mapping[Move, Outcome]) -> dict[str, Any]:
    """The grid, and a button for each move that is not on it. A `choice` is a move's index."""
    position, grid = history.position, marked_grid(history)
    moves = list(position.moves()) if history.waits_for_person else []
    choices = {move: choice for choice, move in enumerate(moves)}
    on_grid = {cell.move: cell for cell in grid.cells() if cell.move in choices} if grid else {}
    # A cell with the name of a move plays it too: so does all of a column in Connect Four.
    by_name = {cell.name: choices[move] for move, cell in on_grid.items() if cell.name}

    def button(cell: Cell) -> dict[str, Any]:
        outcome = outcomes.get(cell.move)
        return {
            "mark": printable(cell.mark),
            "name": printable(cell.name),
            "shows_name": cell.move in choices and bool(outcome or not cell.mark),
            "note": str(outcome or ""),
            "tone": outcome.result if outcome else "",
            "winning": bool(cell.winning),
            "last": cell.last,
            "choice": choices.get(cell.move) if cell.move is not None else by_name.get(cell.name),
        }

    name = move_namer(position)
    board = grid or Grid([])
    return {
        "style": grid.style if grid else "",
        "text": "" if grid else printable(str(position)),
        "layers": [[list(map(button, row)) for row in rows] for rows in board.layers],
        "others": [button(Cell("", move, name(move))) for move in moves if move not in on_grid],
        "column_names": [printable(str(name)) for name in board.column_names],
        "row_names": [printable(str(name)) for name in board.row_names],
    }
