"""Alpha-beta exercises to do on paper, each with its answer key."""

from collections.abc import Collection
from dataclasses import dataclass
from numbers import Real
from random import Random
from typing import Any, TypeGuard

from more_itertools import chunked

from lazytree.drawing.display import draw
from lazytree.drawing.picture import Picture
from lazytree.games.textbook import from_nested
from lazytree.kit.arguments import whole_number
from lazytree.search.folds import alphabeta
from lazytree.testing.report import Report
from lazytree.traversals import leaves

_MOST_LEAVES = 81
_IN_THE_PAIR = object()


@dataclass(frozen=True, repr=False)
class PencilExercise:
    """A tree as nested `lists`, its `value`, and the leaves that alpha-beta `skipped`.

    No two leaves have the same score, so a leaf is named by its score and no cut is on a tie.
    """

    lists: list[Any]
    value: int
    skipped: frozenset[int]
    question: Picture
    answer: Picture

    def check(self, value: object, skipped: object = _IN_THE_PAIR) -> Report:
        """Mark an answer, as two arguments or as a pair, without giving the right one away."""
        if skipped is _IN_THE_PAIR and isinstance(value, tuple | list) and len(value) == 2:
            value, skipped = value
        if value is None or value is ...:
            return Report(False, "no value is filled in yet.", unsolved=True)
        if skipped is None or skipped is ...:
            return Report(False, "the skipped leaves are not filled in yet.", unsolved=True)
        if not (isinstance(value, Real) and _is_scores(skipped)):
            return Report(
                False,
                "the answer has the wrong shape. Write a number for the root's value, a comma, and "
                "then one list of the skipped leaves' scores, like this: 5, [2, 7]",
            )
        if value != self.value:
            return Report(False, f"the root is not worth {value!r}. Work up from the leaves again.")
        if read := set(skipped) - self.skipped:
            return Report(False, f"the value is right, but {read.pop()!r} is not a skipped leaf.")
        if missing := self.skipped - set(skipped):
            return Report(False, f"the value is right, but alpha-beta skips {len(missing)} more.")
        return Report(True, "the value and the skipped leaves are right.", picture=self.answer)

    def __repr__(self) -> str:
        return f"What is {self.lists} worth, and which leaves does alpha-beta skip?"

    def _repr_html_(self) -> str:
        ask = (
            "<p>What is the root worth? Going left to right, which leaves does alpha-beta skip?</p>"
        )
        return self.question._repr_html_() + ask


def _is_scores(value: object) -> TypeGuard[Collection[Any]]:
    return isinstance(value, Collection) and all(isinstance(item, Real) for item in value)


def pencil_exercise(seed: int, *, depth: int = 3, width: int = 2) -> PencilExercise:
    """A uniform tree in which alpha-beta skips something. The same seed gives the same tree.

    >>> exercise = pencil_exercise(1, depth=2)
    >>> bool(exercise.check(exercise.value, exercise.skipped))
    True
    """
    count = whole_number("width", width, 2, 9) ** whole_number("depth", depth, 2, 6)
    if count > _MOST_LEAVES:
        raise ValueError(f"that makes {count:,} leaves, but a page holds at most {_MOST_LEAVES}")
    rng = Random(seed)
    while True:
        scores = rng.sample(range(1, max(21, count + 19)), count)
        lists: list[Any] = scores
        for _ in range(depth - 1):
            lists = list(chunked(lists, width))
        result = alphabeta(tree := from_nested(lists))
        read = {leaf.value for leaf in leaves(result)}
        if skipped := frozenset(score for score in scores if score not in read):
            question, answer = (draw(each, budget=2 * count) for each in (tree, result))
            return PencilExercise(lists, int(result.label.value or 0), skipped, question, answer)
