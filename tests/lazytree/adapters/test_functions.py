import pickle
import sys
from types import SimpleNamespace

import pytest

from lazytree import alphabeta, draw, game_tree, predict, solve
from lazytree.adapters import from_functions
from lazytree.errors import IllegalMoveError
from lazytree.testing import check_game
from tests.tictactoe.cli.students import ALSO_RIGHT, NOT_SETS, RIGHT, WRONG
from tictactoe import Board

ROWS = [["X", "X", None], ["O", "O", None], [None, None, None]]


def module(program=RIGHT):
    exec(program, names := {})
    return SimpleNamespace(**names)


@pytest.mark.parametrize(
    "style", ["a generator of actions", "actions as lists", "anything on a finished board"]
)
def test_it_is_a_sound_game_with_the_right_outcomes(style):
    position = from_functions(module((ALSO_RIGHT | NOT_SETS)[style]), ROWS)
    right = predict(Board.parse("XX./OO./..."))
    assert dict(predict(position)) == {divmod(cell, 3): right[cell] for cell in right}
    assert check_game(position)


def test_the_lists_are_left_unchanged_even_by_a_result_that_changes_them():
    rows = [list(row) for row in ROWS]
    position = from_functions(module(RIGHT + WRONG["a shallow copy"][0]), rows)
    assert alphabeta(game_tree(position)).label.move == (0, 2)
    assert rows == position.state == ROWS
    rows[2][2] = position.state[2][2] = "O"
    assert position.state == ROWS


def test_the_first_mover_is_plus_one_at_any_state():
    rules = module()
    later = from_functions(rules).play((1, 1))
    assert from_functions(rules, later.state) == later
    assert from_functions(rules, later.state).player == later.player == -1
    assert later != from_functions(module(), later.state)


def test_it_is_drawn_as_a_board_with_its_moves():
    position = from_functions(module(), ROWS)
    assert "0,2" in str(position)
    assert "0,2 wins now" in draw(predict(position)).alt


def initial_state():
    return {"turn": -1, "left": 4}


def player(state):
    return state["turn"]


def actions(state):
    return {"one", "two"} if state["left"] > 1 else {"one"}


def result(state, action):
    return {"turn": -state["turn"], "left": state["left"] - 1 - (action == "two")}


def terminal(state):
    return not state["left"]


def utility(state):
    return -state["turn"]


def test_any_game_will_do_and_can_be_pickled(monkeypatch):
    position = from_functions(sys.modules[__name__])
    assert (position.player, position.moves(), solve(position).value) == (-1, ("one", "two"), -1)
    assert pickle.loads(pickle.dumps(position)) == position
    assert "'left': 4" in draw(position).text


def test_mistakes_are_named():
    with pytest.raises(TypeError, match="lacks terminal, utility"):
        from_functions(SimpleNamespace(player=player, actions=actions, result=result), {})
    with pytest.raises(IllegalMoveError):
        from_functions(module(), ROWS).play((0, 0))
    with pytest.raises(ValueError, match="result returned None"):
        from_functions(module(RIGHT + "def result(board, action): pass")).play((0, 0))
    with pytest.raises(ValueError, match="more than two players"):
        solve(
            from_functions(module(RIGHT + "maximiser = 0\nplayer = lambda b: len(actions(b)) % 3"))
        )


def sticks(first, second, winner, **more):
    """Two sticks are left, and taking the last wins. `utility` is for the `winner`."""
    return SimpleNamespace(
        initial_state=lambda: (2, first, second),
        player=lambda state: state[1],
        actions=lambda state: range(1, state[0] + 1),
        result=lambda state, take: (state[0] - take, state[2], state[1]),
        terminal=lambda state: state[0] == 0,
        utility=lambda state: 1 if state[2] == winner else -1,
        **more,
    )


@pytest.mark.parametrize("players", [("X", "O"), ("MAX", "MIN"), (1, -1)])
def test_some_names_say_who_maximises_whoever_starts(players):
    for order in players, players[::-1]:
        assert solve(from_functions(sticks(*order, players[0]))).move == 2


@pytest.mark.parametrize(
    "players",
    [
        (1, 2),
        (2, 1),
        (0, 1),
        (1, 0),
        ("red", "blue"),
        (True, False),
        ("X", "Computer"),
        ("Max", "Anna"),
    ],
)
def test_other_names_need_to_be_told(players):
    for winner in players:
        with pytest.raises(ValueError, match="say whose side utility takes"):
            from_functions(sticks(*players, winner))
        assert solve(from_functions(sticks(*players, winner), maximiser=winner)).move == 2
        assert solve(from_functions(sticks(*players, winner, maximiser=winner))).move == 2
    with pytest.raises(ValueError, match="must be one of the players"):
        from_functions(sticks(*players, None), maximiser="nobody")
