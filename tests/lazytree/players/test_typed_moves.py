import pytest

from lazytree import from_nested, user_player
from lazytree.players.choices import moves_by_name


def game(*moves):
    return from_nested(dict.fromkeys(moves, 0)).label


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        *((text, (1, 2)) for text in ["(1, 2)", "1,2", "1 2", " 1 , 2 ", "(1,2)", "[1, 2]"]),
        ("-1 2", (-1, 2)),
        ("12", 12),
        ("0,0 0,1", ((0, 0), (0, 1))),
        ("H 3", ("h", 3)),
    ],
)
def test_brackets_commas_and_quotes_may_be_left_out(typed, move):
    position = game((1, 2), (-1, 2), 12, ((0, 0), (0, 1)), ("h", 3))
    assert user_player(lambda _, answers=[typed]: answers.pop())(position) == move


@pytest.mark.parametrize("typed", ["", ",", "1", "12", "2 1", "1 2 3"])
def test_what_names_no_move_or_two_is_refused(typed):
    moves = moves_by_name(game((1, 2), (), (1, (2, 3)), ((1, 2), 3)))
    assert moves.get(typed) is None
    assert moves["((1, 2), 3)"] == ((1, 2), 3)


def test_a_prompt_lists_each_move_once():
    answers, prompts = ["2,1", "9"], []
    assert user_player(lambda text: prompts.append(text) or answers.pop())(game((1, 2), (2, 1)))
    assert prompts[1].endswith("Choose from (1, 2), (2, 1): ")
