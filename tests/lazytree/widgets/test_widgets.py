import json
from functools import reduce
from itertools import count
from math import inf
from xml.etree import ElementTree

import pytest

from lazytree import (
    Cell,
    alphabeta_player,
    calls,
    chance,
    from_nested,
    game_tree,
    random_player,
    steps,
)
from lazytree.games import PASS, Nim, Othello, Pig
from lazytree.players.turns import History
from lazytree.widgets import GameBoard, Stepper
from lazytree.widgets.commentary import commentary
from lazytree.widgets.paced_computer import PacedComputer
from tests.support import Maze, played
from tictactoe import MNK, Board, ConnectFour, Qubic

TEXTBOOK = from_nested([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
DICE = from_nested([chance([1, 2, 4]), chance({"a": 10, "b": [0, 1]}, [0.1, 0.9])])


def cells(board):
    on_grid = [cell for layer in board._view["layers"] for row in layer for cell in row]
    return on_grid + board._view["others"]


def buttons(board):
    return [cell for cell in cells(board) if cell["choice"] is not None]


def send(board, action, choice=0, turn=None):
    message = {"action": action, "choice": choice, "turn": turn or board._view["turn"]}
    board._receive(board, message, [])


def click(board, action="play", choice=0, turn=None):
    """Send a click, and then ask for work while any is due, as the browser does."""
    send(board, action, choice, turn)
    while board._view["is_due"]:
        send(board, "work")


def answer(stepper, reply):
    stepper._receive(stepper, {"action": "answer", "index": stepper.index, "reply": reply}, [])
    return stepper._frame["verdict"]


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
    [Board(), MNK(3, 4, 3), Qubic(), ConnectFour(), Othello(4), Nim([2, 3], 2), Maze(1), Pig(30)],
    ids=repr,
)
def test_any_game_can_be_clicked_to_its_end(start):
    board, me = GameBoard(start, random_player(), side=-1), random_player(1)
    while board.position.moves():
        assert {cell["choice"] for cell in buttons(board)} == set(
            range(len(board.position.moves()))
        )
        click(board, choice=board.position.moves().index(me(board.position)))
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
    assert board._view["status"] == "X to move. Working out the outcomes…"
    click(board, "work")
    assert buttons(board)[0]["note"] == "wins in 3"
    click(board, turn=turn)
    click(board, turn=turn)
    assert len(board.history) == 3
    click(board, "new")
    assert board.history == (played(Board(), 3, 1),)


def test_a_failing_opponent_is_reported_and_nothing_is_lost():
    board = GameBoard(Board(), lambda position: 0)
    click(board)
    assert "it chose 0, but the moves are 1, 2" in board._view["status"]
    click(board, "undo")
    assert board.history == (Board(),)


@pytest.mark.parametrize("make", [lambda: Stepper(TEXTBOOK), lambda: GameBoard(Board())])
def test_a_still_picture_goes_with_each_widget(make):
    data, _ = make()._repr_mimebundle_()
    assert "<img" in data["text/html"]
    assert "application/vnd.jupyter.widget-view+json" in data


def test_a_closed_widget_says_so(capsys):
    board = GameBoard(Board())
    board.close()
    board.play(4)
    board._ipython_display_()
    assert "This GameBoard has been closed" in capsys.readouterr().out


def test_the_still_is_replaced_at_each_change(monkeypatch):
    shown = []
    monkeypatch.setattr("lazytree.widgets.widget._publish", lambda d, **k: shown.append((d, k)))
    board = GameBoard(Board(), side=None)
    board._ipython_display_()
    click(board, choice=4)
    (note, _), _, (_, first), (still, update) = shown
    assert "run this cell" in note["text/plain"]
    assert update == {**first, "update": True}
    assert still["text/plain"] == str(Board().play(4))


@pytest.mark.parametrize("action", ["new", "undo"])
def test_a_click_made_during_the_reply_still_counts(action):
    board = GameBoard(Board())
    send(board, "play")
    turn = board._view["turn"]
    assert (board._view["status"], len(board.history)) == ("O is thinking…", 2)
    send(board, "work")
    click(board, action, turn=turn)
    assert board.history == (Board(),)


def test_a_game_can_go_on_after_an_interrupt_in_a_cell():
    def opponent(position, tries=count()):  # noqa: B008
        if next(tries) == 0:
            raise KeyboardInterrupt
        return 4

    board = GameBoard(Board(), opponent)
    with pytest.raises(KeyboardInterrupt):
        board.play(0)
    assert board._view["is_stopped"]
    click(board, "resume")
    assert board.position == played(Board(), 0, 4)


def test_the_opponents_pass_is_told_and_the_last_disc_stays_marked():
    board = GameBoard(Othello.parse("XO.. .... .... XO.. X"))
    board.play(2)
    assert board._view["status"] == "White (O) had no move, and passed. Black (X) to move."
    assert board._view["count"] == "Black (X) 4, White (O) 1"
    assert [cell["name"] for cell in cells(board) if cell["last"]] == ["c1"]
    assert "passed" in board.picture().alt


def test_every_cell_of_a_column_plays_it_until_it_is_full():
    board = GameBoard(played(ConnectFour(4, 4), 0, 0, 0, 0, 1), side=None)
    assert [[cell["choice"] for cell in row] for row in board._view["layers"][0]] == [
        [None, 0, 1, 2]
    ] * 4


def test_the_dice_follow_the_seed():
    def rolls(seed):
        board = GameBoard(Pig(), side=None, seed=seed)
        for _ in range(8):
            board.play("roll")
        last = board.position
        board.undo()
        board.play("roll")
        assert board.position == last
        return board.history

    assert rolls(1) == rolls(1) != rolls(2)


@pytest.mark.parametrize(
    ("seconds", "budget"), [([0.4], 20_000), ([8], 10_000), ([0.25, 1.6], 16_000)]
)
def test_the_computer_takes_the_nodes_that_fit_its_time(seconds, budget):
    player = PacedComputer(clock=iter([tick for each in seconds for tick in (0, each)]).__next__)
    assert player(ConnectFour()) in ConnectFour().moves()
    assert player.max_nodes == budget


def test_the_quiz_asks_for_every_value_and_cut_off():
    stepper, said = Stepper(from_nested([[3, 12], [2, 4]]), quiz=True), []
    replies = iter(["3", "No cut-off", "12", "No cut-off", " 3.0", "Cut-off", "4/2", "Cut-off"])
    while stepper.index < len(stepper.steps) - 1:
        if stepper._frame["question"] and (reply := next(replies, None)):
            said.append(answer(stepper, reply)[0])
        else:
            stepper.index += 1
    assert "".join(said) == "✓✓✗✓✓✗✓✓"
    assert stepper._frame["score"] == "6 of 8 right"


@pytest.mark.parametrize(
    ("reply", "verdict"),
    [("7/3", "✓"), ("2.33333", "✓"), ("2.33", "✓"), ("2", "✗"), ("−∞", "✗"), ("1e400", "✗")]
    + [(text, "Type a number") for text in ("", "two", "1/0", "nan", "1e999999999")],
)
def test_the_stepper_averages_over_dice_and_reads_what_students_type(reply, verdict):
    stepper = Stepper(DICE, quiz=True, index=9)
    assert "mean of the outcomes" in stepper._frame["question"]["prompt"]
    assert "a (0.1): 10" in stepper.picture().text
    assert answer(stepper, reply).startswith(verdict)


def test_the_quiz_takes_dice_whose_first_outcome_cannot_happen():
    assert answer(asking_for_the_mean(chance([7, 3], [0, 1])), "3").startswith("✓")


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def test_the_stepper_goes_through_calls_and_shows_no_result_early():
    stepper, sizes = Stepper(calls(fib, 2)), set()
    assert [step.sentence.partition(", at line")[0] for step in stepper.steps] == [
        "Call fib(2).",
        "fib(2) calls fib(1).",
        "fib(1) returns 1",
        "fib(2) calls fib(0).",
        "fib(0) returns 0",
        "fib(2) returns 1",
    ]
    assert stepper.steps[2].sentence.endswith(": return n if n < 2 else fib(n - 1) + fib(n - 2)")
    for stepper.index in range(6):
        sizes.add(ElementTree.fromstring(stepper._frame["svg"]).get("viewBox"))
    assert len(sizes) == 1
    stepper.index = 2
    assert stepper.picture().text.startswith("fib(2)  → ?\n├─ fib(1)  → 1\n└─ fib\n")


@pytest.mark.parametrize(
    ("result", "right", "wrong"),
    [
        (-inf, ["-inf", "−∞"], ["inf"]),
        (2 / 3, ["2/3", "0.67", "0.666667"], ["0.6"]),
        (True, ["True"], ["False"]),
        (None, ["None"], ["0"]),
        ("cba", ["cba", '"cba"'], ["abc", "c ba"]),
        ("12", ["12", "'12'"], ["21"]),
        ((None, -inf), ["None, -inf", "(None,-∞)"], ["(None, inf)", "(("]),
        ([1, 2], ["[1,2]", "[1.0, 2]"], ["[2, 1]", "1"]),
    ],
)
def test_the_quiz_asks_what_a_call_returns(result, right, wrong):
    def verdict(reply):
        stepper = Stepper(calls(lambda: result), quiz=True)
        assert stepper._frame["question"]["prompt"].endswith("() return?")
        return answer(stepper, reply)[0]

    assert list(map(verdict, right + wrong)) == ["✓"] * len(right) + ["✗"] * len(wrong)


@pytest.mark.parametrize("function", [Board, object, lambda: 1 / 0, lambda: list(range(99))])
def test_the_quiz_does_not_ask_for_what_cannot_be_typed(function):
    assert Stepper(calls(function), quiz=True)._frame["question"] is None


def test_a_run_takes_no_options_of_a_search_and_must_be_small():
    with pytest.raises(TypeError, match="pruning is for a search"):
        Stepper(calls(fib, 2), pruning=False)
    with pytest.raises(ValueError, match="a smaller problem"):
        Stepper(calls(fib, 15))


def test_a_number_will_do_as_a_mark_or_a_name():
    class Numbered(Nim):
        def move_name(self, move):
            return move[1]

        def grid(self):
            return [[Cell(self.heaps[0], (0, 1), 1), Cell(0)]]

    board = GameBoard(Numbered([3]), side=None, show_outcomes=True)
    assert [(cell["mark"], cell["name"]) for cell in cells(board)][:3] == [
        ("3", "1"),
        ("0", ""),
        ("", "2"),
    ]
    assert "rows 30" in board.picture().alt


def test_the_opponent_may_answer_with_a_row_and_a_column():
    board = GameBoard(Board(), lambda position: (2, 1))
    click(board)
    assert board._view["status"] == "O played 8. X to move."


def test_odd_text_can_be_sent_to_the_browser():
    tree = from_nested({"\ud800<b>": [1, 2]})
    for widget in Stepper(tree, index=1), GameBoard(tree.label, side=None):
        sent = widget.get_state(), widget._repr_mimebundle_()
        assert b"ud800" in json.dumps(sent, ensure_ascii=False).encode()
        assert "<b>" not in sent[1][0]["text/html"]


def asking_for_the_mean(dice):
    stepper = Stepper(from_nested(dice), quiz=True)
    stepper.index = len(stepper.steps) - 3
    return stepper


@pytest.mark.parametrize(
    ("reply", "verdict"),
    [("5 2/3", "✓"), ("17 / 3", "✓"), ("-5 2/3", "✗"), ("52/3", "✗"), ("5 2", "Type a number")],
)
def test_a_mixed_number_is_read_as_one(reply, verdict):
    assert answer(asking_for_the_mean(chance([5, 6, 6])), reply).startswith(verdict)


@pytest.mark.parametrize(
    ("dice", "right", "wrong"),
    [
        (chance([0.4446, 0.4446, 0.4436]), ["0.444", "0.445", "0.4447"], ["0.446", "0.443"]),
        (chance([300, 0], [1 / 3, 2 / 3]), ["100", "99.9"], ["99", "101"]),
        (chance([0.444, 0.444, 0.445]), ["0.444"], ["0.445"]),
    ],
)
def test_a_mean_may_be_worked_out_from_the_rounded_numbers_on_show(dice, right, wrong):
    verdicts = [answer(asking_for_the_mean(dice), reply)[0] for reply in right + wrong]
    assert verdicts == ["✓"] * len(right) + ["✗"] * len(wrong)


@pytest.mark.parametrize(
    ("moves", "people", "lines"),
    [
        ("roll 4 roll", {1}, ["X rolled 4."]),
        (
            "roll 4 roll 1 roll 5 roll 6 hold",
            {1},
            ["X rolled 4, 1.", "O rolled 5, 6, then played hold."],
        ),
        ("roll 1 roll 1 roll 3", {1}, ["X rolled 3."]),
        ("roll 1 roll 1", {1, -1}, ["O rolled 1."]),
        ("roll 1", {-1}, ["X rolled 1."]),
    ],
)
def test_each_turn_of_pig_has_a_line(moves, people, lines):
    moves = (int(move) if move.isdigit() else move for move in moves.split())
    assert commentary(reduce(History.after, moves, History((Pig(),), people))) == lines


def test_dice_that_nobody_rolled_have_their_own_line():
    game = History((from_nested([chance({"six": [1, 2]})]).label,), {1})
    assert commentary(game.after(0).after("six")) == ["The dice gave six."]


@pytest.mark.parametrize(
    ("member", "plies"),
    [("grid", 1), ("grid", 2), ("moves", 1), ("moves", 2), ("score", 2)],
)
def test_a_bug_in_any_member_is_shown_with_its_line(member, plies):
    def faulty(self):
        if sum(self.heaps) == 2 - plies:
            raise KeyError("oops")
        return getattr(Nim, member)(self)

    board = GameBoard(type("Faulty", (Nim,), {member: faulty})([2]), lambda nim: (0, 1))
    click(board)
    assert 'in faulty: raise KeyError("oops")' in board._view["status"]
    assert (len(board.history), board._view["is_busy"]) == (plies, False)


def test_a_game_that_spoils_the_position_on_show_is_still_reported():
    class Spoiling(Nim):
        def play(self, move):
            Spoiling.moves = None

    board = GameBoard(Spoiling([2]))
    click(board)
    assert "Did you forget its return?" in board._view["status"]


def test_a_forgotten_return_is_named_when_the_computer_meets_it():
    class Forgetful(Nim):
        def play(self, move):
            return Forgetful([self.heaps[0] - 1], player=-1) if self.player == 1 else None

    board = GameBoard(Forgetful([4]), alphabeta_player(2))
    click(board)
    line = Forgetful.play.__code__.co_firstlineno
    assert f"play, which starts at line {line}, gave None" in board._view["status"]


def test_an_illegal_move_of_the_opponent_is_refused_even_if_the_game_allows_it():
    class Lax(Nim):
        def play(self, move):
            return Lax([self.heaps[0] - 1], player=-self.player)

    board = GameBoard(Lax([3]), lambda position: 7)
    click(board)
    assert "it chose 7, but the moves are (0, 1)" in board._view["status"]
    assert len(board.history) == 2
