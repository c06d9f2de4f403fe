"""Proof-number search: can the player to move force a win?

A position's *proof number* measures how many open positions below it must still turn out to be
wins for it to be a win. Its *disproof number* says the same of showing that it is none. The
search always works where least is left to show, so it follows forcing play as deep as it goes.

This is Nagai's depth-first form. It stays in a subtree until a sibling looks easier, and so needs
only a table, which may forget, where the original form keeps the whole tree.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from typing import Generic, TypeAlias

from lazytree._support.limits import TABLE_SIZE, Budget, Memo, OutOfNodesError
from lazytree.drawing.drawable import Drawable
from lazytree.errors import TooDeepError
from lazytree.kit.arguments import (
    optional_limit,
    require_function,
    require_hashable,
    whole_number,
)
from lazytree.kit.optional import hints_for, known_win, side_name
from lazytree.kit.wording import plural
from lazytree.position import Move, P, Position
from lazytree.position_checks import require_player, require_position
from lazytree.solving.null_window import Recursion, run, score_of
from lazytree.tree import RawNode, Tree, no_children

Numbers: TypeAlias = tuple[float, float]  # the proof number, then the disproof number
WON: Numbers = (0, inf)
NOT_WON: Numbers = (inf, 0)
OPEN: Numbers = (1, 1)
_RETURNS = 4  # For each new position, the search may enter this many old ones again.


@dataclass(frozen=True, repr=False)
class Proof(Drawable, Generic[P]):
    """Whether the player to move at `position` can force a win; `None` if that is still open.

    In the `tree` of a win, that player has one move at each turn, and the opponent has every
    move. Where there is no win the roles are exchanged, and the tree shows how to prevent one.
    """

    position: P
    result: bool | None
    nodes: int
    proof_number: float
    disproof_number: float
    tree: Tree[P] | None = field(compare=False)

    def __bool__(self) -> bool:
        return self.result is True

    def _verdict(self) -> str:
        can = {True: "can", False: "cannot", None: "may or may not be able to"}[self.result]
        mover = side_name(self.position, self.position.player)
        return f"{mover} {can} force a win ({plural(self.nodes, 'node')} searched)"

    def _tree_(self) -> tuple[Tree[P], str]:
        return self.tree or Tree(self.position, None, no_children), self._verdict()

    def __repr__(self) -> str:
        return f"<{self._verdict()}>"

    def __str__(self) -> str:
        return f"{self._verdict()}\n{self.tree or self.position}"


def prove(
    position: P,
    *,
    max_nodes: int | None = None,
    table_size: int = TABLE_SIZE,
    progress: Callable[[Proof[P]], object] | None = None,
) -> Proof[P]:
    """Find out whether the player to move can force a win. A draw is no win.

    The search stops after `max_nodes` positions, and remembers at most `table_size`. Every few
    thousand nodes, `progress` is called with a `Proof` that is still open. Whatever the tree needs
    that the search skipped or forgot is searched for when you look at it, with no budget.

    >>> from lazytree.games import Nim
    >>> proof = prove(Nim([1, 2]))
    >>> proof.result, [child.edge for child in proof.tree.children]
    (True, [(1, 1)])
    """
    search = _Search(
        require_hashable(require_position(position)),
        require_player(position.player),
        whole_number("table_size", table_size, 1),
        Budget(optional_limit("max_nodes", max_nodes)),
    )
    if progress:
        require_function("progress", progress)

    def so_far() -> Proof[P]:
        result = {WON: True, NOT_WON: False}.get(search.at_root)
        tree = None if result is None else Tree(position, None, search.grow)
        return Proof(position, result, search.budget.used, *search.at_root, tree)

    search.budget.on_tick = progress and (lambda: progress(so_far()))
    with suppress(OutOfNodesError):
        search.budget.spend()  # the root
        if search.at_root == OPEN:
            search.settle()
    search.budget.on_tick = None  # The tree keeps the search, and should pickle.
    return so_far()


class _Search:
    """One search for a win by `side`. Once it has ended, its table never changes."""

    def __init__(self, root: Position, side: int, table_size: int, budget: Budget) -> None:
        self.root, self.side, self.budget = root, side, budget
        self.hints = hints_for(root)
        self.table: Memo[Numbers] = Memo(table_size)
        self.reasons: Memo[Hashable] = Memo(table_size)  # the key of the child that settled a key
        self.returns_left = 0  # how many more times a position may be entered again
        self.line: set[Position] = set()
        self.at_root = self.known(root)
        self.root_move: Move = None

    def known(self, position: Position) -> Numbers:
        """The numbers of a position, without searching it."""
        if position.moves():
            lower, upper = self.hints.bounds(position)
        else:
            lower = upper = score_of(position)
        worst, best = (lower, upper) if self.side > 0 else (-upper, -lower)
        if worst > 0 or best <= 0:
            return WON if worst > 0 else NOT_WON
        return self.table.get(self.hints.key(position)) or self.table.get((position,)) or OPEN

    def settle(self) -> None:
        """Search until the root is won or not won."""
        run(self.root, self._search(self.root, inf, inf))

    def _search(self, position: Position, most_work: float, most_risk: float) -> Recursion[Numbers]:
        """Search until `position` is settled, or one of its numbers reaches its limit.

        For the player to move, *work* is the number that says how hard it is to get their way, and
        *risk* is the other. One good move is enough, so the work is the least of the children's.
        Every move would have to fail, so the risk is the sum of theirs. But a sum counts twice
        what two lines share, and can double at every level, so this takes the largest risk and adds
        one for each other move that is still open (Ueda's "weak" proof numbers).

        In a long, thin game nearly all the time would go on leaving a line and coming back down it.
        So the limits are ignored while the search has entered too many positions again.
        """
        self._enter(position)
        turned = _perspective(position, self.side)
        moves, numbers = self._expand(position)
        while True:
            works, risks = zip(*numbers, strict=True)
            work, rival, *_ = sorted([*works, inf])
            best, other_moves = works.index(work), max(0, len(risks) - risks.count(0) - 1)
            risk = max(risks) + other_moves
            if len(self.line) == 1:
                self.at_root, self.root_move = turned((work, risk)), moves[best]
            is_too_hard = work >= most_work or risk >= most_risk
            if 0 in (work, risk) or (is_too_hard and self.returns_left >= 0):
                break
            # Stay with the best child until it is a good deal harder than the next. To leave as
            # soon as it is any harder would mean going back and forth between the two.
            limits = min(most_work, 1.5 * rival + 1), most_risk - other_moves
            child = position.play(moves[best])
            self.returns_left += _RETURNS if numbers[best] == OPEN else -1
            search = self._search(child, *_perspective(child, position.player)(limits))
            numbers[best] = turned((yield child, search))
        self.line.remove(position)
        # Equal keys promise equal results, but not that as much is left to do.
        entry = self.hints.key(position) if 0 in (work, risk) else (position,)
        self.table.store(entry, turned((work, risk)))
        if work == 0:
            self.reasons.store(entry, self.hints.key(position.play(moves[best])))
        return turned((work, risk))

    def _expand(self, position: Position) -> tuple[list[Move], list[Numbers]]:
        """The moves worth trying, each with its work and risk, up to the first that settles it."""
        if line := known_win(position):
            return [line[0]], [WON]
        moves, numbers = list(self.hints.candidates(position) or position.moves()), []
        turned = _perspective(position, self.side)
        for move in moves:
            self.budget.spend()
            numbers.append(turned(self.known(position.play(move))))
            if numbers[-1] == WON:
                break
        return moves, numbers

    def _enter(self, position: Position) -> None:
        if position in self.line:
            raise TooDeepError(
                f"The position {position!r} repeats along a line of play, so the game need never "
                "end. retrograde(position) solves such a game."
            )
        self.line.add(position)

    def grow(self, position: Position) -> Iterator[RawNode]:
        """The children of a position in the proof."""
        goal = self.at_root
        if (position.player == self.side) != (goal == WON) or not position.moves():
            return ((position.play(move), move, self.grow) for move in position.moves())
        reason = self.reasons.get(self.hints.key(position))

        def risk_of_a_circle(raw: RawNode) -> tuple[bool, bool]:
            """Any other child might reach the goal only by way of this position again."""
            return bool(raw[0].moves()), self.hints.key(raw[0]) != reason

        moves = self.hints.candidates(position) or position.moves()
        children = ((position.play(move), move, self.grow) for move in moves)
        if good := [raw for raw in children if raw[0] != position and self.known(raw[0]) == goal]:
            return iter([min(good, key=risk_of_a_circle)])
        # A new table, so that looking at one part of the tree cannot change another.
        again = _Search(position, self.side, self.table.size, Budget())
        again.settle()
        if again.at_root != goal:
            raise ValueError(f"the game's hints are wrong at {position!r}: try check_game on it")
        return iter([(position.play(again.root_move), again.root_move, again.grow)])


def _perspective(position: Position, side: int) -> Callable[[Numbers], Numbers]:
    """What turns numbers from the view of `side` to that of the player to move, and back."""
    if require_player(position.player) == side:
        return lambda numbers: numbers
    return lambda numbers: (numbers[1], numbers[0])
