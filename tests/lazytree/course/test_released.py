"""The lessons that each release handed out can still be marked."""

import pytest

from lazytree.course.collecting import collect
from lazytree.course.lessons import ANSWER, answered, marked
from tests.lazytree.course.support import RELEASED, failures, lesson, lessons, solved, without_ids

pytestmark = pytest.mark.notebooks
WORKS = {(work.student, work.lesson.number): work for work in collect(RELEASED, lessons()).works}


@pytest.mark.parametrize("work", WORKS.values(), ids=lambda work: work.file)
def test_a_released_lesson_gets_a_mark_for_each_exercise_that_it_had(work):
    for name, message in failures(work.lesson, work.notebook).items():
        assert "older than the exercise" in message
        assert name not in answered(work.notebook)


@pytest.mark.parametrize("number", [1, 2, 8])
def test_it_does_so_without_its_ids_too(number):
    assert failures(lesson(number), without_ids(WORKS["a8cef0c", number].notebook)) == {}


def test_only_a_copy_that_had_no_edges_may_drop_them():
    answer = marked(ANSWER, "prune_above", WORKS["a8cef0c", 2].notebook).source
    wrong = failures(lesson(2), solved(lesson(2), prune_above=answer))
    assert "the list of edges" in wrong["prune_above"]
