"""Solve a position exactly, by asking null-window questions until its bounds meet."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from math import inf

from lazytree._support.limits import TABLE_SIZE, OutOfNodesError
from lazytree.kit.arguments import optional_limit, require_function, whole_number
from lazytree.kit.optional import scores_speed
from lazytree.position import Move, Position
from lazytree.position_checks import require_player, require_position
from lazytree.solving.null_window import Bounds, NullWindowSearch, score_of


@dataclass(frozen=True, slots=True)
class Solution:
    """The true value lies from `lower` to `upper`.

    If `proven`, `value` is exact and `move` is a best move (`None` once the game is over).
    If not, `value` is only the position's estimate brought within the bounds, and `move` is the
    most promising so far.
    """

    value: float
    move: Move
    lower: float
    upper: float
    proven: bool
    nodes: int


def solve(
    position: Position,
    *,
    max_nodes: int | None = None,
    table_size: int = TABLE_SIZE,
    progress: Callable[[Solution], object] | None = None,
) -> Solution:
    """Find the value of `position` under best play, and a best move.

    The search stops after `max_nodes` positions, and remembers at most `table_size`. Every few
    thousand nodes, `progress` is called with what is known so far.

    >>> from lazytree.games import Nim
    >>> solution = solve(Nim([3, 4, 5]))
    >>> solution.value, solution.move, solution.proven
    (1, (0, 2), True)
    """
    search = NullWindowSearch(
        require_position(position),
        optional_limit("max_nodes", max_nodes),
        whole_number("table_size", table_size, 1),
    )
    if progress:
        require_function("progress", progress)
    return solution_of(search, position, progress)


def solution_of(
    search: NullWindowSearch, position: Position, progress: Callable[[Solution], object] | None
) -> Solution:
    """`solve`, with a table and a budget that other questions may share."""
    bounds = search.known(position)
    if progress:
        search.budget.on_tick = lambda: progress(solution_so_far(search, position, bounds))
    with suppress(OutOfNodesError):
        for tighter in tightening(search, position):
            bounds = tighter
        value = bounds[0]
        move = next(moves_worth(search, position, value, search.choices(position)), None)
        return Solution(value, move, value, value, True, search.budget.used)
    return solution_so_far(search, position, bounds)


def solution_so_far(search: NullWindowSearch, position: Position, bounds: Bounds) -> Solution:
    """The best that can be said while only `bounds` are known."""
    lower, upper = bounds
    guess = min(max(score_of(position), lower), upper)
    # A wide game may have far more moves than the budget had nodes, and those were never tried.
    tried = islice(search.choices(position), search.budget.used + 64)
    move = max(tried, key=partial(search.assured, position))
    return Solution(guess, move, lower, upper, False, search.budget.used)


def tightening(search: NullWindowSearch, position: Position) -> Iterator[Bounds]:
    """Yield ever tighter bounds on the value, ending with two that are equal."""
    lower, upper = search.known(position)
    choose = _outside_in if scores_speed(position) else _inside_out
    asked = 0
    yield lower, upper
    while lower < upper:
        try:
            goal = choose(lower, upper, asked)
        except OverflowError:  # A bound is too large to be a float.
            goal = upper
        goal = goal if lower < goal <= upper else upper  # Only such a question can tell us more.
        answer = search.test(position, goal)
        lower, upper = (answer, upper) if answer >= goal else (lower, answer)
        asked += 1
        yield lower, upper


def _outside_in(lower: float, upper: float, asked: int) -> float:
    """Where quick wins score most, an extreme goal needs only a shallow search: ask those first."""
    middle = (lower + upper + 1) // 2
    if upper > -lower:
        return max(upper - 3, 1 if lower < 0 else middle)
    return min(lower + 4, 0 if upper > 0 else middle)


def _inside_out(lower: float, upper: float, asked: int) -> float:
    """Ask who wins, then move outward in growing strides, but never past the middle."""
    if lower < 0 <= upper:
        return 0
    stride = 2 ** min(max(0, asked - 4), 64)
    middle = lower + (upper - lower) / 2 if upper - lower < inf else lower + upper
    return min(lower + stride, middle) if lower >= 0 else max(upper - stride + 1, middle)


def value_of(search: NullWindowSearch, position: Position) -> float:
    """The exact value."""
    *_, (value, _) = tightening(search, position)
    return value


def moves_worth(
    search: NullWindowSearch, position: Position, value: float, moves: Iterable[Move]
) -> Iterator[Move]:
    """Yield those of `moves` that are worth `value`, or better, to the player who makes them."""
    for move in moves:
        child = position.play(move)
        if require_player(position.player) > 0:
            keeps = search.test(child, value) >= value
        else:
            keeps = not exceeds(search, child, value)
        if keeps:
            yield move


def exceeds(search: NullWindowSearch, position: Position, value: float) -> bool:
    """Is `position` worth strictly more than `value`?"""
    if value == inf:
        return False
    # A goal just above `value` settles it at once, unless some score lies between the two.
    goal = value + 1 if -inf < value < value + 1 else inf
    while value < (answer := search.test(position, goal)) < goal:
        goal = answer
    return answer > value


def winner_of(search: NullWindowSearch, position: Position) -> int:
    """Who can force a win: +1, -1, or 0 for a draw. This is cheaper than the exact value."""
    return -1 if search.test(position, 0) < 0 else int(exceeds(search, position, 0))
