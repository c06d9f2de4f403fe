import pickle
from collections import defaultdict
from copy import deepcopy

import pytest

from lazytree import CHANCE, alphabeta, expectiminimax, game_tree, minimax, solve, stats
from lazytree.adapters import from_aima
from lazytree.kit.optional import chances
from lazytree.testing import check_game
from tests.support import played, random_position

games = pytest.importorskip("aima.games")


def test_the_textbooks_figure():
    result = alphabeta(game_tree(from_aima(games.Fig52Game())))
    assert (result.label.value, result.label.move, stats(result).leaves) == (3, "a1", 7)
    assert minimax(game_tree(from_aima(games.Fig52Game(), "D"))).label.value == 2


@pytest.mark.parametrize("seed", range(8))
def test_moves_equal_its_own_searches(seed):
    game = games.TicTacToe()
    state = random_position(from_aima(game), seed, 3 + seed % 2).state
    position = from_aima(game, state)
    assert position.player == (1 if state.to_move == "X" else -1)
    result = alphabeta(game_tree(position)).label
    assert result.move == games.alpha_beta_search(state, game) == games.minmax_decision(state, game)
    assert result.value == solve(position).value


def test_it_keeps_the_promises_of_a_position():
    start = from_aima(games.TicTacToe())
    position = played(start, (1, 1), (2, 2), (3, 3), (1, 2))
    assert check_game(position)
    assert position == played(start, (3, 3), (1, 2), (1, 1), (2, 2))
    assert position == pickle.loads(pickle.dumps(position))
    assert start != from_aima(games.TicTacToe(k=2))
    assert str(position).startswith("X O .")


def test_backgammon_rolls_before_each_move_and_the_game_is_left_alone():
    game = games.Backgammon()
    before = deepcopy(vars(game))
    start = from_aima(game)
    assert sum(chance for _, chance in chances(start)) == pytest.approx(1)
    players = [random_position(start, 0, plies).player for plies in range(4)]
    assert (players, vars(game)) == ([CHANCE, 1, CHANCE, -1], before)


def test_a_game_of_chance_has_its_expected_value():
    class Offer(games.StochasticGame):
        """See a number, and keep it or take 2."""

        initial = games.StochasticGameState("X", None, None, None, None)

        def chances(self, state):
            return [1, 6]

        def probability(self, chance):
            return 0.75 if chance == 1 else 0.25

        def outcome(self, state, chance):
            return state._replace(chance=chance)

        def actions(self, state):
            return [state.chance, 2]

        def result(self, state, move):
            return state._replace(utility=move, chance=None)

        def terminal_test(self, state):
            return state.utility is not None

        def utility(self, state, player):
            return state.utility

    assert expectiminimax(game_tree(from_aima(Offer()))).label.value == 0.75 * 2 + 0.25 * 6


def test_a_third_player_is_refused():
    class Three(games.Game):
        initial = 0

        def actions(self, state):
            return [1] if state < 9 else []

        def result(self, state, move):
            return state + move

        def to_move(self, state):
            return "ABC"[state % 3]

    with pytest.raises(ValueError, match="more than two players"):
        from_aima(Three())
    with pytest.raises(TypeError, match="lacks initial"):
        from_aima(games.Fig52Extended())


def backgammon(white, black):
    """A game and a state, with White to roll. Each side is a dict from a point to its checkers."""
    game = games.Backgammon()
    board = [{"W": white.get(point, 0), "B": black.get(point, 0)} for point in range(24)]
    return from_aima(game, game.initial._replace(board=board, moves=game.get_all_moves(board, "W")))


def test_a_blocked_roll_is_a_pass():
    blocked = backgammon({20: 2}, {19: 2, 3: 2}).play((1, 1))
    assert (blocked.player, blocked.moves()) == (1, ("pass",))
    after = blocked.play("pass")
    assert (after.player, after.state.board) == (CHANCE, blocked.state.board)
    assert after.play((1, 1)).player == -1
    assert (3, 3) in after.play((1, 1)).moves()


def test_a_search_of_one_line_does_not_change_another():
    start, fresh = (backgammon({0: 14, 7: 1}, {23: 2}) for _ in range(2))
    assert start.play((1, 2)).moves()  # This brings the last checker home, so White may bear off.
    assert start == fresh
    assert start.play((1, 1)).moves() == fresh.play((1, 1)).moves()


class Squares(defaultdict):
    """A state in the style of the fourth edition's notebook."""

    def __init__(self, to_move=None, **attributes):
        vars(self).update(to_move=to_move, **attributes)

    def __missing__(self, square):
        return "."


class Strip:
    """Two marks side by side win. Nobody may take a square that is `barred` to them."""

    def __init__(self, length, barred=()):
        self.initial, self.barred = Squares("X", length=length, winner=None), barred

    def actions(self, state):
        free = set(range(state.length)) - set(state)
        return {square for square in free if (state.to_move, square) not in self.barred}

    def result(self, state, square):
        after = Squares("XO"[state.to_move == "X"], length=state.length, winner=None)
        after.update(state)
        if square is not None:
            after[square] = state.to_move
            if state.to_move in (state[square - 1], state[square + 1]):
                after.winner = state.to_move
        return after

    def is_terminal(self, state):
        return bool(state.winner) or len(state) == state.length

    def utility(self, state, player):
        return {None: 0, player: 1}.get(state.winner, -1)


def test_the_style_of_the_fourth_editions_notebook():
    assert [solve(from_aima(Strip(length))).value for length in (2, 3)] == [0, 1]
    position = from_aima(Strip(4)).play(0)
    assert check_game(position)
    for copy in position, deepcopy(position), pickle.loads(pickle.dumps(position)):
        assert (copy, copy.player, copy.moves()) == (position, -1, (1, 2, 3))
        assert vars(copy.state) == {"to_move": "O", "length": 4, "winner": None}
    assert from_aima(Strip(4), position.state) == position


def test_with_no_dice_a_blocked_player_passes_if_the_other_can_play():
    assert played(from_aima(Strip(2, [("O", 1)])), 0, "pass", 1).score() == 1
    assert from_aima(Strip(2, [("O", 1), ("X", 1)])).play(0).moves() == ()


def test_a_utility_that_ignores_its_player_is_not_taken_for_the_first_movers():
    class OneSided(Strip):
        def utility(self, state, player):
            return super().utility(state, "X")

    game = OneSided(3)
    assert solve(from_aima(game)).value == 1
    game.initial.to_move = "O"
    with pytest.raises(ValueError, match="does not say who has won"):
        solve(from_aima(game))
