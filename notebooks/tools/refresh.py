"""Run notebooks again and save them clean: `python -m notebooks.tools.refresh [NOTEBOOK ...]`.

With no arguments it refreshes every lesson and every solution.
"""

import sys
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from lazytree.course.handouts import folded, for_students
from lazytree.course.lessons import course
from notebooks.tools.course import LESSONS, SOLUTIONS, read

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def executed(notebook: NotebookNode) -> NotebookNode:
    """A copy that has been run from top to bottom in an empty folder. An error in a cell raises."""
    client = NotebookClient(
        deepcopy(notebook), kernel_name="python3", timeout=300, coalesce_streams=True
    )
    with TemporaryDirectory() as folder:
        return client.execute(cwd=folder)


def cleaned(notebook: NotebookNode) -> NotebookNode:
    """A copy with its checks folded, and no timestamps. A widget leaves only its still picture."""
    notebook = folded(notebook)
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop(WIDGET_VIEW, None)
    return notebook


def main(arguments: list[str]) -> None:
    """Refresh the notebooks named, or else all of them."""
    lessons = {lesson.path: for_students(lesson) for lesson in course()}
    for path in [*map(Path, arguments)] or [*LESSONS, *sorted(SOLUTIONS.glob("*.ipynb"))]:
        nbformat.write(cleaned(executed(lessons.get(path.resolve()) or read(path))), path)
        print("Refreshed", path)


if __name__ == "__main__":
    main(sys.argv[1:])
