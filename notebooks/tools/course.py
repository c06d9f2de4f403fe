"""The lessons of this checkout, as files and cells."""

from nbformat import NotebookNode

from lazytree.course.lessons import CHECK, FOLDER, read, role

__all__ = ["FOLDER", "LESSONS", "SOLUTIONS", "cell_with_id", "exercises", "read"]

LESSONS = sorted(FOLDER.glob("[0-9][0-9]-*.ipynb"))
SOLUTIONS = FOLDER / "solutions"


def exercises(notebook: NotebookNode) -> list[str]:
    """The names of a notebook's exercises, in order."""
    return [name for part, name in map(role, notebook.cells) if part == CHECK]


def cell_with_id(cell_id: str, notebook: NotebookNode) -> NotebookNode:
    """The cell that has this id."""
    cells: dict[str, NotebookNode] = {cell.id: cell for cell in notebook.cells}
    return cells[cell_id]
