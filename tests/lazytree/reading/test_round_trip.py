"""Any position in any form reads back as itself, and a damaged one as itself or not at all."""

import json
import re
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from more_itertools import chunked, sliced

from lazytree import ParseError
from lazytree.games import Othello
from tictactoe import MNK, Board, ConnectFour, Qubic

GAMES = [
    (Board(), Board.parse, 3),
    (MNK(4, 5, 4), partial(MNK.parse, rows=4, columns=5, k=4), 5),
    (MNK(11, 3, 3), partial(MNK.parse, rows=11, columns=3, k=3), 3),
    (ConnectFour(), ConnectFour.parse, 7),
    (Qubic(), Qubic.parse, 4),
    (Othello(), Othello.parse, 8),
    (Othello(4), partial(Othello.parse, size=4), 4),
]
MARKS = ["X O .", "x o _", "X O -", "× ○ ·", "1 -1 0", "1 2 0", "1 2 ."]
VALUES = [
    "1 -1 0",
    "1 2 0",
    "1.0 -1.0 0.0",
    "'X' 'O' None",
    '"x" "o" ""',
    "X O EMPTY",
    "Cell.X Cell.O Cell.Empty",
    "Some(X) Some(O) None",
    "1 2 null",
]


def table(between, end="\n", left="", right=""):
    return lambda rows: end.join(left + between.join(row) + right for row in rows)


def code(before, left, right, after, between=", "):
    return lambda rows: before + table(between, ",\n  ", left, right)(rows) + after


def frame(rows):
    lines = [["", *range(len(rows[0]))], *([y, *row] for y, row in enumerate(rows))]
    return "\n".join("".join(f"{cell:>4}" for cell in line) for line in lines)


DRAWINGS = [
    table(""),
    table("", ""),
    table("", "/"),
    table(" "),
    table(","),
    table("\t"),
    table(" | ", "\n---+---+---\n"),
    table(" │ ", "\n", "│ ", " │"),
    frame,
    lambda rows: table(",", ",")(rows) + ",positive",
    lambda rows: f"<table>{table('</td><td>', '', '<tr><td>', '</td></tr>')(rows)}</table>",
]
PROGRAMS = [
    code("[", "[", "]", "]"),
    code("board = (", "(", ")", ")"),
    code("np.array([", "[", "]", "], dtype=np.int8)"),
    code("int[][] b = new int[][] {", "{", "}", "};"),
    code("val b = arrayOf(", "arrayOf(", ")", ")"),
    code("const board = [", "", "", "];"),
    code('{"id": 7, "board": [\n', "[\n    ", "\n  ]", "\n]}", ",\n    "),
]


def margin(prefix):
    return lambda text: re.sub("(?m)^", prefix, text)


DECORATIONS = [
    str,
    margin("> "),
    margin("    "),
    "```text\n{}\n```".format,
    "Hello,\n\nthe solver hangs here:\n\n{}\n\nThanks, Ann".format,
    lambda text: text.replace("\n", "\r\n"),
]
LOG = margin("2024-05-01 10:32:07,123 INFO ")


@st.composite
def games(draw, least=0):
    """A game's reader, a position, its width, and the names of the moves that led to it."""
    position, read, width = draw(st.sampled_from(GAMES))
    dice, names = draw(st.randoms(use_true_random=True)), []
    for _ in range(dice.randint(least, len(position.cells) + 4)):
        if position.moves():
            names.append(position.move_name(move := dice.choice(position.moves())))
            position = position.play(move)
    return read, position, width, names


@st.composite
def diagrams(draw):
    read, position, width, _ = draw(games())
    is_code = draw(st.booleans())
    words = draw(st.sampled_from(VALUES if is_code else MARKS)).split()
    spelling = dict(zip("XO.", words, strict=True))
    rows = [[spelling[cell] for cell in row] for row in sliced(position.cells, width)]
    text = draw(st.sampled_from(PROGRAMS if is_code else DRAWINGS))(rows)
    decorate = draw(st.sampled_from(DECORATIONS if is_code else [*DECORATIONS, LOG]))
    return partial(read, player=position.player), position, decorate(text)


def numbered(names, size):
    return " ".join(f"{n}. {' '.join(turn)}" for n, turn in enumerate(chunked(names, size), 1))


@st.composite
def transcripts(draw):
    read, position, _, names = draw(games(least=1))
    if draw(st.booleans()):
        names = [name for name in names[:-1] if name != "pass"] + names[-1:]
    writers = [" ".join, ", ".join, "\n".join, partial(numbered, size=1), partial(numbered, size=2)]
    if not isinstance(position, Qubic):
        writers += ["".join, lambda names: "".join(names).upper()]
    if names[0][0].isalpha():
        writers.append(json.dumps)
    return read, position, draw(st.sampled_from(DECORATIONS))(draw(st.sampled_from(writers))(names))


def reads_back(case):
    read, position, text = case
    assert read(text) == position


def has_a_second_meaning(row):
    """With a line more or less, such a row may be a rule, a margin, column names or a move."""
    cells = row.rpartition("INFO")[2].strip("> \r")
    is_axis = re.sub(r"\D", "", cells) in ("012", "210")
    return is_axis or re.fullmatch(r"[-\s]*--|[\s_|│]*_[\s_|│]*|1\.\d", cells)


def survives_damage(case, data):
    """Lose or repeat one cell or one line, cut the end off, or add a stray character."""
    read, position, text = case
    at = data.draw(st.integers(0, len(text) - 1))
    stray = data.draw(st.sampled_from("Z?@"))
    lines = text.split("\n")
    line = at % len(lines)
    damaged = [
        text[:at] + stray + text[at + 1 :],
        text[:at] + stray + text[at:],
    ]
    if not any(map(has_a_second_meaning, lines)):
        damaged.append("\n".join(lines[:line] + lines[line + 1 :]))
        damaged.append("\n".join(lines[: line + 1] + lines[line:]))
    if text[at] in "XOxo×○_·" and not re.search(r"[,|│\t<]", text):  # Else a gap is an empty cell.
        damaged += [text[:at] + text[at + 1 :], text[: at + 1] + text[at:], text[:at].strip()]
    for each in damaged:
        try:
            found = read(each)
        except ParseError:
            continue
        # What is left may be a true position: no moves at all, or a smaller Othello board.
        assert found == position or "X" not in found.cells or len(found.cells) < len(position.cells)


SIZES = pytest.mark.parametrize("examples", [30, pytest.param(900, marks=pytest.mark.slow)])


@SIZES
def test_a_diagram_reads_back(examples):
    settings(max_examples=examples)(given(diagrams())(reads_back))()


@SIZES
def test_a_transcript_reads_back(examples):
    settings(max_examples=examples)(given(transcripts())(reads_back))()


@SIZES
def test_a_damaged_diagram_is_read_rightly_or_refused(examples):
    settings(max_examples=examples // 3)(given(diagrams(), st.data())(survives_damage))()
