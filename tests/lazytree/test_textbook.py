"""What a student who has read a book on Haskell or OCaml will write."""

import gc
import pickle
from collections import Counter
from itertools import count
from weakref import WeakSet

import pytest
from more_itertools import last
from toolz import count as count_items

from lazytree import (
    Tree,
    curried,
    fold,
    leaves,
    memo_fold,
    narrow,
    node,
    prune,
    remember,
    same_tree,
    scan_up,
    unfold,
    walk,
    watch,
)
from lazytree.tree import MAX_COUNTED

ENDLESS = unfold(count, 0)
FOLDS = pytest.mark.parametrize("fold", [fold, memo_fold, lambda f, t: scan_up(f, t).label])


def by_hand(n):
    return node(n, lambda: map(by_hand, range(n)))


def count_leaves(tree):
    match tree:
        case Tree(_, []):
            return 1
        case Tree(_, [only]):
            return count_leaves(only)
        case Tree(children=[a, b]):
            return count_leaves(a) + count_leaves(b)
        case Tree(_, [first, *others]):
            return count_leaves(first) + sum(map(count_leaves, others))


def by_length(tree):
    return sum(map(by_length, tree.children)) if len(tree.children) else 1


def by_list(tree):
    return sum(map(by_list, list(tree.children))) or 1


@pytest.mark.parametrize("counter", [count_leaves, by_length, by_list])
@pytest.mark.parametrize("tree", [unfold(range, 4), by_hand(4), fold(node, by_hand(4))])
def test_children_are_matched_and_counted_and_none_is_made_twice(counter, tree):
    seen = watch(counter, tree)
    assert (counter(tree), seen.result, seen.forcings) == (8, 8, 16)


def test_a_pattern_can_take_the_ends():
    match unfold(range, 4):
        case Tree(_, [Tree(first, _), *_, Tree(final, [_, _, _])]):
            ends = first, final
    assert ends == (0, 3)


def test_children_are_indexed_and_compared_as_a_list_is():
    a, b, c = map(node, "abc")
    children = node(0, lambda: [a, b, c]).children
    assert (children[-1], children[1:], list(reversed(children))) == (c, [b, c], [c, b, a])
    assert children == [a, b, c] != children[:2]
    assert a.children == [] != children
    assert ENDLESS.children != [a]


def test_each_list_of_the_children_is_a_pass_of_its_own():
    passes = Counter()
    tree = unfold(lambda n: passes.update([n]) or range(n), 2)
    assert len(list(tree.children)) == len([*tree.children]) == 2
    assert passes == {2: 2}


def test_a_tree_that_was_matched_keeps_none_of_its_nodes():
    class Label:
        def __init__(self, n):
            self.n = n
            alive.add(self)

    def grown(n):
        return node(Label(n), lambda: map(grown, range(n)))

    alive = WeakSet()
    tree = grown(6)
    assert count_leaves(tree) == 32
    gc.collect()
    assert len(alive) == 1


def test_remembered_children_stay_the_same_objects_when_they_are_counted():
    kept = remember(unfold(range, 3))
    assert list(kept.children) == [*kept.children] == [kept.children[n] for n in range(3)]


def test_endless_children_are_a_clear_error_only_for_what_must_count_them():
    with pytest.raises(TypeError, match=r"over 100,000 children.*narrow"):
        count_leaves(unfold(count, 0))
    assert count_leaves(narrow(2, prune(2, ENDLESS))) == 4
    assert node("copy", ENDLESS.children).children[5].label == 5
    assert fold(node, ENDLESS).children[5].label == 5
    assert pickle.loads(pickle.dumps(node("copy", ENDLESS.children))).children[5].label == 5


def test_a_list_may_hold_more_children_than_can_be_counted():
    made = count()
    wide = unfold(lambda _: (next(made) for _ in range(MAX_COUNTED + 5)), None)
    assert [child.label for child in list(wide.children)] == list(range(MAX_COUNTED + 5))


@FOLDS
def test_results_are_false_at_a_leaf_and_nowhere_else(fold):
    def read_first(_, results):
        total = sum(results)
        return total if results else 1

    tree = unfold(range, 4)
    assert fold(lambda _, r: sum(r) if r else 1, tree) == fold(read_first, tree) == 8
    assert fold(lambda _, r: 1 if r == [] else sum(r), tree) == 8
    assert fold(lambda n, r: n if not r else next(r) + sum(r), tree) == 0


@FOLDS
def test_results_still_suit_functions_of_an_iterator(fold):
    assert fold(lambda _, r: count_items(r), unfold(range, 4)) == 4
    assert fold(lambda _, r: 1 + last(r, 0), unfold(range, 4)) == 5


@FOLDS
def test_a_list_pattern_on_results_does_not_fail_silently(fold):
    def combine(_, results):
        match results:
            case []:
                return 1
        return sum(results)

    with pytest.raises(TypeError, match=r"write \[\*results\].* len"):
        fold(combine, unfold(range, 2))


@pytest.mark.parametrize("fold", [fold, memo_fold])
def test_asking_whether_there_are_results_makes_one_child_once(fold):
    seen = watch(lambda t: fold(lambda _, r: bool(r) and bool(r), t), ENDLESS)
    assert (seen.result, seen.forcings) == (True, 2)
    assert watch(lambda t: fold(lambda _, r: sum(r) if r else 1, t), by_hand(4)).forcings == 16


def test_prune_goes_on_below_its_depth_while_a_label_is_dynamic():
    halves = unfold(lambda n: (n // 2, n // 2 + 1) if n > 2 else (), 20)
    assert list(leaves(prune(1, halves, unless=lambda n: n % 2))) == [10, 2, 1, 2, 6]
    assert same_tree(curried.prune(2, unless=lambda _: False)(halves), prune(2, halves))
    assert same_tree(prune(0, halves, unless=bool), halves)
    assert list(walk(prune(1, prune(0, halves, unless=bool)))) == [20, 10, 11]
    with pytest.raises(TypeError, match="unless must be a function"):
        prune(1, halves, unless=True)
