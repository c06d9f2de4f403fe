import pytest

from lazytree import alphabeta, from_nested, stats
from lazytree.testing import pencil_exercise


@pytest.mark.parametrize("seed", range(10))
def test_pencil_exercises(seed):
    exercise = pencil_exercise(seed, depth=2 + seed % 3)
    result = alphabeta(from_nested(exercise.lists))
    assert exercise == pencil_exercise(seed, depth=2 + seed % 3)
    assert 0 < len(exercise.skipped) == 2 ** (2 + seed % 3) - stats(result).leaves
    assert exercise.check(result.label.value, exercise.skipped)
    assert not exercise.check(result.label.value, [])
    assert not exercise.check(result.label.value + 1, exercise.skipped)
    assert "pruned" in exercise.answer.text
    assert "…" not in exercise.question.text


@pytest.mark.parametrize(
    "answer",
    [
        13,
        (13, 10),
        (13, 10, 17, 24),
        ([10, 17, 24], 13),
        ("13", [10]),
        (13, "10, 17"),
        (13, [[17, 24]]),
        "ab",
    ],
)
def test_an_answer_in_the_wrong_shape_is_explained(answer):
    assert "like this: 5, [2, 7]" in pencil_exercise(4).check(answer).message


def test_an_answer_may_be_a_pair_and_a_blank_is_unsolved():
    exercise = pencil_exercise(4)
    assert exercise.check((13, {24, 17, 10}))
    assert exercise.check((None, [])).unsolved
    assert exercise.check(None, []).unsolved
