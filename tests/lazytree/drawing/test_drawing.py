import pickle
import re
import sys
from base64 import b64decode
from dataclasses import dataclass
from html.parser import HTMLParser
from itertools import count, pairwise
from xml.etree import ElementTree

import pytest
from hypothesis import given
from IPython.core.formatters import DisplayFormatter

import lazytree
from lazytree import (
    alphabeta,
    compare,
    draw,
    from_nested,
    game_tree,
    minimax,
    node,
    predict,
    prune,
    reference,
    solved_tree,
    unfold,
    watch,
)
from lazytree.drawing.layout import centres, rows_of
from lazytree.drawing.sketch import Limits, sketch
from lazytree.games import Nim, Othello
from lazytree.testing.strategies import trees
from tests.support import Countdown, played
from tictactoe import MNK, Board, ConnectFour, Qubic

TEXTBOOK = from_nested([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
ENDLESS = unfold(lambda n: count(n + 1), 0)
POSITIONS = [Board(), Qubic(), ConnectFour(), Othello(), MNK(19, 19, 5), Nim([3, 4]), Nim([900])]
NASTY = '<script>&"\\N\x1b\x00'


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def tags(html):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


@pytest.mark.parametrize(
    "value",
    [
        *POSITIONS,
        *map(game_tree, POSITIONS),
        ENDLESS,
        unfold(lambda n: (n + 1, 2 * n, n**9), 3),
        unfold(lambda s: (s + "abc", s * 2), "x"),
        alphabeta(prune(2, game_tree(Qubic()))),
        alphabeta(game_tree(Board())),
        solved_tree(Board()),
        predict(Board()),
        predict(Qubic(), depth=1),
        predict(Nim([30])),
        watch(alphabeta, TEXTBOOK),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_value_draws_itself_as_a_readable_image_that_fits(value):
    [_, (tag, image)] = tags(value._repr_html_())
    svg = b64decode(image["src"].removeprefix("data:image/svg+xml;base64,")).decode()
    assert tag == "img"
    assert image["alt"]
    assert float(ElementTree.fromstring(svg).get("width")) <= 920
    assert min(map(float, re.findall(r'font-size="([\d.]+)"', svg))) >= 11
    assert not re.search(r"\bid=|<style|<script", svg)
    assert max(map(len, str(value).splitlines())) <= 100


def test_an_evaluated_tree_shows_its_reasoning():
    picture = draw(alphabeta(TEXTBOOK))
    assert {"= 3", "≤ 2", "[3, ∞]", "▲", "▼"} <= set(texts(picture.svg))
    assert "2 of them pruned. The best line starts 0, 0." in picture.alt
    assert picture.text.count("*") == picture.text.count("pruned") == 2


def test_the_best_move_is_shown_however_late_it_comes():
    result = alphabeta(prune(1, game_tree(played(Qubic(), 0, 1, 21, 4, 42, 5))))
    assert "63" in texts(draw(result).svg)
    assert re.findall(r"─ (\d+|…)", draw(result, width=2).text) == ["2", "…", "63"]


@pytest.mark.parametrize("options", [{}, {"budget": 9}, {"depth": 2, "width": 3}, {"budget": 1}])
def test_drawing_forces_what_it_shows_and_one_node_for_each_mark(options):
    seen = watch(lambda tree: draw(tree, **options), ENDLESS)
    text = seen.result.text
    shown = len(re.findall(r"\d+", text))
    assert seen.nodes == shown + text.count("…")
    assert shown <= options.get("budget", 64)


def test_a_path_looks_further_in():
    picture = draw(game_tree(Board()), path=[4, 0], depth=0)
    assert picture.text == "O../.X./...  max …"
    assert "after 5, 1" in texts(picture.svg)
    with pytest.raises(ValueError, match=r"path\[1\] is 4"):
        draw(game_tree(Board()), path=[4, 4])
    with pytest.raises(ValueError, match=r"path\[0\] is 'left'"):
        draw(ENDLESS, path=["left"])


@given(trees())
def test_nodes_never_overlap(tree):
    rows = rows_of(sketch(tree, Limits(99, 99, 999)))
    x = centres(rows, 300)
    for left, right in (pair for row in rows for pair in pairwise(row)):
        assert x[right] - x[left] >= (left.width + right.width) / 2 - 1e-6


def test_users_text_stays_text():
    picture = draw(node(NASTY, [node(NASTY)]))
    assert texts(picture.svg).count('<script>&"\\N\\x1b\\x00') == 2
    assert [tag for tag, _ in tags(picture._repr_html_())] == ["div", "img"]
    assert r'label="<script>&amp;\"\\N\\x1b\\x00"' in picture.dot
    table = compare(TEXTBOOK, {NASTY: minimax, "<b>": lambda tree: 0}, repeats=1)
    assert not {"script", "b"} & {tag for tag, _ in tags(table._repr_html_())}
    assert "\x1b" not in picture.text + str(table)


def test_a_users_game_is_drawn_from_its_grid_or_its_text():
    @dataclass(frozen=True)
    class Gridded(Countdown):
        def grid(self):
            return [["<", None], ["Q", "."]]

    assert texts(draw(Gridded(2)).svg) == ["<", "Q", "X to move"]
    assert "Countdown(left=2" in texts(draw(Countdown(2)).svg)[0]


def test_the_winning_line_is_marked():
    won = played(Qubic(), 0, 1, 21, 4, 42, 5, 63)
    assert [cell.name for cell in won.grid().cells() if cell.winning] == ["0", "21", "42", "63"]
    assert "X wins" in texts(draw(won).svg)


@pytest.mark.parametrize("position", [Board(), Qubic(), ConnectFour(), Othello()], ids=type)
def test_predictions_fit_a_narrow_terminal(position):
    assert max(map(len, predict(position, depth=1)._text(40).splitlines())) <= 40


def test_a_notebook_also_gets_the_drawing_as_plain_text():
    forms, _ = DisplayFormatter().format(Board())
    assert forms["text/plain"] == str(Board())
    assert "<img" in forms["text/html"]
    assert DisplayFormatter().format([Board()])[0] == {"text/plain": "[Board()]"}


@pytest.mark.parametrize(
    ("function", "tree", "doubts"),
    [
        (alphabeta, from_nested([[3, 12], [4, 2]]), 0),  # The cut-off comes at the last child.
        (alphabeta, from_nested([[3, 12], [2, 4]]), 1),
        (lambda tree: tree.children[1], prune(1, unfold(lambda n: (n + 1, n + 2), 0)), 0),
        (lambda tree: tree.children[0], prune(1, unfold(lambda n: (1 // k for k in (1, 0)), 0)), 1),
    ],
)
def test_a_question_mark_stands_only_for_a_child_that_was_left(function, tree, doubts):
    seen = watch(function, tree)
    nodes = seen.nodes
    assert str(seen).count("?") == str(pickle.loads(pickle.dumps(seen))).count("?") == doubts
    assert seen.nodes == nodes


def spin():
    while True:
        pass


@pytest.mark.parametrize("trap", [lambda: 1 / 0, sys.exit, pytest.fail, spin])
@pytest.mark.parametrize("show", [str, lambda seen: str(pickle.loads(pickle.dumps(seen)))])
def test_a_trap_in_the_unread_part_is_only_a_question_mark(trap, show, capsys):
    sprung = []

    def children():
        yield node(1)
        print("making the second child")
        sprung.append(True)
        yield trap()

    seen = watch(lambda tree: tree.children[0].label, node(0, children))
    assert not sprung
    assert show(seen) == show(seen) == "0  #1\n├─ 1  #2\n└─ ?"
    assert (sprung, capsys.readouterr().out) == ([True], "")


def test_a_generator_that_the_picture_gave_up_on_does_not_pass_for_finished():
    tree = node(0, (make() for make in (lambda: node(1), spin)))
    assert str(watch(lambda tree: tree.children[0].label, tree)).endswith("?")
    with pytest.raises(RuntimeError, match="interrupted"):
        list(tree.children)


@pytest.mark.parametrize("name", ["minimax", "alphabeta"])
def test_a_search_from_the_reference_is_drawn_as_the_librarys_is(name):
    plain, fast = (getattr(module, name)(TEXTBOOK) for module in (reference, lazytree))
    assert draw(plain) == draw(fast)


def test_the_picture_of_laziness_marks_only_real_doubt():
    picture = draw(watch(lambda tree: tree.children[0], from_nested([1, [2]])))
    assert texts(picture.svg).count("?") == 1
    assert "2 nodes forced" in texts(picture.svg)
