"""`lazytree-course copy` and `grade`, as a teacher runs them."""

import csv
import subprocess
import sys

import pytest
from nbformat.v4 import new_code_cell

from lazytree.course.__main__ import main
from lazytree.course.lessons import read
from lazytree.course.results import pages
from tests.lazytree.course.support import everything_in, lesson, lessons, save, solved


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Run the command in an empty folder, and give its exit code and all that it said."""
    monkeypatch.chdir(tmp_path)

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
    assert read(first) == lesson(1).notebook
    first.write_text("my work")
    code, said = command("copy out/new --solutions --lesson 1")
    assert (code, first.read_text()) == (0, "my work")
    assert "left alone" in said
    assert [read(path) for path in (out / "solutions").iterdir()] == [lesson(1).solutions]


def test_copy_leaves_out_further_cases_and_takes_along_data(command, sums, tmp_path):
    sums.notebook.cells.append(new_code_cell("# Further cases: halve\nsecret"))
    save(sums.notebook, sums.path)
    sums.path.with_name("data.csv").write_text("1,2")
    command("copy out --lessons own")
    assert read(tmp_path / "out" / "sums.ipynb").cells == sums.notebook.cells[:-1]
    assert (tmp_path / "out" / "data.csv").read_text() == "1,2"


def test_grade_writes_a_row_and_a_page_for_each_student(command, sums, tmp_path):
    folder = tmp_path / "in"
    writer = "from mine import halve\nopen('litter.txt', 'w').close()"
    save(solved(sums, halve=writer), folder / "=Zoë, <b>" / "Copy of sums (1).ipynb", "utf-8-sig")
    (folder / "=Zoë, <b>" / "mine.py").write_text("def halve(n): return n / 2")
    save(solved(sums, double="def double(n): return '<i>'"), folder / "slip" / "x.ipynb")
    save(sums.notebook, folder / "slip" / "sums.ipynb")
    (folder / "unread").mkdir()
    (folder / "unread" / "sums.ipynb").write_text("{")
    before = everything_in(folder)

    code, said = command("grade in --lessons own --csv marks.csv --feedback pages --jobs 2")

    assert (code, everything_in(folder)) == (0, before)
    assert list(csv.reader((tmp_path / "marks.csv").read_text("utf-8").splitlines())) == [
        ["student", "1.1-double", "1.2-halve", "total"],
        ["'=Zoë, <b>", "1", "1", "2"],
        ["slip", "0", "1", "1"],
        ["unread", "0", "0", "0"],
    ]
    for words in ("[3/3]", "Not counted: slip/sums.ipynb", "Could not place: unread/sums.ipynb"):
        assert words in said
    page = {path.stem: path.read_text("utf-8") for path in (tmp_path / "pages").iterdir()}
    assert "<h1>=Zoë, &lt;b&gt;: 2 of 2</h1>" in page["=Zoë, _b_"]
    assert "double(1) returned &#x27;&lt;i&gt;&#x27;" in page["slip"]
    assert "cannot be read" in page["unread"]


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
