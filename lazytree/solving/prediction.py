"""Label every move: a win or loss in so many plies, a draw, or unknown."""

from concurrent.futures import Executor
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any

from lazytree.errors import optional_limit
from lazytree.limits import OutOfNodesError
from lazytree.optional import scores_margin, scores_speed
from lazytree.parallel import spread
from lazytree.position import Position, require_position, sign
from lazytree.solving.horizon import Horizon
from lazytree.solving.lengths import Lengths
from lazytree.solving.outcomes import Outcome, Predictions, Result
from lazytree.solving.prover import Prover
from lazytree.solving.solver import exceeds, value_of, winner_of

_RESULTS: dict[int, Result] = {1: "win", 0: "draw", -1: "loss"}


def predict(
    position: Position,
    *,
    depth: int | None = None,
    max_nodes: int | None = None,
    executor: Executor | None = None,
) -> Predictions:
    """The outcome of each legal move for the player who makes it: quickest win, slowest loss.

    A move is "unknown" if its outcome is not forced within `depth` plies, or is not found within
    `max_nodes` positions for that move. Moves are independent, so an `executor` may spread them
    over processes without changing any answer.

    >>> from lazytree.games import Nim
    >>> predict(Nim([1, 2]))[1, 1]
    Outcome(result='win', plies=3, margin=None)
    """
    moves = list(require_position(position).moves())
    limits = optional_limit("depth", depth), optional_limit("max_nodes", max_nodes)
    judge = partial(outcome_of, position.player, *limits)
    outcomes = spread(executor, judge, map(position.play, moves))
    return Predictions(position, dict(zip(moves, outcomes, strict=True)))


def outcome_of(mover: int, depth: int | None, max_nodes: int | None, after: Position) -> Outcome:
    """The outcome for `mover` of the move that led to `after`."""
    if depth is None:
        # Half the budget is kept back: a quick win can be found in a game too large to solve.
        max_nodes = max_nodes and max_nodes // 2
        with suppress(OutOfNodesError):
            return _exactly(Prover(after, max_nodes), mover, after)
    with suppress(OutOfNodesError):
        return _within(Prover(Horizon.of(after, 0, mover), max_nodes), mover, after, depth)
    return Outcome("unknown")


def _exactly(prover: Prover, mover: int, after: Any) -> Outcome:
    if not (scores_speed(after) or scores_margin(after)):
        winner = winner_of(prover, after)
        plies = 1 + Lengths(prover, winner).plies(after) if winner else None
        return Outcome(_RESULTS[mover * winner], plies)
    value = value_of(prover, after)
    if scores_speed(after):
        return Outcome(
            _RESULTS[mover * sign(value)], 1 + after.plies_to_score(value) if value else None
        )
    return Outcome(_RESULTS[mover * sign(value)], margin=mover * value)


def _within(prover: Prover, mover: int, after: Position, depth: int | None) -> Outcome:
    """Push the horizon out a ply at a time, so that the first win found is the quickest."""
    for plies in count() if depth is None else range(depth):
        mine, theirs = Horizon.of(after, plies, mover), Horizon.of(after, plies, -mover)
        prover.budget.spend()
        result = exceeds(prover, mine, 0) - exceeds(prover, theirs, 0)
        if result or min(prover.test(mine, 0), prover.test(theirs, 0)) >= 0:
            if scores_margin(after):
                margin = _margin(prover, mover, after, plies if depth is None else depth - 1)
                return Outcome(_RESULTS[result], margin=margin)
            return Outcome(_RESULTS[result], plies + 1 if result else None)
    return Outcome("unknown")


def _margin(prover: Prover, mover: int, after: Position, plies: int) -> float | None:
    """The mover's final margin, if neither side could do better beyond the horizon."""
    with suppress(OutOfNodesError):
        least, most = (value_of(prover, Horizon.of(after, plies, side)) for side in (mover, -mover))
        return least if least == -most else None
    return None
