import pytest

from lazytree import predict, solve
from lazytree.games import PASS, Othello
from tests.support import late_position, played


def cell(name):
    return "abcdefgh".index(name[0].lower()) + 8 * (int(name[1]) - 1)


def count_leaves(position, depth):
    moves = position.moves()
    if depth == 1 or not moves:
        return len(moves) or 1
    return sum(count_leaves(position.play(move), depth - 1) for move in moves)


@pytest.mark.parametrize(
    ("depth", "count"),
    [
        *enumerate([4, 12, 56, 244, 1396, 8200, 55_092, 390_216], 1),
        pytest.param(9, 3_005_288, marks=pytest.mark.exhaustive),
    ],
)
def test_published_leaf_counts(depth, count):
    assert count_leaves(Othello(), depth) == count


def test_a_forced_pass_is_a_move():
    names = "e6 f6 c4 c5 c6 d6 g7 f4 g4 g6 e7 h8 h6 g5 g8 f8"
    position = played(Othello(), *map(cell, names.split()))
    assert (position.player, position.moves()) == (1, (PASS,))
    assert set(position.play(PASS).moves()) == {cell("b4"), cell("c3"), cell("g3")}


def test_empty_cells_go_to_the_winner():
    assert Othello.parse("XX.. .... .... ...O O").score() == 14
    assert Othello.parse("X... .... .... ...O X").score() == 0


def test_ffo_endings(lines_of):
    for line in lines_of("othello-ffo-1-19.obf", 4):
        position = Othello.parse(line)
        margins = {cell(e.strip()): int(e.split(":")[1]) for e in line.split(";")[1:] if e.strip()}
        solution = solve(position)
        assert set(position.moves()) == set(margins)
        assert position.player * solution.value == margins[solution.move] == max(margins.values())


def test_ffo_margins_of_every_move(lines_of):
    for line in lines_of("othello-ffo-1-19.obf", 19):
        margins = {cell(e.strip()): int(e.split(":")[1]) for e in line.split(";")[1:] if e.strip()}
        assert {move: each.margin for move, each in predict(Othello.parse(line)).items()} == margins


def test_the_estimate_likes_corners():
    assert Othello.parse("X... .OX. .XO. .... X").score() > Othello(4).score() == 0


@pytest.mark.parametrize(
    "text", ["....\n.WB.\n.BW.\n....\nBlack to move", "-----OX--XO----- X", "..../.OX./.XO./.... b"]
)
def test_forms_of_text(text):
    assert Othello.parse(text) == Othello(4)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Othello(5), "4, 6 or 8"),
        (lambda: Othello().play(0), "turn no disc"),
        (lambda: Othello().play(27), "taken"),
        (lambda: Othello().play(64), "out of range"),
        (lambda: Othello().play("d3"), "cell number"),
        (lambda: Othello().play(PASS), "no other move"),
        (lambda: late_position(Othello(4), 0, 0).play(PASS), "game is over"),
        (lambda: Othello.parse("." * 64), "side to move is missing"),
        (lambda: Othello.parse("." * 62 + " X"), "found 62 cells"),
        (lambda: Othello.parse("." * 63 + " X"), "side to move is missing|found 63"),
        (lambda: Othello.parse("....Z" + "." * 11 + " X"), "'Z'"),
    ],
)
def test_bad_input(call, words):
    with pytest.raises(ValueError, match=words):
        call()
