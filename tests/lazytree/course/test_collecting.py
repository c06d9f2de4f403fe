"""Whose each notebook is, and which lesson, however it was named and packed."""

import shutil
from pathlib import Path
from unicodedata import normalize
from zipfile import ZipFile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from lazytree.course.collecting import collect, recogniser
from lazytree.course.lessons import CourseError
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
    works = collect(RELEASED, lessons()).works
    assert {work.student for work in works} == {"a8cef0c", "7c37724", "b1d2b6f"}
    assert [work.file for work in works] == sorted(ZipFile(RELEASED).namelist())
    assert all(work.file.endswith(work.lesson.path.name) for work in works)


@pytest.mark.parametrize("pack", [lambda folder: folder, zipped], ids=["folder", "zip"])
@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({f"al/{ONE}": 2, f"bo/week/Copy of {TWO} (1)": 2}, [("al", 2), ("bo", 2)]),
        ({"al/x": 1, "al/x-Copy1": 1, "bo/x": 1}, [("al", 1), ("al", 1), ("bo", 1)]),
        ({f"al/{ONE}": 1, f"al/Copy of {ONE}": 1, "bo/x": 1}, [("al", 1), ("al", 1), ("bo", 1)]),
        ({"al/week 1/hw1": 1, "al/al_hw2": 2, "bo/bo/x": 1}, [("al", 1), ("al", 2), ("bo", 1)]),
        ({"lesson1/al": 1, "lesson1/bo": 1, "lesson2/al": 2}, [("al", 1), ("al", 2), ("bo", 1)]),
        ({"al/x": 1, "late/cy/x": 1}, [("al", 1), ("late/cy", 1)]),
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


@pytest.mark.parametrize("pack", [Path, zipped], ids=["folder", "zip"])
@pytest.mark.parametrize(
    ("files", "apart"),
    [
        ({"late/cy": 1, "late/di": 1}, ["late/cy", "late/di"]),
        ({"late/cy": 1, "late/di": 2}, ["late/cy", "late/di"]),
        ({f"late/cy/{ONE}": 1, f"late/di/{TWO}": 2}, ["late/cy", "late/di"]),
        ({f"late/cy_{ONE}": 1, f"late/di_{ONE}": 1}, ["late/cy", "late/di"]),
        ({f"late/{ONE}": 1, f"late/{ONE} (1)": 1}, ["late", f"late/{ONE} (1)"]),
        ({"late/hw": 1, "late/homework": 1}, ["late/homework", "late/hw"]),
        ({"Monday/ann/x": 1, "Friday/ann/x": 1}, ["Friday/ann", "Monday/ann"]),
        ({"lab1/ann/x": 1, "lab2/ann/x": 1}, ["lab1/ann", "lab2/ann"]),
        ({"cy/x": 1, "late/cy/x": 1}, ["cy", "late/cy"]),
        ({"homework": 1, "homework (1)": 1}, ["homework", "homework (1)"]),
    ],
)
def test_in_doubt_each_notebook_has_a_row_and_the_teacher_is_told(files, apart, pack, tmp_path):
    pile = collect(pack(hand_in(tmp_path / "in", {"al/x": 1, **files})), lessons())
    assert [*pile.students] == ["al", *apart]
    assert sorted(work.student for work in pile.works) == sorted(pile.students)
    assert pile.doubts == [apart]


def test_a_section_has_a_row_for_a_student_who_sent_no_lesson(tmp_path):
    files = {"Monday/ann/x.ipynb": 1, "Monday/ann/data/a.csv": "", "Monday/bob/x.ipynb": 1}
    download(
        tmp_path, files | {"Monday/cy/essay.pdf": "", "Friday/di/x.ipynb": 1, "Monday/a.csv": ""}
    )
    students = collect(tmp_path, lessons()).students
    assert [*students] == ["Friday/di", "Monday/ann", "Monday/bob", "Monday/cy"]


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
    for name in (
        "s-2/mine.py",
        "s-2/tictactoe.py",
        "s-10/cut.ipynb",
        "essay.pdf",
        "cut.zip",
        "stray.py",
    ):
        (tmp_path / name).write_text("{")
    students, [work], unplaced, _ = collect(tmp_path, lessons())
    assert ([*students], work.modules) == (["s-2", "s-10"], {"mine.py": b"{"})
    assert {file: (student, reason[:20]) for student, file, reason in unplaced} == {
        "cut.zip": ("", "it cannot be unzippe"),
        "essay.pdf": ("", "it is not a notebook"),
        "stray.py": ("", "it is not a notebook"),
        "s-2/tictactoe.py": ("s-2", "it would hide the li"),
        "s-10/cut.ipynb": ("s-10", "it cannot be read as"),
        "s-2/notes.ipynb": ("s-2", "it is not like any o"),
    }
    with pytest.raises(CourseError, match=r"cut\.zip cannot be read as a zip"):
        collect(tmp_path / "cut.zip", lessons())


AT, LATER = "attempt_2026-02-01-10-00-00", "attempt_2026-02-02-09-30-00"
FILE, TEXT = "assignsubmission_file", "assignsubmission_onlinetext_"
FEB = "Feb 1, 2026 1000 AM"

# What each file holds: a lesson, by its number, or a text. Then each row, with its lessons.
DOWNLOADS = {
    "Canvas": (
        {
            f"leeann_101_9001_{ONE}.ipynb": 1,
            f"leeann_101_9002_{ONE}-1.ipynb": 1,
            "leeann_LATE_101_9003_hw_10_20_b.ipynb": 2,
            "leeann_202_9004_homework.ipynb": 1,
            "wubo_303_9005_essay.pdf": "",
            "oz_cy_late_404_text.html": "",
        },
        {"leeann 101": [1, 1, 2], "leeann 202": [1], "oz_cy": [], "wubo": []},
    ),
    "Canvas, one student": (
        {"leeann_101_9001_a.ipynb": 1, "leeann_LATE_101_9002_b.ipynb": 1},
        {"leeann": [1, 1]},
    ),
    "Canvas, anonymous": (
        {
            "anon_aB3xZ_9001_x.ipynb": 1,
            "LATE_anon_aB3xZ_9002_hw_10_20_x.ipynb": 2,
            "LATE_anon_Ab3xZ_9003_x.ipynb": 1,
            "anon_12345_text.html": "",
        },
        {"anon aB3xZ": [1, 2], "anon Ab3xZ": [1], "anon 12345": []},
    ),
    "Canvas, a folder for each lesson": (
        {"1/al_11_91_x.ipynb": 1, "1/bo_12_92_x.ipynb": 1, "2/al_11_93_x.ipynb": 2},
        {"al": [1, 2], "bo": [1]},
    ),
    "Blackboard": (
        {
            f"Lab_1_ann_lee_{AT}_x.ipynb": 1,
            f"Lab_1_ann_lee_{LATER}_x_2.ipynb": 1,
            f"Lab_1_bo_lee_{AT}_x.ipynb": 1,
            f"Lab_1_cy_{AT.replace('attempt', 'poging')}.txt": "Naam: Cy Oz (cy)",
        },
        {"ann_lee": [1, 1], "bo_lee": [1], "cy": []},
    ),
    "Blackboard, two tasks": (
        {
            f"Lab_1_a_lee_{AT}_x.ipynb": 1,
            f"Lab_1_a_lee_{AT}.txt": "Name: Ann (Annie) Lee (a_lee)\r\nAssignment: Lab_1",
            f"Trees_a_lee_{AT}_x.ipynb": 2,
            f"Trees_a_lee_{AT}.txt": "Name: Ann (Annie) Lee (a_lee)\r\nAssignment: Trees",
        },
        {"a_lee": [1, 2]},
    ),
    "Moodle": (
        {
            f"Ann Lee_11_{FILE}_/x.ipynb": 1,
            f"Ann Lee_11_{TEXT}/onlinetext.html": "",
            f"Bo Wu_12_{FILE}/x.ipynb": 1,
            f"Bo Wu_13_{TEXT}/onlinetext.html": "",
            f"Cy Oz_14_{FILE}_hw_10_20_x.ipynb": 1,
        },
        {"Ann Lee": [1], "Bo Wu 12": [1], "Bo Wu 13": [], "Cy Oz": [1]},
    ),
    "Moodle, whose ids change with the task": (
        {
            f"a/Al_11_{FILE}/x.ipynb": 1,
            f"a/Bo_12_{FILE}/x.ipynb": 1,
            f"b/Al_21_{FILE}/x.ipynb": 2,
            f"c/Bo_32_{FILE}/x.ipynb": 1,
        },
        {"Al": [1, 2], "Bo 12": [1], "Bo 32": [1]},
    ),
    "Brightspace": (
        {
            f"101-77 - Mary-Ann Lee - {FEB}/x.ipynb": 1,
            "101-77 - Mary-Ann Lee - 2 February 2026 930 PM/x.ipynb": 1,
            f"102-77 - Wu, Bo- {FEB} - my - copy.ipynb": 1,
            f"103-77 - Cy Oz - {FEB} - essay.pdf": "",
            "index.html": "",
        },
        {"Cy Oz": [], "Mary-Ann Lee": [1, 1], "Wu, Bo": [1]},
    ),
    "Google Classroom": (
        {
            "Ann Lee - Week 1 - Folds.ipynb": 1,
            "Ann Lee - Week 1 - Folds(1).ipynb": 1,
            "Bo Wu - Week 1 - Folds": 1,
            "Cy Oz - Week 1 - Folds.pdf": "",
            f"Ann Lee - {TWO}.ipynb": 2,
        },
        {"Ann Lee": [1, 1, 2], "Bo Wu": [1], "Cy Oz": []},
    ),
    "an export or a damaged file": (
        {
            f"al_{ONE}.ipynb": 1,
            "di.ipynb": 1,
            f"bo_{ONE}.pdf": "",
            "cy.ipynb": "{",
            "syllabus.pdf": "",
        },
        {"al": [1], "bo": [], "cy": [], "di": [1]},
    ),
    "not Canvas: one number for all": (
        {"cs_101_2026_al.ipynb": 1, "cs_101_2026_bo.ipynb": 1},
        {"cs_101_2026_al": [1], "cs_101_2026_bo": [1]},
    ),
    "not Canvas: a number for each": (
        {f"cs_101_{n}_x.ipynb": 1 for n in range(11, 15)},
        {f"cs_101_{n}_x": [1] for n in range(11, 15)},
    ),
    "not Canvas: the class's folder": (
        {"cs_101_2026_fall/al/x.ipynb": 1, "cs_101_2026_fall/bo/x.ipynb": 1},
        {"al": [1], "bo": [1]},
    ),
    "not Canvas: one name in each student's folder": (
        {"al/cs_101_2026_x.ipynb": 1, "bo/cs_101_2026_x.ipynb": 1},
        {"al": [1], "bo": [1]},
    ),
    "sorted into folders by the teacher": (
        {"al/leeal_11_91_x.ipynb": 1, "bo/wubo_12_92_x.ipynb": 1},
        {"al": [1], "bo": [1]},
    ),
}


def download(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        is_text = isinstance(content, str)
        text = content if is_text else nbformat.writes(without_ids(lesson(content).notebook))
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.mark.parametrize("pack", [Path, zipped, lambda it: it.parent], ids=["in", "zip", "above"])
@pytest.mark.parametrize("platform", DOWNLOADS)
def test_each_student_has_one_row(platform, pack, tmp_path):
    files, rows = DOWNLOADS[platform]
    students, works, unplaced, _ = collect(pack(download(tmp_path / "in", files)), lessons()[:2])
    lessons_of = {name: [w.lesson.number for w in works if w.student == name] for name in students}
    assert {name: sorted(numbers) for name, numbers in lessons_of.items()} == rows
    assert not [each for each in unplaced if each.file.endswith(".txt")]


@pytest.mark.parametrize(
    ("platform", "ids"),
    [
        ("Canvas", ["101", "202", "404", "303"]),
        ("Canvas, anonymous", ["12345", "Ab3xZ", "aB3xZ"]),
        ("Moodle", ["11", "12", "13", "14"]),
        ("Blackboard", ["ann_lee", "bo_lee", "cy"]),
        ("Google Classroom", ["", "", ""]),
    ],
)
def test_each_student_has_the_platforms_id(platform, ids, tmp_path):
    pile = collect(download(tmp_path, DOWNLOADS[platform][0]), lessons()[:2])
    assert [*pile.students.values()] == ids


def test_a_module_goes_to_its_own_student_under_its_own_name(tmp_path):
    files = {"al_11_91_x.ipynb": 1, "al_11_92_mine-1.py": "al", "bo_12_93_mine.py": "bo"}
    download(tmp_path / "in", files | {"cy_13_94_x.ipynb": 1})
    zipped(download(tmp_path / "in" / "di_14_95_all", {"x.ipynb": 1, "mine.py": "di"}))
    shutil.rmtree(tmp_path / "in" / "di_14_95_all")
    assert {work.student: work.modules for work in collect(tmp_path, lessons()).works} == {
        "al": {"mine.py": b"al"},
        "cy": {},
        "di": {"mine.py": b"di"},
    }


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_accents_in_a_zip_from_a_mac(form, tmp_path):
    name = normalize(form, "Zoë").encode()
    with ZipFile(packed := tmp_path / "in.zip", "w") as archive:
        for student in ("Q" * len(name), "O’Hara"):
            archive.writestr(f"{student}/x.ipynb", nbformat.writes(lesson(1).notebook))
    packed.write_bytes(packed.read_bytes().replace(b"Q" * len(name) + b"/x", name + b"/x"))
    assert placed(packed) == [("O’Hara", 1), ("Zoë", 1)]
