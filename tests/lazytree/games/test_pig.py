import pickle
from collections import Counter
from fractions import Fraction
from itertools import islice

import pytest

from lazytree import CHANCE, IllegalMoveError, ParseError, draw, match, random_player
from lazytree.games import Pig
from lazytree.random_play import roll
from tests.support import played, reachable


def always_roll(pig):
    return "roll"


def test_the_rules():
    rolling = played(Pig(20), "roll", 5, "roll")
    assert (rolling.player, rolling.turn, rolling.moves()) == (CHANCE, 1, (1, 2, 3, 4, 5, 6))
    assert rolling.play(1) == Pig(20, player=-1)
    assert played(rolling, 3, "hold") == Pig(20, (8, 0), player=-1)
    assert played(rolling, 3, "hold", "roll", 2, "hold") == Pig(20, (8, 2))
    assert Pig().moves() == ("roll",)


@pytest.mark.parametrize("side", [1, -1])
def test_reaching_the_target_wins_at_once(side):
    rolling = Pig(20, (14, 14), 2, side, rolling=True)
    assert (rolling.play(4).moves(), rolling.play(4).score()) == ((), side)
    assert 0 < side * rolling.play(3).score() < 1


def test_every_position_reads_back_and_keeps_its_estimate_in_range():
    for pig in reachable(Pig(7)):
        assert pig == eval(repr(pig)) == Pig.parse(repr(pig)) == Pig.parse(str(pig))
        assert hash(pickle.loads(pickle.dumps(pig))) == hash(pig)
        assert (abs(pig.score()) < 1) == bool(pig.moves())


@pytest.mark.parametrize(
    ("text", "pig"),
    [
        ("40 35", Pig(100, (40, 35))),
        ([40, 35, 12], Pig(100, (40, 35), 12)),
        ("X: 40, O: 35", Pig(100, (40, 35))),
        ("40 35 12\nO to move", Pig(100, (40, 35), 12, -1)),
        ("roll 5, roll 3, hold", Pig(100, (8, 0), player=-1)),
        ("R5R3H r", Pig(100, (8, 0), player=-1, rolling=True)),
    ],
)
def test_parse(text, pig):
    assert Pig.parse(text) == pig


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "such as 40 35 12"),
        ("40 -35", "not a position"),
        ("1 2 3 4", "not a position"),
        ("140 35", "from 0 to 99"),
        ("roll 5 roll 7", "move 4"),
        ("roll 1 hold", "move 3"),
    ],
)
def test_what_parse_refuses(text, words):
    with pytest.raises(ParseError, match=words):
        Pig.parse(text)


@pytest.mark.parametrize("moves", [["hold"], [3], ["roll", "roll"], ["roll", 6, "hold"]])
def test_illegal_moves(moves):
    with pytest.raises(IllegalMoveError):
        played(Pig(6), *moves)


def test_it_draws_its_scores():
    assert "X 40, O 35" in draw(Pig(100, (40, 35), 12)).alt


def test_dice_follow_their_probabilities():
    class Loaded(Pig):
        def probability(self, face):
            return {1: Fraction(1, 4), 6: Fraction(3, 4)}.get(face, 0)

    faces = Counter(roll(Loaded(rolling=True), 0, ply) for ply in range(2000))
    assert set(faces) == {1, 6}
    assert 420 < faces[1] < 580


def test_a_repeated_position_does_not_repeat_its_roll():
    games = [list(islice(match(always_roll, always_roll, Pig(20), seed=s), 900)) for s in range(20)]
    assert not any(game[-1].moves() for game in games)
    assert any(game.count(Pig(20)) > 2 for game in games)
    assert len(set(map(tuple, games))) > 15
    assert games[3] == list(match(always_roll, always_roll, Pig(20), seed=3))


def test_a_player_does_not_choose_for_the_dice():
    with pytest.raises(IllegalMoveError, match="dice decide"):
        random_player()(Pig(rolling=True))
