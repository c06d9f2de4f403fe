"""The mistakes that people make in alpha-beta, and a check that a student's tests catch them."""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import Any, TypeAlias

from lazytree._support.functions import name_of
from lazytree.calling import shown
from lazytree.kit.arguments import require_function
from lazytree.testing.hints import explain_error, unsolved
from lazytree.testing.inspection.runaway import capped_printing
from lazytree.testing.report import Report
from lazytree.tracing import MAX_STEPS, limited
from lazytree.tree import Tree

Search: TypeAlias = Callable[[Tree[Any]], float]

MISTAKES = {
    "wrong sign": "A leaf is scored for the player to move, and not for the maximiser.",
    "both sides maximise": "The minimiser takes the largest value too.",
    "assumed alternation": "The maximiser is taken to start, and the players to take turns.",
    "best starts at zero": "The best value so far starts at 0, and not at an infinity.",
    "last value wins": "The last child's value is returned, and not the best one.",
    "first move only": "The return is inside the loop, so only the first child is searched.",
    "alpha falls": "α, or β, takes each child's value even when that widens the window.",
    "shared window": "One α and one β serve the whole search, and are never put back.",
    "window not passed down": "A child hears only its parent's best value, so no cut-off is deep.",
    "cut-off too early": "It stops when β is within 1 of α, before the window has closed.",
    "no cut-off": "Its values are right, but it searches every child.",
    "eager children": "It makes a list of the children, so even those that it skips are forced.",
}


def alphabeta_with(*traits: str) -> Search:
    """Alpha-beta with some of the `MISTAKES`, and in the style "strict" or "fail-hard" if asked."""

    def value_of(tree: Tree[Any], window: dict[int, float], turn: int) -> float:
        """`window[1]` is α, and `window[-1]` is β."""
        player = turn if "assumed alternation" in traits else tree.label.player
        player = 1 if "both sides maximise" in traits else player
        better = max if player == 1 else min
        window = window if "shared window" in traits else dict(window)
        best = window[player] if "fail-hard" in traits else -player * inf
        best, value = 0 if "best starts at zero" in traits else best, None
        for child in [*tree.children] if "eager children" in traits else tree.children:
            shallow = {player: best, -player: player * inf}
            value = value_of(
                child, shallow if "window not passed down" in traits else window, -turn
            )
            best = value if "last value wins" in traits else better(best, value)
            window[player] = value if "alpha falls" in traits else better(window[player], value)
            alpha, beta = window[1] + ("cut-off too early" in traits), window[-1]
            is_closed = alpha > beta if "strict" in traits else alpha >= beta
            if "first move only" in traits or (is_closed and "no cut-off" not in traits):
                break
        if value is None:
            best = tree.label.score() * (player if "wrong sign" in traits else 1)
        return best

    def search(tree: Tree[Any]) -> float:
        return value_of(tree, {1: -inf, -1: inf}, 1)

    return search


def faulty_searches() -> dict[str, Search]:
    """Alpha-beta with one mistake, by that mistake's name. Each one's `__doc__` says what it is.

    >>> from lazytree import from_nested
    >>> search = faulty_searches()["last value wins"]
    >>> search(from_nested([7, 3])), search.__doc__
    (3, "The last child's value is returned, and not the best one.")
    """
    searches = {name: alphabeta_with(name) for name in MISTAKES}
    for name, search in searches.items():
        search.__doc__ = MISTAKES[name]
    return searches


def check_tests(tests: Callable[[Search], object]) -> Report:
    """Do these tests accept a right alpha-beta, and reject each of the `faulty_searches`?

    `tests(search)` rejects a search by raising, or by returning something false other than `None`.
    The `counterexample` is the first search that it judges wrongly.

    >>> from lazytree import from_nested
    >>> check_tests(lambda search: search(from_nested([[3, 12], [2, 4]])) == 3).message
    'the tests caught 3 of 12 faulty searches, and missed: wrong sign, assumed alternation, ...'
    """
    require_function("the tests to check", tests)
    right, searches = alphabeta_with(), faulty_searches()
    with capped_printing():
        if (rejection := _rejection(tests, right)) is not None:
            if rejection.unsolved:
                return rejection
            message = f"the tests reject a right alpha-beta: {rejection.message}"
            return Report(False, message, right, hint=rejection.hint)
        missed = [name for name, search in searches.items() if _rejection(tests, search) is None]
    caught = f"the tests caught {len(searches) - len(missed)} of {len(searches)} faulty searches"
    if not missed:
        return Report(True, f"{caught}, and accept a right one.")
    hint = (
        f"Start with faulty_searches()[{missed[0]!r}]. {MISTAKES[missed[0]]} Find a tree on which "
        "it returns the wrong value, or on which `watch` shows that it forces too much."
    )
    message = f"{caught}, and missed: {', '.join(missed)}."
    return Report(False, message, searches[missed[0]], hint=hint)


def _rejection(tests: Callable[[Search], object], search: Search) -> Report | None:
    """How `tests` rejects `search`, if it does."""
    try:
        result = limited(partial(tests, search), 10 * MAX_STEPS)  # Hypothesis takes many steps.
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # What `pytest.fail` raises is no `Exception`.
        if (blank := unsolved(error, tests)) is not None:
            return blank
        happened, hint = explain_error(error, tests)
        return Report(False, f"{name_of(tests)} {happened}.", hint=hint)
    if result is None or result:
        return None
    return Report(False, f"{name_of(tests)} returned {shown(result, 200)}.")
