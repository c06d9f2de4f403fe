"""`calls` gives the tree of a run, and `count_calls` gives that tree's shape."""

import gc
import pickle
import sys
import tracemalloc
from dataclasses import dataclass
from functools import cache, partial, singledispatch, wraps
from types import FunctionType

import numpy as np
import pytest
from toolz import curry

from lazytree import (
    Call,
    calling,
    calls,
    filter_tree,
    fold,
    from_nested,
    leaves,
    levels,
    map_tree,
    memo_fold,
    prune,
    same_tree,
    unfold,
    walk,
)
from lazytree.calling import TooManyCalls, count_calls
from lazytree.tracing import Runaway, limited


def outline(run):
    """Such as "f(g g(f))"."""

    def combine(call, below):
        inside = " ".join(below)
        return f"{call.name}({inside})" if inside else call.name

    return fold(combine, run)


def fib(n):
    if is_small(n):
        return n
    return fib(n - 1) + fib(n - 2)


def is_small(n):
    is_small.calls += 1
    return n < 2


is_small.calls = 0


def even(n):
    return n == 0 or odd(n - 1)


def odd(n):
    return n != 0 and even(n - 1)


def parity(n):
    return "even" if even(n) else "odd"


def outer(n):
    def up(k):
        return k and down(k - 1)

    def down(k):
        return k and up(k - 1)

    return up(n)


def best(n):
    return max(range(n), key=lambda k: best(k), default=0) + sum([best(0) for _ in range(n > 1)])


def logged(function):
    @wraps(function)
    def wrapper(*arguments):
        return function(*arguments)

    return wrapper


@logged
def decorated(n):
    return n and decorated(n - 1)


@curry
def power(base, n):
    return base * power(base)(n - 1) if n else 1


def passed(self, n):
    return n and self(self, n - 1)


def flatten(items):
    for item in items:
        yield from flatten(item) if isinstance(item, list) else [item]


def flat(items):
    return list(flatten(items))


def once():
    yield 1


def streams():
    started = [once() for _ in range(300)]
    return sum(map(next, started)) + sum(map(sum, started)) + fib(2)


def size(label, sizes):
    return 1 + sum(sizes)


def sizes_of(*seeds):
    return [fold(size, unfold(range, seed)) for seed in seeds]


@dataclass
class Leaf:
    def total(self):
        return 1


@dataclass
class Branch:
    left: object
    right: object

    def total(self):
        return self.left.total() + self.right.total()


class Visitor:
    def visit(self, value):
        return getattr(self, f"on_{type(value).__name__}")(value)

    def on_int(self, value):
        return value

    def on_list(self, value):
        return sum(map(self.visit, value))


class Heap:
    def __init__(self, cells):
        self.cells = cells

    def copy(self):
        return Heap([cell.copy() for cell in self.cells])

    def wins(self):
        return bool(self.cells) and not self.taken().wins()

    def taken(self):
        return Heap(self.copy().cells[1:])


class Game:
    def __init__(self):
        super().__init__()
        self.heap = Heap([])

    def wins(self):
        return self.heap.wins()


def winner(marks):
    winner = None
    for mark in marks:
        winner = mark
    return winner


def by_table(n):
    return n and TABLE["again"](n - 1)


TABLE = {"again": by_table}

RUNS = [
    ((fib, 3), "fib(fib(fib fib) fib)"),
    ((partial(fib, n=2),), "fib(fib fib)"),
    ((lambda: fib(0),), "<lambda>(fib)"),
    ((parity, 0), "parity(even)"),
    ((parity, 2), "parity(even(odd(even)))"),
    ((outer, 0), "outer(up)"),
    ((outer, 2), "outer(up(down(up)))"),
    ((best, 2), "best(best best(best) best)"),
    ((decorated, 2), "decorated(decorated(decorated))"),
    ((lambda: decorated(0),), "<lambda>(decorated)"),
    ((power(2), 2), "power(power(power))"),
    ((lambda: passed(passed, 0),), "<lambda>(passed)"),
    ((flat, [1, [2, [3, 4]], [5]]), "flat(flatten(flatten(flatten) flatten))"),
    ((fold, size, unfold(range, 0)), "fold(size)"),
    ((partial(fold, size), unfold(range, 2)), "fold(size(size size(size)))"),
    ((sizes_of, 0, 1, 0), "sizes_of(size size(size) size)"),
    ((Branch(Leaf(), Branch(Leaf(), Leaf())).total,), "total(total total(total total))"),
    ((Visitor().visit, [1, [2]]), "visit(on_list(visit visit(on_list(visit))))"),
    ((lambda: Heap([]).wins(),), "<lambda>(wins)"),
    ((Heap([[1], [2]]).wins,), "wins(wins(wins))"),
    ((len, "abc"), "len"),
    ((lambda: winner("XO"),), "<lambda>"),
    ((lambda: Game().wins(),), "<lambda>(wins)"),
    ((lambda: by_table(0),), "<lambda>(by_table)"),
    ((streams,), "streams(fib(fib fib))"),
]


@pytest.mark.parametrize(("run", "expected"), RUNS)
def test_the_functions_that_recur_are_shown(run, expected):
    tree = calls(*run)
    assert (outline(tree), tree.label.error) == (expected, None)
    assert tree.label.result == run[0](*run[1:])


@pytest.mark.parametrize(("run", "_"), RUNS)
def test_counting_gives_the_shape_of_the_same_tree(run, _):
    tree, counted = calls(*run), count_calls(*run)
    assert counted.by_depth == tuple(len(list(level)) for level in levels(tree))
    assert (counted.result, counted.leaves) == (tree.label.result, len(list(leaves(tree))))


def test_of_chooses_the_functions():
    assert outline(calls(fib, 2, of=is_small)) == "fib(is_small is_small is_small)"
    assert outline(calls(fib, 1, of=[fib, is_small])) == "fib(is_small)"
    assert count_calls(fib, 2, of=is_small).by_depth == (1, 3)
    with pytest.raises(TypeError, match="written in Python"):
        calls(fib, 2, of=[len])
    with pytest.raises(TypeError, match="function"):
        calls(fib(2))


def test_a_call_has_its_arguments_result_and_line():
    first = fib.__code__.co_firstlineno
    assert list(walk(calls(fib, 2))) == [
        Call("fib", {"n": 2}, 1, None, first + 3),
        Call("fib", {"n": 1}, 1, None, first + 2),
        Call("fib", {"n": 0}, 0, None, first + 2),
    ]
    assert calls(fib, 1).label.source == "return n"
    assert calls(lambda a, *b, c=3, **d: 0, 1, 2).label.arguments == {
        "a": 1,
        "b": (2,),
        "c": 3,
        "d": {},
    }
    with pytest.raises(TypeError):
        calls(fib, 1).label.arguments["n"] = 2


def test_arguments_that_fit_no_parameters_are_shown_as_they_were_given():
    assert repr(calls(fib).label).startswith("fib() raised TypeError")
    assert repr(calls(fib, 1, 2).label).startswith("fib(1, 2) raised TypeError")
    assert repr(calls(max, 1, 2).label) == "max(1, 2) → 2"


def test_the_root_keeps_its_own_arguments_under_a_dispatcher():
    weight = singledispatch(lambda value: 1)
    weight.register(list, lambda items: sum(map(weight, items)))
    assert [*calls(weight, [7, [8]]).label.arguments.values()] == [[7, [8]]]


def test_every_case_of_a_dispatcher_is_shown():
    @singledispatch
    def weight(value):
        return 1

    @weight.register
    def of_list(items: list):
        return sum(weight(item) for item in items)

    [top] = calls(weight, [7, [8]]).children
    assert [call.name for call in walk(top)] == ["of_list", "weight", "of_list", "weight"]


def test_a_call_is_written_without_addresses():
    run = calls(lambda *things: iter(things), Visitor(), fib, lambda: 0)
    assert (
        repr(run.label) == "<lambda>(things=(<Visitor>, <fib>, <<lambda>>)) → a lazy tuple_iterator"
    )


def test_a_cache_leaves_only_the_calls_that_ran():
    @cache
    def quick(n):
        return n if n < 2 else quick(n - 1) + quick(n - 2)

    assert [call.arguments["n"] for call in walk(calls(quick, 4))] == [4, 3, 2, 1, 0]
    assert list(walk(calls(quick, 4))) == [Call("quick", {"n": 4}, 3)]


def test_a_fold_shows_only_the_calls_that_laziness_made():
    run = calls(fold, lambda n, below: n == 1 or any(below), unfold(range, 3))
    assert [call.arguments["n"] for call in walk(run.children[0])] == [3, 0, 1]


class Slotted:
    __slots__ = ("cells",)

    def __init__(self, cells):
        self.cells = cells


@pytest.mark.parametrize(
    ("board", "cells_of"),
    [
        ([0, 0], lambda board: board),
        (np.zeros(2), lambda board: board),
        ({"rows": ([0, 0],)}, lambda board: board["rows"][0]),
        (Heap([0, 0]), lambda board: board.cells),
        (Slotted([0, 0]), lambda board: board.cells),
    ],
)
def test_arguments_are_as_they_were_on_entry(board, cells_of):
    def search(board):
        cells = cells_of(board)
        for place in range(2):
            if not cells[place]:
                cells[place] = 1
                search(board)
                cells[place] = 0

    seen = [[*cells_of(call.arguments["board"])] for call in walk(calls(search, board))]
    assert seen == [[0, 0], [1, 0], [1, 1], [0, 1], [1, 1]]


def test_a_result_is_as_it_was_on_return():
    def up_to(n):
        found = up_to(n - 1) if n else []
        found.append(n)
        return found

    assert [call.result for call in walk(calls(up_to, 2))] == [[0, 1, 2], [0, 1], [0]]


def test_large_arguments_do_not_make_the_cost_quadratic():
    def visit(low, high, same, seen):
        seen.append(low)
        if high - low > 1:
            visit(low, (low + high) // 2, same, seen)
            visit((low + high) // 2, high, same, seen)

    same = list(range(2_000))
    labels = list(walk(calls(visit, 0, 4_000, same, [])))
    assert {id(call.arguments["same"]) for call in labels} == {id(labels[0].arguments["same"])}
    assert labels[-1].arguments["same"] == same
    assert len(labels[1_000].arguments["seen"]) == 1_000
    assert repr(labels[-1].arguments["seen"]) == "<a large list>"


def falls(n):
    try:
        return falls(n - 1) if n else 1 // 0
    except ZeroDivisionError:
        if n < 2:
            raise
    finally:
        n += 0


def test_an_error_is_on_each_call_that_it_passed_through():
    caught = [(type(call.error), call.result) for call in walk(calls(falls, 2))]
    assert caught == [(type(None), None), (ZeroDivisionError, None), (ZeroDivisionError, None)]
    assert repr(calls(falls, 0).label).startswith("falls(n=0) raised ZeroDivisionError")
    assert "1 // 0" in calls(falls, 0).label.source
    assert isinstance(calls(fib).label.error, TypeError)
    assert isinstance(calls(sys.exit).label.error, SystemExit)
    with pytest.raises(ZeroDivisionError):
        count_calls(falls, 1)


def endless(n):
    return endless(n + 1)


def spine(run):
    yield run.label
    while run.children:
        yield (run := run.children[0]).label


def test_a_recursion_without_end_still_gives_its_tree():
    before, run = sys.gettrace(), calls(endless, 0)
    labels = list(spine(pickle.loads(pickle.dumps(run))))
    assert len(labels) > 500
    assert {(type(call.error), call.source) for call in labels} == {
        (RecursionError, "return endless(n + 1)")
    }
    assert sys.gettrace() is before


def test_the_run_is_followed_after_a_full_stack():
    def recovers():
        try:
            endless(0)
        except RecursionError:
            return fib(2)

    run = calls(recovers)
    assert (run.label.result, outline(run.children[1])) == (1, "fib(fib fib)")


def careless(n):
    try:
        return n and careless(n - 1) + careless(n - 1)
    except:  # noqa: E722
        return 0


@pytest.mark.parametrize("function", [fib, careless])
def test_past_the_limit_it_stops_and_says_so(function, monkeypatch):
    monkeypatch.setattr(calling, "MAX_CALLS", 1_000)
    run = calls(function, 60)
    assert fold(size, run) == 1_000
    assert repr(run.label).endswith("raised TooManyCalls (stopped after 1,000 calls)")
    with pytest.raises(TooManyCalls):
        count_calls(function, 60, max_calls=1_000)


def test_an_outer_limit_and_ctrl_c_are_not_kept_in_the_tree():
    def interrupted():
        raise KeyboardInterrupt

    with pytest.raises(Runaway, match="steps"):
        limited(partial(calls, fib, 60), 500)
    with pytest.raises(KeyboardInterrupt):
        calls(interrupted)


def test_the_tree_pickles_and_works_with_folds_and_transforms():
    run = calls(fib, 6)
    assert same_tree(pickle.loads(pickle.dumps(run)), run)
    assert memo_fold(size, run) == fold(size, run) == 25
    large = filter_tree(lambda call: call.result > 2, prune(2, run))
    assert list(walk(map_tree(lambda call: call.result, large))) == [8, 5, 3, 3]
    lazy = calls(fold, lambda label, below: [*below], from_nested([[1, 2], 3]))
    assert outline(pickle.loads(pickle.dumps(lazy))) == outline(lazy)


def test_a_call_does_not_own_the_calls_below_it():
    """A browser's Python crashes when it frees objects that are nested hundreds deep."""
    depth, level, met = 0, [calls(power(1), 50)], set()
    while level:
        met.update(map(id, level))
        inside = (each for each in gc.get_referents(*level) if id(each) not in met)
        level = [each for each in inside if not isinstance(each, type | FunctionType)]
        depth += 1
    assert depth < 20


def test_counting_takes_flat_memory():
    def peak(n):
        tracemalloc.start()
        count_calls(fib, n)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    peak(12)
    assert peak(18) < 2 * peak(12)
