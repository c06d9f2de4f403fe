"""Draw a search's calls, with how the game truly ends beside each board that can be read."""

from functools import cache
from typing import Any

from lazytree import Call, Tree, draw, map_tree, solve
from lazytree.drawing.labels import Noted
from lazytree.drawing.picture import Picture
from lazytree.position import sign
from tictactoe.board import Board
from tictactoe.testing.cs50 import Form, cells_of, every_board

_CARDS = 40


def calls_with_outcomes(
    tree: Tree[Call], root: Any, form: Form | None
) -> tuple[Picture, list[str]]:
    """The picture of a search from the position `root`, and its boards' marks for X and O."""
    marks = [form.x, form.o] if form else _marks_in(tree.children[0].label, root)
    sides = [str(mark).upper() for mark in marks]

    def note(value: Any) -> str:
        if type(value) is type(root):
            return _outcome(value, ["X", "O"])
        if not (marks and (cells := cells_of(value))):
            return ""
        text = "".join("XO"[marks.index(cell)] if cell in marks else "." for cell in cells)
        if any(old not in (".", new) for old, new in zip(root.cells, text, strict=True)):
            return ""
        board = _boards_by_cells().get(text)
        return _outcome(board, sides) if board else "no game reaches this board"

    def noted(call: Call) -> Noted:
        notes = filter(None, map(note, call.arguments.values()))
        return Noted(call, next(notes, ""), wrong=call is tree.label)

    return draw(map_tree(noted, tree), budget=_CARDS), sides


def _marks_in(call: Call, root: Any) -> list[Any]:
    """The program's X and O: what a board of its own holds wherever the `root` has those."""
    for cells in filter(None, map(cells_of, call.arguments.values())):
        pairs = list(zip(root.cells, cells, strict=True)) if isinstance(root, Board) else []
        x, o = ([cell for ours, cell in pairs if ours == side] for side in "XO")
        if x and o and x.count(x[0]) == len(x) and o.count(o[0]) == len(o) and x[0] != o[0]:
            return [x[0], o[0]]
    return []


def _outcome(position: Any, sides: list[str]) -> str:
    if not (solution := solve(position, max_nodes=10_000)).proven:
        return ""
    value = solution.value
    name = dict(zip((1, -1), sides, strict=True))
    if not position.moves():
        return f"{name[sign(value)]} has won" if value else "a draw"
    ending = f"{name[sign(value)]} wins" if value else "a draw"
    return f"{name[position.player]} to move; {ending}"


@cache
def _boards_by_cells() -> dict[str, Board]:
    return {board.cells: board for board in every_board()}
