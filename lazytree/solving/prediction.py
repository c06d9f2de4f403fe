"""Label every move: a win or loss in so many plies, a draw, or unknown."""

from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from math import inf
from typing import Any

from more_itertools import map_reduce, unique_everseen

from lazytree._support.limits import Budget, OutOfNodesError
from lazytree.kit.arguments import optional_limit
from lazytree.kit.optional import hints_for, plies_to_score, scores_margin, scores_speed
from lazytree.kit.parallel import spread
from lazytree.position import Move, Position, sign
from lazytree.position_checks import require_player, require_position
from lazytree.solving.horizon import Horizon, outcome_within
from lazytree.solving.null_window import NullWindowSearch
from lazytree.solving.oracle import Forward, Oracle, Solver
from lazytree.solving.outcomes import UNKNOWN, Outcome, Predictions, outcome_for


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
    over processes without changing any answer. A game that repeats is solved by `retrograde`.

    >>> from lazytree.games import Nim
    >>> predict(Nim([1, 2]))[1, 1]
    Outcome(result='win', plies=3, margin=None)
    """
    moves = require_position(position).moves()
    depth, max_nodes = optional_limit("depth", depth), optional_limit("max_nodes", max_nodes)
    if depth is not None:
        return Predictions(position, _each_within(depth, max_nodes, position, executor))
    oracle = Oracle(position, Budget(max_nodes and max_nodes * len(moves)))
    found = judge_moves(oracle, position, executor, nodes_each=max_nodes)
    return Predictions(position, {move: _if_complete(found[move]) for move in moves})


def _if_complete(outcome: Outcome) -> Outcome:
    return outcome if outcome.result == "draw" or outcome.plies or outcome.margin else UNKNOWN


def judge_moves(
    oracle: Oracle,
    position: Position,
    executor: Executor | None = None,
    *,
    nodes_each: int | None = None,
    wins: Sequence[Move] = (),
) -> dict[Move, Outcome]:
    """Every move's outcome, as far as the oracle's budget goes. A win or loss may lack its length.

    The moves share the oracle's table and budget, so that the easy ones leave more for the hard.
    But with an `executor`, or with `nodes_each`, each has its own. `wins` are known to win.
    """
    if not (moves := position.moves()):
        return {}
    mover, budget = require_player(position.player), oracle.forward.budget
    left = budget.left

    def share(among: int) -> int | None:
        return nodes_each or (None if left == inf else int(left) // among)

    def outcomes(solver: Solver) -> dict[Move, Outcome]:
        if not isinstance(solver, Forward):
            return {move: solver.outcome(mover, position.play(move)) for move in moves}
        twins = _twins(solver, position, wins)
        children, judged = [position.play(same[0]) for same in twins], []
        if executor is None and nodes_each is None:
            judged = _judge(solver, mover, children)
        else:
            alone = partial(_judge_alone, mover, share(len(twins)))
            for outcome, nodes in spread(executor, alone, children):
                judged.append(outcome)
                budget.charge(nodes)
        if wins and judged[0] == UNKNOWN:
            judged[0] = Outcome("win")
        found = {
            move: outcome for same, outcome in zip(twins, judged, strict=True) for move in same
        }
        return {move: found.get(move, UNKNOWN) for move in moves}

    with suppress(OutOfNodesError):
        return oracle.ask(outcomes)
    # The game repeats, and is too large to solve backward. A move may still show a quick result.
    return _each_within(None, share(len(moves)), position, executor)


def _twins(forward: Forward, position: Position, first: Sequence[Move]) -> list[list[Move]]:
    """The moves that the budget can reach, the most promising first, in symmetric groups."""
    moves = position.moves()
    promising_first = unique_everseen(chain(first, forward.search.choices(position), moves))
    in_reach = islice(promising_first, int(min(forward.budget.left + 64, len(moves))))
    return list(map_reduce(in_reach, lambda move: _identity(position.play(move))).values())


def _identity(position: Any) -> Hashable:
    """Equal keys promise equal values, which is all of an outcome only in some games."""
    key = hints_for(position).key(position)
    if scores_speed(position):
        return key, plies_to_score(position, 1)
    return key if scores_margin(position) else position


def _judge_alone(mover: int, max_nodes: int | None, after: Position) -> tuple[Outcome, int]:
    forward = Forward(after, Budget(max_nodes))
    return _judge(forward, mover, [after])[0], forward.budget.used


def _judge(forward: Forward, mover: int, children: list[Position]) -> list[Outcome]:
    """Take what is cheap from every move first, and then finish them one at a time."""
    budget, found = forward.budget, dict[Position, Outcome]()
    horizons = NullWindowSearch(Horizon.of(children[0], 0, mover), budget)

    def ask_each(question: Callable[[Position], Outcome | None], nodes: float) -> None:
        waiting = [child for child in children if child not in found]
        for child in waiting:
            with budget.portion(max(1, nodes / len(waiting))):
                budget.spend()
                if outcome := question(child):
                    found[child] = outcome

    def ask_who_wins(child: Position) -> None:
        forward.winner(child)

    def from_the_table(child: Position) -> Outcome:
        worst, best = map(sign, forward.search.noted(child))
        return outcome_for(mover, worst) if worst == best else UNKNOWN

    # A search that is stopped later picks up where it left off, because the table is kept.
    ask_each(partial(forward.outcome, mover), budget.left / 8)
    ask_each(lambda child: outcome_within(horizons, mover, child, None), budget.left / 4)
    if not scores_speed(children[0]):  # There the quickest win is also the easiest to find.
        ask_each(ask_who_wins, budget.left / 2)
    ask_each(partial(forward.outcome, mover), budget.left * len(children))
    return [found.get(child) or from_the_table(child) for child in children]


def _each_within(
    depth: int | None, max_nodes: int | None, position: Position, executor: Executor | None
) -> dict[Move, Outcome]:
    """Each move's outcome, if it is forced within `depth` plies and found within `max_nodes`."""
    if not (moves := position.moves()):
        return {}
    judge = partial(_within, depth, max_nodes, require_player(position.player))
    return dict(zip(moves, spread(executor, judge, list(map(position.play, moves))), strict=True))


def _within(depth: int | None, max_nodes: int | None, mover: int, after: Position) -> Outcome:
    with suppress(OutOfNodesError):
        return outcome_within(
            NullWindowSearch(Horizon.of(after, 0, mover), max_nodes), mover, after, depth
        )
    return UNKNOWN
