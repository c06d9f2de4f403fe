"""Whose each notebook is, and which lesson, however it was named and packed."""

import shutil
from zipfile import ZipFile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from lazytree.course.collecting import collect
from lazytree.course.lessons import CourseError
from lazytree.course.recognising import recogniser
from tests.lazytree.course.support import RELEASED, lesson, lessons, save, solved, without_ids

ONE, TWO = "01-functions-and-folds", "02-lazy-trees"


def hand_in(folder, files):
    for name, number in files.items():
        save(without_ids(lesson(number).notebook), folder / f"{name}.ipynb")
    return folder


def placed(source):
    return sorted((work.student, work.lesson.number) for work in collect(source, lessons()).works)


def zipped(folder):
    shutil.make_archive(str(folder), "zip", folder)
    return folder.with_suffix(".zip")


def test_every_lesson_is_known_by_its_content():
    recognise = recogniser(lessons())
    for each in lessons():
        answers = [new_code_cell(exercise.solution) for exercise in each.exercises]
        for notebook in (without_ids(solved(each)), each.solutions, new_notebook(cells=answers)):
            assert recognise(notebook) is each
        assert (
            recogniser([other for other in lessons() if other is not each])(each.notebook) is None
        )
    assert recognise(new_notebook(cells=[new_code_cell("def keep(): ...")])) is None


def test_the_released_lessons_are_known():
    assert placed(RELEASED) == [("student", number) for number in range(1, 9)]


@pytest.mark.parametrize("pack", [lambda folder: folder, zipped], ids=["folder", "zip"])
@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({f"al/{ONE}": 2, f"bo/week/Copy of {TWO} (1)": 2}, [("al", 2), ("bo", 2)]),
        ({"al/x": 1, "al/y": 1, "bo/x": 1}, [("al", 1), ("al", 1), ("bo", 1)]),
        ({f"al/{ONE}": 1, f"al/{TWO}": 2}, [("al", 1), ("al", 2)]),
        ({"all/al/x": 1, "all/bo/x": 1}, [("al", 1), ("bo", 1)]),
        ({"a/b/al": 1, "a/b/bo": 1}, [("al", 1), ("bo", 1)]),
        (
            {f"al_{ONE}": 1, f"{TWO} - al (1)": 2, "bo-lesson1": 1},
            [("al", 1), ("al", 2), ("bo", 1)],
        ),
        ({"student-1": 1, "student-2": 2}, [("student-1", 1), ("student-2", 2)]),
        ({ONE: 1, f"Copy of {TWO} (1)": 2}, [("in", 1), ("in", 2)]),
        ({TWO: 2, f"{TWO} (1)": 2}, [(TWO, 2), (f"{TWO} (1)", 2)]),
        ({f"al_{ONE}": 1, f"al_{ONE} (1)": 1, f"al_{TWO}": 2}, [("al", 1), ("al", 1), ("al", 2)]),
        ({"al": 1, "al (1)": 1}, [("al", 1), ("al (1)", 1)]),
        ({"al/x": 1, "bo": 1, ONE: 1}, [(ONE, 1), ("al", 1), ("bo", 1)]),
    ],
)
def test_whose_each_notebook_is(files, expected, pack, tmp_path):
    assert placed(pack(hand_in(tmp_path / "in", files))) == expected


def test_a_zip_for_each_student_and_a_single_notebook(tmp_path):
    for name in ("al", "bo"):
        shutil.rmtree(zipped(hand_in(tmp_path / name, {ONE: 1})).with_suffix(""))
    assert placed(tmp_path) == [("al", 1), ("bo", 1)]
    assert placed(hand_in(tmp_path, {"cy": 2}) / "cy.ipynb") == [("cy", 2)]


def test_a_zip_from_windows_or_a_mac(tmp_path):
    with ZipFile(tmp_path / "in.zip", "w") as archive:
        for name in ("al\\x.ipynb", "../bo/x.ipynb", "__MACOSX/al/._x.ipynb"):
            archive.writestr(name, nbformat.writes(lesson(1).notebook))
    assert placed(tmp_path / "in.zip") == [("al", 1), ("bo", 1)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_is_no_matter(encoding, tmp_path):
    save(lesson(1).notebook, tmp_path / "al.ipynb.txt", encoding)
    assert placed(tmp_path) == [("al", 1)]


def test_what_cannot_be_placed_is_listed(tmp_path):
    hand_in(tmp_path, {"s-2/x": 1, "s-2/.ipynb_checkpoints/x": 1})
    (tmp_path / "s-10").mkdir()
    (tmp_path / "s-2" / "loop").symlink_to(tmp_path)
    save(new_notebook(cells=[new_code_cell("1 + 1")]), tmp_path / "s-2" / "notes.ipynb")
    for name in ("s-2/mine.py", "s-10/cut.ipynb", "essay.pdf", "cut.zip", "stray.py"):
        (tmp_path / name).write_text("{")
    students, [work], unplaced = collect(tmp_path, lessons())
    assert (students, work.modules) == (["s-2", "s-10"], {"mine.py": b"{"})
    assert {file: (student, reason[:20]) for student, file, reason in unplaced} == {
        "cut.zip": ("", "it cannot be unzippe"),
        "essay.pdf": ("", "it is not a notebook"),
        "stray.py": ("", "it is not a notebook"),
        "s-10/cut.ipynb": ("s-10", "it cannot be read as"),
        "s-2/notes.ipynb": ("s-2", "it is not like any o"),
    }
    with pytest.raises(CourseError, match=r"cut\.zip cannot be read as a zip"):
        collect(tmp_path / "cut.zip", lessons())
