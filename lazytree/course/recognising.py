"""Tell which lesson a notebook is a copy of, from nothing but the text of its cells."""

from collections import Counter
from collections.abc import Callable, Sequence

from nbformat import NotebookNode

from lazytree.course.lessons import Lesson, code_cells
from lazytree.course.needs import names

_ENOUGH = 0.25  # A copy from another edition, or with much deleted, still has this much in common.


def recogniser(lessons: Sequence[Lesson]) -> Callable[[NotebookNode], Lesson | None]:
    """A function that gives the lesson most like a notebook, or `None` if none is much like it."""
    lines = {lesson: _lines(lesson.notebook) for lesson in lessons}
    counts = Counter(line for some in lines.values() for line in some)
    telling = {lesson: {line for line in lines[lesson] if counts[line] == 1} for lesson in lessons}

    def recognise(notebook: NotebookNode) -> Lesson | None:
        found = _lines(notebook)
        defined = set().union(*(names(cell.source).defines for cell in code_cells(notebook)))

        def likeness(lesson: Lesson) -> float:
            asked = {exercise.name for exercise in lesson.exercises}
            return _share(telling[lesson], found) + _share(asked, defined) ** 2

        best = max(lessons, key=likeness)
        return best if likeness(best) >= _ENOUGH else None

    return recognise


def _lines(notebook: NotebookNode) -> set[str]:
    return {line.strip() for cell in notebook.cells for line in cell.source.splitlines()} - {""}


def _share(expected: set[str], found: set[str]) -> float:
    return len(expected & found) / max(len(expected), 1)
