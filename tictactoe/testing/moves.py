"""Ask a search for its move in each position, and sum up what kind of mistakes it makes."""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from math import inf
from time import monotonic
from typing import Any

from lazytree.position import Move
from lazytree.testing.players import Question
from lazytree.tracing import Stopped
from tictactoe.testing.trial import Case, Fault, Trial

SIDES = {1: "X", -1: "O"}
_SHALLOW = 2  # A mistake that so few plies can see is not put down to a limit on depth.
_DRAWS, _GLANCE = 50, 0.05  # At most so many calls for one position, within so many seconds.


@dataclass(frozen=True)
class Standard:
    """What counts as a mistake."""

    quickest: bool = False
    depth: int | None = None

    def mistakes(self, question: Question) -> dict[Move, float]:
        """Each wrong move, with the plies that a search needs in order to see that it is wrong."""
        outcomes, right = question.outcomes, question.right_moves(self.quickest)
        if self.depth and any(each.margin for each in outcomes.values()):
            raise ValueError("a depth cannot be allowed for in a game that is played for a margin")
        wins = [outcomes[move] for move in right if outcomes[move].result == "win"]
        plies = {}
        for move in outcomes.keys() - right:
            signs = [*wins, outcomes[move]] if outcomes[move].result == "loss" else wins
            plies[move] = min((each.plies or inf for each in signs), default=inf)
        return {move: n for move, n in plies.items() if n <= (self.depth or inf)}

    def case(self, question: Question, arguments: Callable[[], tuple[Any, ...]]) -> Case:
        best, mistakes = question.right_moves(self.quickest), self.mistakes(question)
        right = best + [move for move in question.outcomes if move not in (*best, *mistakes)]
        answer = "tuple({answer})" if isinstance(right[0], tuple) else "{answer}"
        return Case(question.position, arguments, right, answer + " in {right}", question=question)


@dataclass
class Examination:
    """It goes on after a fault, while that may show a side or a depth at which all is right."""

    trial: Trial
    standard: Standard
    is_complete: bool = False
    saw_chance: bool = False  # Did it draw from `random`?
    _faults: dict[int, tuple[int, Fault]] = field(default_factory=dict)  # by side, with its rank
    _asked: set[int] = field(default_factory=set)  # the sides
    _plies: float = inf  # the fewest that can see one of its mistakes

    def faults(self) -> list[Fault]:
        """Each side's fault that is nearest the end, the nearer first."""
        return [fault for _, fault in sorted(self._faults.values())]

    def run(self, questions: Iterable[Question], case_for: Callable[[Question], Case]) -> None:
        for rank, question in self._in_order(questions):
            side, mistakes = question.position.player, self.standard.mistakes(question)
            is_nearer = side not in self._faults or rank < self._faults[side][0]
            may_be_plainer = _SHALLOW < self._plies > min(mistakes.values(), default=inf)
            self._asked.add(side)
            if (is_nearer or may_be_plainer) and (fault := self._fault_in(case_for(question))):
                self._plies = min(self._plies, mistakes.get(question.move_meant(fault.answer), 0))
                if is_nearer:
                    self._faults[side] = rank, fault
                if isinstance(fault.error, Stopped):
                    return
        self.is_complete = True

    def _fault_in(self, case: Case) -> Fault | None:
        """An opening that is picked at random, with no search, is asked for many times."""
        is_opening, deadline = case.question and len(case.question.line) <= 2, monotonic() + _GLANCE
        for _ in range(_DRAWS):
            before = random.getstate()
            fault = self.trial.first_fault([case])
            has_drawn = random.getstate() != before
            self.saw_chance |= has_drawn
            if fault or not (has_drawn and is_opening) or monotonic() > deadline:
                break
        return fault

    def _in_order(self, questions: Iterable[Question]) -> Iterator[tuple[int, Question]]:
        """Nearest the end first. But once a tenth of the time has gone, the openings come next."""
        ranked, hurry = enumerate(questions), 0.9 * monotonic() + 0.1 * self.trial.deadline
        for pair in ranked:
            yield pair
            if isinstance(questions, list) and monotonic() > hurry:
                self.trial.slowest = inf  # After such a jump, a long call need not be endless.
                yield from sorted(ranked, key=lambda pair: _urgency(pair[1]))

    def remarks(self) -> Iterator[str]:
        """What is right with a search that has a fault."""
        if not self.is_complete:
            return
        for side in self._asked - self._faults.keys():
            name = SIDES[side]
            yield f"It is right whenever {name} is to move. If it plays only {name}, say so with"
            yield f"--side {name}, or side={name!r} in Python."
        if _SHALLOW < self._plies < inf:
            depth = int(self._plies) - 1
            yield f"It made no mistake that {depth} plies can see. If it looks ahead no further"
            yield "than that, give its depth with --depth, or depth= in Python."


def _urgency(question: Question) -> tuple[int, float]:
    """First come the replies to the best first moves. The empty board takes far longer."""
    turn = {1: 0, 0: 1, 2: 2}.get(len(question.line), 3)
    return turn, -abs(question.position.score()) if turn < 3 else 0
