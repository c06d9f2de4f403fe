from fractions import Fraction
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lazytree import (
    CHANCE,
    best_line,
    chance,
    expectiminimax,
    fold,
    from_nested,
    narrow,
    node,
    order,
    prune,
    reference,
    same_tree,
    stats,
    steps,
    walk,
)
from lazytree.games.textbook import Nested, Weighted

BOTH = pytest.mark.parametrize("search", [expectiminimax, reference.expectiminimax])


def weighted(pairs):
    total = sum(weight for weight, _ in pairs)
    outcomes = {f"m{index}": outcome for index, (_, outcome) in enumerate(pairs)}
    return chance(outcomes, [Fraction(weight, total) for weight, _ in pairs])


def some(items):
    return st.lists(items, min_size=1, max_size=3)


DICE_GAMES = st.recursive(
    st.integers(-9, 9),
    lambda below: (
        some(below)
        | some(below).map(chance)
        | some(st.tuples(st.integers(1, 5), below)).map(weighted)
    ),
    max_leaves=20,
).map(from_nested)


def plain(position, depth):
    values = {m: plain(position.play(m), depth - 1) for m in position.moves() if depth}
    if not values:
        return position.score()
    if position.player != CHANCE:
        return (max if position.player > 0 else min)(values.values())
    weight = getattr(position, "probability", lambda _: Fraction(1, len(values)))
    return sum(weight(move) * value for move, value in values.items())


@given(DICE_GAMES, st.integers(0, 6))
def test_values_are_exact_under_prune_and_order(tree, depth):
    for cut in prune(depth, order(repr, tree)), order(repr, prune(depth, tree)):
        result = expectiminimax(cut)
        assert result.label.value == plain(tree.label, depth)
        assert same_tree(result, reference.expectiminimax(cut))


@given(DICE_GAMES)
def test_the_steps_are_those_of_the_fold(tree):
    ends = {s.path: s for s in steps(tree, pruning=False) if s.kind in ("leaf", "return")}
    assert [(s.value, s.move) for _, s in sorted(ends.items())] == [
        (each.value, each.move) for each in walk(expectiminimax(tree))
    ]


@BOTH
def test_the_textbook_tree(search):
    # Russell and Norvig's example of how leaf values, and not only their order, decide the move.
    def game(a, b, c, d):
        left, right = chance([[b, b], [c, c]], [0.9, 0.1]), chance([[a, a], [d, d]], [0.9, 0.1])
        return search(from_nested({"a1": left, "a2": right}))

    small, large = game(1, 2, 3, 4), game(1, 20, 30, 400)
    assert [child.label.value for child in small.children] == pytest.approx([2.1, 1.3])
    assert [child.label.value for child in large.children] == pytest.approx([21, 40.9])
    assert (best_line(small), best_line(large), stats(small).leaves) == (("a1",), ("a2",), 8)
    assert "chance" in str(small)


@BOTH
def test_missing_and_impossible_outcomes(search):
    tree = from_nested(chance([4, 8, inf], [Fraction(3, 4), Fraction(1, 4), 0]))
    assert [search(narrow(width, tree)).label.value for width in (1, 2, 3)] == [4, 5, 5]


@BOTH
def test_probabilities_are_found_in_a_tree_with_no_edges(search):
    dice = chance([4, 4, 8], [0.125, 0.375, 0.5])
    assert search(fold(node, from_nested([[[dice]]]))).label.value == 6


@pytest.mark.parametrize(
    ("tree", "words"),
    [
        (node(from_nested(chance([1, 2], [0.5, 0.5])).label, [node(Nested(3))]), "edge=move"),
        (from_nested(chance([inf, -inf])), "NaN"),
        (node(Weighted((1,), CHANCE, ("a",), (-1,)), [node(Nested(1), edge="a")]), "from 0 to 1"),
        (node(Weighted((1,), CHANCE, ("a",), (0,)), [node(Nested(1), edge="a")]), "above 0"),
        (node(Nested(0), [node(Nested(0), [node(Nested(0, 2), [node(Nested(1))])])]), "not 2"),
    ],
)
def test_bad_dice(tree, words):
    with pytest.raises(ValueError, match=words):
        expectiminimax(tree)


def test_the_trees_of_exams():
    tree = from_nested({"a": {"c": 1, "d": 5}, "b": chance([[2, 6], 3])}, player=-1)
    assert repr(tree.label) == "min[a: max[c: 1, d: 5], b: chance[max[2, 6], 3]]"
    assert expectiminimax(tree).label.value == Fraction(9, 2)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: chance([1, 2], [0.5, 0.6]), "sum to 1"),
        (lambda: chance([1, 2], [1.5, -0.5]), "sum to 1"),
        (lambda: chance([1, 2], [1]), "one probability for each"),
        (lambda: chance(1, 2), "list or a dict"),
        (lambda: from_nested([chance([])]), "empty"),
        (lambda: from_nested({"a": {"b": "3"}}), r"\['a'\]\['b'\]"),
        (lambda: from_nested({None: 1}), "None"),
        (lambda: from_nested([1], player=2), "player"),
    ],
)
def test_bad_lists(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()


@pytest.mark.parametrize(
    "outcomes", [{0.25: 2, 0.75: 4}, [(0.5, 2), (0.5, 4)], [(2, 0.1), (4, 0.9)]]
)
def test_probabilities_are_not_taken_for_names_or_scores(outcomes):
    with pytest.raises(ValueError, match="probabilities apart"):
        chance(outcomes)


def test_probabilities_may_go_by_name():
    coin = chance({"heads": 2, "tails": 4}, {"tails": 0.75, "heads": 0.25})
    assert expectiminimax(from_nested(coin)).label.value == 3.5
