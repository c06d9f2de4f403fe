"""Walk two versions of one game side by side, and find where they first differ."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from operator import methodcaller
from random import Random
from typing import Any, NamedTuple

from more_itertools import duplicates_everseen

from lazytree.calling import shown
from lazytree.kit.arguments import require_function, require_hashable
from lazytree.kit.optional import chances, side_name
from lazytree.kit.wording import plural
from lazytree.position import CHANCE, Move, sign
from lazytree.position_checks import require_position, require_score
from lazytree.random_play import LONGEST_ROLLOUT, random_moves
from lazytree.testing.contract import check_functions, is_same_value
from lazytree.testing.faults import FaultError, Line, call_checked
from lazytree.testing.inspection.runaway import capped_printing
from lazytree.testing.report import Report
from lazytree.testing.samples import shortest_lines

_MAX_PLAYS, _GAMES = 20_000, 50
_NAMING = "If the two games only write their moves differently, say how with move=."


def check_rules(
    position: Any, reference: Any, *, move: Callable[[Move], Move] | None = None
) -> Report:
    """Do two versions of a game agree on the end, the winner, the turn and the legal moves?

    `move` turns a move of the `reference` into the other's. A small game is compared whole, and a
    large one in its opening and in seeded random games. The `counterexample` is the first position
    that differs. It is one of `position`'s game, and so are the `moves` to it.

    >>> from lazytree.games import Nim
    >>> check_rules(Nim([1, 1], misere=True), Nim([1, 1])).message
    "after the moves [(0, 1), (1, 1)], the score says that X has won, but O has won. ..."
    """
    if move is not None:
        require_function("move", move)
    require_hashable(require_position(reference), "the reference must be hashable")
    try:
        with capped_printing():
            start: Any = _Pair(position, reference, move or (lambda same: same))
            lines, is_whole = shortest_lines(start, _MAX_PLAYS)
            seen = set(lines)
            for seed in () if is_whole else range(_GAMES):
                game = islice(random_moves(start, Random(seed)), LONGEST_ROLLOUT)
                seen.update(pair for _, pair in game)
    except FaultError as fault:
        return fault.report()
    extent = "the whole game," if is_whole else "a sample of"
    return Report(True, f"the two agree in {extent} {plural(len(seen), 'position')}.")


class _Facts(NamedTuple):
    """What the rules say of one position."""

    moves: list[Move]
    side: int  # to move; or in a finished game, the winner
    odds: dict[Move, float]


def _facts(position: Any) -> _Facts:
    require_hashable(require_position(position), "a position must be hashable")
    if not (moves := list(position.moves())):
        return _Facts([], sign(require_score(position.score(), position)), {})
    odds = dict(chances(position)) if position.player == CHANCE else {}
    return _Facts(moves, position.player, odds)


@dataclass(frozen=True)
class _Pair:
    """One position in both games, with the reference's moves. It can be made only if they agree."""

    position: Any
    reference: Any
    translate: Callable[[Move], Move] = field(compare=False)
    line: Line = field(default=(), compare=False)

    def __post_init__(self) -> None:
        found = call_checked(self.position, self.line, _facts)
        if words := self._difference(found, _facts(self.reference)):
            is_other_naming = not self.line and "legal moves lack" in words
            raise FaultError(self.position, self.line, words, _NAMING * is_other_naming)

    def moves(self) -> list[Move]:
        call_checked(self.position, self.line, check_functions)  # Here, once for each position.
        return list(self.reference.moves())

    def play(self, move: Move) -> "_Pair":
        own = self.translate(move)
        after = call_checked(self.position, self.line, methodcaller("play", own))
        return _Pair(after, self.reference.play(move), self.translate, (*self.line, own))

    def _difference(self, found: _Facts, right: _Facts) -> str:
        name = partial(side_name, self.reference)
        result = {1: f"{name(1)} has won", -1: f"{name(-1)} has won", 0: "it is a draw"}
        turn = {1: f"{name(1)}'s", -1: f"{name(-1)}'s", CHANCE: "the dice's"}
        moves = list(map(self.translate, right.moves))
        if not moves and found.moves:
            return f"the game goes on, but should be over: {result[right.side]}"
        if moves and not found.moves:
            return "the game is over, but should go on"
        if found.side != right.side and not moves:
            return f"the score says that {result[found.side]}, but {result[right.side]}"
        if found.side != right.side:
            return f"the turn is {turn[found.side]}, but should be {turn[right.side]}"
        if twice := list(duplicates_everseen(found.moves)):
            return f"the legal moves include {shown(twice[0])} twice"
        missing = [move for move in moves if move not in found.moves]
        extra = [move for move in found.moves if move not in moves]
        if missing or extra:
            parts = {"lack": missing, "should not include": extra}
            said = (f"{verb} {shown(some)}" for verb, some in parts.items() if some)
            return f"the legal moves {', and '.join(said)}"
        for move, chance in right.odds.items():
            if not is_same_value(given := found.odds[own := self.translate(move)], chance):
                return f"the probability of {own!r} is {given}, but should be {chance}"
        return ""
