"""Exact facts about a game's positions, whether it repeats or not, and the move to prefer."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias, TypeVar

from more_itertools import map_reduce
from toolz import compose

from lazytree._support.limits import Budget, Memo, OutOfNodesError
from lazytree.errors import TooDeepError
from lazytree.kit.optional import orders_moves, plies_to_score, scores_margin, scores_speed
from lazytree.position import Move, Position, sign
from lazytree.position_checks import require_player
from lazytree.solving.null_window import NullWindowSearch, Recursion, run
from lazytree.solving.outcomes import Length, Outcome, length_along, margin_for, outcome_for
from lazytree.solving.retrograde import Backward, backward_within
from lazytree.solving.solver import moves_worth, value_of, winner_of

A = TypeVar("A")
Solver: TypeAlias = "Forward | Backward[Any]"
Preference: TypeAlias = Callable[[Position], float]  # of the position after a move; more is better


class Oracle:
    """Searches `forward`, until the game proves to repeat. From then on it works backward."""

    def __init__(
        self,
        start: Position,
        budget: Budget,
        backward: Callable[[Position, Budget], Backward[Any]] = backward_within,
    ) -> None:
        self.forward, self._backward = Forward(start, budget), partial(backward, start, budget)
        self._solver: Solver = self.forward

    def ask(self, question: Callable[[Solver], A]) -> A:
        """The answer, or `OutOfNodesError` if neither way finds it within the budget."""
        try:
            return question(self._solver)
        except TooDeepError:
            self._solver = self._backward()
            return question(self._solver)


class Forward:
    """Answers questions from one table and one budget. `Backward` answers the same questions.

    A question raises `OutOfNodesError` when the budget is spent, and `TooDeepError` when the
    game turns out to repeat.
    """

    def __init__(self, game: Position, budget: Budget) -> None:
        self.budget, self.search = budget, NullWindowSearch(game, budget)
        self._lengths: Memo[Length] = Memo()

    def value(self, position: Position) -> float:
        return value_of(self.search, position)

    def winner(self, position: Position) -> int:
        return winner_of(self.search, position)

    def best_moves(
        self, position: Position, value: float, moves: Iterable[Move] | None = None
    ) -> Iterator[Move]:
        """Those of `moves`, or of the search's choices, that assure their player of `value`."""
        choices = self.search.choices(position) if moves is None else moves
        return moves_worth(self.search, position, value, choices)

    def outcome(self, mover: int, after: Position) -> Outcome:
        """The outcome for `mover` of the move that led to `after`."""
        if scores_margin(after):
            return margin_for(mover, self.value(after))
        winner = sign(self.value(after)) if scores_speed(after) else self.winner(after)
        length = self.length(after, winner).after(mover, winner) if winner else None
        return outcome_for(mover, winner, length)

    def length(self, position: Position, winner: int) -> Length:
        """How long the game lasts when `winner`, who can force a win, hurries."""
        if not scores_speed(position):
            return run(position, self._count(position, winner))
        value = self.value(position)
        return length_along(self._line(position, value), plies_to_score(position, value), winner)

    def _line(self, position: Position, value: float) -> Iterator[Position]:
        while True:
            yield position
            position = position.play(next(self.best_moves(position, value)))

    def _count(self, position: Position, winner: int) -> Recursion[Length]:
        """Equal keys promise equal values but not equal lengths, and a candidate move may be a
        slow way to win. So this uses neither, and asks the search only who wins.
        """
        if (known := self._lengths.get(position)) is not None:
            return known
        if not (moves := position.moves()):
            return Length()
        player, lengths = require_player(position.player), []
        for move in moves:
            self.budget.spend()
            child = position.play(move)
            if player != winner or self.winner(child) == winner:
                lengths.append((yield child, self._count(child, winner)))
                if player == winner and lengths[-1].plies == 0:
                    break
        length = (min if player == winner else max)(lengths).after(player, winner)
        self._lengths.store(position, length)
        return length


def preferred_move(
    solver: Solver, position: Position, value: float, moves: Sequence[Move], nodes: float
) -> Move:
    """A move that keeps `value`: the first of `moves` among those that a good opponent prefers.

    One best move is found first. The choice among its equals may take `nodes` more.
    """
    ties = [next(solver.best_moves(position, value))]
    is_fixed = orders_moves(position) or isinstance(solver, Backward)  # It is not a learned order.
    if is_fixed and scores_margin(position) and position.player * value > 0:
        return ties[0]  # It leads to the end of the game, whereas an equal might go round for ever.
    with solver.budget.portion(nodes):
        ties = list(solver.best_moves(position, value, moves))
        for preference in _preferences(solver, position, sign(value)):
            with suppress(OutOfNodesError):  # A later preference may need no nodes.
                if len(ties) > 1:
                    by_mark = map_reduce(ties, compose(preference, position.play))
                    ties = by_mark[max(by_mark)]
    return ties[0]


def _preferences(solver: Solver, position: Position, winner: int) -> Iterator[Preference]:
    """Win soonest or lose latest; when lost, block a threat; leave the most ways to go wrong."""
    me = require_player(position.player)
    if winner == me:
        yield lambda after: not after.moves()  # This needs no nodes.
    if winner and not scores_speed(position) and (winner == me or not scores_margin(position)):
        yield lambda after: -me * winner * solver.length(after, winner).plies
    if winner == -me:
        yield lambda after: -_wins_at_once(after, -me)
    if winner != me:
        yield partial(_ways_to_go_wrong, solver, me, winner)


def _wins_at_once(position: Position, side: int) -> int:
    """How many moves would win the game on the spot for `side`."""
    if position.player != side:
        return 0
    children = map(position.play, position.moves())
    return sum(sign(child.score()) == side and not child.moves() for child in children)


def _ways_to_go_wrong(solver: Solver, me: int, winner: int, position: Position) -> int:
    """How many of the opponent's replies would give me a better result than `winner`."""
    if position.player == me:
        return 0

    def is_mistake(reply: Move) -> bool:
        solver.budget.spend()
        return me * solver.winner(position.play(reply)) > me * winner

    return sum(map(is_mistake, position.moves()))
