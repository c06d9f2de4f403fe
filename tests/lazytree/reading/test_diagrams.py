import json
from contextlib import suppress
from enum import Enum

import pytest

from lazytree import ParseError
from lazytree.games import Othello
from tests.support import all_boards, random_position
from tictactoe import MNK, Board, ConnectFour, Qubic
from tictactoe.cli.games import game_named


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
        " X | b | O\n---+---+---\n d | O | f\n---+---+---\n X | h | i",
        "X O/ O /X  ",
        "X 1 O\n3 O 5\nX 7 8",
        '"X","","O"\n"","O",""\n"X","",""',
        "X,,O,\n,O,,\nX,,,\n,,,",
        "left,middle,right\nX,,O\n,O,\nX,,",
        "\tX.O\n\t.O.\n\tX..",
        "board = [['X', None, 'O'],\n  [None, 'O', None],\n  ['X', None, None]]",
        '["X.O", ".O.", "X.."]',
        "[['X' '' 'O']\n ['' 'O' '']\n ['X' '' '']]",
        "[X][ ][O]\n[ ][O][ ]\n[X][ ][ ]",
        "A X . O\nB . O .\nC X . .",
        "3 X . O\n2 . O .\n1 X . .\n  a b c",
        "1-2/-2-/1--",
        "1,,2\n,2,\n1,,",
        "+1 0 -1\n0 -1 0\n+1 0 0",
        "1 0 −1\n0 −1 0\n1 0 0",
        "1.000000000000000000e+00 0.00e+00 -1.00e+00\n0 -1 0\n1 0 0",
        "[['X', 0, 'O'], [0, 'O', 0], ['X', 0, 0]]",
        "board = [\n  [X, EMPTY, O],  # top (0, 1, 2)\n[EMPTY, O, EMPTY],\n[X, EMPTY, EMPTY],\n]",
        ">>> b = [['X', '', 'O'],\n...      ['', 'O', ''],\n...      ['X', '', '']]",
        "[<Mark.X: 1>, <Mark.EMPTY: 0>, <Mark.O: 2>, E, <Mark.O: 2>, E, <Mark.X: 1>, E, E]",
        "[np.int64(1), np.int64(0), np.int64(-1), 0, -1, 0, 1, 0, 0]",
        "[[X,  , O], [ , O,  ], [X,  ,  ]]",
        "[[X _ O] [_ O _] [X _ _]]",
        'b = """\nX.O\n.O.\nX..\n"""',
        "X None O\nNone O None\nX None None",
        "> X O\n>  O \n> X  ",
        "// X . O\n// . O .\n// X . .",
        "Row 1: X . O\nRow 2: . O .\nRow 3: X . .",
        "1. X . O\n2. . O .\n3. X . .",
        "\x1b[31mX\x1b[0m . \x1b[34mO\x1b[0m\n. O .\nX . .",
        "x,b,o,b,o,b,x,b,b,negative",
        "TL,TM,TR,ML,MM,MR,BL,BM,BR,class\nx,b,o,b,o,b,x,b,b,false",
        "---------\n| X   O |\n|   O   |\n| X     |\n---------",
        "| X ||   || O |\n|   || O ||   |\n| X ||   ||   |",
        "X   O\n  O  \nX    ",
        "Puzzle 1,,\n,,\nX,,O\n,O,\nX,,",
        "1.0E+00,0.0E+00,-1.0E+00\n0,-1,0\n1,0,0",
        "1, ,2\n ,2, \n1, , ",
        "| X_O |\n| _O_ |\n| X__ |",
        "1E+00,0,-1E+00\n0,-1,0\n1,0,0",
        "X e O\ne O e\nX e e",
        "Sheet one,,,\n,,,\n,X,,O\n,,O,\n,X,,",
        ",0,1,2\n0,X,,O\n1,,O,\n2,X,,",
        "    X   O\n      O  \n    X    ",
    ],
)
def test_kinds_of_layout(text):
    assert Board.parse(text).cells == "X.O.O.X.."


@pytest.mark.parametrize(
    "text",
    [
        "X O\n O\nX",
        "_X_|___|_O_\n___|_O_|___\n X |   |   ",
        "X\t\tO\n\tO\nX",
        "10-10-10100",
        "tf.Tensor(\n[[ 1  0 -1]\n [ 0 -1  0]\n [ 1  0  0]], shape=(3, 3), dtype=int32)",
        "tensor([[ 1., -0., -1.],\n  [0., -1., 0.],\n  [1., 0., 0.]], device='cuda:0')",
        "np.array([1, 0, 2, 0, 2, 0, 1, 0, 0]).reshape(3, 3)",
        "char b[3][3] = {{'X', '\\0', 'O'}, {'\\0', 'O', '\\0'}, {'X', '\\0', '\\0'}};",
        "let b = [Some(Player::X), None, Some(O), None, Some(O), None, Some(X), None, None];",
        "[[Just X,Nothing,Just O],[Nothing,Just O,Nothing],[Just X,Nothing,Nothing]]",
        "[[:x, nil, :o], [nil, :o, nil], [:x, nil, nil]]",
        "'((x nil o) (nil o nil) (x nil nil))",
        "(9) ['X', undefined, 'O', null, 'O', null, 'X', <2 empty items>]",
        "B = [1 0 -1; 0 -1 0; 1 0 0];",
        "3×3 Matrix{Int64}:\n 1   0  -1\n 0  -1   0\n 1   0   0",
        '     [,1] [,2] [,3]\n[1,] "X"  ""   "O" \n[2,] ""   "O"  ""  \n[3,] "X"  NA   " " ',
        "matrix(c(1,0,2,0,2,0,1,0,0), nrow=3, byrow=TRUE)",
        'print("X . O")\nprint(". O .")\nprint("X . .")',
        "Hi Ann,\n\nOn Monday, Bo wrote:\n> > X . O\n> > . O .\n> > X . .\n\nIs it lost?\n-- \nCy",
        "# X . O\n# . O .\n# X . .",
        "X . O   <- top\n. O .\nX . .",
        "[10:32] ann: my board is `X.O/.O./X..`, what now?",
        "$ tictactoe solve 'X.O .O. X..' --json",
        "**X.O.O.X..**",
        "| **X** | \\_ | O |\n|:-:|:-:|:-:|\n| \\_ | O | \\_ |\n| X | \\_ | \\_ |",
        ":x::white_large_square::o:\n.:o:.\n:x:..",
        "X&nbsp;.&nbsp;O<br>. O .<br/>X . .",
        "\\begin{tabular}{c|c|c}\nX & & O\\\\\n & O & \\\\ \\hline\nX & & \n\\end{tabular}",
        "x,b,o,b,o,b,x,b,b,1",
        "1,0,-1,0,-1,0,1,0,0,0.5",
        "X.O.O.X..\tO wins",
        "['X.O', ' O ', 'X  ']  # mine",
        "Box;;\nX;;O\n;O;\nX;;",
        "Hi Bob,\nX O\n O\nX\n-- Bo",
        "1.\n102 020 100",
        'print("X O")\nprint(" O ")\nprint("X  ")',
        "*  X     O  *\n*     O     *\n*  X        *",
    ],
)
def test_a_form_that_is_not_known_is_refused(text):
    with pytest.raises(ParseError, match=r"(?i)write "):
        Board.parse(text)


@pytest.mark.parametrize("text", ["---------", "---\n---\n---", "123456789", " " * 9, ",,\n,,\n,,"])
def test_empty_boards(text):
    assert Board.parse(text) == Board()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("X.O.O.X.", r"found 8 cells, but this board needs 9\. Write .* as in XO\./\.\.\./\.\.\."),
        ("X.O.\nO.\nX..", "row 1 has 4 cells"),
        ("X.O\n.Q.\nX..", "'Q' at row 2, column 2"),
        ("X.O.7.X..", "'7' at cell 5"),
        ("OOO...XXX", "both X and O have won"),
        ("XX.X.....", "3 for X and 0 for O.*give the player"),
        ("XXXOO.OO.", "play went on after a win"),
        ("X0O0O0X00", r"could be X\.O/\.O\./X\.\. or XOO/OOO/XOO"),
        ("120 .1. 002", "do not go together"),
        ("[[1, -1, 0], [0, 2, 0], [0, 0, 0]]", "'-1', '0', '1', '2' do not go together"),
        ("12001000", "found 8 cells"),
        ("np.array([[1, -1, 0], [0, 1, 0], [0, 0]])", "found 8 cells"),
        ("np.array([[1, -1, 0], [0, 1, 0], [0, 0, -1]]).T", "unknown mark '.T'"),
        ("np.flip(\n[[1, -1, 0], [0, 1, 0], [0, 0, -1]])", "unknown mark"),
        ("[[True, False, None], [None, None, None], [None, None, None]]", "'True'"),
        (",,\nX,,O\n,O,\n,,", "could be"),
        (" \n", "no board"),
        ("", "no board"),
        ("X.O.O.\nX..", "row 1 has 6 cells"),
        ("O\nX\t\t\nO\t\tX", "found 7 cells"),
        ("X\n    O\nX", "found 3 cells"),
        ("X O\nO X\n  X", "could be"),
        ("| O |\n| X |\n| X |", "found 3 cells"),
        ("   2  \n      \n   1  ", "could be"),
        ("X.O\n.O.\nX..\nXO", "found 11 cells"),
        ("([[1, 0, 0], [0, -1, 0], [0, 0, 0]], -1)", "found 10 cells"),
        ("b = [[1, 0, 0], [0, 0, 0], [0, 0, 0]]\nb[1][1] = -1", "found 10 cells"),
        ("Q1,,\nX,O,\n,X,\n,,O", "'Q1'"),
        ("XZZ\n.O.\nX..", "found 6 cells.*taking 'XZZ' for a title"),
        ("XO..X...O\nX to move\nO to move", "both sides are to move"),
        pytest.param("." * 1_000_001, "over 1 MB", id="huge"),
        pytest.param("X " * 40_000, "over 20,000 characters", id="long line"),
        pytest.param("X\n" * 40_000, "one position at a time", id="many lines"),
    ],
)
def test_refusals_name_their_cause(text, words):
    with pytest.raises(ParseError, match=words):
        Board.parse(text)


@pytest.mark.parametrize("name", ["boards.json", "pasted.json", "misread.json"])
def test_the_outside_cases(data, name):
    def read(case):
        return game_named(case.get("game", "tictactoe")).parse(case["text"], None)

    cases = json.loads((data.parent / "cases" / name).read_text("utf-8"))
    for case in cases["read"]:
        assert read(case).cells == case["cells"]
        assert case.get("player") in (None, read(case).player)
    for case in cases.get("read or refuse", ()):
        with suppress(ParseError):
            assert (read(case).cells, read(case).player) == (case["cells"], case["player"])
    for case in cases.get("refuse", ()):
        with pytest.raises(ParseError):
            read(case)


def test_lists_and_arrays_themselves():
    numpy, pandas = pytest.importorskip("numpy"), pytest.importorskip("pandas")
    mark = Enum("Mark", "X O EMPTY")
    rows = [[1, 0, -1], [0, -1, 0], [1, 0, 0]]
    for source in (
        rows,
        ("X O", " O ", "X  "),
        [list(row) for row in numpy.array(rows)],
        numpy.array(rows, float).ravel(),
        numpy.array([list("X O"), list(" O "), list("X  ")]),
        pandas.DataFrame([["X", None, "O"], [None, "O", None], ["X", None, None]]),
        [[[mark.EMPTY, mark.X, mark.O][cell] for cell in row] for row in rows],
    ):
        assert Board.parse(source).cells == "X.O.O.X.."
        assert Board.parse(str(source)).cells == "X.O.O.X.."
    assert Qubic.parse(numpy.eye(64)[17].reshape(4, 4, 4)) == Qubic().play(17)


def test_other_objects_are_refused():
    for source in None, 5, b"X........", {0: "X"}, {"X"}:
        with pytest.raises(TypeError, match="text, a list or an array"):
            Board.parse(source)
    endless = []
    endless.append(endless)
    with pytest.raises(ParseError, match="nested"):
        Board.parse(endless)


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (Board.parse, "X........\nXO......."),
        (Board.parse, "Before\nX..\n...\n...\n\nAfter\nXO.\n...\n..."),
        (Board.parse, "x,x,x,o,o,b,b,b,b,positive\n" * 900),
        (Othello.parse, "f5d6c5\nf5f6e6"),
        (ConnectFour.parse, "32164625 11\n6146 12"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_several_positions_are_named_as_such(read, text):
    with pytest.raises(ParseError, match=r"give one (position )?at a time"):
        read(text)


def test_a_connect_four_board_must_stand():
    with pytest.raises(ParseError, match="upside down"):
        ConnectFour.parse("1200\n0000", 4, 2)


@pytest.mark.parametrize(
    "caption",
    [
        "O to move\n{}",
        "Next player: O\n{}",
        "Turn: O\n{}",
        "{}\nO to play.",
        "{} O to move",
        "Puzzle 2 (O to move)\n{}",
        "Board.parse('{}', player=-1)",
        "> {}\n> O to move",
        "{}\nO's go",
        "{}\nIt is player O's turn",
        "{}\n0 to move",
        "⭕ to move\n{}",
        "After X plays 5, O to move\n{}",
        "Find the win with O to move\n{}",
    ],
)
def test_a_caption_can_say_whose_turn_it_is(caption):
    assert Board.parse(caption.format("X.O.O.X..")) == Board.parse("X.O.O.X..", "o")


@pytest.mark.parametrize(
    "caption",
    [
        "X plays 5",
        "Waiting for O",
        "O am Zug",
        "轮到O",
        "Player 2's turn",
        "Player 0's turn",
        "Player 1 (O) to move",
        "Second player to move",
        "Noughts go first",
        "turn: 2",
        "Last turn: X",
        "It isn't X's turn",
    ],
)
def test_other_words_about_a_side_are_refused_unless_the_count_settles_it(caption):
    assert Board.parse(f"{caption}\n....X....").player == -1
    assert Board.parse(f"{caption}\nXO..X...O", "O").player == -1
    with pytest.raises(ParseError, match="cannot tell the turn from"):
        Board.parse(f"{caption}\nXO..X...O")


@pytest.mark.parametrize("title", ["Noughts and crosses", "A 3 x 3 board by O'Brien", "Turn 5"])
def test_a_title_that_names_no_side_is_set_aside(title):
    assert Board.parse(f"{title}\nXO..X...O").player == 1


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("  1 2 3\n1   X  \n2     O\n3      ", ".X...O..."),
        ("|_X_|\n|O__|\n|__X|", ".X.O....X"),
        (" | O | X\n | O | X\n |   | X", ".OX.OX..X"),
        ("[XXO]\n[OX ]\n[ XO]", "XXOOX..XO"),
        ("  2  \n     \n1    ", ".O....X.."),
    ],
)
def test_boards_that_nearly_read_another_way(text, cells):
    assert Board.parse(text, "O").cells == cells


def test_othello_is_not_read_as_a_smaller_board_by_losing_its_blanks():
    with pytest.raises(ParseError):
        Othello.parse("   OX |   OX | OXX  | XOO  |  XOXX| X  O ", player=1)


def test_an_othello_row_with_one_disc_is_a_row():
    rows = "\n".join(["    ", " OX ", " XO ", "  X "])
    for text in f"O to move\n{rows}", f"{rows}\nO", f"{rows} O":
        assert Othello.parse(text) == Othello.parse("..../.OX./.XO./..X. O")
    with pytest.raises(ParseError, match="side to move is missing"):
        Othello.parse(rows)


def test_a_drawn_board_reads_back():
    assert all(Board.parse(str(board), board.player) == board for board in all_boards()[::19])


@pytest.mark.parametrize("seed", range(0, 25, 4))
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
def test_a_ruled_grid_with_blank_cells(border):
    for board in [*all_boards()[::59], Board().play(4)]:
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
    for abreast in text.replace(" ", " | "), text.replace(" ", "   "):
        assert Qubic.parse(abreast) == Qubic().play(0).play(5)
    for in_order in text.replace(" ", "/"), text.replace("\n", " "):
        assert Qubic.parse(in_order) == Qubic().play(0).play(17)
    with pytest.raises(ParseError, match="row 1 has 16 cells"):
        Qubic.parse(text)


def test_othellos_last_cell_is_not_taken_for_the_side_to_move():
    rows = ". | . | . | .\n. | O | X | .\n. | X | O | .\n. | . | . | X"
    assert Othello.parse(rows, player=-1) == Othello.parse(f"{rows}\nO")
    assert Othello.parse(rows, player=-1).cells.endswith("X")


def test_a_star_is_black_where_nothing_else_is():
    assert Othello.parse("-----O*--*O----- *") == Othello(4)


@pytest.mark.parametrize(
    "text",
    [
        "[[2,1,0],[0,2,0],[0,0,1]]  # 2 = X, 1 = O",
        "# 1 = O, -1 = X\n-1 1 0\n0 -1 0\n0 0 1",
        "X is 2\n2 1 0\n0 2 0\n0 0 1",
        "[1 0 0; -1 1 0; 0 0 -1]'",
        "XO./---/..O/X..",
        "121\n121\n210\n201",
        "board = ((1, 0, 1),\n (0, -1, 0),\n (0, -1, 0),\n (0, 0, 0))",
        "-np.array([[-1,1,0],[0,-1,0],[0,0,1]])",
        "{1:'X', 4:'O', 7:' ', 2:' ', 5:'X', 8:' ', 3:' ', 6:' ', 9:'O'}",
    ],
)
def test_a_board_is_not_read_against_what_the_text_says(text):
    with pytest.raises(ParseError):
        Board.parse(text)


def test_a_dictionary_whose_keys_number_the_cells():
    table = dict(enumerate("XO  X   O", 1))
    assert Board.parse(str(table)) == Board.parse("XO..X...O")


def test_a_fifth_row_of_othello_is_not_dropped_for_ending_in_a_side():
    with pytest.raises(ParseError):
        Othello.parse(". . . .\n. O X .\n. X O .\n. . . .\n. . X O")


def test_a_lone_mark_in_the_last_cell_is_no_label():
    assert Board.parse("> .,.,.,.,.,.,.,.,1,positive") == Board().play(8)
