"""A sketch in Graphviz's DOT language."""

from dataclasses import replace
from itertools import zip_longest

from lazytree.drawing import svg
from lazytree.drawing.card import Card, Part
from lazytree.drawing.grid import Grid
from lazytree.drawing.grid_text import grid_text, has_room_for_notes
from lazytree.drawing.sketch import Sketch
from lazytree.drawing.text import columns, printable, text_lines

_BEST = f', color="{svg.GREEN}", penwidth=3'
_WRONG = f', color="{svg.RED}", penwidth=3'
_FAINT = f', style=dashed, color="{svg.MUTED}", fontcolor="{svg.MUTED}"'


def dot(root: Sketch) -> str:
    """The nodes of the picture, for Graphviz to lay out."""
    names = {here: f"n{count}" for count, here in enumerate(root.nodes())}
    lines = ["ordering=out;", 'node [shape=box, fontname="monospace"];']
    for here, name in names.items():
        label = _quoted(_text(here.card) + "\n…" * here.more_below)
        shape = ", shape=ellipse" if here.card.is_chance else ""
        lines.append(f"{name} [label={label}{shape}{_look(here)}];")
        for child in here.children:
            lines.append(f"{name} -> {names[child]} [label={_quoted(child.tag)}{_look(child)}];")
    return "digraph tree {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def _text(card: Card) -> str:
    """Graphviz centres each line, so a drawing's lines are padded to keep its shape."""
    boards = [part for part in card.parts if part.is_board] or [Part("", card.text, card.grid)]
    face = [
        line
        for board in boards
        for line in (*(_rows(board.grid) if board.grid else []), *text_lines(board.text, 80, 100))
    ]
    widest = max(map(columns, face), default=0)
    face = [line + " " * (widest - columns(line)) for line in face]
    if card.main_part:
        face = [card.title, *face, *(str(part) for part in card.parts if not part.is_board)]
    elif card.title or card.parts:
        face = [card.face()]
    return "\n".join(filter(None, [*face, *(fact.replace("  ", " ") for fact in card.facts())]))


def _rows(grid: Grid) -> list[str]:
    """The marks, with layers side by side, and any notes: in their cells, or else listed."""
    notes = [f"{cell.name}: {cell.note}" for cell in grid.cells() if cell.note]
    if notes and has_room_for_notes(grid):
        return grid_text(grid).splitlines()
    room = max(len(cell.mark) for cell in grid.cells())
    grid = grid.map(lambda cell: replace(cell, mark=(cell.mark or ".").rjust(room)))
    layers = (Grid([rows]).marks("\n").splitlines() for rows in grid.layers)
    return ["  ".join(row) for row in zip_longest(*layers, fillvalue="")] + notes


def _look(here: Sketch) -> str:
    if here.card.is_wrong:
        return _WRONG
    return _BEST if here.on_best_line else _FAINT if here.card.is_faint else ""


def _quoted(text: str) -> str:
    # Graphviz reads backslash codes and HTML entities inside a label.
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "&": "&amp;"})
    return f'"{printable(text).translate(escapes)}"'
