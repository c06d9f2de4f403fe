"""Solve a game backward from its ends. Unlike a search forward, this can cope with repetition.

Every position that can be reached is listed first. A position is won as soon as one move leads to
a won position, and lost once every move leads to a lost one. What is never reached in this way is
a draw, since neither side can make the game end in its own favour.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from math import ceil, inf
from typing import Generic, TypeAlias

from more_itertools import map_reduce

from lazytree._support.limits import Budget
from lazytree.kit.arguments import optional_limit, require_hashable
from lazytree.kit.optional import scores_margin
from lazytree.kit.wording import plural
from lazytree.position import Move, P, sign
from lazytree.position_checks import require_player, require_position
from lazytree.solving.null_window import score_of
from lazytree.solving.outcomes import Length, Outcome, margin_for, outcome_for

MAX_POSITIONS = 1_000_000

Ending: TypeAlias = tuple[float, Length]  # the final score, and how far off it is
_DRAW: Ending = 0, Length()


def retrograde(position: P, *, max_positions: int | None = MAX_POSITIONS) -> Mapping[P, Outcome]:
    """The outcome, for the player to move, of every position that can follow from `position`.

    Play that never ends is a draw. The time is linear in the number of moves, and every position is
    held in memory, so a game with more than `max_positions` is refused.

    >>> from lazytree.games import Nim
    >>> outcomes = retrograde(Nim([1, 2]))
    >>> len(outcomes), str(outcomes[Nim([1, 2])]), str(outcomes[Nim([1, 1], player=-1)])
    (8, 'wins in 2', 'loses in 1')
    """
    room = optional_limit("max_positions", max_positions, 1)
    return Backward(require_position(position), Budget(), room)


class Backward(Mapping[P, Outcome], Generic[P]):
    """A whole game, solved. It answers the questions that `Forward` does, with no more searching.

    To list a position costs the budget a node for every four of its moves.
    """

    def __init__(self, start: P, budget: Budget, max_positions: int | None = None) -> None:
        self.budget = Budget()  # for the questions, which take no search
        self._numbers: dict[P, int] = {}  # The lists below are indexed by these numbers.
        self._parents: list[list[int]] = []
        self._players: list[int] = []
        self._widths: list[int] = []
        self._finals: dict[int, float] = {}
        waiting = deque([(self._add(require_hashable(start), budget), start)])
        while waiting:
            parent, position = waiting.popleft()
            for child in map(position.play, position.moves()):
                if (number := self._numbers.get(child)) is None:
                    if len(self) == max_positions:
                        raise ValueError(
                            f"this game has more than {plural(len(self), 'position')}. Raise "
                            "max_positions if memory allows, or use deepen, which needs little."
                        )
                    waiting.append((number := self._add(child, budget), child))
                self._parents[number].append(parent)

    def _add(self, position: P, budget: Budget) -> int:
        number, width = len(self._numbers), len(position.moves())
        for _ in range(ceil(width / 4)):
            budget.spend()
        if not width:
            self._finals[number] = score_of(position)
        self._numbers[position] = number
        self._parents.append([])
        self._players.append(require_player(position.player) if width else 0)
        self._widths.append(width)
        return number

    def _endings(self, grade: Callable[[float], float]) -> dict[int, Ending]:
        """Work back from the finished games, those with the most decisive `grade` first."""
        endings: dict[int, Ending] = {}
        escapes = self._widths.copy()  # the moves that are not yet known to lose
        finals = map_reduce(self._finals, lambda number: grade(self._finals[number]))
        for score in sorted(filter(None, finals), key=abs, reverse=True):
            winner, queue = sign(score), deque(finals[score])
            endings.update(dict.fromkeys(queue, (score, Length())))
            while queue:  # Nearest first, so a win is the quickest and a loss is the slowest.
                _, length = endings[child := queue.popleft()]
                for parent in self._parents[child]:
                    if parent not in endings:
                        escapes[parent] -= self._players[parent] != winner
                        if self._players[parent] == winner or not escapes[parent]:
                            endings[parent] = score, length.after(self._players[parent], winner)
                            queue.append(parent)
        return endings

    @cached_property
    def _by_winner(self) -> dict[int, Ending]:
        return self._endings(sign)

    @cached_property
    def _by_score(self) -> dict[int, Ending]:
        is_plain = set(self._finals.values()) <= {-1, 0, 1}
        return self._by_winner if is_plain else self._endings(lambda score: score)

    def value(self, position: P) -> float:
        return self._by_score.get(self._numbers[position], _DRAW)[0]

    def winner(self, position: P) -> int:
        return sign(self.value(position))

    def length(self, position: P, winner: int) -> Length:
        return self._by_winner[self._numbers[position]][1] if winner else Length()

    def best_moves(
        self, position: P, value: float, moves: Iterable[Move] | None = None
    ) -> Iterator[Move]:
        """A move that only kept the value could go round for ever, so it must also make headway."""

        def plies(position: P) -> int:
            return self._by_score[self._numbers[position]][1].plies

        for move in position.moves() if moves is None else moves:
            child = position.play(move)
            if self.value(child) == value and (not value or plies(child) == plies(position) - 1):
                yield move

    def outcome(self, mover: int, after: P) -> Outcome:
        if scores_margin(after):
            return margin_for(mover, self.value(after))
        winner = self.winner(after)
        return outcome_for(mover, winner, self.length(after, winner).after(mover, winner))

    def __getitem__(self, position: P) -> Outcome:
        winner, mover = self.winner(position), -1 if position.player == -1 else 1
        if scores_margin(position):
            return margin_for(mover, self.value(position))
        return outcome_for(mover, winner, self.length(position, winner))

    def __iter__(self) -> Iterator[P]:
        return iter(self._numbers)

    def __len__(self) -> int:
        return len(self._numbers)

    def __repr__(self) -> str:
        start = next(iter(self))
        return f"<the outcomes of {plural(len(self), 'position')}; at the start: {self[start]}>"


def backward_within(position: P, budget: Budget) -> Backward[P]:
    """The game solved backward. This raises `OutOfNodesError` if it does not fit in the budget."""
    return Backward(position, budget, MAX_POSITIONS if budget.left == inf else None)
