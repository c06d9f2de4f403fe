from dataclasses import replace
from math import inf

import pytest

from lazytree import (
    CHANCE,
    alphabeta,
    expectiminimax,
    fold,
    game_tree,
    minimax,
    narrow,
    node,
    prune,
)
from lazytree.testing import check_cases, check_search
from lazytree.testing.samples import size

slow = pytest.mark.slow


def student(*, strict=False, deep=True, alternates=False, eager=False, hard=False, big=inf):
    """A textbook alpha-beta, with a choice of planted faults."""

    def search(tree, alpha=-big, beta=big, turn=1):
        player = turn if alternates else tree.label.player
        if not tree.children:
            return tree.label.score()
        best = (alpha if player > 0 else beta) if hard else -player * big
        for child in list(tree.children) if eager else tree.children:
            window = (alpha, beta) if deep else (best, inf) if player > 0 else (-inf, best)
            best = (max if player > 0 else min)(best, search(child, *window, -turn))
            alpha, beta = (max(alpha, best), beta) if player > 0 else (alpha, min(beta, best))
            if alpha > beta or (alpha == beta and not strict):
                break
        return best

    return search


@pytest.mark.parametrize(
    "search",
    [
        student(hard=True, strict=True),
        *(
            pytest.param(each, marks=slow)
            for each in (alphabeta, student(), student(strict=True), student(hard=True))
        ),
    ],
)
def test_right_searches_pass(search):
    assert check_search(search, pruning=True)


@pytest.mark.parametrize(
    ("search", "options", "words", "nodes"),
    [
        (lambda tree: 0, {}, "the value is 1, but the function returned 0", 1),
        (lambda tree: None, {}, "returned None", 1),
        (lambda tree: 1 / 0, {}, "raised ZeroDivisionError", 1),
        pytest.param(student(big=1000), {}, "but the function returned", 2, marks=slow),
        pytest.param(student(alternates=True), {}, "position.player", 3, marks=slow),
        pytest.param(student(eager=True), {}, "forced", 5, marks=slow),
        (minimax, {}, "forced", 5),
        pytest.param(
            lambda tree: alphabeta(narrow(4, tree)), {}, "but the function returned", 6, marks=slow
        ),
        pytest.param(
            lambda tree: alphabeta(prune(6, tree)), {}, "but the function returned", 8, marks=slow
        ),
        pytest.param(
            lambda tree: node(replace(alphabeta(tree).label, move=0)),
            {},
            "the function chose 0",
            1,
            marks=slow,
        ),
        pytest.param(student(deep=False), {"alternating": True}, "forced", 7, marks=slow),
        pytest.param(student(strict=True), {"cut_on_equal": True}, "forced", 5, marks=slow),
        pytest.param(student(), {"cut_on_equal": False}, "may cut only if", 5, marks=slow),
    ],
)
def test_planted_faults_are_shown_on_the_smallest_tree(search, options, words, nodes):
    report = check_search(search, pruning=True, **options)
    assert not report
    assert words in str(report)
    assert size(report.counterexample) == nodes
    assert "<img" in report._repr_html_()
    assert "\n" not in repr(report)


@slow
def test_a_teacher_can_allow_alternation_or_not_ask_for_pruning():
    assert check_search(student(alternates=True), pruning=True, alternating=True)
    assert check_search(student(eager=True), pruning=False)


@slow
def test_a_search_cannot_hide_its_work_by_playing_positions_itself():
    assert not check_search(lambda tree: minimax(game_tree(tree.label)), pruning=True)


def test_a_blank_is_not_a_crash():
    def blank(*_):
        raise NotImplementedError

    for report in check_search(blank, pruning=False), check_cases(blank, [((), 1)]):
        assert repr(report) == "○ Not solved yet: the function is not written yet."


def by_moves(tree):
    position = tree.label
    if not position.moves():
        return position.score()
    return (max if position.player > 0 else min)(map(by_moves, tree.children))


def by_empty_list(tree):
    if tree.label.moves() == []:
        return tree.label.score()
    return (max if tree.label.player > 0 else min)(map(by_empty_list, tree.children))


def stuck(tree):
    while not tree.children:
        pass


def without_defaults(tree, alpha, beta):
    return 0


def sign_of_the_leaf(tree):
    return student()(tree) * (1 if tree.children else tree.label.player)


@pytest.mark.parametrize(
    ("search", "words"),
    [
        (by_moves, ["by_moves fails on", "pruned to depth 1", "may still have moves"]),
        (by_empty_list, ["in by_empty_list: `if tree.label.moves() == []:`", "this is a tuple"]),
        (stuck, ["a loop never ends", "in stuck"]),
        (without_defaults, ["needs a default value"]),
        (sign_of_the_leaf, ["a lone leaf", "the minimiser's turn"]),
    ],
)
def test_a_slip_in_a_search_is_named(search, words):
    report = check_search(search, pruning=False, alternating=search is by_moves)
    assert [each for each in words if each not in str(report)] == []


def test_a_stray_print_is_capped(capsys):
    def chatty(tree):
        print(tree.label, "x" * 100)
        return student()(tree)

    assert check_search(chatty, pruning=True, alternating=True)
    assert 1_000 < len(capsys.readouterr().out) < 3_000


def with_dice(weight):
    def search(tree):
        position = tree.label
        values = {child.edge: search(child) for child in tree.children}
        if values and position.player == CHANCE:
            return sum(weight(position, move) * value for move, value in values.items())
        return (max if position.player > 0 else min)(values.values(), default=position.score())

    return search


@slow
@pytest.mark.parametrize(
    "search", [expectiminimax, with_dice(lambda at, move: float(at.probability(move)))]
)
def test_a_right_expectiminimax_passes(search):
    assert check_search(search, pruning=False, chance=True)


@pytest.mark.parametrize(
    "search",
    [
        minimax,
        student(),
        with_dice(lambda at, move: 1 / len(at.moves())),
        with_dice(lambda at, move: 1),
    ],
)
def test_a_search_that_mistreats_dice_fails(search):
    report = check_search(search, pruning=False, chance=True)
    assert "on the tree chance[1 (p=" in report.message
    assert "the dice are to be rolled" in report.message


def test_pruning_is_not_asked_for_with_dice():
    with pytest.raises(ValueError, match="pruning=False"):
        check_search(alphabeta, pruning=True, chance=True)


def always_max(tree):
    return max((always_max(child) for child in tree.children), default=tree.label.score())


def folded_minimax(tree):
    def combine(position, values):
        return (max if position.player == 1 else min)(values, default=position.score())

    return fold(combine, tree)


def test_a_failure_draws_what_the_function_returned_at_each_node():
    report = check_search(always_max, pruning=False, alternating=True)
    assert repr(report.counterexample) == "max[min[1, 0]]"
    assert [line.partition("→ ")[2] for line in report.picture.text.splitlines()] == [
        "1  ✗ worth 0",
        "1  worth 0",
        "1  worth 1",
        "0  worth 0",
    ]


def test_the_picture_marks_the_call_that_alpha_beta_skips_and_no_other():
    lines = check_search(folded_minimax, pruning=True, alternating=True).picture.text.splitlines()
    assert [line for line in lines if "✗" in line] == lines[-1:]
    assert lines[-1].endswith("alpha-beta skips this")


def test_a_search_with_no_calls_of_its_own_is_shown_the_right_one():
    report = check_search(minimax, pruning=True, alternating=True)
    assert "pruned" in report.picture.text
    assert report.hint.endswith("The picture shows the right search.")
