import pickle

import pytest

from lazytree import alphabeta, census, game_tree, solve
from lazytree.adapters import from_easyai
from lazytree.adapters.base import frozen
from lazytree.testing import check_game
from tests.support import played, random_position

easyai = pytest.importorskip("easyAI")
games = pytest.importorskip("easyAI.games")


def people():
    return [easyai.Human_Player(), easyai.Human_Player()]


@pytest.mark.parametrize(
    ("make", "plies"),
    [
        (lambda: games.TicTacToe(people()), 4),
        (lambda: games.Nim(piles=(1, 2, 3)), 1),
        (lambda: games.Knights(people(), (4, 4)), 4),
        (lambda: games.Cram(people(), (3, 4)), 2),
    ],
)
def test_values_equal_its_negamax(make, plies):
    for seed in range(3):
        position, negamax = random_position(from_easyai(make()), seed, plies), easyai.Negamax(20)
        if position.moves():
            negamax(position.game)
            value = position.player * 100 * round(negamax.alpha / 100)
            assert alphabeta(game_tree(position)).label.value == solve(position).value == value


def test_a_game_with_only_lose_and_with_its_pieces_in_its_players():
    players = [easyai.AI_Player(easyai.Negamax(1)), easyai.Human_Player()]
    game = pytest.importorskip("easyAI.games.Hexapawn").Hexapawn(players, (3, 3))
    before = frozen(game)
    assert solve(from_easyai(game)).value == -1  # Hexapawn is a win for the second player.
    assert frozen(game) == before
    assert from_easyai(game).game.players[0].AI_algo is None


def test_it_keeps_the_promises_of_a_position():
    position = played(from_easyai(games.TicTacToe(people())), 5, 1, 2, 8)
    assert check_game(position)
    assert position == pickle.loads(pickle.dumps(position))
    assert str(position) == "X O .\n. O .\n. X ."


def test_two_ways_to_a_board_give_one_position():
    table = census(from_easyai(games.TicTacToe(people())), depth=3, max_nodes=1)
    assert [row.positions for row in table] == [1, 9, 72, 252]


def test_an_estimate_is_scaled_and_turned_to_the_first_players_side():
    class Hopeful(games.Nim):
        def scoring(self):
            return 500

    start = from_easyai(Hopeful())
    assert 0.9 < start.score() == -start.play("1,1").score() < 1


def test_what_it_refuses():
    with pytest.raises(ValueError, match="more than two players"):
        from_easyai(games.TicTacToe(people() * 2))
    with pytest.raises(TypeError, match=r"write TicTacToe\(\.\.\.\)"):
        from_easyai(games.TicTacToe)


def test_a_game_that_refers_to_itself():
    game = games.TicTacToe(people())
    game.players[0].game = game
    assert from_easyai(game).play(1) == from_easyai(game).play(1) != from_easyai(game).play(2)
