import json

import pytest

from lazytree import ParseError
from lazytree.games import Othello
from tests.support import all_boards, random_position
from tictactoe import MNK, Board, ConnectFour, Qubic


@pytest.mark.parametrize(
    "text",
    [
        "X.O|.O.|X..",
        "X.O, .O., X..",
        "X . O . O . X . .",
        "'X.O.O.X..'",
        r"X.O\n.O.\nX..",
        "X.O\r.O.\rX..",
        "X O\n O \nX  ",
        "X O\n O\nX",
        "Ｘ．Ｏ\n．Ｏ．\nＸ．．",
        "× · ○\n· ○ ·\n× · ·",
        "❌⬜⭕\n⬜⭕⬜\n❌⬜⬜",
        "X\xa0.\xa0O\n.\xa0O\xa0.\nX\xa0.\xa0.",
        "```\nX.O\n.O.\nX..\n```",
        "# set 2\nX.O\n.O.\nX..\nFind the win",
        "+-+-+-+\n|X| |O|\n+-+-+-+\n| |O| |\n+-+-+-+\n|X| | |\n+-+-+-+",
        "┌─┬─┬─┐\n│X│ │O│\n├─┼─┼─┤\n│ │O│ │\n├─┼─┼─┤\n│X│ │ │\n└─┴─┴─┘",
        "| X |   | O |\n|---|---|---|\n|   | O |   |\n| X |   |   |",
        "X|-|O\n-----\n-|O|-\n-----\nX|-|-",
        "X - O\n-----\n- O -\n-----\nX - -",
        "  a b c\n1 X . O\n2 . O .\n3 X . .",
        "  1 2 3\n1 X . O\n2 . O .\n3 X . .",
        "X2O4O6X89",
        "Board: X.O.O.X..",
        "_X_|___|_O_\n___|_O_|___\n X |   |   ",
        " X | b | O\n---+---+---\n d | O | f\n---+---+---\n X | h | i",
        "X O/ O /X  ",
        "X 1 O\n3 O 5\nX 7 8",
        '"X","","O"\n"","O",""\n"X","",""',
        "X,,O,\n,O,,\nX,,,\n,,,",
        "left,middle,right\nX,,O\n,O,\nX,,",
        "X\t\tO\n\tO\nX",
        "\tX.O\n\t.O.\n\tX..",
        "board = [['X', None, 'O'],\n  [None, 'O', None],\n  ['X', None, None]]",
        '["X.O", ".O.", "X.."]',
        "[['X' '' 'O']\n ['' 'O' '']\n ['X' '' '']]",
        "[X][ ][O]\n[ ][O][ ]\n[X][ ][ ]",
    ],
)
def test_kinds_of_layout(text):
    assert Board.parse(text).cells == "X.O.O.X.."


@pytest.mark.parametrize("text", ["---------", "---\n---\n---", "123456789", " " * 9, ",,\n,,\n,,"])
def test_empty_boards(text):
    assert Board.parse(text) == Board()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("X.O.O.X.", "found 8 cells, but this board needs 9"),
        ("X.O.O.X...", "found 10 cells"),
        ("X.O.\nO.\nX..", "row 1 has 4 cells"),
        ("X.O\n.Q.\nX..", "'Q' at row 2, column 2"),
        ("X.O.7.X..", "'7' at cell 5"),
        ("X.O\n.Q.\nX.", "'Q' at row 2"),
        ("OOO...XXX", "both X and O have won"),
        ("XX.X.....", "X has 3 marks and O has 0.*give the player"),
        ("XXXOO.OO.", "play went on after a win"),
        ("102020100", "ambiguous"),
        ("X0O0O0X00", "ambiguous"),
        ("[[1, 0, -1], [0, 0, 0], [0, 0, 0]]", "ambiguous"),
        (",,\nX,,O\n,O,\n,,", "found 12 cells"),
        (" \n", "no board"),
        ("[['X','O','X','O'],[' ',' '],[' ',' ',' ']]", "row 1 has 4 cells"),
        ("X.O.O.\nX..", "row 1 has 6 cells"),
        ("[[1,2,None],[None,None,None],[None,None,None]]", "'1' at row 1"),
        ("1.. ... ...", "'1' at row 1"),
        ("X0X 000 000", "ambiguous"),
        ("O starts\nX.O.O.X..", "cannot tell the turn"),
        ("Last move: O\nX.O.O.X..", "cannot tell the turn"),
        ("hello", "'h' at cell 1"),
        ("XZZ\n.O.\nX..", "found 6 cells.*taking 'XZZ' for a title"),
        pytest.param("." * 1_000_001, "over 1 MB", id="huge"),
        pytest.param("-" * 999_000 + "x", "found", id="long rule"),
        pytest.param("X " * 400_000 + "Z", "400,001 characters", id="long spaced"),
        pytest.param("X\n" * 400_000, "found", id="many lines"),
    ],
)
def test_refusals_name_their_cause(text, words):
    with pytest.raises(ParseError, match=words):
        Board.parse(text)


def test_the_outside_cases(data):
    cases = json.loads((data.parent / "cases" / "boards.json").read_text())
    assert [Board.parse(case["text"]).cells for case in cases["read"]] == [
        case["cells"] for case in cases["read"]
    ]
    for case in cases["refuse"]:
        with pytest.raises(ParseError):
            Board.parse(case["text"])


@pytest.mark.parametrize(
    "caption",
    [
        "O to move\n{}",
        "Next player: O\n{}",
        "Turn: O\n{}",
        "{}\nO moves next",
        "O is to go\n{}",
        "{}\nO to play.",
        "{} O to move",
        "Puzzle 2 (O to move)\n{}",
    ],
)
def test_a_caption_can_say_whose_turn_it_is(caption):
    assert Board.parse(caption.format("X.O.O.X..")) == Board.parse("X.O.O.X..", "o")


def test_every_drawn_board_reads_back():
    assert all(Board.parse(str(board), board.player) == board for board in all_boards())


@pytest.mark.parametrize("seed", range(25))
def test_other_drawn_boards_read_back(seed):
    for start, size in [
        (Qubic(), ()),
        (MNK(12, 3, 3), (12, 3, 3)),
        (MNK(2, 2, 2), (2, 2, 2)),
        (ConnectFour(), ()),
        (ConnectFour(12, 4), (12, 4)),
        (Othello(), ()),
        (Othello(6), ()),
    ]:
        position = random_position(start, seed, 2 * seed)
        assert type(start).parse(str(position), *size, player=position.player) == position


@pytest.mark.parametrize("border", ["", "|"])
def test_every_ruled_grid_with_blank_cells(border):
    for board in [*all_boards()[::7], Board().play(4)]:
        rows = (f"{border} {' | '.join(row.replace('.', ' '))} {border}" for row in board.rows)
        assert Board.parse("\n---+---+---\n".join(rows), board.player) == board
    assert Board.parse("   \n X \n   ") == Board().play(4)


@pytest.mark.parametrize(
    "text", ["X.....\n.O....\n......", "X..... .O.... ......", "['X.....', '.O....', '......']"]
)
def test_a_board_of_another_shape_is_not_reflowed(text):
    assert MNK.parse(text, 3, 6, 3) == MNK(3, 6, 3).play(0).play(7)
    with pytest.raises(ParseError, match="row 1 has 6 cells"):
        MNK.parse(text, 6, 3, 3)


def test_qubics_layers_on_four_lines():
    text = "X... .... .... ....\n.O.. .... .... ....\n" + ".... .... .... ....\n" * 2
    headed = "Level 1 Level 2 Level 3 Level 4\n" + text
    for abreast in headed, text.replace(" ", " | "), text.replace(" ", "   "):
        assert Qubic.parse(abreast) == Qubic().play(0).play(5)
    for in_order in text.replace(" ", "/"), text.replace(" ", ""), text.replace("\n", " "):
        assert Qubic.parse(in_order) == Qubic().play(0).play(17)
    with pytest.raises(ParseError, match="side by side"):
        Qubic.parse(text)


def test_a_star_is_black_where_nothing_else_is():
    assert Othello.parse("-----O*--*O----- *") == Othello(4)
