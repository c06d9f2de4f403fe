"""The lessons of this checkout, as files and cells."""

from nbformat import NotebookNode

from lazytree.course.lessons import CHECK, FOLDER, read, role

__all__ = ["FOLDER", "LESSONS", "SOLUTIONS", "exercises", "read"]

LESSONS = sorted(FOLDER.glob("[0-9][0-9]-*.ipynb"))
SOLUTIONS = FOLDER / "solutions"


def exercises(notebook: NotebookNode) -> list[str]:
    """The names of a notebook's exercises, in order."""
    return [name for part, name in map(role, notebook.cells) if part == CHECK]
