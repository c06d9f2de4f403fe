from dataclasses import dataclass, replace
from itertools import count
from math import inf

import pytest
from hypothesis import given

from lazytree import alphabeta, from_nested, game_tree, levels, minimax, narrow, node, prune, stats
from lazytree.games import Nim, Othello
from lazytree.testing import check_cases, check_game, check_search, pencil_exercise
from lazytree.testing.samples import size
from lazytree.testing.strategies import game_trees, positions
from tests.support import Countdown, Maze, all_boards, played
from tictactoe import MNK, Board, ConnectFour, Qubic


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
        alphabeta,
        student(),
        student(strict=True),
        student(hard=True),
        student(hard=True, strict=True),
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
        (student(big=1000), {}, "but the function returned", 2),
        (student(alternates=True), {}, "position.player", 3),
        (student(eager=True), {}, "forced", 5),
        (minimax, {}, "forced", 5),
        (lambda tree: alphabeta(narrow(4, tree)), {}, "but the function returned", 6),
        (lambda tree: alphabeta(prune(6, tree)), {}, "but the function returned", 8),
        (lambda tree: node(replace(alphabeta(tree).label, move=0)), {}, "the function chose 0", 1),
        (student(deep=False), {"alternating": True}, "forced", 7),
        (student(strict=True), {"cut_on_equal": True}, "forced", 5),
        (student(), {"cut_on_equal": False}, "may cut only if", 5),
    ],
)
def test_planted_faults_are_shown_on_the_smallest_tree(search, options, words, nodes):
    report = check_search(search, pruning=True, **options)
    assert not report
    assert words in str(report)
    assert size(report.counterexample) == nodes
    assert "<img" in report._repr_html_()
    assert "\n" not in repr(report)


def test_a_teacher_can_allow_alternation_or_not_ask_for_pruning():
    assert check_search(student(alternates=True), pruning=True, alternating=True)
    assert check_search(student(eager=True), pruning=False)


def test_a_search_cannot_hide_its_work_by_playing_positions_itself():
    assert not check_search(lambda tree: minimax(game_tree(tree.label)), pruning=True)


def test_a_blank_is_not_a_crash():
    def blank(*_):
        raise NotImplementedError

    for report in check_search(blank, pruning=False), check_cases(blank, [((), 1)]):
        assert repr(report) == "✗ Failed: the function is not written yet."


@pytest.mark.parametrize(
    "position",
    [
        Board(),
        Board(-1),
        MNK(4, 4, 3),
        MNK(5, 4, 4),
        Qubic(),
        ConnectFour(),
        ConnectFour(4, 4),
        Othello(4),
        Othello(),
        Nim([3, 4, 5], 2, True),
        Maze(1),
        Countdown(5000),
    ],
    ids=repr,
)
def test_sound_games_pass(position):
    report = check_game(position)
    assert report, str(report)


@dataclass(frozen=True)
class Sticks:
    left: int = 7
    player: int = 1

    def moves(self):
        return [take for take in (1, 2) if take <= self.left]

    def play(self, move):
        return replace(self, left=self.left - move, player=-self.player)

    def score(self):
        return 0 if self.left else -self.player


def mutating_play(self, move):
    object.__setattr__(self, "left", self.left - move)
    return self


TICKS = count()


@pytest.mark.parametrize(
    ("members", "words", "moves"),
    [
        ({"play": mutating_play}, "mutated", ()),
        ({"play": lambda self, move: None}, "returned None", ()),
        ({"__hash__": None}, "not hashable", ()),
        ({"__eq__": object.__eq__, "__hash__": object.__hash__}, "lacks __eq__", ()),
        (
            {"__eq__": lambda a, b: a.left == b.left, "__hash__": lambda a: a.left},
            "equal positions differ",
            (1, 1),
        ),
        ({"score": lambda self: 1 / (2 + next(TICKS))}, "not deterministic", ()),
        ({"score": lambda self: int(self.left == 3)}, "strictly between", (2, 2)),
        ({"score": lambda self: 0 / (self.left - 5)}, "ZeroDivisionError", (2,)),
        ({"key": property(lambda self: self.left)}, "is a property", ()),
        ({"moves": lambda self: [None]}, "None cannot be a move", ()),
        ({"score": None}, "lacks score()", ()),
        ({"moves": lambda self: [1, 1]}, "twice", ()),
        ({"moves": lambda self: [0]}, "may never end", ()),
        ({"key": lambda self: self.left}, "key() is the same", None),
        ({"bounds": lambda self: (0, 1)}, "bounds() is (0, 1), but the value is -1", None),
        ({"candidates": lambda self: self.moves()[:1]}, "the best moves are [2]", None),
        ({"candidates": lambda self: [3]}, "illegal move 3", None),
        ({"plies_to_score": lambda self, score: self.left}, "plies_to_score(", None),
    ],
)
def test_planted_faults_in_a_game(members, words, moves):
    faulty = type("Faulty", (Sticks,), members)
    report = check_game(faulty())
    assert not report
    assert words in report.message
    if moves is None:
        assert played(faulty(), *report.moves) == report.counterexample
    else:
        assert report.moves == moves


def test_an_unsound_hint_is_found_in_a_large_game():
    class Hasty(ConnectFour):
        def candidates(self):
            return self.moves()[:1]

    assert "candidates()" in check_game(Hasty()).message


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


@given(game_trees(alternating=True), positions(Board(), min_moves=2))
def test_strategies(tree, board):
    assert all(
        {p.player for p in level} == {(-1) ** depth} for depth, level in enumerate(levels(tree))
    )
    assert board in all_boards()
    assert board.cells.count(".") <= 7
