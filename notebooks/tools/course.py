"""Where the lessons are, and the exercises in them.

An exercise is named after the one thing that it asks the student to define. Its two cells have the
ids `answer-NAME` and `check-NAME`, and the check ends with an expression that gives a `Report`.
"""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

FOLDER = Path(__file__).resolve().parents[1]
LESSONS = sorted(FOLDER.glob("[0-9][0-9]-*.ipynb"))
SOLUTIONS = FOLDER / "solutions"


def read(path: Path) -> NotebookNode:
    """The notebook in a file."""
    notebook: NotebookNode = nbformat.read(path, as_version=4)
    return notebook


def exercises(notebook: NotebookNode) -> list[str]:
    """The names of a notebook's exercises, in order."""
    ids = [cell.id for cell in notebook.cells]
    return [each.removeprefix("check-") for each in ids if each.startswith("check-")]


def cell_with_id(cell_id: str, notebook: NotebookNode) -> NotebookNode:
    """The cell that has this id."""
    cells: dict[str, NotebookNode] = {cell.id: cell for cell in notebook.cells}
    return cells[cell_id]
