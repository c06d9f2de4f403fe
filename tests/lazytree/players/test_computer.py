import pickle
from itertools import count

import pytest

from lazytree import (
    alphabeta_player,
    computer,
    match,
    random_player,
)
from lazytree.games import Nim, Othello, Pig
from tests.lazytree.solving.games import Web
from tests.support import (
    Maze,
    all_boards,
    late_position,
    plain_ending,
    plain_value,
    played,
    random_position,
)
from tictactoe import MNK, Board, ConnectFour, Qubic, forced_win


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize("seed", range(3))
def test_the_computer_never_loses_at_3x3(side, seed):
    def worst(board):
        moves = [computer(seed)(board)] if board.player == side and board.moves() else board.moves()
        return min((worst(board.play(move)) for move in moves), default=side * board.score())

    assert worst(Board()) == 0


def test_the_computer_keeps_the_value_everywhere():
    for board in filter(Board.moves, all_boards()):
        assert plain_value(board.play(computer()(board))) == plain_value(board)


def test_it_opens_where_most_replies_go_wrong_and_varies():
    assert {computer(seed)(Board()) for seed in range(40)} == {0, 2, 6, 8}


@pytest.mark.parametrize("seed", range(10))
def test_when_lost_it_blocks_one_of_two_threats(seed):
    assert computer(seed)(Board.parse("X.X .O. O.X")) in (1, 5)
    assert computer(seed)(played(MNK(9, 9, 4), 31, 0, 32, 8, 33)) in (30, 34)


@pytest.mark.parametrize(
    "position", [Nim([1, 4, 5]), Nim([3, 3, 2], misere=True), *map(Maze, range(20))]
)
def test_it_wins_soonest_and_loses_latest_when_scores_do_not_say(position):
    winner, plies = plain_ending(position)
    after = plain_ending(position.play(computer()(position)))
    assert after == (winner, plies - 1) if winner else after[0] == 0


def test_it_plays_qubics_forcing_win_to_the_end():
    openings = (random_position(Qubic(), seed, 10) for seed in count())
    position, line = next((p, line) for p in openings if len(line := forced_win(p) or ()) > 8)
    game = list(match(computer(max_nodes=20_000), alphabeta_player(2), position))
    assert game[-1].winner == 1
    assert len(game) - 1 <= len(line)


@pytest.mark.parametrize("start", [Qubic(), ConnectFour(), Othello(6), MNK(9, 9, 5)], ids=repr)
def test_on_a_small_budget_it_beats_chance(start):
    *_, end = match(random_player(1), computer(max_nodes=3000), start)
    assert end.score() < 0


def test_the_smallest_budget_still_gives_a_move():
    assert computer(max_nodes=1)(Qubic()) in range(64)


def test_an_estimate_steers_it_but_never_outranks_a_win():
    def edge(board):
        return 1e9 * board.rows[-1].startswith("X")

    assert computer(max_nodes=200, estimate=edge)(ConnectFour()) == 0
    assert computer(max_nodes=1, estimate=edge)(ConnectFour.parse("425262")) in (2, 6)
    with pytest.raises(TypeError, match="estimate must be a function"):
        computer(estimate=3)


@pytest.mark.parametrize("estimate", [None, lambda pig: 50 * (pig.scores[0] - pig.scores[1])])
def test_it_plays_with_dice_within_its_budget(estimate):
    player = computer(max_nodes=2000, estimate=estimate)
    assert (player(Pig()), player(Pig(at_stake=60))) == ("roll", "hold")
    assert player.decide(Pig()).nodes <= 2000
    assert computer(max_nodes=1)(Pig(at_stake=5)) in ("roll", "hold")


def test_it_plays_a_win_that_the_game_knows():
    class Told(Nim):
        def winning_move(self):
            return 0, 2

    assert computer(max_nodes=1)(Told([3, 4, 5])) == (0, 2)


def test_it_spends_nothing_on_solving_an_othello_opening():
    decision = computer(max_nodes=4000).decide(Othello())
    assert (decision.method, decision.nodes <= 2000) == ("deepened", True)
    assert computer().decide(late_position(Othello(), 1, 10)).method == "solved"


def test_what_it_keeps_between_moves_never_shows():
    used = computer()
    moves = [used(Web(seed)) for seed in range(9)]
    assert moves == [computer()(Web(seed)) for seed in range(9)]
    assert (used, pickle.dumps(used)) == (computer(), pickle.dumps(computer()))
