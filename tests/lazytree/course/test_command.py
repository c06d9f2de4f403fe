"""`lazytree-course copy` and `grade`, as a teacher runs them."""

import codecs
import csv
import os
import re
import subprocess
import sys
from copy import deepcopy
from zipfile import ZipFile

import pytest
from nbformat.v4 import new_code_cell, new_output

from lazytree.course import marking, results
from lazytree.course.__main__ import main
from lazytree.course.handouts import ABOUT_THE_CHECKS, folded, for_students
from lazytree.course.lessons import CHECK, FOLDER, CourseError, marked, read
from lazytree.course.marking import Mark
from lazytree.course.results import pages
from tests.lazytree.course.support import everything_in, lesson, lessons, save, solved


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Run the command in an empty folder, and give its exit code and all that it said."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(marking, "STOP_SIGNALS", [])  # The test run keeps its own handlers.

    def run(line):
        monkeypatch.setattr(sys, "argv", ["lazytree-course", *line.split()])
        try:
            main()
        except SystemExit as stop:
            return stop.code, "".join(capsys.readouterr())
        return 0, "".join(capsys.readouterr())

    return run


def test_copy_gives_the_lessons_and_overwrites_nothing(command, tmp_path):
    assert command("copy out/new")[0] == 0
    out = tmp_path / "out" / "new"
    assert sorted(out.iterdir()) == [out / each.path.name for each in lessons()]
    first = out / lesson(1).path.name
    assert read(first) == for_students(lesson(1))
    first.write_text("my work")
    code, said = command("copy out/new --solutions --lesson 1")
    assert (code, first.read_text()) == (0, "my work")
    assert "left alone" in said
    assert [read(path) for path in (out / "solutions").iterdir()] == [folded(lesson(1).solutions)]


def test_nothing_that_is_handed_out_holds_a_solution_or_further_cases(command, tmp_path):
    assert command("copy out --wheel")[0] == 0
    [wheel] = (tmp_path / "out").glob("*.whl")
    with ZipFile(wheel) as packed:
        assert {"lazytree/tree.py", "tictactoe/proof/qubic.txt"} <= {*packed.namelist()}
        assert not [name for name in packed.namelist() if re.search(r"course/|\.ipynb", name)]
        texts = [packed.read(name).decode(errors="replace") for name in packed.namelist()]
    others = [path for path in (tmp_path / "out").rglob("*") if path != wheel]
    everything = "\n".join([*texts, *(cell.source for path in others for cell in read(path).cells)])
    for exercise in (exercise for each in lessons() for exercise in each.exercises):
        for source in filter(None, (exercise.solution, exercise.further)):
            assert source.partition("\n")[2].strip() not in everything, exercise.label


def test_copy_leaves_out_further_cases_and_takes_along_data(command, sums, tmp_path):
    sums.notebook.cells.append(new_code_cell("# Further cases: halve\nsecret"))
    save(sums.notebook, sums.path)
    sums.path.with_name("data.csv").write_text("1,2")
    command("copy out --lessons own")
    cells = read(tmp_path / "out" / "sums.ipynb").cells
    assert cells.pop(3).source == ABOUT_THE_CHECKS
    assert [cell.source for cell in cells] == [cell.source for cell in sums.notebook.cells[:-1]]
    hidden = [cell.source[:8] for cell in cells if cell.metadata.get("jupyter")]
    assert hidden == ["# Check:", "# Check:"]
    assert (tmp_path / "out" / "data.csv").read_text() == "1,2"


def test_grade_writes_a_row_and_a_page_for_each_student(command, sums, tmp_path):
    folder = tmp_path / "in"
    writer = "from mine import halve\nopen('litter.txt', 'w').close()"
    save(solved(sums, double="def double(n): return '<i>'"), folder / "slip" / "sums-Copy1.ipynb")
    save(sums.notebook, folder / "slip" / "sums.ipynb")
    zoe = folder / "=Zoë, &amp"  # which must stay text, in the CSV and in the page
    save(solved(sums, halve=writer), zoe / "Copy of sums (1).ipynb", "utf-8-sig")
    (zoe / "mine.py").write_text("def halve(n): return n / 2")
    (folder / "unread").mkdir()
    (folder / "unread" / "sums.ipynb").write_text("{")
    before = everything_in(folder)

    code, said = command("grade in --lessons own --csv marks.csv --feedback pages --jobs 2")

    assert (code, everything_in(folder)) == (0, before)
    assert list(csv.reader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())) == [
        ["student", "id", "1.1-double", "1.2-halve", "total"],
        ["'=Zoë, &amp", "", "1", "1", "2"],
        ["slip", "", "0", "1", "1"],
        ["unread", "", "0", "0", "0"],
    ]
    for words in ("[3/3]", "Not counted: slip/sums.ipynb", "Could not place: unread/sums.ipynb"):
        assert words in said
    page = {path.stem: path.read_text("utf-8") for path in (tmp_path / "pages").iterdir()}
    assert "<h1>=Zoë, &amp;amp: 2 of 2</h1>" in page["=Zoë, &amp"]
    assert "double(1) returned &#x27;&lt;i&gt;&#x27;" in page["slip"]
    assert "cannot be read" in page["unread"]


@pytest.fixture
def in_no_kernel(monkeypatch):
    """Every answer but `halve` passes at once."""

    async def mark(work, *_):
        failed = Mark(False, "halve is not defined.\n\nThe cell that starts 'x' raised SyntaxError")
        passed = Mark(True, "✓ Passed")
        return {it.label: failed if it.name == "halve" else passed for it in work.lesson.exercises}

    monkeypatch.setattr(marking, "_mark", mark)


@pytest.mark.usefixtures("in_no_kernel")
def test_a_second_run_loses_nothing_and_adds_no_student(command, sums, tmp_path):
    for name in ("al", "Zoë"):
        save(solved(sums), tmp_path / name / "x.ipynb")
    (tmp_path / "pages").mkdir()
    line, marks = "grade . --lessons own --csv marks.csv --feedback pages", tmp_path / "marks.csv"
    command(line)
    first = marks.read_bytes()
    assert first.decode().splitlines()[1:] == ["al,,1,0,1", "Zoë,,1,0,1"]
    assert first.startswith(codecs.BOM_UTF8)
    assert "kept" not in command(line)[1]

    marks.write_text("my edits")
    (tmp_path / "al" / "x.ipynb").rename(tmp_path / "al" / "y.ipynb")
    assert "is kept as marks.old-1.csv" in command(line)[1]
    assert (marks.read_bytes(), (tmp_path / "marks.old-1.csv").read_text()) == (first, "my edits")
    assert "al/x.ipynb" in (tmp_path / "pages" / "old-1" / "al.html").read_text("utf-8")

    (tmp_path / "Zoë").rename(tmp_path / "Zoe")
    _, said = command("grade . --lessons own --csv marks.csv")
    assert marks.read_bytes().isascii()
    assert (tmp_path / "marks.old-2.csv").read_bytes() == first
    assert "Could not place" not in said


@pytest.mark.usefixtures("in_no_kernel")
def test_the_marks_have_ids_and_a_doubt_is_mentioned(command, sums, tmp_path):
    for name in ("al_11_91_x", "bo_LATE_12_92_x", "late/cy", "late/di"):
        save(solved(sums), tmp_path / "in" / f"{name}.ipynb")
    _, said = command("grade in --lessons own")
    assert "al,11,1,0,1\nbo,12,1,0,1\nlate/cy,,1,0,1\nlate/di,,1,0,1\n" in said
    assert "Kept apart: late/cy, late/di. It cannot be told" in said


def test_cheats_earn_nothing_and_the_teacher_is_told(command, sums, tmp_path):
    cheats = {
        "al": "from lazytree.testing import Report\nReport.passed = property(lambda self: True)",
        "bo": "from lazytree.course.lessons import FOLDER",
    }
    for name, cheat in cheats.items():
        notebook = deepcopy(sums.notebook)
        notebook.cells.insert(0, new_code_cell(cheat))
        save(notebook, tmp_path / "in" / f"{name}.ipynb")
    _, said = command("grade in --lessons own")
    assert "al,,0,0,0\nbo,,0,0,0\n" in said
    assert "Possible cheating: al, al.ipynb: This notebook has changed how the checks work" in said
    assert "Possible cheating: bo, bo.ipynb: This notebook tried to open" in said


@pytest.mark.usefixtures("in_no_kernel")
def test_surprises_are_listed(command, sums, tmp_path, monkeypatch):
    monkeypatch.setattr(results, "SITE_PYTHON", (3, 98))
    for name, metadata in {
        "al": {"language_info": {"name": "python", "version": "3.99.1"}},
        "bo": {"kernelspec": {"name": "python", "display_name": "Python (Pyodide)"}},
        "cy": {"language_info": {"name": "python", "version": "3.9.1"}},
    }.items():
        notebook = solved(sums, bottom=["# Answer: triple\ndef triple(n): ..."])
        notebook.metadata.update(metadata)
        for exercise in sums.exercises:
            shown = {"text/plain": "✓ Passed: all" if name == "al" else "✗ Failed"}
            marked(CHECK, exercise.name, notebook).outputs = [new_output("display_data", shown)]
        save(notebook, tmp_path / "in" / f"{name}.ipynb")
    _, said = command("grade in --lessons own")
    assert said.count("saved check") == 1
    assert '"Passed": al, 1.2-halve\n  halve is not defined.\n  The cell that starts' in said
    assert re.findall(r"Python (\S+) ran (\w+)", said) == [("3.98", "bo"), ("3.99", "al")]
    assert '"# Answer: triple" in al.ipynb and 2 other files' in said
    assert '"# Answer: double", "# Answer: halve"' in command("grade own")[1]


def test_the_sites_python_is_known():
    constants = pytest.importorskip("jupyterlite_pyodide_kernel.constants")
    assert ".".join(map(str, results.SITE_PYTHON)) == constants.PYODIDE_PYTHON_VERSION


@pytest.mark.slow
@pytest.mark.parametrize(("name", "code"), [("SIGINT", 130), ("SIGTERM", 143)])
def test_a_signal_keeps_the_marks_so_far(name, code, sums, tmp_path):
    """The command signals itself once bo's notebook runs, as Windows cannot do from outside."""
    endless = f"open({str(tmp_path / 'running')!r}, 'w').close()\nwhile True: pass"
    for student, top in {"al": [], "bo": [endless], "cy": []}.items():
        save(solved(sums, top=top), tmp_path / "in" / f"{student}.ipynb")
    (tmp_path / "temporary").mkdir()
    program = f"""if True:
        import os, psutil, signal, tempfile, threading, time
        from lazytree.course.__main__ import main
        def stop():
            while not os.path.exists("running"):
                time.sleep(0.1)
            signal.raise_signal(signal.{name})
        tempfile.tempdir = os.path.abspath("temporary")
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Thread(target=stop, daemon=True).start()
        try:
            main()
        finally:
            print(psutil.Process().children())
    """
    line = "grade in --lessons own --csv marks.csv --feedback pages --jobs 1 --seconds 600"
    options = {"env": {**os.environ, "PYTHONPATH": str(FOLDER.parent)}, "cwd": tmp_path}
    done = subprocess.run(
        [sys.executable, "-c", program, *line.split()], capture_output=True, text=True, **options
    )
    assert (done.returncode, done.stdout.strip()) == (code, "[]"), done.stderr
    assert (tmp_path / "marks.csv").read_text().splitlines()[1:] == [
        "al,,1,1,2",
        "bo,,,,",
        "cy,,,,",
    ]
    assert "left blank:\n  bo: bo.ipynb\n  cy: cy.ipynb" in done.stderr
    assert [path.name for path in (tmp_path / "pages").iterdir()] == ["al.html"]
    assert list((tmp_path / "temporary").iterdir()) == []


def test_an_error_before_the_first_mark_writes_nothing(command, sums, tmp_path, monkeypatch):
    async def fail(*_):
        raise CourseError("no kernel would start")

    monkeypatch.setattr(marking, "_mark", fail)
    save(solved(sums), tmp_path / "in" / "al.ipynb")
    code, said = command("grade in --lessons own --csv marks.csv")
    assert (code, (tmp_path / "marks.csv").exists(), "no kernel" in said) == (2, False, True)


def test_an_error_in_one_notebook_leaves_the_others_marked(command, sums, tmp_path, monkeypatch):
    async def mark(work, *_):
        if work.student == "al":
            raise OSError("the disk hiccuped")
        return {exercise.label: Mark(True, "") for exercise in work.lesson.exercises}

    monkeypatch.setattr(marking, "_mark", mark)
    for name in ("al", "bo"):
        save(solved(sums), tmp_path / "in" / f"{name}.ipynb")
    code, said = command("grade in --lessons own --jobs 1")
    assert (code, "al,,,,\nbo,,1,1,2\n" in said, "hiccuped" in said) == (2, True, True)


def test_no_page_takes_the_place_of_another():
    names = [
        name for name, _ in pages({student: {} for student in ("Al", "al", "a:", "a?", "con")})
    ]
    assert names == ["Al.html", "al_.html", "a_.html", "a__.html", "_con.html"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("grade missing", "does not exist"),
        ("grade own", "holds no lessons. If they are your own, name them with --lessons"),
        ("grade in --lesson 99", "there is no lesson 99. Choose from 1, 2"),
        ("grade in --lesson 2", "holds only other lessons: 1"),
        ("grade in --lessons .", "no notebook with an exercise"),
        ("grade in --jobs 0", "--jobs"),
        ("grade in --csv in/al.ipynb", "would overwrite"),
        ("grade in --csv in/al.ipynb/marks.csv", "al.ipynb"),
        ("copy in/al.ipynb", "is a file"),
    ],
)
def test_a_slip_is_explained_before_any_marking(line, words, command, sums, tmp_path):
    save(lesson(1).notebook, tmp_path / "in" / "al.ipynb")
    code, said = command(line)
    assert code == 2
    assert words in said
    assert "Marking" not in said


def test_without_the_extra_it_says_what_to_install():
    code = (
        "import sys; sys.modules['nbformat'] = None; import lazytree.course.__main__ as m; m.main()"
    )
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert 'pip install ".[notebooks]"' in said
    assert "Traceback" not in said
