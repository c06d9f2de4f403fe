"""Check a player, or an estimate, through whole games, as a tournament will use it."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from lazytree._support.functions import name_of
from lazytree.calling import shown
from lazytree.kit.arguments import require_function
from lazytree.measure.referee import Pairing, Referee, overran
from lazytree.players.basic import Player, random_player
from lazytree.players.clock import optional_seconds
from lazytree.position_checks import require_position
from lazytree.testing.faults import FaultError, Line
from lazytree.testing.hints import FAILURES, unsolved
from lazytree.testing.inspection.runaway import capped_printing
from lazytree.testing.players import explain_call
from lazytree.testing.report import UNWRITTEN, Report
from lazytree.tracing import MAX_STEPS, Stopped, limited

A = TypeVar("A")

_TRIES = 3  # To be late once may be the fault of a busy computer.
_MAX_PLIES = 1000
_IN_TIME = "Give the search `seconds`, and let every loop end."


def check_entry(choose: Player, start: Any, *, seconds: float = 1) -> Report:
    """Play a whole game on each side against random moves, with `seconds` for each move.

    It fails at the first move that would forfeit a game of a tournament. Losing is no fault.

    >>> from lazytree.games import Nim
    >>> check_entry(lambda nim: (0, 1), Nim([1, 2])).counterexample.heaps
    (0, 1)
    """
    require_function("the player to check", choose)
    if (limit := optional_seconds(seconds)) is None:
        raise TypeError("seconds must be a number: without a limit, the check might never end")
    referee, start = Referee(limit, _MAX_PLIES), require_position(start)
    entry, opponent = ("entry", choose), ("opponent", random_player())
    for x, o in (entry, opponent), (opponent, entry):
        line: Line = ()
        tries: Counter[Line] = Counter()
        while True:
            with capped_printing():
                game = referee(Pairing(x, o, start, line, 0)).game
            if not game.forfeit:
                break
            line, reason = game.moves, game.forfeit.reason
            tries[line] += 1
            if reason.startswith("crashed: NotImplementedError"):
                return UNWRITTEN
            if reason != overran(limit) or tries[line] == _TRIES:
                words = f"{name_of(choose)} {reason}, and would forfeit the game"
                hint = _IN_TIME if reason == overran(limit) else ""
                return FaultError(game.forfeit.position, line, words, hint).report()
    return Report(True, "its moves were legal and in time, in a whole game on each side.")


class _Failed(Stopped):
    """Carries a report out past whatever was using the function, even a tournament's referee."""


def check_in_use(function: Callable[..., A], use: Callable[[Callable[..., A]], Report]) -> Report:
    """The report of `use(function)`, unless a call of the function crashes or never ends.

    Each call has the same limit on steps as in `check_cases`.

    >>> def halve(number):
    ...     while number != 1:
    ...         number //= 2
    >>> check_in_use(halve, lambda halve: Report(halve(8) == halve(0), "same")).counterexample
    (0,)
    """
    require_function("the function to check", function)

    def guarded(*arguments: Any) -> A:
        try:
            return limited(partial(function, *arguments), MAX_STEPS)
        except FAILURES as error:
            if (report := unsolved(error, function)) is None:
                happened, hint = explain_call(error, function)
                call = f"{name_of(function)}({', '.join(map(shown, arguments))})"
                report = Report(False, f"{call} {happened}.", arguments, hint=hint)
            raise _Failed(report) from None

    try:
        with capped_printing():
            return use(guarded)
    except _Failed as failed:
        report: Report = failed.args[0]
        return report
