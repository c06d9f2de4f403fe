"""Decide which cells to run, and in what order, to mark a student's copy of a lesson."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from nbformat import NotebookNode

from lazytree.course.lessons import CHECK, FURTHER, Exercise, Lesson, code_cells, role
from lazytree.course.slicing import Cell, names, needed, reached

# What a released lesson could not ask for: words that only such a copy has, and words in the line
# of today's check that it is spared. In the first, `node` took no edge.
_SPARED = {"def first_labels(limit):": "through=edges_kept"}


class Step(NamedTuple):
    """A cell to run, and the exercises to check straight after it."""

    source: str
    is_students: bool  # If not, it is from a cell that is just as the lesson has it.
    then: list[Exercise]


def script(lesson: Lesson, notebook: NotebookNode) -> list[Step]:
    """The notebook from top to bottom: all that the student wrote, and what it needs of the rest.

    An exercise is checked where its check stands, or at the end if the student has deleted it.
    """
    cells = _runnable(notebook.cells)
    places = {exercise: _place_of_check(exercise.name, cells) for exercise in lesson.exercises}
    originals = {_trimmed(cell.source): _cell(cell).shows for cell in code_cells(lesson.notebook)}
    unchanged = {place for place, cell in enumerate(cells) if _trimmed(cell.source) in originals}
    given = {
        place: Cell(cell.source, originals.get(_trimmed(cell.source), True))
        for place, cell in enumerate(cells)
        if place in unchanged or _is_check(cell) or place in places.values()
    }
    written = [names(cell.source) for place, cell in enumerate(cells) if place not in given]
    wanted = {exercise.name for exercise in lesson.exercises}.union(*(w.uses for w in written))
    cut = dict(zip(given, needed(wanted, [*given.values()]), strict=True))
    sources = [cut.get(place, cell.source) for place, cell in enumerate(cells)]
    return [
        Step(source, place not in unchanged, [each for each in places if places[each] == place])
        for place, source in enumerate([*sources, ""])
    ]


def shared(lesson: Lesson, steps: list[Step]) -> set[str]:
    """The names that the teacher's checks take from the student's notebook.

    These are the answers, and the lesson's classes if the student has left them alone. Two copies
    of a class would not do: an object of the one is never equal to an object of the other.
    """
    given = "\n".join(step.source for step in steps if not step.is_students)
    defined = {name: kind for kind, name in re.findall(r"^(def|class) (\w+)", given, re.MULTILINE)}
    changed = set().union(*(names(step.source).defines for step in steps if step.is_students))
    return {exercise.name for exercise in lesson.exercises} | {
        name
        for name, kind in defined.items()
        if kind == "class" and not depends_on(name, steps) & changed & defined.keys()
    }


def depends_on(name: str, steps: list[Step]) -> set[str]:
    """The name, and all those that its value may depend on."""
    return reached({name}, [names(step.source) for step in steps])


def preparation(lesson: Lesson, exercise: Exercise, known: set[str]) -> list[str]:
    """What an exercise's blank and its checks need from the teacher's cells above them."""
    sources = exercise.answer, exercise.check, further_cases(lesson, exercise)
    wanted = {name for source in sources for name in names(source).uses}
    return [*filter(None, needed(wanted, _above(exercise, lesson), known))]


def check_for(exercise: Exercise, notebook: NotebookNode) -> str:
    """The teacher's check, without any line that this copy of the lesson is too old to meet."""
    copy = "\n".join(cell.source for cell in notebook.cells)
    spared = [words for sign, words in _SPARED.items() if sign in copy]
    lines = exercise.check.splitlines(keepends=True)
    return "".join(line for line in lines if not any(words in line for words in spared))


def further_cases(lesson: Lesson, exercise: Exercise) -> str:
    """The cell of further cases, after any helpers of theirs that only the solutions have."""
    taught = {each.name for each in lesson.exercises} | names(exercise.check).defines
    taught = taught.union(*(names(cell.source).defines for cell in _above(exercise, lesson)))
    own = names(exercise.further)
    cells = [Cell(cell.source, shows=True) for cell in _runnable(lesson.solutions.cells)]
    helpers = needed(own.uses - own.defines, cells, taught) if exercise.further else []
    return "\n".join([*filter(None, helpers), exercise.further])


def never_set(lesson: Lesson, notebook: NotebookNode) -> list[Exercise]:
    """The exercises that were added to the end of a lesson after this copy was handed out.

    Such a copy still has the lesson's headings, but not even its prose names them.
    """
    words = set(re.findall(r"\w+", "\n".join(cell.source for cell in notebook.cells)))
    added = takewhile(lambda exercise: exercise.name not in words, reversed(lesson.exercises))
    return list(added) if "Exercise" in words else []


def shows_a_pass(exercise: Exercise, notebook: NotebookNode) -> bool:
    """Whether the output that was saved with an exercise's check says that it passed."""
    cells = _runnable(notebook.cells)
    checks = cells[_place_of_check(exercise.name, cells) :][:1]
    return any("✓ Passed" in str(cell.get("outputs")) for cell in checks)


def _runnable(cells: Sequence[NotebookNode]) -> list[NotebookNode]:
    """A `%%run_pytest` cell is a test file, which is slow to run and defines nothing."""
    code = [cell for cell in cells if cell.cell_type == "code"]
    return [cell for cell in code if not cell.source.lstrip().startswith("%%run_pytest")]


def _above(exercise: Exercise, lesson: Lesson) -> list[Cell]:
    cells = _runnable(lesson.notebook.cells)
    return [*map(_cell, takewhile(lambda cell: role(cell) != (CHECK, exercise.name), cells))]


def _cell(cell: NotebookNode) -> Cell:
    return Cell(cell.source, bool(cell.get("outputs")) or _is_check(cell))


def _is_check(cell: NotebookNode) -> bool:
    return role(cell)[0] in (CHECK, FURTHER)


def _trimmed(source: str) -> str:
    return source.replace("\r\n", "\n").strip()


def _place_of_check(name: str, cells: list[NotebookNode]) -> int:
    return next(_likely_checks(name, cells), len(cells))


def _likely_checks(name: str, cells: list[NotebookNode]) -> Iterator[int]:
    """First a cell that is marked as the check, and then one that passes `name` to a check."""
    yield from (place for place, cell in enumerate(cells) if role(cell) == (CHECK, name))
    for place, cell in enumerate(cells):
        defines, uses = names(cell.source)
        if name in uses - defines and re.search(r"\bcheck(_\w+)?\(", cell.source):
            yield place
