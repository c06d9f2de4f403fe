import re
from fractions import Fraction
from math import inf
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from IPython.core.formatters import DisplayFormatter
from more_itertools import nth

from lazytree import (
    Cell,
    alphabeta,
    chance,
    draw,
    expectiminimax,
    from_nested,
    game_tree,
    map_tree,
    minimax,
    node,
    order,
    unfold,
    walk,
    watch,
)
from lazytree.games import Othello
from lazytree.search.monte_carlo import monte_carlo
from lazytree.testing.strategies import trees
from tests.support import chain
from tictactoe import Board, Qubic

CUT = from_nested([[[3, 5], [6, 9]], [[1, 2], [0, [-1, 4]]]])


def texts(picture):
    return [element.text for element in ElementTree.fromstring(picture.svg).iterfind(".//{*}text")]


def width(picture):
    return int(ElementTree.fromstring(picture.svg).get("width"))


@pytest.mark.parametrize(
    ("tree", "options"),
    [
        (game_tree(Board.parse("OX. XXO ...")), {"depth": 4}),
        (game_tree(Qubic()), {"depth": 1, "width": 20}),
        (unfold(lambda n: (2 * n, 2 * n + 1), 1), {"depth": 6}),
    ],
)
def test_a_wide_tree_goes_on_in_parts_that_fit_the_page(tree, options):
    whole, in_parts = draw(tree, page=inf, **options), draw(tree, **options)
    assert width(in_parts) <= 800 < width(whole)
    assert (in_parts.text, in_parts.dot) == (whole.text, whole.dot)


def test_a_part_is_titled_with_the_moves_that_lead_to_it():
    words = texts(draw(game_tree(Board.parse("OX. XXO ...")), depth=4))
    assert {"(2)", "(2) after 3", "(5) after 9"} <= set(words)


@settings(max_examples=40)
@given(trees())
def test_the_parts_show_every_node(tree):
    names = map_tree(lambda label: f"<{label}>".ljust(12, "_"), tree)
    shown = texts(draw(names, budget=999, page=200))
    assert all(shown.count(name) >= list(walk(names)).count(name) for name in walk(names))


@pytest.mark.parametrize("path", [[19, 34], ["d3", "C5"], [19, "c5"], "d3 c5", "d3, c5"])
def test_a_path_takes_moves_or_their_names(path):
    assert "after d3, c5" in texts(draw(game_tree(Othello()), path=path, depth=0))


def test_a_string_path_may_be_one_name_or_several():
    tree = from_nested({"go on": 1, "a": {"b": 2}})
    assert [draw(tree, path=path).text for path in ("go on", "a, b")] == ["1", "2"]


def test_a_wrong_path_is_told_what_it_could_be():
    with pytest.raises(ValueError, match=r"path\[0\] is 'a1'.*named 'd3', 'c4', 'f5', 'e6'"):
        draw(game_tree(Othello()), path="a1")
    with pytest.raises(TypeError, match=r"such as \[19\]"):
        draw(game_tree(Othello()), path=19)
    with pytest.raises(ValueError, match="show_pruned=True"):
        draw(alphabeta(CUT), path=[1, 1, 0])


def test_the_whole_of_a_pruned_subtree_can_be_shown():
    picture = draw(alphabeta(CUT), show_pruned=True)
    assert len(picture.text.splitlines()) == len(list(walk(CUT)))
    assert (picture.text.count("pruned"), picture.text.count("not searched")) == (2, 4)
    assert "-1" in texts(picture)
    assert "-1" not in texts(draw(alphabeta(CUT)))
    assert draw(alphabeta(CUT), path=[1, 1, 0], show_pruned=True).text == "0"


def test_a_pruned_subtree_is_not_forced_unless_it_is_shown():
    def forced(**options):
        return watch(lambda tree: draw(alphabeta(tree), **options), CUT).nodes

    assert forced(show_pruned=True) - forced() == 4


def test_probabilities_stay_with_their_moves_when_children_are_reordered():
    tree = from_nested(chance({"rare": 9, "usual": 1}, [Fraction(1, 4), Fraction(3, 4)]))
    picture = draw(expectiminimax(order(lambda position: position.score(), tree)))
    assert picture.text == "chance  = 3\n├─ usual (3/4): = 1\n└─ rare (1/4): = 9"
    assert {"●", "usual (3/4)"} <= set(texts(picture))
    assert "rare (1/4)" in picture.dot


def test_a_monte_carlo_tree_shows_visits_and_means():
    picture = draw(nth(monte_carlo(Board.parse("XX. OO. ...")), 49), depth=1)
    root, *children = map(int, re.findall(r"(\d+) visit", picture.text))
    assert root == sum(children) == 50
    assert {"50 visits", "≈ 1"} <= set(texts(picture))


def test_each_board_in_a_tree_marks_the_move_just_made():
    assert draw(game_tree(Board()), depth=1).svg.count("#e2d4f7") == 9


def test_any_kind_of_number_is_drawn():
    numpy = pytest.importorskip("numpy")
    scores = [10**400, Fraction(1, 3), numpy.float32(0.5), numpy.int64(-3)]
    shown = set(texts(draw(minimax(from_nested(scores)))))
    assert {"= 1e+400", "= 1/3", "= 0.5", "= -3"} <= shown
    assert "bits" in draw(10**5000).text


class Odd:
    """A game in which every name and mark is a lone surrogate."""

    player, side_names = 1, ("\ud800", "\ud801")

    def moves(self):
        return [0]

    def play(self, move):
        return self

    def score(self):
        return 0

    def move_name(self, move):
        return "\ud802"

    def grid(self):
        return [[Cell("\ud803"), Cell("", 0, "\ud802")]]

    def __str__(self):
        return "\ud804"


@pytest.mark.parametrize("subject", ["\ud800", node("\ud800"), Odd(), game_tree(Odd())], ids=type)
def test_a_lone_surrogate_is_spelled_out_in_every_form(subject, tmp_path):
    picture = draw(subject)
    for suffix in ("svg", "dot", "txt", "tex"):
        picture.save(tmp_path / f"a.{suffix}")
        assert b"ud80" in (tmp_path / f"a.{suffix}").read_bytes()
    for form in (picture.alt, *DisplayFormatter().format(picture)[0].values()):
        assert b"ud80" in form.encode()


def test_the_picture_of_a_chain_grows_in_proportion():
    short, long = (draw(chain(length), budget=length) for length in (300, 600))
    assert len(long.text) < 2.5 * len(short.text)
    assert long.text.splitlines()[-1] == f"(+535){' ' * 189}└─ 599"
