"""What may be looked up in a table, and how `watch` shows order and repeats."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial, reduce
from itertools import chain
from math import inf
from operator import add
from pickle import dumps, loads
from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st
from more_itertools import ilen
from toolz import compose, identity

from lazytree import (
    TooDeepError,
    alphabeta,
    alternating,
    best_first,
    best_line,
    bind_tree,
    draw,
    filter_tree,
    fold,
    from_nested,
    game_tree,
    map_tree,
    memo_alphabeta,
    memo_fold,
    minimax,
    mtdf,
    narrow,
    node,
    order,
    prune,
    pvs,
    remember,
    scan_down,
    stats,
    subtrees,
    unfold,
    walk,
    watch,
    zip_trees,
)
from lazytree.games.alternation import Turn
from lazytree.testing import check_search
from lazytree.testing.strategies import game_trees
from tests.support import Bare, Countdown, Maze, plain_value, played
from tictactoe import Board

STEPS = unfold(lambda n: [n + 1, n + 2], 0)
REFINEMENTS = pytest.mark.parametrize("search", [memo_alphabeta, pvs, mtdf])
THIRD = Fraction(1, 3)
FINALS = [
    (-1, 0, 1),
    (0.1, 0.2, 0.25, -0.3),
    (THIRD, THIRD + Fraction(1, 10**30), THIRD - Fraction(1, 10**30), 1 / 3),
    (10**400, 10**400 + 1, 10**400 + Fraction(1, 2), -(10**400), 1e20, 10**20 + 1),
    (-inf, inf, 0),
]


def size(_, sizes):
    return 1 + sum(sizes)


def my_prune(depth, tree):
    below = tree.children if depth else ()
    return node(tree.label, lambda: (my_prune(depth - 1, each) for each in below), edge=tree.edge)


def generator_prune(depth, tree):
    below = tree.children if depth else ()
    return node(tree.label, (generator_prune(depth - 1, each) for each in below), edge=tree.edge)


def my_map(f, tree):
    return node(f(tree.label), lambda: [my_map(f, child) for child in tree.children])


def stored(tree):
    return node(tree.label, [*map(stored, tree.children)], edge=tree.edge)


PRUNES = st.builds(partial, st.sampled_from([prune, my_prune, generator_prune]), st.integers(0, 5))
KEEP_LABELS = st.sampled_from(
    [
        partial(order, hash),
        partial(narrow, 2),
        partial(filter_tree, lambda label: hash(label) % 7),
        partial(map_tree, identity),
        partial(bind_tree, node),
        remember,
    ]
)
MERGE_LABELS = st.sampled_from(
    [
        partial(map_tree, lambda n: n // 3),
        partial(my_map, lambda n: n % 2),
        partial(scan_down, lambda above, n: (above + n) % 3, 0),
        lambda tree: map_tree(min, zip_trees(tree, STEPS)),
        lambda tree: map_tree(lambda here: here.label % 2, subtrees(tree)),
        compose(stored, partial(map_tree, bool)),
    ]
)


def everything(label, below):
    return label, *below


@given(PRUNES, st.lists(KEEP_LABELS | PRUNES, max_size=3), st.none() | st.just(identity))
def test_memo_fold_is_fold_whatever_comes_after_prune(cut, transforms, key):
    tree = reduce(lambda tree, f: f(tree), transforms, cut(STEPS))
    assert memo_fold(everything, tree, key=key) == fold(everything, tree)


@given(st.integers(0, 5), st.lists(KEEP_LABELS | MERGE_LABELS, max_size=4))
def test_memo_fold_is_fold_where_equal_labels_have_different_subtrees(depth, transforms):
    uneven = unfold(lambda n: [n + 1, n + 2, 2 * n][: 1 + n % 3], 1)
    tree = reduce(lambda tree, f: f(tree), transforms, prune(depth, uneven))
    assert memo_fold(everything, tree) == fold(everything, tree)


def test_memo_fold_of_an_ordered_pruned_tree():
    assert memo_fold(size, order(lambda n: n, prune(3, STEPS))) == 15


@pytest.mark.parametrize(
    "transform",
    [
        identity,
        remember,
        subtrees,
        partial(order, abs),
        partial(map_tree, str),
        lambda tree: zip_trees(tree, STEPS),
    ],
)
@pytest.mark.parametrize("cut", [prune, partial(prune, unless=lambda n: n < 0)])
def test_memo_fold_shares_what_the_library_built(cut, transform):
    assert memo_fold(size, transform(cut(40, STEPS))) == 2**41 - 1


@pytest.mark.parametrize("cut", [my_prune, generator_prune])
def test_a_tree_written_with_node_shares_by_key(cut):
    assert memo_fold(size, cut(40, STEPS), key=identity) == 2**41 - 1


def test_a_node_that_is_used_twice_is_folded_once():
    assert memo_fold(size, reduce(lambda t, n: node(n, [t, t]), range(60), node(0))) == 2**61 - 1


@dataclass(frozen=True)
class State:
    name: str
    hidden: int = field(compare=False)

    def __call__(self, label):
        return [self.hidden] if label == self.name else []


@pytest.mark.parametrize(
    "build",
    [
        lambda s: node(s.name, lambda: [node(s.hidden)]),
        lambda s: node(s.name, (node(each.hidden) for each in [s])),
        lambda s: node(s.name, partial(map, lambda each: node(each.hidden), (s,))),
        lambda s: unfold(s, s.name),
        lambda s: unfold(partial(State.__call__, s), s.name),
    ],
)
def test_what_a_function_has_captured_is_never_compared(build):
    tree = node("root", [build(State("a", 1)), build(State("a", 2))])
    assert memo_fold(everything, tree) == ("root", ("a", (1,)), ("a", (2,)))


@dataclass
class Changing:
    count: int


@dataclass(frozen=True)
class Holding:
    item: object


@pytest.mark.parametrize("result", [[], {}, set(), (1, ([],)), Changing(0), Holding([]), iter(())])
def test_a_result_that_can_change_is_refused(result):
    with pytest.raises(TypeError, match="can change"):
        memo_fold(lambda label, below: result, unfold(range, 2))


@pytest.mark.parametrize("result", [None, "a", THIRD, (1, frozenset([Board()])), Holding(STEPS)])
def test_a_result_that_cannot_change_is_used(result):
    assert memo_fold(lambda label, below: result, unfold(range, 2)) is result


def test_memo_fold_takes_the_documented_depth_in_a_tree_written_with_node():
    def chain_of(n):
        return node(n, lambda: [chain_of(n - 1)] if n else [])

    assert memo_fold(size, chain_of(20_000)) == 20_001


@pytest.mark.parametrize("n", [300, 3000])
def test_memo_fold_goes_deep(n):
    def combine(label, below):
        try:
            return sum(below) if label > 1 else label
        except BaseException:  # as a bare `except:` would
            return 0

    fibonacci = unfold(lambda n: (n - 1, n - 2) if n > 1 else (), n)
    expected, _ = reduce(lambda pair, _: (pair[1], add(*pair)), range(n), (0, 1))
    assert memo_fold(combine, fibonacci) == expected


def test_memo_fold_is_lazy_at_any_depth():
    assert memo_fold(lambda n, below: n if n == 700 else next(below), STEPS) == 700


@pytest.mark.parametrize(
    ("tree", "words"), [(STEPS, "20,000 levels"), (unfold(lambda n: [1 - n], 0), "below itself")]
)
def test_memo_fold_says_why_a_tree_has_no_result(tree, words):
    with pytest.raises(TooDeepError, match=words):
        memo_fold(size, tree)


def by_function(e):
    return node(e[0], lambda: map(by_function, e[1:])) if isinstance(e, tuple) else node(e)


def by_map(e):
    return node(e[0], map(by_map, e[1:])) if isinstance(e, tuple) else node(e)


def by_generator(e):
    return node(e[0], (by_generator(x) for x in e[1:])) if isinstance(e, tuple) else node(e)


def by_itertools(e):
    return node(e[0], chain(map(by_itertools, e[1:]))) if isinstance(e, tuple) else node(e)


@pytest.mark.parametrize("transform", [identity, remember, partial(fold, node)])
@pytest.mark.parametrize("build", [by_function, by_map, by_generator, by_itertools])
def test_equal_labels_over_different_children_are_not_shared(build, transform):
    def written(label, below):
        return f"({label!r} {' '.join(below)})"

    tree = transform(build(("*", ("+", 1, 2), ("+", 3, 4), ("+", 1.0, 2), ("+", True, 2))))
    assert memo_fold(written, tree) == memo_fold(written, tree) == fold(written, tree)


class Max(NamedTuple):
    left: object
    right: object


class Min(Max):
    pass


@REFINEMENTS
def test_a_table_tells_one_named_tuple_from_another(search):
    def label(e):
        return Turn(0, -1 if type(e) is Min else 1) if isinstance(e, tuple) else Turn(e, 1)

    game = Max(Min(Min(1, 5), 9), Min(Max(1, 5), 9))
    tree = map_tree(label, unfold(lambda e: e if isinstance(e, tuple) else (), game))
    assert agrees_with_minimax(search, tree).label.value == 5


def test_a_label_may_be_a_long_linked_list():
    assert memo_fold(size, prune(400, unfold(lambda path: [(0, path)], ()))) == 401


def test_a_lazy_result_is_a_tree_or_is_refused():
    assert fold(size, memo_fold(node, prune(3, STEPS), key=abs)) == 15
    with pytest.raises(TypeError, match="plain value"):
        memo_fold(lambda label, below: (label, below), prune(3, STEPS))


def test_a_tree_that_holds_itself_can_be_folded():
    tree = node(1, lambda: [tree])
    assert memo_fold(size, prune(3, tree)) == 4


def agrees_with_minimax(search, tree):
    right, found = minimax(tree).label, search(tree)
    label = found.label
    assert (label.lower, label.value, label.upper, label.move) == (*[right.value] * 3, right.move)
    return found


@REFINEMENTS
@given(st.integers(0, 999), st.sampled_from(FINALS), st.lists(KEEP_LABELS | PRUNES, max_size=3))
def test_a_refinement_agrees_with_minimax_on_any_transforms(search, seed, finals, transforms):
    tree = prune(5, game_tree(Maze(seed, finals, room=seed % 16)))
    agrees_with_minimax(search, reduce(lambda tree, f: f(tree), transforms, tree))


@REFINEMENTS
@given(st.sampled_from(FINALS).flatmap(lambda finals: game_trees(st.sampled_from(finals))))
def test_a_refinement_gives_true_bounds_and_a_best_line(search, tree):
    result = agrees_with_minimax(search, tree)
    assert all(e.lower <= plain_value(e.position) <= e.upper for e in walk(result))
    assert best_line(result) == best_line(minimax(tree))


@given(game_trees(), st.sampled_from([score for finals in FINALS for score in finals]))
def test_any_guess_will_do(tree, guess):
    agrees_with_minimax(partial(mtdf, guess=guess), tree)


@REFINEMENTS
def test_a_table_is_not_fooled_by_equal_labels(search):
    scores = map_tree(Board.score, prune(4, game_tree(Board().play(1))))
    agrees_with_minimax(search, alternating(scores, -1))
    agrees_with_minimax(search, alternating(node(0, [node(0, [node(n)]) for n in (1, 3, 2)])))


@REFINEMENTS
def test_a_full_table_changes_no_answer(search, monkeypatch):
    tree = game_tree(played(Board(), 0, 1))
    roomy = stats(search(tree)).nodes
    monkeypatch.setattr("lazytree._support.limits.Memo.__init__.__defaults__", (8,))
    assert (stats(agrees_with_minimax(search, tree)).nodes > roomy) == (search is not pvs)


@REFINEMENTS
def test_stats_count_every_run_and_nothing_is_kept_between_calls(search):
    for _ in range(2):
        position, scored = Bare(played(Board(), 0, 1)), []
        work = stats(
            search(game_tree(position), score=lambda p, s=scored: s.append(p) or p.score())
        )
        assert work.leaves == len(scored) > 0
        repeats = work.nodes - 1 - len(position.plays)  # runs of a node that was already made
        assert repeats == 0 if search is memo_alphabeta else repeats > 0
        assert work.nodes < stats(alphabeta(game_tree(position))).nodes * 1.5


@REFINEMENTS
def test_a_refinement_checks_what_alphabeta_checks(search):
    assert search(game_tree(Countdown(240))).label.value == -1
    with pytest.raises(TooDeepError, match="prune"):
        search(game_tree(Countdown(3, loop=3)))
    with pytest.raises(TypeError, match="game_tree"):
        search(Board())
    with pytest.raises(TypeError, match="alternating"):
        search(node(1, [node(2)]))
    with pytest.raises(ValueError, match="expectiminimax"):
        search(game_tree(Countdown(2, player=0)))
    assert draw(search(from_nested([[3, 12], [2, 4]]))).text.startswith("max  = 3")


@pytest.mark.slow
@REFINEMENTS
def test_a_refinement_passes_the_students_check(search):
    assert check_search(search, pruning=False)


SMALL = prune(2, unfold(lambda n: (2 * n, 2 * n + 1), 1))


def test_watch_shows_the_order():
    down = watch(compose(list, walk), SMALL)
    across = watch(compose(list, partial(best_first, abs)), SMALL)
    assert (down.order, across.order) == ((1, 2, 4, 5, 3, 6, 7), (1, 2, 3, 4, 5, 6, 7))
    assert "3  #5" in draw(down).text
    assert ">#5<" in draw(down).svg
    assert draw(down).svg != draw(across).svg


def test_watch_counts_repeats_unless_the_tree_remembers():
    def twice(tree):
        return ilen(walk(tree)), ilen(walk(tree))

    seen = (
        watch(twice, SMALL),
        watch(twice, remember(SMALL)),
        watch(compose(twice, remember), SMALL),
        watch(twice, generator_prune(2, SMALL)),
    )
    assert [(each.nodes, each.forcings) for each in seen] == [(7, 13), (7, 7), (7, 7), (7, 7)]
    assert ["×2" in draw(each).svg for each in seen] == [True, False, False, False]


def test_watch_marks_what_was_found_in_a_table():
    seen = watch(partial(memo_fold, size), unfold(range, 2))
    assert str(seen) == "2  #1\n├─ 0  #2\n└─ 1  #3\n   └─ 0  #4 in table"
    assert "in table" in str(watch(mtdf, from_nested([[1, 2], [3]])))


def test_what_was_watched_pickles_at_any_depth():
    seen = watch(compose(ilen, walk), prune(2000, unfold(lambda n: [n + 1], 0)))
    assert loads(dumps(seen)).nodes == 2001
