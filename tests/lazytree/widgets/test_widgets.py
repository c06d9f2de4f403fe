import json
from xml.etree import ElementTree

import pytest

from lazytree import from_nested, game_tree, random_player, steps
from lazytree.games import PASS, Nim, Othello
from lazytree.widgets import GameBoard, Stepper
from tests.support import Maze, played
from tictactoe import MNK, Board, ConnectFour, Qubic

TEXTBOOK = from_nested([[3, 12, 8], [2, 4, 6], [14, 5, 2]])


def buttons(board):
    cells = [cell for layer in board._view["layers"] for row in layer for cell in row]
    return [cell for cell in cells + board._view["others"] if cell["choice"] is not None]


def click(board, action="play", choice=0, turn=None):
    board._receive(
        board, {"action": action, "choice": choice, "turn": turn or board._view["turn"]}, []
    )


@pytest.mark.parametrize("pruning", [True, False])
@pytest.mark.parametrize(
    "tree", [TEXTBOOK, from_nested(4), game_tree(Board.parse(".XX O.O X.O", -1))]
)
def test_the_stepper_draws_every_step_on_one_layout(tree, pruning):
    stepper, sizes = Stepper(tree, pruning=pruning), set()
    for index, step in enumerate(stepper.steps):
        stepper.index = index
        assert stepper._frame["sentence"] == step.sentence
        sizes.add(ElementTree.fromstring(stepper._frame["svg"]).get("viewBox"))
    assert len(sizes) == 1


def test_the_stepper_keeps_to_its_steps_and_to_small_trees():
    assert Stepper(TEXTBOOK, index=999).index == len(list(steps(TEXTBOOK))) - 1
    with pytest.raises(ValueError, match="prune"):
        Stepper(game_tree(Board()))


@pytest.mark.parametrize(
    "start",
    [Board(), MNK(3, 4, 3), Qubic(), ConnectFour(), Othello(4), Nim([2, 3], 2), Maze(1)],
    ids=repr,
)
def test_any_game_can_be_clicked_to_its_end(start):
    board = GameBoard(start, random_player(), side=-1)
    while board.position.moves():
        assert sorted(cell["choice"] for cell in buttons(board)) == list(
            range(len(board.position.moves()))
        )
        click(board)
    assert "to move" not in json.dumps(board._view)
    click(board, "undo")
    assert (board.position.player, bool(board.position.moves())) == (-1, True)


def test_a_pass_has_a_button():
    board = GameBoard(Othello.parse("XO.. .... .... .... O"), side=None)
    assert board.position.moves() == (PASS,)
    assert [cell["name"] for cell in buttons(board)] == ["pass"]


def test_outcomes_new_game_and_stale_clicks():
    board = GameBoard(played(Board(), 3, 1))
    turn, board.show_outcomes = board._view["turn"], True
    assert buttons(board)[0]["note"] == "wins in 3"
    click(board, turn=turn)
    click(board, turn=turn)
    assert len(board.history) == 3
    click(board, "new")
    assert board.history == (played(Board(), 3, 1),)


def test_a_failing_opponent_is_reported_and_nothing_is_lost():
    board = GameBoard(Board(), lambda position: 0)
    click(board)
    assert "already taken" in board._view["status"]
    click(board, "undo")
    assert board.history == (Board(),)


@pytest.mark.parametrize("make", [lambda: Stepper(TEXTBOOK), lambda: GameBoard(Board())])
def test_a_still_picture_goes_with_each_widget(make):
    data, _ = make()._repr_mimebundle_()
    assert "<img" in data["text/html"]
    assert "application/vnd.jupyter.widget-view+json" in data
