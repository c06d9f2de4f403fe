"""The search for a book: keep a plan, look into what it leaves open, and choose again.

Like proof-number search, it prefers the move that leaves least to prove. It differs in sharing
a board's cost among the lines that lead to it, so a move that rejoins the plan is cheap.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from math import inf
from typing import TypeAlias

from tictactoe.proof.book import Book, Entry
from tictactoe.proof.choices import Choice, guess
from tictactoe.proof.cube import Marks

EMPTY: Marks = (0, 0)
Plan: TypeAlias = dict[Marks, Choice]
Examine: TypeAlias = Callable[[list[Marks]], Iterable[list[Choice]]]


def find_book(examine: Examine, start: Marks = EMPTY) -> Book | None:
    """A book that wins from `start`, or `None` if the moves that were tried are not enough.

    `examine` gives the `choices` of each board in a list. All the time goes there, so that is
    where a caller shares out the work and saves it. The book does not depend on how it does so.
    """
    known: dict[Marks, list[Choice]] = {}
    plan: Plan = {}
    while True:
        uses = _uses(plan, start)
        if not (unknown := sorted((board for board in uses if board not in known), key=_in_order)):
            return Book(Entry(*board, plan[board].move) for board in sorted(uses, key=_in_order))
        known.update(zip(unknown, examine(unknown), strict=True))
        if start not in (plan := _revised(plan, uses, known)):
            return None


def _in_order(board: Marks) -> tuple[int, Marks]:
    return board[0].bit_count(), board


def _uses(plan: Plan, start: Marks) -> Counter[Marks]:
    """The boards that the plan reaches, each with the number of its moves that lead there."""
    uses, reached = Counter([start]), [start]
    for board in reached:
        defences = plan[board].defences if board in plan else ()
        reached += (each for each in defences if each not in uses)
        uses.update(defences)
    return uses


def _revised(old: Plan, uses: Counter[Marks], known: dict[Marks, list[Choice]]) -> Plan:
    """The cheapest choice for each board, fullest first. A board with no usable one is left out."""
    plan: Plan = {}
    sizes: dict[Marks, float] = {}

    def size(board: Marks) -> float:
        return sizes.get(board) or sizes.setdefault(board, guess(board))

    def cost(board: Marks, choice: Choice) -> float:
        """The moves that lead to a board share its size equally."""
        already = old[board].defences if board in uses and board in old else ()
        return sum(size(each) / (uses[each] + (each not in already)) for each in choice.defences)

    for board in sorted(known, key=_in_order, reverse=True):
        costs = {choice: cost(board, choice) for choice in known[board]}
        sizes[board] = 1 + min(costs.values(), default=inf)
        if sizes[board] < inf:
            plan[board] = min(costs, key=costs.__getitem__)
    return plan
