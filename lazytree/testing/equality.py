"""Compare two values, where trees are equal if their labels, edges and shapes are."""

from collections import OrderedDict, deque
from collections.abc import Callable, Iterator, Set
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass
from functools import partial
from itertools import zip_longest
from operator import call
from typing import Any

from lazytree.calling import shown
from lazytree.drawing.text import one_line
from lazytree.kit.arguments import whole_number
from lazytree.kit.wording import plural
from lazytree.testing.report import Report
from lazytree.tree import Tree, require_tree

PATHS = "A path gives the number of the child to take at each level, counting from 0."
_SHORT = 60  # A difference within so many characters is plain to see.


def check_trees(actual: Tree[Any], expected: Tree[Any], *, max_nodes: int = 100_000) -> Report:
    """Do two trees have equal labels, edges and shape? If not, give the path to a difference.

    It goes down and across by turns, so it finds a difference near the root even between infinite
    trees. It stops after `max_nodes`, and then says so. The `counterexample` is the path.

    >>> from lazytree import node, unfold
    >>> check_trees(unfold(range, 2), node(2, [node(0), node(1, [node(5)])]))
    ✗ Failed: the trees differ: at the path [1, 0], the label is 0, but should be 5.
    """
    comparer = Comparer(whole_number("max_nodes", max_nodes, 1))
    if words := comparer.difference(require_tree(actual), require_tree(expected)):
        return Report(False, f"the trees differ: {words}.", comparer.path, hint=PATHS)
    extent = "" if comparer.is_whole else f" in their first {plural(max_nodes, 'node')}"
    return Report(True, f"the trees are the same{extent}.")


@dataclass
class Comparer:
    max_nodes: int  # To compare in each pair of trees.
    run: Callable[[Callable[[], Any]], Any] = call  # Runs the code that makes a pair of nodes.
    is_whole: bool = True  # Has it reached the end of every tree so far?
    path: tuple[int, ...] = ()  # To the last difference between two trees.

    def difference(self, actual: Any, expected: Any) -> str | None:
        """`None` if they are equal. If not, the place in a tree where they differ, or else ""."""
        if isinstance(actual, Tree) and isinstance(expected, Tree):
            return self._between_trees(actual, expected)
        if type(actual) is type(expected) and hasattr(type(actual), "equals"):  # From pandas.
            return None if actual.equals(expected) else ""
        actual, expected = _without_array(actual), _without_array(expected)
        with suppress(ValueError):  # There is an array inside.
            if actual == expected or (actual != actual and expected != expected):
                return None
        ours, theirs = _items(actual), _items(expected)
        is_reordered = isinstance(actual, OrderedDict) and [*ours] != [*theirs]
        is_alike = type(actual) is type(expected) and ours.keys() == theirs.keys()
        if not (ours and is_alike) or is_reordered:
            return ""
        for key in ours:
            if (words := self.difference(ours[key], theirs[key])) is not None:
                return words and f"in item {key!r}, {words}"
        return None

    def _between_trees(self, actual: Tree[Any], expected: Tree[Any]) -> str | None:
        places: list[tuple[int, int]] = []  # For each node met, its parent's place and its number.
        families = deque([(-1, _pairs([actual], [expected]))])
        while families:
            parent, siblings = families.popleft()
            if not (pair := self.run(partial(next, siblings, None))):
                continue
            if len(places) == self.max_nodes:
                self.is_whole = False
                break
            number, (ours, theirs) = pair
            places.append((parent, number))
            if words := self._between_nodes(ours, theirs):
                self.path = _path_to_last(places)
                where = f"the path {one_line(str([*self.path]), 100)}" if self.path else "the root"
                return f"at {where}, {words}"
            families += (
                (len(places) - 1, _pairs(ours.children, theirs.children)),
                (parent, siblings),
            )
        return None

    def _between_nodes(self, actual: Any, expected: Any) -> str:
        if actual is None:
            return f"the node {shown(expected.label)} is missing"
        if expected is None:
            return f"the node {shown(actual.label)} should not be there"
        for part in ("label", "edge"):
            ours, theirs = getattr(actual, part), getattr(expected, part)
            if self.difference(ours, theirs) is not None:
                words = f"the {part} is {shown(ours, 200)}, but should be {shown(theirs, 200)}"
                return f"{words}. {first_difference(ours, theirs)}".removesuffix(" ")[:-1]
        return ""


def first_difference(actual: Any, expected: Any) -> str:
    """A sentence on where two long values part. Short ones need none.

    >>> first_difference({"n": [*range(99), 0]}, {"n": [*range(100)]})
    "The first difference is 0 in place of 99, at ['n'][99]."
    """
    if all(len(shown(each, 2 * _SHORT)) <= _SHORT for each in (actual, expected)):
        return ""
    with suppress(Exception):  # Anyone's `==` may raise, and a list may hold itself.
        if words := _parting(actual, expected, ""):
            return f"The first difference is {words}."
    return ""


def _parting(actual: Any, expected: Any, path: str) -> str:
    actual, expected = _without_array(actual), _without_array(expected)
    at = f", at {path}" if path else ""
    if isinstance(actual, Set) and isinstance(expected, Set) and actual != expected:
        item = min(actual ^ expected, key=repr)
        return f"{'an extra' if item in actual else 'a missing'} {shown(item)}{at}"
    if isinstance(actual, str | bytes) and type(actual) is type(expected) and actual != expected:
        place = next(n for n, (a, b) in enumerate(zip_longest(actual, expected)) if a != b)
        near = slice(max(0, place - 10), place + 20)
        if place > 10 or not path:
            return f"{actual[near]!r} in place of {expected[near]!r}, at {path}[{place}]"
    ours, theirs = _items(actual), _items(expected)
    for key in {**ours, **theirs} if type(actual) is type(expected) else ():
        place_of_key = f"{path}.{key}" if is_dataclass(actual) else f"{path}[{key!r}]"
        if key not in theirs:
            return f"an extra {shown(ours[key])}, at {place_of_key}"
        if key not in ours:
            return f"a missing {shown(theirs[key])}, at {place_of_key}"
        if Comparer(100).difference(ours[key], theirs[key]) is not None:
            return _parting(ours[key], theirs[key], place_of_key)
    return path and f"{shown(actual)} in place of {shown(expected)}{at}"


def _pairs(first: Any, second: Any) -> Iterator[tuple[int, tuple[Any, Any]]]:
    yield from enumerate(zip_longest(first, second))  # Neither is started until it is read.


def _path_to_last(places: list[tuple[int, int]]) -> tuple[int, ...]:
    path, place = [], len(places) - 1
    while place > 0:
        place, number = places[place]
        path.append(number)
    return tuple(reversed(path))


def _without_array(value: Any) -> Any:
    """NumPy's `==` gives an array, and repeats an array to make it fit. A list does neither."""
    is_array = hasattr(type(value), "__array__") and hasattr(value, "tolist")
    return value.tolist() if is_array else value


def _items(value: Any) -> dict[Any, Any]:
    """The parts of a value that equals another if they all do."""
    if isinstance(value, list | tuple):
        return dict(enumerate(value))
    if is_dataclass(value) and not isinstance(value, type):
        return {each.name: getattr(value, each.name) for each in fields(value) if each.compare}
    return value if isinstance(value, dict) else {}
