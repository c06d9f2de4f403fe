"""Calls, tuples, dataclasses and plain grids of marks, as pictures show them."""

import sys
from dataclasses import dataclass, field
from enum import Enum
from math import inf
from typing import NamedTuple
from xml.etree import ElementTree

import pytest

from lazytree import calls, draw, fold, from_nested, game_tree, map_tree, node, unfold
from lazytree.drawing import svg
from lazytree.drawing.labels import Noted, card_of
from lazytree.drawing.marks import grid_in
from lazytree.games import Nim
from tictactoe import Board

LATE = Board.parse("OX. XXO OOX")
ROWS = [["X", None, None], [None, "O", None], [None, None, None]]
Piece = Enum("Piece", {"X": "X", "O": "O", "EMPTY": " "})


def texts(picture):
    return [element.text for element in ElementTree.fromstring(picture.svg).iterfind(".//{*}text")]


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def negamax(cells, mark, alpha, beta):
    best = None
    for at in (at for at, cell in enumerate(cells) if cell == " "):
        cells[at] = mark
        best = -negamax(cells, "O" if mark == "X" else "X", -beta, -alpha)
        cells[at] = " "
    return 1 if best is None else best


@pytest.mark.parametrize(
    "board",
    [
        ROWS,
        tuple(map(tuple, ROWS)),
        ["x__", "_o_", "___"],
        list("X   O    "),
        list(" X   O    "),
        ["X", 1, 2, 3, "O", 5, 6, 7, 8],
        [["X", "2", "3"], ["4", "O", "6"], ["7", "8", "9"]],
        [Piece(mark) for mark in "X   O    "],
        "X...O....",
        "X--/-O-/---",
        "X..\n.O.\n...\n",
        dict(enumerate("X   O    ", 1)),
        dict(zip([y + x for y in "tmb" for x in "LMR"], "X   O    ", strict=True)),
        {(y, x): ROWS[y][x] for x in range(3) for y in range(3)},
    ],
    ids=repr,
)
def test_a_grid_of_marks_is_a_board(board):
    assert grid_in(board).marks() == "X../.O./..."


def test_numbers_are_drawn_as_they_are_in_any_array():
    numpy = pytest.importorskip("numpy")
    cells = [1, 0, 0, 0, -1, 0, 0, 0, 0]
    for board in cells, numpy.array(cells), numpy.array(cells, float).reshape(3, 3):
        assert grid_in(board).marks() == "1 . ./. -1 ./. . ."
    assert grid_in(numpy.zeros((6, 7))).width == 7
    assert grid_in(numpy.zeros((1000, 1000))) is None


@pytest.mark.parametrize(
    "value",
    [
        *("", "XO", "recursion", "(()())(()", "101101101", [], {}, None, 7, [[]] * 3),
        *(list(range(9)), list(range(1, 10)), list("abcdefghi"), [3] * 9, [[1, 2], [2, 1]]),
        *([[3, 12, 8], [2, 4, 6], [14, 5, 2]], [["X"] * 3, ["O"] * 3, ["X"]], [[[0]] * 3] * 3),
        {"X" * n + "." * (9 - n): 1 for n in range(9)},
    ],
    ids=repr,
)
def test_other_values_are_not(value):
    assert grid_in(value) is None


def test_a_call_is_a_card_in_every_form(tmp_path):
    picture = draw(calls(fib, 2))
    assert picture.text == "fib(2)  → 1\n├─ fib(1)  → 1\n└─ fib(0)  → 0"
    assert texts(picture)[:2] == ["fib(2)", "→ 1"]
    assert r'label="fib(0)\n→ 0"' in picture.dot
    picture.save(tmp_path / "fib.tex")
    assert r"\sign\rightarrow ~0" in (tmp_path / "fib.tex").read_text("utf-8")


def test_a_students_search_has_boards_moves_and_its_own_window():
    picture = draw(calls(negamax, list("OX XXOOOX"), "X", -inf, 5))
    assert picture.text.splitlines() == [
        "negamax(OX./XXO/OOX, mark='X', α=-∞, β=5)  → -1",
        "└─ 3: negamax(OXX/XXO/OOX, mark='O', α=-5, β=∞)  → 1",
    ]
    assert {"negamax", "α=-∞ β=5", "3"} <= set(texts(picture))
    assert picture.svg.count("#e2d4f7") == 1  # The new mark is tinted.
    assert r"negamax\nOX.\nXXO\nOOX\nmark='X'" in picture.dot


@pytest.mark.parametrize(
    ("after", "last"), [("XXO/O../...", [3]), (".XO/X../...", [3]), (".XX/.../...", [0, 2])]
)
def test_the_cells_that_a_move_filled_or_else_changed_are_marked(after, last):
    grid = grid_in(after).since(grid_in("XXO/.../..."))
    assert [at for at, cell in enumerate(grid.cells()) if cell.last] == last


def test_an_error_is_shown_on_each_call_that_it_passed():
    def down(n):
        return 1 / n + down(n - 1)

    picture = draw(calls(down, 1))
    assert picture.text.count("raised ZeroDivisionError: division by zero") == 2
    assert texts(picture).count("ZeroDivisionError:") == 2


def test_a_tree_is_drawn_as_its_label_and_self_as_its_board():
    def size(tree):
        return 1 + sum(map(size, tree.children))

    class Game:
        def __init__(self):
            self.turns, self.board = 0, ROWS

        def search(self, choose):
            return self

    assert draw(calls(size, from_nested({"a": 3, "b": 3}))).text.splitlines() == [
        "size(tree)  max  → 3",
        "├─ a: size(3)  → 1",
        "└─ b: size(3)  → 1",
    ]
    assert str(calls(Game().search, max)).endswith("(X../.O./..., choose=max)  → X../.O./...")


def test_drawing_a_call_reads_none_of_its_iterators():
    numbers = iter(range(3))
    assert str(calls(lambda lazy: lazy, numbers)) == "<lambda>()  → <range_iterator>"
    assert list(numbers) == [0, 1, 2]


@pytest.mark.parametrize("start", [Board.parse("OX. XXO ..."), Nim([3])], ids=repr)
def test_a_tree_of_pairs_has_the_games_own_edges(start):
    def edges(tree):
        return [line.partition(":")[0] for line in draw(tree, depth=1).text.splitlines()[1:]]

    tree = game_tree(start)
    with_edges = map_tree(lambda position: (position, 0), tree)
    without = fold(lambda position, below: node((position, 0), list(below)), tree)
    assert edges(with_edges) == edges(without) == edges(tree)
    name = edges(tree)[-1].removeprefix("└─ ")
    assert draw(without, path=name).text == draw(with_edges, path=name).text


@dataclass
class Scored:
    value: float
    board: Board
    secret: int = field(default=0, repr=False)


class Point(NamedTuple):
    x: int
    y: int


class Plain(NamedTuple):
    """A position with no `grid()`."""

    cells: str
    player: int

    def moves(self):
        return [at for at, cell in enumerate(self.cells) if cell == "."]

    def play(self, at):
        return Plain(self.cells[:at] + ".XO"[self.player] + self.cells[at + 1 :], -self.player)

    def score(self):
        return 0


@dataclass
class Worded:
    x: int

    def __str__(self):
        return "my own words"


@pytest.mark.parametrize(
    ("label", "line", "shown"),
    [
        ((LATE, -1), "(OX./XXO/OOX, -1)  max", ["▲", "-1"]),
        ((0, (ROWS, "a")), "(0, X../.O./..., 'a')", ["0, 'a'"]),
        (Scored(inf, LATE), "Scored(value=∞, OX./XXO/OOX)  max", ["Scored", "value=∞", "▲"]),
        (Point(100, 2000), "Point(x=100, y=2000)", ["Point", "x=100", "y=2000"]),
        (Plain("X........", -1), "X../.../...  min", ["▼"]),
        ((Nim([2, 1]), 0), "(2 1, 0)  max", ["▲", "0"]),
        ((1, 2), "(1, 2)", ["(1, 2)"]),
        (Worded(1), "my own words", ["my own words"]),
    ],
)
def test_a_label_draws_its_parts(label, line, shown):
    picture = draw(node(label))
    assert picture.text == line
    assert texts(picture)[: len(shown)] == shown


def test_a_label_that_holds_itself_or_is_vast_is_still_drawn():
    loop = Scored(0, LATE)
    loop.value = loop
    for label in loop, (LATE, *range(10**5)), Point(10**5000, "x" * 10**6):
        assert len(card_of(label).line()) < 400


def test_a_note_and_a_cross_mark_what_is_wrong():
    tree = map_tree(lambda n: Noted(n, f"not {n + 1}", wrong=n == 0), unfold(range, 1))
    picture = draw(tree)
    assert picture.text == "1  not 2\n└─ 0  ✗ not 1"
    assert picture.svg.count(f'stroke="{svg.RED}"') == 1
    assert f'✗ not 1", color="{svg.RED}"' in picture.dot


def test_no_character_makes_an_svg_malformed():
    controls = "".join(map(chr, [*range(32), *range(127, 160), 0xD800, 0xFFFE, sys.maxunicode]))

    def fail(text):
        raise ValueError(text)

    for char in controls:
        labels = char, (LATE, char), Noted(1, char), [[char] * 3] * 3, calls(fail, char).label
        picture = draw(node(0, [node(label, edge=char) for label in labels]))
        assert texts(picture)
        assert not set(picture.text + picture.dot + picture.alt) & set(controls) - {"\n"}
    assert ElementTree.fromstring(svg.element("g", aria_label=controls)).tag == "g"
