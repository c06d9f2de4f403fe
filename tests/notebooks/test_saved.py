"""The notebooks as they are committed. Nothing here starts a kernel."""

import ast
import re
from importlib import import_module

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lazytree.course.handouts import ABOUT_THE_CHECKS
from lazytree.course.lessons import ANSWER, CHECK, FURTHER, marked, role
from lazytree.course.slicing import names
from notebooks.tools.course import FOLDER, LESSONS, SOLUTIONS, exercises, read
from notebooks.tools.refresh import WIDGET_VIEW, cleaned
from tests.notebooks.prose import printed, prose, unsupported_numbers

NOTEBOOKS = [*LESSONS, *(SOLUTIONS / lesson.name for lesson in LESSONS)]
PUBLIC_MODULES = {
    "lazytree",
    "lazytree.charts",
    "lazytree.adapters",
    "lazytree.curried",
    "lazytree.games",
    "lazytree.reference",
    "lazytree.testing",
    "lazytree.testing.strategies",
    "lazytree.widgets",
    "tictactoe",
}

every_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
every_notebook = pytest.mark.parametrize(
    "path", NOTEBOOKS, ids=lambda path: f"{path.parent.name}/{path.stem}"
)


def code_cells(path):
    return [cell for cell in read(path).cells if cell.cell_type == "code"]


def test_the_lessons_are_numbered_without_a_gap():
    assert [int(lesson.name[:2]) for lesson in LESSONS] == list(range(1, len(LESSONS) + 1))


@every_notebook
def test_it_was_run_from_top_to_bottom_without_error(path):
    cells = code_cells(path)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    outputs = [output for cell in cells for output in cell.outputs]
    assert not [out for out in outputs if out.output_type == "error" or out.get("name") == "stderr"]


@every_notebook
def test_it_is_valid_clean_and_small(path):
    notebook, text = read(path), path.read_text(encoding="utf-8")
    nbformat.validate(notebook)
    assert notebook == cleaned(notebook)
    assert notebook.metadata.kernelspec.name == "python3"
    assert "vnd.jupyter.widget" not in text
    assert not re.findall(r"(?<![\w+/])/(?:tmp|home|Users|usr|var|work)/|site-packages", text)
    assert len(text) < 400_000


def test_cleaning_keeps_only_the_still_picture_of_a_widget():
    output = new_output("display_data", {WIDGET_VIEW: {"model_id": "1"}, "text/html": "<img>"})
    cell = new_code_cell(outputs=[output], metadata={"execution": {"iopub.status.idle": "noon"}})
    notebook = cleaned(new_notebook(cells=[cell], metadata={"widgets": {}}))
    assert notebook.cells[0].outputs[0].data == {"text/html": "<img>"}
    assert notebook.cells[0].metadata == {}
    assert "widgets" not in notebook.metadata


@every_notebook
def test_it_imports_only_public_names(path):
    for cell in code_cells(path):
        for statement in ast.walk(ast.parse(re.sub("(?m)^%", "#", cell.source))):
            module = statement.module if isinstance(statement, ast.ImportFrom) else ""
            if module.startswith(("lazytree", "tictactoe")):
                assert module in PUBLIC_MODULES
                assert {each.name for each in statement.names} <= {*import_module(module).__all__}


@every_lesson
def test_a_lesson_has_goals_exercises_and_a_recap(path):
    notebook = read(path)
    assert "**Goals.**" in notebook.cells[0].source
    assert notebook.cells[-1].source.count("## Recap") == 1
    count = len(exercises(notebook))
    assert count >= 3
    numbers = re.findall(r"^### Exercise (\d+\.\d+)", prose(notebook), re.MULTILINE)
    assert numbers == [f"{int(path.name[:2])}.{place + 1}" for place in range(count)]


@every_lesson
def test_any_exercise_can_be_skipped(path):
    """No cell uses a name that only another exercise's cells have defined, but for its blank."""
    owners = {name: {None} for name in exercises(read(path))}
    for cell in code_cells(path):
        if cell.source.startswith("%%"):
            continue
        owner, code = role(cell)[1] or None, names(cell.source)
        for defined in code.defines:
            owners.setdefault(defined, set()).add(owner)
        assert {used for used in code.uses if not owners.get(used, {None}) & {None, owner}} == set()


@every_lesson
def test_the_solutions_face_the_same_checks(path):
    lesson, solutions = read(path), read(SOLUTIONS / path.name)
    assert exercises(solutions) == exercises(lesson)
    for name in exercises(lesson):
        blank, solved = (marked(CHECK, name, each) for each in (lesson, solutions))
        assert blank.source == solved.source
        assert printed(blank).startswith("○ Not solved yet")
        assert printed(solved).startswith("✓ Passed")


@every_lesson
def test_a_lesson_gives_away_no_further_cases(path):
    assert {role(cell)[0] for cell in code_cells(path)} == {"", ANSWER, CHECK}
    assert FURTHER in {role(cell)[0] for cell in code_cells(SOLUTIONS / path.name)}


@every_lesson
def test_a_lesson_folds_only_its_checks_and_says_that_further_cases_exist(path):
    for cell in read(path).cells:
        assert (cell.metadata.get("jupyter") == {"source_hidden": True}) == (role(cell)[0] == CHECK)
    assert prose(read(path)).count(ABOUT_THE_CHECKS) == 1


@every_lesson
def test_the_numbers_in_the_prose_are_in_the_outputs(path):
    assert unsupported_numbers(read(path)) == set()


def test_a_wrong_number_in_the_prose_is_noticed():
    cells = [
        new_markdown_cell("## Part 1.5\nIt has 5,478 positions, 765 keys, 99 ends and 0.25 left."),
        new_code_cell("assert keys == 765\n99", outputs=[new_output("stream", text="(0, 5478)")]),
    ]
    assert unsupported_numbers(new_notebook(cells=cells)) == {99, 0.25}


@every_lesson
def test_the_prose_quotes_no_time(path):
    assert not re.findall(r"\d\s*(?:[µm]?s|(?:milli)?seconds?|times as fast)\b", prose(read(path)))


@pytest.mark.parametrize("path", [*NOTEBOOKS, FOLDER / "README.md"], ids=lambda path: path.stem)
def test_links_lead_somewhere(path):
    text = prose(read(path)) if path.suffix == ".ipynb" else path.read_text(encoding="utf-8")
    links = re.findall(r"\]\(([^):#]+)[)#]", text)
    assert [link for link in links if not (path.parent / link).exists()] == []


@every_lesson
def test_the_teachers_page_counts_the_exercises(path):
    page = (FOLDER / "README.md").read_text(encoding="utf-8")
    (row,) = (line for line in page.splitlines() if f"]({path.name})" in line)
    assert int(row.split("|")[3]) == len(exercises(read(path)))
