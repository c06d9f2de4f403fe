from functools import reduce
from itertools import count, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st
from toolz import identity

from lazytree import (
    TooDeepError,
    alphabeta,
    fold,
    from_nested,
    game_tree,
    leaves,
    levels,
    map_tree,
    narrow,
    node,
    order,
    prune,
    remember,
    same_tree,
    subtrees,
    unfold,
    walk,
    watch,
)
from lazytree.testing.strategies import trees
from tests.support import chain, shape, tripwire
from tictactoe import Board

ENDLESS = unfold(lambda n: count(n + 1), 0)


def labels(children, most=None):
    return [child.label for child in islice(children, most)]


def test_a_tree_cannot_be_changed():
    children = [node(2)]
    tree = node(1, children)
    children.append(node(3))
    assert labels(tree.children) == [2]
    for name in ("label", "edge", "children", "other"):
        with pytest.raises(AttributeError):
            setattr(tree, name, 0)


def test_children_from_a_generator_survive_interleaved_passes():
    children = node(0, (node(n) for n in range(3))).children
    assert [(a.label, b.label) for a in children for b in children][-1] == (2, 2)
    assert labels(children) == [0, 1, 2]


def test_a_failed_generator_never_passes_for_a_shorter_one():
    tree = node(0, tripwire(node(1)))
    for _ in range(2):
        with pytest.raises(AssertionError, match="forced"):
            list(tree.children)


def test_children_can_be_indexed_and_tested():
    assert ENDLESS.children[5].label == 6
    assert ENDLESS.children
    assert not node(1).children
    with pytest.raises(IndexError, match="no child number 0"):
        node(1).children[0]


@pytest.mark.parametrize(
    "use",
    [
        repr,
        remember,
        walk,
        leaves,
        lambda tree: repr(tree.children),
        lambda tree: next(walk(tree)),
        lambda tree: list(next(levels(tree))),
        lambda tree: map_tree(str, tree),
        lambda tree: order(abs, tree),
        lambda tree: list(walk(prune(0, tree))),
        lambda tree: list(walk(narrow(0, tree))),
        lambda tree: fold(lambda label, _: label, tree),
    ],
)
def test_nothing_is_expanded_until_it_is_needed(use):
    expanded = []
    use(unfold(lambda n: expanded.append(n) or [n], 0))
    assert expanded == []


def test_narrow_and_fold_stop_short_of_a_tripwire():
    assert labels(narrow(1, node(0, tripwire(node(1)))).children) == [1]
    assert fold(lambda label, rest: next(rest, label), node(0, tripwire(node(1)))) == 1


def test_an_infinitely_wide_and_deep_tree_is_ordinary():
    assert list(walk(prune(2, narrow(2, ENDLESS)))) == [0, 1, 2, 3, 2, 3, 4]
    assert [list(islice(level, 2)) for level in islice(levels(ENDLESS), 3)] == [[0], [1, 2], [2, 3]]
    assert list(islice(leaves(prune(1, ENDLESS)), 3)) == [1, 2, 3]
    assert "…" in str(ENDLESS)
    assert len(str(ENDLESS).splitlines()) < 100


def test_text_marks_only_what_is_really_left_out():
    assert "…" not in str(chain(7))
    assert str(chain(8)).endswith("6 …")


@pytest.mark.parametrize("length", [3000, pytest.param(50_000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("through", [identity, remember, lambda tree: map_tree(int, tree)])
def test_traversals_handle_a_long_chain(through, length):
    tree = through(chain(length))
    assert list(walk(tree)) == list(range(length))
    assert list(leaves(tree)) == [length - 1]
    assert same_tree(tree, chain(length))
    assert [list(level) for level in reversed(list(levels(tree)))][::-1] == [
        [n] for n in range(length)
    ]


def test_a_deep_chain_of_stored_nodes_can_be_walked_and_dropped():
    tree = reduce(lambda below, n: node(n, [below]), range(1, 50_000), node(0))
    assert sum(1 for _ in walk(tree)) == 50_000
    del tree


def test_remember_forces_each_node_once_and_recovers_from_an_error():
    calls = []

    def expand(n):
        calls.append(n)
        yield from range(n)
        if calls == [2, 0, 1, 0]:
            raise KeyboardInterrupt

    tree = remember(unfold(expand, 2))
    with pytest.raises(KeyboardInterrupt):
        list(walk(tree))
    assert list(walk(tree)) == [2, 0, 1, 0]
    calls.clear()
    assert list(walk(tree)) == [2, 0, 1, 0]
    assert calls == []


def test_transforms_keep_the_edges():
    tree = remember(narrow(2, order(lambda b: b.cells, prune(1, game_tree(Board())))))
    assert [child.edge for child in map_tree(str, tree).children] == [8, 7]


@given(trees())
def test_fold_laws(tree):
    rebuilt = fold(lambda here, rest: node(here.label, rest, edge=here.edge), subtrees(tree))
    assert shape(rebuilt) == shape(tree)
    assert list(walk(fold(node, tree))) == list(walk(tree))
    assert fold(lambda n, rest: [n, *(x for part in rest for x in part)], tree) == list(walk(tree))
    assert fold(lambda n, rest: [x for part in rest for x in part] or [n], tree) == list(
        leaves(tree)
    )


@given(trees(), st.integers(0, 4))
def test_prune_keeps_the_top_levels(tree, depth):
    assert list(map(list, levels(prune(depth, tree)))) == list(map(list, levels(tree)))[: depth + 1]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: prune(-1, node(1)), ValueError, "depth must be at least 0"),
        (lambda: prune(1.5, node(1)), TypeError, "whole number"),
        (lambda: prune(node(1), 2), TypeError, "pass it last"),
        (lambda: narrow(-1, node(1)), ValueError, "width"),
        (lambda: walk(Board()), TypeError, "game_tree"),
        (lambda: levels([1, 2]), TypeError, "from_nested"),
        (lambda: node(1, [2]), TypeError, "expected a Tree"),
        (lambda: node(1, node(2)), TypeError, "iterable of trees"),
        (lambda: unfold(3, range), TypeError, "expand must be a function"),
        (lambda: fold(lambda _, rest: sum(rest), ENDLESS), TooDeepError, "prune"),
        (lambda: from_nested([]), ValueError, "empty"),
        (lambda: from_nested([1, [2, []]]), ValueError, r"lists\[1\]\[1\] is empty"),
        (lambda: from_nested([1, "2"]), TypeError, "must be a number"),
        (lambda: from_nested([float("nan")]), ValueError, "NaN"),
        (lambda: game_tree(3), TypeError, r"lacks player, moves\(\), play\(\), score\(\)"),
        (lambda: game_tree(Board), TypeError, "the class itself"),
        (lambda: game_tree(node(1)), TypeError, "not a Tree"),
    ],
)
def test_bad_input_names_its_cause(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_lists_that_contain_themselves_are_refused():
    lists = [1]
    lists.append(lists)
    with pytest.raises(TooDeepError, match="contain themselves"):
        from_nested(lists)


def test_watch_reports_what_was_forced_and_not_what_is_forced_later():
    seen = watch(alphabeta, from_nested([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))
    assert (seen.result.label.value, seen.nodes, seen.by_depth) == (3, 11, (1, 3, 7))
    assert len(list(walk(seen.result))) == 13
    assert seen.nodes == 11
    assert watch(walk, ENDLESS).nodes == 1


@pytest.mark.parametrize("stop", [KeyboardInterrupt, SystemExit])
def test_a_generator_that_was_stopped_does_not_pass_for_one_that_ended(stop):
    def children():
        yield node(1)
        raise stop

    tree = node(0, children())
    with pytest.raises(stop):
        list(walk(tree))
    with pytest.raises(RuntimeError, match="interrupted"):
        list(walk(tree))
