"""The laws of the transforms, on trees with edges; and what each forces and keeps."""

import gc
import pickle
import tracemalloc
from functools import partial, reduce
from itertools import accumulate, count, islice
from operator import add, neg

import pytest
from hypothesis import given
from hypothesis import strategies as st
from more_itertools import ilen, take
from toolz import compose, identity

from lazytree import (
    TooDeepError,
    Tree,
    alphabeta,
    best_first,
    bind_tree,
    curried,
    filter_tree,
    fold,
    game_tree,
    levels,
    map_tree,
    memo_fold,
    monte_carlo,
    narrow,
    node,
    order,
    prune,
    reference,
    remember,
    same_tree,
    scan_down,
    scan_up,
    subtrees,
    unfold,
    walk,
    watch,
    zip_trees,
)
from lazytree.testing.strategies import trees
from tests.support import Countdown, chain, shape, tripwire
from tictactoe import Board

ENDLESS = unfold(lambda n: count(n + 1), 0)
BINARY = unfold(lambda n: (2 * n, 2 * n + 1), 1)
SIZES = st.integers(0, 4)


def functions(returns):
    return st.functions(like=lambda label: None, returns=returns, pure=True)


LABELS, TESTS, GROWERS = map(functions, [st.integers(-3, 3), st.booleans(), trees(max_leaves=3)])


def size(_, sizes):
    return 1 + sum(sizes)


def with_a_twin(n):
    return node(n, [node(-n, edge="twin")])


def my_prune(depth, tree):
    def children():
        return (my_prune(depth - 1, child) for child in tree.children)

    return node(tree.label, children if depth else (), edge=tree.edge)


LAZY = {
    "map_tree": partial(map_tree, neg),
    "prune": partial(prune, 20),
    "narrow": partial(narrow, 2),
    "filter_tree": partial(filter_tree, bool),
    "scan_down": partial(scan_down, add, 0),
    "bind_tree": partial(bind_tree, node),
    "zip_trees": lambda tree: zip_trees(tree, unfold(count, 0)),
    "subtrees": subtrees,
}
each_lazy = pytest.mark.parametrize("transform", LAZY.values(), ids=LAZY)


@given(trees(), LABELS, LABELS)
def test_the_functor_laws(tree, f, g):
    assert shape(map_tree(identity, tree)) == shape(tree)
    assert shape(map_tree(g, map_tree(f, tree))) == shape(map_tree(compose(g, f), tree))


@given(trees(max_leaves=6), st.integers(), GROWERS, GROWERS)
def test_the_monad_laws(tree, x, f, g):
    assert shape(bind_tree(f, node(x))) == shape(f(x))
    assert shape(bind_tree(node, tree)) == shape(tree)
    nested = bind_tree(lambda label: bind_tree(g, f(label)), tree)
    assert shape(bind_tree(g, bind_tree(f, tree))) == shape(nested)


def test_new_children_come_before_the_old_and_an_old_edge_wins():
    def grow(n):
        return node(n, [node(-n, edge="twin")], edge="new")

    grown = bind_tree(grow, node(1, [node(2, edge="old")]))
    assert shape(grown) == (1, "new", [(-1, "twin", []), (2, "old", [(-2, "twin", [])])])


@given(trees(), TESTS, TESTS)
def test_two_filters_fuse(tree, p, q):
    both = filter_tree(lambda label: p(label) and q(label), tree)
    assert shape(filter_tree(q, filter_tree(p, tree))) == shape(both)
    assert all(map(p, islice(walk(both), 1, None)))
    assert shape(filter_tree(lambda _: True, tree)) == shape(tree)


@given(trees(), SIZES, SIZES, LABELS, LABELS)
def test_the_laws_of_prune_narrow_order_and_remember(tree, a, b, j, k):
    assert shape(prune(a, map_tree(int, prune(b, tree)))) == shape(prune(min(a, b), tree))
    assert shape(prune(a, prune(b, tree))) == shape(prune(min(a, b), tree))
    assert shape(narrow(a, narrow(b, tree))) == shape(narrow(min(a, b), tree))
    assert shape(order(k, order(j, tree))) == shape(order(lambda x: (k(x), j(x)), tree))
    assert shape(remember(tree)) == shape(tree)


@given(trees(), LABELS, LABELS)
def test_the_laws_of_zip_scan_down_and_subtrees(tree, f, g):
    pairs = zip_trees(map_tree(f, tree), map_tree(g, tree))
    assert shape(pairs) == shape(map_tree(lambda x: (f(x), g(x)), tree))
    assert shape(scan_down(lambda _, label: f(label), 0, tree)) == shape(map_tree(f, tree))
    assert shape(map_tree(lambda here: here.label, subtrees(tree))) == shape(tree)
    assert shape(subtrees(tree).label) == shape(tree)


def test_zip_keeps_the_shared_shape_and_the_first_edges():
    a = node("a", [node("b", [node("c")], edge=1), node("d", edge=2)])
    b = node("A", [node("B", edge=3)])
    assert shape(zip_trees(a, b, ENDLESS)) == (("a", "A", 0), None, [(("b", "B", 1), 1, [])])


def test_scan_down_on_a_chain_is_accumulate():
    assert list(walk(scan_down(add, 10, chain(3000)))) == [10 + n for n in accumulate(range(3000))]


@given(trees())
def test_scan_up_is_the_fold_of_each_subtree_with_one_call_for_each(tree):
    calls = []

    def leftmost(label, below):
        calls.append(label)
        return label + next(below, 0)

    scanned = scan_up(leftmost, tree)
    shape(scanned), shape(scanned)  # Reading it makes no more calls.
    assert sorted(calls) == sorted(walk(tree))
    assert scanned.label == fold(leftmost, tree)
    assert shape(scanned) == shape(map_tree(partial(fold, leftmost), subtrees(tree)))


@given(trees(), LABELS)
def test_best_first_takes_the_smallest_whose_parent_has_come(tree, key):
    expected, waiting = [], [tree]
    while waiting:
        waiting.remove(best := min(waiting, key=lambda here: key(here.label)))
        expected.append(best.label)
        waiting += best.children
    assert list(best_first(key, tree)) == expected
    assert list(best_first(lambda _: 0, tree)) == [x for level in levels(tree) for x in level]


def test_best_first_expands_a_node_only_when_the_next_is_wanted():
    assert watch(lambda tree: take(3, best_first(neg, tree)), BINARY).order == (1, 2, 3, 6, 7)
    assert take(2, best_first(lambda _: 0, unfold(lambda _: [{}, {}], {}))) == [{}, {}]


def test_fold_of_node_loses_the_edges_and_subtrees_keeps_them():
    tree = game_tree(Board.parse("XO./X.O/..."))
    copy = fold(lambda here, below: node(here.label, below, edge=here.edge), subtrees(tree))
    assert [alphabeta(each).label.move for each in (fold(node, tree), copy)] == [6, 6]


def test_a_tree_matches_its_label_and_children():
    match BINARY:
        case Tree(2, _):
            pytest.fail("the label is 1")
        case Tree(label, children):
            found = label, [child.label for child in children]
    assert found == (1, [2, 3])


@each_lazy
def test_a_transform_forces_only_what_is_read(transform):
    assert watch(transform, ENDLESS).nodes == 1
    seen = watch(lambda tree: transform(tree).children[1].children[0], ENDLESS)
    assert (seen.order, seen.forcings) == ((0, 1, 2, 3), 4)


def test_a_filter_never_looks_under_what_it_drops():
    tree = node(1, [node(0, tripwire()), node(2)])
    assert list(walk(filter_tree(bool, tree))) == [1, 2]


@pytest.mark.parametrize("transform", [*LAZY.values(), partial(my_prune, 20)])
def test_a_lazy_tree_keeps_nothing(transform):
    tree = transform(prune(11, BINARY))
    gc.collect()
    tracemalloc.start()
    nodes, (_, peak) = fold(size, tree), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert nodes == 4095
    assert peak < 60 * nodes  # To keep a node takes over 300 bytes.


@pytest.mark.parametrize(
    "transform", [*LAZY.values(), partial(scan_up, size), partial(bind_tree, with_a_twin)]
)
def test_a_transform_pickles(transform):
    tree = transform(unfold(range, 4))
    copy = pickle.loads(pickle.dumps(tree))
    assert shape(map_tree(repr, copy)) == shape(map_tree(repr, tree))


def test_the_algebra_is_curried():
    c = curried
    steps = c.filter_tree(bool), c.bind_tree(with_a_twin), c.scan_down(add, 0), c.scan_up(size)
    tree = c.pipe(unfold(range, 2), *steps, c.zip_trees(BINARY))
    assert c.pipe(tree, c.best_first(sum), list) == [(1, 4), (2, 1), (3, 2), (6, 1)]


def test_a_function_for_children_is_called_on_each_pass_and_not_before():
    calls = []
    tree = node(0, lambda: calls.append(1) or [node(1)])
    assert calls == []
    assert (fold(size, tree), list(walk(tree)), len(calls)) == (2, [0, 1], 2)


def read_twice(tree):
    return next(iter(tree.children)), fold(size, tree)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: fold(size, node(0, lambda: None)), "must return a list or a generator"),
        (lambda: fold(size, node(0, lambda: node(1))), "must return a list or a generator"),
        (lambda: fold(size, node(0, lambda: [1])), "expected a Tree"),
        (lambda: list(walk(node(0, lambda: ["a"]))), "build one with node"),
        (lambda: walk(["a", "b"]), "build one with node"),
        (lambda: read_twice(node(0, partial(identity, (node(n) for n in (1, 2))))), "read before"),
        (lambda: read_twice(node(0, partial(identity, map(node, (1, 2))))), "read before"),
        (lambda: list(walk(unfold(abs, 1))), "list of the children's labels"),
        (lambda: walk(partial(scan_down, max, BINARY)), "short of an argument"),
        (lambda: bind_tree(abs, node(1)), "expected a Tree"),
        (lambda: filter_tree(node(1), bool), "must be a function"),
        (lambda: scan_down(0, add, node(1)), "must be a function"),
        (lambda: best_first(abs, [1]), "expected a Tree"),
        (lambda: zip_trees(), "at least one"),
        (lambda: scan_up(size, BINARY), "prune"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()


@pytest.mark.parametrize(
    "make",
    [
        lambda: reduce(lambda below, n: node(n, [below]), range(5000), node(0)),
        lambda: reduce(lambda below, n: node(n, iter([below])), range(2000), node(0)),
        lambda: reduce(
            lambda tree, _: map_tree(neg, narrow(2, tree)), range(150), node(1, [node(2)])
        ),
        lambda: scan_up(size, chain(240)),
        lambda: map_tree(repr, reference.alphabeta(game_tree(Countdown(240)))),
        lambda: next(islice(monte_carlo(Board()), 50, None)).tree,
    ],
)
def test_a_deep_tree_pickles(make):
    tree = make()
    assert same_tree(pickle.loads(pickle.dumps(tree)), tree)


def test_a_pickle_keeps_shared_subtrees_shared():
    tree = reduce(lambda below, n: node(n, [below, below]), range(60), node(0))
    assert memo_fold(size, pickle.loads(pickle.dumps(tree))) == 2**61 - 1


def test_endless_generators_are_refused_by_pickle(monkeypatch):
    def endless(n):
        return node(n, (endless(n + 1) for _ in "a"))

    monkeypatch.setattr("lazytree._support.pickling._MOST_GENERATED", 3000)
    with pytest.raises(TypeError, match="unfold"):
        pickle.dumps(endless(0))


@pytest.mark.parametrize("read", [compose(ilen, walk), str, partial(fold, size), alphabeta])
@pytest.mark.parametrize("transform", [partial(map_tree, identity), partial(narrow, 2), remember])
def test_too_many_transforms_get_advice(transform, read):
    tree = reduce(lambda tree, _: transform(tree), range(1000), game_tree(Countdown(2)))
    with pytest.raises(TooDeepError, match="hundreds of transforms"):
        read(tree)
