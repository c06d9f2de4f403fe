"""Any position in any form reads back as itself, and a damaged one as itself or not at all."""

import json
import re
from contextlib import suppress
from functools import partial
from itertools import product
from string import ascii_lowercase

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from more_itertools import chunked, flatten, intersperse, sliced

from lazytree import ParseError
from lazytree.games import Nim, Othello, Pig
from tests.support import all_boards, random_position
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
BLANKS = ["X", "O", " "], ["x", "o", " "], ["×", "○", " "], ["1", "2", " "]
VALUES = [
    "1 -1 0",
    "1 2 0",
    "1.0 -1.0 0.0",
    "'X' 'O' None",
    '"x" "o" ""',
    "X O EMPTY",
    "Cell.X Cell.O Cell.Empty",
    "1 2 null",
]


def table(between, end="\n", left="", right=""):
    return lambda rows: end.join(left + between.join(row) + right for row in rows)


def code(before, left, right, after, between=", "):
    return lambda rows: before + table(between, ",\n  ", left, right)(rows) + after


def frame(rows):
    lines = [["", *range(len(rows[0]))], *([y, *row] for y, row in enumerate(rows))]
    return "\n".join("".join(f"{cell:>4}" for cell in line) for line in lines)


def ruled(draw, rule, *, around=False):
    """`draw` each row, with a rule as long as a row between them."""

    def drawn(rows):
        lines = [draw([row]) for row in rows]
        line = (rule * 99)[: len(lines[0].split("\n")[0])]
        return "\n".join([line] * around + [*intersperse(line, lines)] + [line] * around)

    return drawn


def tall(draw):
    return lambda rows: draw([[" "] * len(rows[0]), *rows, [" "] * len(rows[0])])


def tall_with_underscores(rows):
    draw, blank = table("  |  ", "\n", "  ", "  "), [[" "] * len(rows[0])]
    lines = [[draw(blank), draw([row]), draw(blank).replace(" ", "_")] for row in rows]
    return "\n".join([*flatten(lines)][:-1]) + f"\n{draw(blank)}"


def boxed(draw):
    return lambda rows: "{0}\n{1}\n{0}".format("-" * len(draw(rows[:1])), draw(rows))


def named(draw):
    def drawn(rows):
        letters = draw([list(ascii_lowercase[: len(rows[0])])]).replace("|", " ")
        return "\n".join([f"   {letters}", *(f"{y:2} {draw([r])}" for y, r in enumerate(rows, 1))])

    return drawn


FRAMES = [
    table(","),
    table(";"),
    table("\t"),
    table("|", "\n", "|", "|"),
    table(" | ", "\n", "| ", " |"),
    table(" || ", "\n", "| ", " |"),
    table(" || ", "\n", "|| ", " ||"),
    table(" | | ", "\n", "| ", " |"),
    table("", "\n", "|", "|"),
    table(" ", "\n", "|", "|"),
    table("  ", "\n", "| ", " |"),
    table(""),
    table(" "),
    table(" ", "\n", "", " "),
    table("", "/"),
    table("][", "\n", "[", "]"),
    table("", "\n", "[", "]"),
    table(" ", "\n", "[", "]"),
    table("", "\n", '"', '",'),
    table("   "),
    boxed(table(" ", "\n", "| ", " |")),
    named(table(" | ", "\n", "| ", " |")),
    named(table(" ", "\n", "| ", " |")),
    ruled(table("|"), "-+"),
    ruled(table(" | ", "\n", " ", " "), "-"),
    ruled(table(" | ", "\n", "| ", " |"), "+---", around=True),
    ruled(tall(table(" | ", "\n", " ", " ")), "-"),
    ruled(tall(table(" | ", "\n", "| ", " |")), "+---", around=True),
    tall_with_underscores,
]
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
]
PROGRAMS = [
    code("[", "[", "]", "]"),
    code("board = (", "(", ")", ")"),
    code("np.array([", "[", "]", "], dtype=np.int8)"),
    code("const board = [", "", "", "];"),
    code('{"board": [\n', "[\n    ", "\n  ]", "\n]}", ",\n    "),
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


def spelled(position, width, words):
    spelling = dict(zip("XO.", words, strict=True))
    return [[spelling[cell] for cell in row] for row in sliced(position.cells, width)]


@st.composite
def diagrams(draw):
    read, position, width, _ = draw(games())
    is_code = draw(st.booleans())
    rows = spelled(position, width, draw(st.sampled_from(VALUES if is_code else MARKS)).split())
    text = draw(st.sampled_from(PROGRAMS if is_code else DRAWINGS))(rows)
    assume(not re.search(r"\d-1|-1\d", text))  # A number with a sign needs a separator.
    decorate = draw(st.sampled_from(DECORATIONS))
    return partial(read, player=position.player), position, decorate(text)


def trimmed(text):
    return re.sub(r"(?m)[ \t]+$", "", text)


def with_blanks(start, width, frame, seed):
    """A position, and its picture with a blank for each empty cell."""
    position = random_position(start, seed, 1 + seed * 5 % len(start.cells))
    return position, frame(spelled(position, width, BLANKS[seed % len(BLANKS)]))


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


def damaged(text, at, stray):
    """Lose or repeat one cell or one line, cut the end off, or add a stray character."""
    yield text[:at] + stray + text[at + 1 :]
    yield text[:at] + stray + text[at:]
    lines = text.split("\n")
    line = at % len(lines)
    if lines[1:] and not any(map(has_a_second_meaning, lines)):
        yield "\n".join(lines[:line] + lines[line + 1 :])
        yield "\n".join(lines[: line + 1] + lines[line:])
    if text[at] in "XOxo×○_·" and not re.search(r"[,|│\t<]", text):  # Else a gap is an empty cell.
        yield text[:at] + text[at + 1 :]
        yield text[: at + 1] + text[at:]
        if at and "\n" in text[:at].strip():  # The start of one line may be a smaller board.
            yield text[:at].strip()


def read_or_refused(read, position, texts):
    for text in texts:
        with suppress(ParseError):
            assert read(text) == position, text


def survives_damage(case, data):
    read, position, text = case
    at, stray = data.draw(st.integers(0, len(text) - 1)), data.draw(st.sampled_from("Z?@"))
    read_or_refused(read, position, damaged(text, at, stray))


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


@pytest.mark.parametrize("wrong", [Board(), Board().play(0), Othello(4)])
def test_the_damage_property_fails_a_reader_that_guesses(wrong):
    with pytest.raises(AssertionError):
        read_or_refused(lambda _: wrong, Board().play(4), damaged("...\n.X.\n...", 5, "Z"))


SEEDS = pytest.mark.parametrize("seeds", [[4], pytest.param(range(8), marks=pytest.mark.slow)])


@SEEDS
@pytest.mark.parametrize(("start", "read", "width"), GAMES)
def test_blanks_as_empty_cells_read_back_in_every_frame(start, read, width, seeds):
    for frame, seed in product(FRAMES, seeds):
        position, text = with_blanks(start, width, frame, seed)
        # With nothing but blanks at its left, a board may as well be indented.
        is_placed = re.search(r"(?m)^\[?[^\s\[]|[|,;\t]", text) and not re.fullmatch(
            r"[12 /]*", text
        )
        for each in (text, margin("> ")(text), f"Exercise 3\n{text}\n") if is_placed else ():
            assert read(each, player=position.player) == position, each


@SEEDS
@pytest.mark.parametrize(("start", "read", "width"), GAMES)
def test_blanks_that_a_paste_has_changed_are_never_misread(start, read, width, seeds):
    for frame, seed in product(FRAMES, seeds):
        position, text = with_blanks(start, width, frame, seed)
        pastes = [LOG(text), *(decorate(text) for decorate in DECORATIONS)]
        if re.search(r"[^\W\d]|[|,;]", text):  # A few bare digits are a list of moves.
            pastes.append(trimmed(text))
            if re.search(r"(?m)[ \t]$", text.strip().partition("\n")[2]):
                pastes.append(text.strip())
        read_or_refused(partial(read, player=position.player), position, pastes)


EVERY_BOARD = pytest.mark.parametrize("step", [53, pytest.param(1, marks=pytest.mark.exhaustive)])
PLAIN_FRAMES = [
    table(""),
    table("", ""),
    table("", "/"),
    table(" "),
    table(" ", "\n", "", " "),
    table(","),
    table("\t"),
    table("|"),
    table(" | ", "\n", "| ", " |"),
    table(" || ", "\n", "| ", " |"),
    boxed(table(" ", "\n", "| ", " |")),
    ruled(table(" | ", "\n", " ", " "), "---+"),
]


def with_blanks_lost(text):
    """What a paste, an editor or a web page may leave of a text."""
    each_line = "\n".join(map(str.strip, text.split("\n")))
    return {text.strip(), trimmed(text), trimmed(text).strip(), each_line}


@EVERY_BOARD
@pytest.mark.parametrize("frame", PLAIN_FRAMES)
def test_no_board_is_misread_for_losing_its_outer_blanks(frame, step):
    for board in all_boards()[::step]:
        assert Board.parse(frame(spelled(board, 3, "XO.")), board.player) == board
        text = frame(spelled(board, 3, "XO "))
        pastes = {text, text.replace("\n", " "), *with_blanks_lost(text)}
        if text.startswith(("|", "-")):
            pastes.add(re.sub(" +", " ", text))
        read_or_refused(partial(Board.parse, player=board.player), board, pastes)


@pytest.mark.parametrize(
    "start",
    [
        *(start for start, _, _ in GAMES),
        Board(-1),
        MNK(1, 3, 2),
        MNK(3, 2, 2),
        MNK(15, 15, 5),
        ConnectFour(2, 4),
        ConnectFour(12, 4),
        Othello(6, -1),
        Nim([3, 0, 12]),
        Nim([40, 2], 3, True, -1),
        Nim([5], misere=True),
        Pig(),
        Pig(7, player=-1),
    ],
    ids=repr,
)
def test_every_game_reads_its_own_repr_and_str(start):
    kind, numbers = type(start), list(map(int, re.findall(r"(?<= |\()\d+", repr(start))))
    size = numbers if kind in (MNK, ConnectFour) else []
    for plies in 0, 1, 2, 3, 6, 300:
        position = random_position(start, plies, plies)
        assert kind.parse(repr(position), *size) == position
        rules = [start.max_take, start.misere] if kind is Nim else size
        turn = {} if kind is Pig else {"player": position.player}
        assert kind.parse(str(position), *rules, **turn) == position
