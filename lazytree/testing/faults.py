"""A fault in a game: the position that has it, the moves that lead there, and what is wrong."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from lazytree.drawing.display import draw
from lazytree.position import Move
from lazytree.position_checks import require_turn
from lazytree.testing.contract import ContractError
from lazytree.testing.hints import FAILURES, explain_error, unsolved, whose_turn
from lazytree.testing.inspection.runaway import capped_printing
from lazytree.testing.report import UNWRITTEN, Report
from lazytree.tracing import MAX_STEPS, limited

A = TypeVar("A")
Line = tuple[Move, ...]


class FaultError(Exception):
    def __init__(
        self,
        position: Any,
        line: Sequence[Move],
        words: str,
        hint: str = "",
        *,
        unsolved: bool = False,
    ) -> None:
        self.position, self.line, self.words, self.hint = position, tuple(line), words, hint
        self.unsolved = unsolved

    def report(self) -> Report:
        shown = ", ".join(map(repr, self.line[:40])) + (", …" if self.line[40:] else "")
        where = f"after the moves [{shown}]" if shown else "at the start"
        message, picture = f"{where}, {self.words}.", None
        if self.unsolved:
            return Report(False, message, self.position, self.line, self.hint, unsolved=True)
        # A broken position may be unable to say whose turn it is, or to draw itself.
        with suppress(*FAILURES), capped_printing():
            require_turn(self.position.player)
            message += f" There, {whose_turn(self.position)}."
            picture = limited(partial(draw, self.position), MAX_STEPS)
        return Report(False, message, self.position, self.line, self.hint, picture)


def call_checked(position: Any, line: Sequence[Move], work: Callable[..., A], *arguments: Any) -> A:
    """Return `work(position, *arguments)`, and turn whatever goes wrong into a `FaultError`."""
    try:
        if is_built_in(position):  # Counting steps is slow.
            return work(position, *arguments)
        return limited(partial(work, position, *arguments), MAX_STEPS)
    except ContractError as error:
        raise FaultError(position, line, str(error)) from None
    except FAILURES as error:
        if (report := unsolved(error, type(position))) is not None:
            words = "a method is not written yet" if report is UNWRITTEN else report.message[:-1]
            raise FaultError(position, line, words, report.hint, unsolved=True) from None
        happened, hint = explain_error(error, type(position))
        raise FaultError(position, line, f"the game {happened}", hint) from None


def is_built_in(position: Any) -> bool:
    """Does this game come with the library, whose own tests show that its methods end?"""
    return type(position).__module__.startswith(("lazytree.games.", "tictactoe."))
