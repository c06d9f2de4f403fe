"""Read lessons, and find the exercises in them.

An exercise is named after the one thing that the student defines. A comment on the first line of a
code cell says which part of it the cell is, so nothing is lost with a cell's id or metadata:

    # Answer: keep           blank in the lesson, and worked in the solutions
    # Check: keep            ends with an expression that gives a `Report`
    # Further cases: keep    a second check, which students are not given
"""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import count
from pathlib import Path
from typing import NamedTuple

import nbformat
from more_itertools import duplicates_everseen
from nbformat import NotebookNode

ANSWER, CHECK, FURTHER = "Answer", "Check", "Further cases"

# A wheel carries the lessons inside this package. A checkout has them at its top.
_PACKAGE = Path(__file__).resolve().parent
FOLDER = (_PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parents[1]) / "notebooks"

_COMMENT = re.compile(rf"\s*#\s*({ANSWER}|{CHECK}|{FURTHER})\s*:\s*(\w+)\s*$", re.I | re.M)
_LIKE_A_MARKER = re.compile(r"#+([\w\s]+):\s*([^\W\d]\w*)\W*")
_NEEDED_FILES = {".py", ".csv", ".json", ".txt"}
_ID = re.compile(rf"({ANSWER}|{CHECK})-(\w+)$".lower())


class CourseError(Exception):
    """A file or folder that cannot be used. The message says why."""


class Exercise(NamedTuple):
    """The sources of an exercise's cells. The last two are empty where there is no such cell."""

    label: str  # such as "1.2-keep"
    name: str
    answer: str
    check: str
    solution: str
    further: str


@dataclass(frozen=True, eq=False)
class Lesson:
    """The teacher's copy of a lesson. Without a file of solutions, `solutions` has no cells."""

    number: int
    path: Path
    notebook: NotebookNode
    solutions: NotebookNode
    exercises: tuple[Exercise, ...]

    @property
    def files(self) -> dict[str, bytes]:
        """The modules and data that lie beside the lesson, which it may import or open."""
        beside = [path for path in self.path.parent.glob("[!.]*") if path.is_file()]
        return {each.name: each.read_bytes() for each in beside if each.suffix in _NEEDED_FILES}


def read(path: Path) -> NotebookNode:
    """The notebook in a file."""
    return parse(path.read_bytes(), path.name)


def parse(data: bytes, name: str) -> NotebookNode:
    """A notebook from the bytes of its file. Only its cells have to be in order."""
    try:
        notebook: NotebookNode = nbformat.convert(nbformat.reader.reads(data), 4)
        if not all(cell.cell_type and isinstance(cell.source, str) for cell in notebook.cells):
            raise ValueError("a cell is damaged")
    except Exception as error:  # nbformat raises many kinds of error for a damaged file.
        raise CourseError(f"{name} cannot be read as a notebook: {error}") from error
    return notebook


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    """The cells that can be run."""
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def role(cell: NotebookNode) -> tuple[str, str]:
    """The part that a cell plays, and in which exercise. Both are empty for an ordinary cell.

    The ids `answer-NAME` and `check-NAME` serve in place of the comment.

    >>> role(nbformat.v4.new_code_cell("# Check: keep\\ncheck_pure(keep, cases)"))
    ('Check', 'keep')
    """
    found = _COMMENT.match(cell.source) or _ID.match(str(cell.get("id")))
    return (found[1].capitalize(), found[2]) if found and cell.cell_type == "code" else ("", "")


def answered(notebook: NotebookNode) -> list[str]:
    """The exercises that a notebook has a cell marked as the answer to."""
    return [name for part, name in dict.fromkeys(map(role, notebook.cells)) if part == ANSWER]


def marked(part: str, name: str, notebook: NotebookNode) -> NotebookNode:
    """The cell that plays this part in this exercise."""
    cells: dict[tuple[str, str], NotebookNode] = {role(cell): cell for cell in notebook.cells}
    return cells[part, name]


def with_solutions(lesson: Lesson) -> NotebookNode:
    """The lesson with each solution that there is typed in."""
    notebook = deepcopy(lesson.notebook)
    for exercise in lesson.exercises:
        marked(ANSWER, exercise.name, notebook).source = exercise.solution or exercise.answer
    return notebook


def course(folder: Path = FOLDER) -> list[Lesson]:
    """The lessons in a folder, each with its namesake in `solutions/`, if there is one.

    A lesson has the number that its file's name starts with. Those with none come last.
    """
    paths = sorted(folder.glob("[0-9]*.ipynb" if folder.resolve() == FOLDER else "[!.]*.ipynb"))
    numbers = {path: int(found[0]) for path in paths if (found := re.match(r"\d+", path.name))}
    spare = count(max(numbers.values(), default=0) + 1)
    lessons = [_lesson(numbers[path] if path in numbers else next(spare), path) for path in paths]
    labels = [exercise.label for lesson in lessons for exercise in lesson.exercises]
    if not labels:
        raise CourseError(
            f'{folder} has no notebook with an exercise: a cell that starts "# {ANSWER}: NAME", '
            f'and one that starts "# {CHECK}: NAME".'
        )
    for label in duplicates_everseen(labels):
        raise CourseError(f"two notebooks in {folder} have the exercise {label}. Renumber one.")
    unsolved = {each.name for one in lessons if not one.solutions.cells for each in one.exercises}
    for path in sorted(folder.glob("solutions/[!.]*.ipynb")) if unsolved else ():
        if not (folder / path.name).exists() and unsolved & {*answered(read(path))}:
            raise CourseError(f"{path} must have the same name as its lesson, or it is not used.")
    return sorted(lessons, key=lambda lesson: lesson.number)


def _lesson(number: int, path: Path) -> Lesson:
    notebook, solved = read(path), path.parent / "solutions" / path.name
    solutions = read(solved) if solved.exists() else nbformat.v4.new_notebook()
    exercises = _exercises(number, _parts(notebook, path), _parts(solutions, solved), path)
    return Lesson(number, path, notebook, solutions, tuple(exercises))


def _parts(notebook: NotebookNode, path: Path) -> dict[tuple[str, str], str]:
    for line in _near_markers(notebook):
        raise CourseError(
            f'{path} has "{line}", which is nearly a marker. A marker is the first line of a code '
            f'cell, and reads "# {ANSWER}: NAME", "# {CHECK}: NAME" or "# {FURTHER}: NAME". '
            "Mend the line, or reword it if it is only a comment."
        )
    cells = [cell for cell in notebook.cells if any(role(cell))]
    for part, name in duplicates_everseen(map(role, cells)):
        raise CourseError(f'{path} has two cells marked "# {part}: {name}". Rename one.')
    return {role(cell): cell.source for cell in cells}


def _near_markers(notebook: NotebookNode) -> Iterator[str]:
    """The lines that look meant as a marker, and are not one.

    Any comment that starts like "further cases" counts, since nothing else would show that they
    had been lost. The others count only in the form "# WORDS: NAME", at the top of a cell.
    """
    for cell in notebook.cells:
        part, lines = role(cell)[0], [line.strip() for line in cell.source.strip().splitlines()]
        if not part and lines and (found := _LIKE_A_MARKER.fullmatch(lines[0])):
            has_cases = found[1].strip().endswith("cases") and found[2] in answered(notebook)
            if has_cases or _is_like(found[1], ANSWER, CHECK, FURTHER):
                yield lines[0]
        for line in lines if cell.cell_type == "code" and part != FURTHER else ():
            found = re.match(r"#+\W*(\w+)\W+(\w+)", line)
            if found and _is_like(found[1], "further") and _is_like(found[2], "cases"):
                yield line


def _is_like(words: str, *spellings: str) -> bool:
    lower = [each.lower() for each in spellings]
    return bool(get_close_matches(words.strip().lower(), lower, cutoff=0.7))


def _exercises(
    number: int, given: dict[tuple[str, str], str], solved: dict[tuple[str, str], str], path: Path
) -> Iterator[Exercise]:
    for place, name in enumerate(dict.fromkeys(name for _, name in [*given, *solved]), 1):
        for part in (ANSWER, CHECK):
            if (part, name) not in given:
                raise CourseError(f'{path} needs a code cell that starts "# {part}: {name}".')
        yield Exercise(
            label=f"{number}.{place}-{name}",
            name=name,
            answer=given[ANSWER, name],
            check=given[CHECK, name],
            solution=solved.get((ANSWER, name), ""),
            further=(given | solved).get((FURTHER, name), ""),
        )
