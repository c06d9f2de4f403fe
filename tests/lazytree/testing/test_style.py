import operator
import runpy
from functools import cache, lru_cache, partial, reduce
from textwrap import indent

import pytest
import toolz.curried
from toolz import compose, curry, frequencies, juxt

from lazytree import fold
from lazytree.testing import check_style

RULES = ["loop", "comprehension", "if", "assignment", "rebinding", "mutation"]


@pytest.mark.parametrize(
    ("body", "broken"),
    [
        ("return x and y", ""),
        ("return 'for x in y: if x'  # while", ""),
        ("return operator.add(x, y)", ""),
        ("for z in x: pass", "loop rebinding"),
        ("while x: pass", "loop"),
        ("return [x for x in x]", "comprehension"),
        ("return sum(z for z in x if z)", "comprehension if"),
        ("return lambda: 1 if x else 2", "if"),
        ("match x:\n  case 1: z = 1\n  case _: z = 2", "if assignment"),
        ("z = x", "assignment"),
        ("x = y", "assignment rebinding"),
        ("z = 1\nz = 2", "assignment rebinding"),
        ("x += 1", "assignment rebinding"),
        ("return (x := 1)", "assignment rebinding"),
        ("return [z := w for w in x]", "comprehension assignment rebinding"),
        ("if x: z = 1\nelse: z = 2", "if assignment"),
        ("z = 1\nif x: z = 2", "if assignment rebinding"),
        ("if x:\n  z = 1\n  return z\nz = 2", "if assignment"),
        ("def g(x):\n  z = x\nz = g", "assignment"),
        ("def g():\n  nonlocal x", "rebinding"),
        ("x.append(y)", "mutation"),
        ("x[0] = y", "assignment mutation"),
        ("del x.y", "mutation"),
        ("x += [y]", "assignment rebinding mutation"),
        ("z = []\nz += y", "assignment rebinding mutation"),
        ("z, n = list(x), 0\nz *= 2", "assignment rebinding mutation"),
        ("z = [y]\nx += z", "assignment rebinding mutation"),
        ("z = [0] * 9\nz += y", "assignment rebinding mutation"),
        ("x |= y", "assignment rebinding"),
        ("x -= {y}", "assignment rebinding mutation"),
        ("z = 0\nz += y", "assignment rebinding"),
        ("x |= 1 << y", "assignment rebinding"),
        ("x += (y,)", "assignment rebinding"),
        ("z = frozenset()\nz |= {y}", "assignment rebinding"),
        ("random.shuffle(x)", "mutation"),
        ("mix(x)", "mutation"),
        ("y.shuffle(x)", "mutation"),
        ("import heapq\nheapq.heappush(x, y)", "mutation"),
        ("from bisect import insort as put\nput(x, y)", "mutation"),
        ("x.difference_update(y)", "mutation"),
        ("setattr(x, 'a', y)", "mutation"),
        ("operator.setitem(x, 0, y)", "mutation"),
        ("list(map(x.append, y))", "mutation"),
        ("push = x.append", "assignment mutation"),
        ("return shuffle(x)", ""),
        ("return sorted(x, reverse=y.reverse)", ""),
        ("import operator as op\nreturn op.add(x, y)", ""),
        ("import numpy\nreturn numpy.append(x, y)", ""),
        ("return map(operator.add, x, y)", ""),
        ("try: z = x()\nexcept OSError: z = 1\nexcept KeyError: z = 2", "assignment"),
        ("try: x()\nexcept OSError: z = 1\nelse: z = 2", "assignment"),
        ("try: z = 1; x()\nexcept OSError: z = 2", "assignment rebinding"),
        ("try: z = x()\nfinally: z = 2", "assignment rebinding"),
    ],
)
def test_each_rule_finds_just_what_it_names(body, broken, tmp_path):
    path = tmp_path / "answer.py"
    above = (
        "import operator, random\nfrom random import shuffle as mix\nshuffle = lambda x: x[::-1]"
    )
    path.write_text(f"{above}\ndef f(x, y):\n{indent(body, '  ')}\n")
    function = runpy.run_path(str(path))["f"]
    assert [rule for rule in RULES if not check_style(function, no=rule)] == broken.split()


def total(numbers):
    result = 0
    for number in numbers:
        result = operator.add(result, number)
    return result


def mean(numbers):
    return total(numbers) / len(numbers)


class Totals:
    def __call__(self, numbers):
        return total(numbers)


@pytest.mark.parametrize(
    "function",
    [
        total,
        mean,
        cache(total),
        partial(total),
        curry(total),
        compose(str, total),
        Totals,
        Totals(),
        Totals().__call__,
        lambda numbers: mean(numbers),
    ],
)
def test_the_line_is_named_in_any_kind_of_function_and_in_its_helpers(function):
    line = total.__code__.co_firstlineno + 2
    message = check_style(function, no="loop").message
    assert f"line {line}, in total: `for number in numbers:`" in message


def test_a_given_helper_is_not_held_to_the_rules():
    assert check_style(mean, no="loop", given="total")


def test_lambdas_on_one_line_are_told_apart():
    functions = lambda x: x, lambda x: 1 if x else 2, (lambda y: (lambda x: x) if y else 0)(1)
    assert [bool(check_style(each, no="if")) for each in functions] == [True, False, True]


smallest = min


@pytest.mark.parametrize(
    ("function", "uses_min"),
    [
        (lambda xs: min(xs), True),
        (lambda xs: {1: max, -1: min}, True),
        (lambda xs: smallest(xs), True),
        (lambda xs, choose=min: choose(xs), True),
        (lambda xs: [(lambda: min(x))() for x in xs], True),
        (min, True),
        (lambda xs: "min", False),
        (lambda min: lambda: min, False),
    ],
)
def test_a_name_is_found_however_it_is_reached(function, uses_min):
    assert check_style(function, avoids="min").passed != uses_min


def test_one_of_the_required_names_is_enough():
    assert check_style(mean, uses=["sum", "total"])
    assert "must use sum or fold" in check_style(mean, uses=["sum", "fold"]).message


def test_a_blank_is_unsolved():
    def blank():
        raise NotImplementedError

    assert check_style(blank, no="loop").unsolved


@pytest.mark.parametrize("function", [eval("lambda: 0"), len])
def test_a_function_without_source_cannot_pass_unread(function):
    assert "no source" in check_style(function, no="loop").message


@pytest.mark.parametrize(("rules", "words"), [({}, "no rules"), ({"no": "loops"}, "any of loop,")])
def test_bad_rules_are_the_callers_error(rules, words):
    with pytest.raises(ValueError, match=words):
        check_style(total, **rules)


def test_a_partial_of_a_library_function_uses_it():
    assert check_style(partial(fold, lambda _, sizes: 1 + sum(sizes)), no="loop", uses="fold")
    assert not check_style(partial(fold, lambda _, sizes: 1 + total(sizes)), no="loop")


sum_of_sizes = compose(sum, partial(map, abs))


@pytest.mark.parametrize(
    "function",
    [
        sum_of_sizes,
        lambda xs: sum_of_sizes(xs),
        partial(max, key=sum),
        partial(map, sum),
        juxt(len, sum),
        compose(str, compose(abs, sum)),
    ],
)
def test_a_name_is_found_inside_a_combination(function):
    assert "must not use sum" in check_style(function, avoids="sum").message
    assert check_style(function, uses="sum")
    assert check_style(function, no="loop")


def test_the_librarys_part_of_a_combination_is_not_read():
    assert check_style(compose(len, frequencies), no=["loop", "mutation"], uses="compose")
    assert check_style(partial(reduce, operator.add), no="mutation", uses="reduce")
    assert check_style(toolz.memoize(lambda n: n), no=["if", "mutation"])
    assert check_style(lambda xs: toolz.curried.remove(bool)(xs), no="mutation")
    assert not check_style(frequencies, no="loop")


@cache
def remembered(n):
    return n


@lru_cache(maxsize=None)  # noqa: UP033
def remembered_by_lru(n):
    return n


@pytest.mark.parametrize(
    ("function", "name"),
    [
        (remembered, "cache"),
        (remembered_by_lru, "lru_cache"),
        (cache(total), "cache"),
        (lambda n: remembered(n), "cache"),
        (curry(total), "curry"),
    ],
)
def test_a_decorator_is_used(function, name):
    assert check_style(function, uses=name)
    assert not check_style(function, avoids=name)
    assert not check_style(total, uses=name)
