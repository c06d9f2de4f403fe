"""Turn a fault into words, a line of the program, and pictures."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Any

from toolz import keymap

from lazytree import Call, Tree, calls, draw
from lazytree.calling import shown
from lazytree.drawing.picture import Picture
from lazytree.kit.loading import PLAYS, is_from_a_window, skipped_in, why_undefined
from lazytree.players.choices import legal_move
from lazytree.solving.outcomes import Predictions
from lazytree.testing.hints import FAILURES, NO_RETURN, joined, line_of, unsolved
from lazytree.testing.inspection.lines import changing_line
from lazytree.testing.inspection.source import with_helpers
from lazytree.testing.players import explain_call
from lazytree.tracing import Stopped, within
from tictactoe.board import Board
from tictactoe.testing.cs50 import Form, UnknownShapeError
from tictactoe.testing.findings import Finding
from tictactoe.testing.moves import SIDES
from tictactoe.testing.running import afresh
from tictactoe.testing.trial import PATIENCE, Case, Fault, Trial, plain
from tictactoe.testing.true_outcomes import calls_with_outcomes

_COPY = (
    "The caller still needs the board as it was. Take each move back, or change a copy that is "
    "made by copy.deepcopy: board.copy() and board[:] copy the list of rows, but not the rows."
)
_A_POSITION = "It is given a position of ours. position.as_lists(...) makes a board of your own."
_GLUE = (
    "The fault may be in how {} calls the rest. See that it passes the board, the marks and the "
    "other arguments as your own game does."
)
_GAME = "If it plays another game than 3x3 tic-tac-toe, name that with --game, or start= in Python."
_APART = "Keep the search apart from that: let it return its move, and let its caller do the rest."
_UNFILLED = "If {} fills a table that it needs, make that call in an assignment, with no print."
_VARIES = "Its answer on this board changes from call to call."
_REMEMBERS = (
    "It is right on this board when it is called first. So it keeps something from earlier calls, "
    "in a global name or a default argument."
)
_TRIES = 20


def explained(fault: Fault, trial: Trial, names: Mapping[str, Any], form: Form | None) -> Finding:
    """A fault of the program that has these `names`. A `choose` has no `form`."""
    case, error = fault.case, fault.error
    if error and (finding := _not_run(error, trial, names, case, form)):
        return finding
    is_glue = not form and len(with_helpers(trial.function)) > 1
    never_moved = bool(error) and not (form or trial.passed)
    may_play_another_game = never_moved and isinstance(case.position, Board)
    tree, habit = None, ""
    if not isinstance(error, Stopped):
        with suppress(Stopped, *FAILURES):
            tree = within(PATIENCE, partial(_watched, trial, case, names))
            habit = within(PATIENCE, partial(_habit, trial, case, names))
    words, line, hint = _what_happened(fault, trial, tree.label if tree else None)
    found = Finding(
        trial.name,
        "wrong",
        f"{_setting(case, form)}{case.call(trial.name)} {words}",
        len(trial.passed),
        case.position,
        line,
        joined(hint, habit, _GLUE.format(trial.name) * is_glue, _GAME * may_play_another_game),
        _board(case) if case.arguments() else None,
        is_repeatable=bool(tree) and not habit,
    )
    if tree and tree.children and case.question:
        picture, marks = calls_with_outcomes(tree, case.position, form)
        return found._replace(calls=picture, marks=tuple(marks))
    return found


def _not_run(
    error: BaseException, trial: Trial, names: Mapping[str, Any], case: Case, form: Form | None
) -> Finding | None:
    """The verdict, if an error shows that the search never really ran.

    A `choose` that was written for another kind of board raises `UnknownShapeError`.
    """
    name, function = trial.name, trial.function
    untried = partial(Finding, name, "not tried")
    if why := why_undefined(error):
        return untried(f"{why} {_APART}")
    if is_from_a_window(error):
        return untried(f"it uses a window, at {line_of(error, function)}. {_APART}")
    if unsolved(error, function) is not None:
        return Finding(name, "wrong", f"{name} is not written yet.")
    if form:
        return None
    if ... in getattr(getattr(function, "__code__", None), "co_consts", ()):
        return untried("fill in each `...` first")
    if trial.passed:
        return None
    happened, _ = explain_call(error, function)
    if _wants_another_board(error, case.position):
        raise UnknownShapeError(f"given a position of ours, {name} {happened}")
    games = [each.place for each in skipped_in(names) if each.reason == PLAYS]
    if games and isinstance(error, KeyError):
        return untried(f"it {happened}. {_UNFILLED.format(games[0])}")
    return None


def _wants_another_board(error: BaseException, position: Any) -> bool:
    """Did it fail because it used our position as a list, a string or a class of its own?"""
    if isinstance(error, AttributeError):
        return error.obj is position
    return isinstance(error, TypeError) and type(position).__name__ in str(error)


def _what_happened(fault: Fault, trial: Trial, call: Call | None) -> tuple[str, int | None, str]:
    """In words, with the number of its line and a hint."""
    case, answer, error, changed = fault
    if error:
        happened, hint = explain_call(error, trial.function)
        hint = _A_POSITION if _wants_another_board(error, case.position) else hint
        line = line_of(error, trial.function)
        return f"{happened}. It should {_wanted(case)}.", line and line.number, hint
    if changed is not None:
        line = changing_line(trial.function, *case.arguments())
        where = f", at {line}" if line else ""
        words = f"changed its board into {shown(plain(changed), 200)}{where}."
        return words, line and line.number, _COPY
    answer = call.result if call and case.question else answer  # as in the picture
    words = f"returned {case.described(answer)}, but should {_wanted(case, answer)}."
    hint = NO_RETURN if answer is None and trial.name != "winner" else ""
    if not (call and call.line):
        return words, None, hint
    return f"{words} It returned at line {call.line}: `{call.source}`", call.line, hint


def _wanted(case: Case, answer: Any = None) -> str:
    if case.right is Exception:
        return f"raise an exception, as {case.wanted}"
    if not case.question:
        return f"return {case.wanted or repr(case.right)}"
    moves = case.right[:3]
    if isinstance(case.position, Board) and isinstance(answer, tuple) and moves[0] in range(9):
        moves = [divmod(move, 3) for move in moves]  # as the program writes them
    return f"return {' or '.join(map(case.described, moves))}"


def _setting(case: Case, form: Form | None) -> str:
    if not case.question:
        return ""
    if form:
        return f"With {SIDES[case.position.player]} to move, "
    return f"After the moves {list(case.question.line)}, "


def _board(case: Case) -> Picture:
    if not case.question:
        return draw(case.position)
    outcomes = keymap(partial(legal_move, case.position), case.question.outcomes)
    return draw(Predictions(case.position, outcomes))


def _watched(trial: Trial, case: Case, names: Mapping[str, Any]) -> Tree[Call] | None:
    """Make the faulty call again, and record it. A search that uses chance may need a few tries."""
    for _ in range(_TRIES):
        for value in list(names.values()):
            if hasattr(type(value), "cache_clear"):  # Or its calls would not be made again.
                value.cache_clear()
        tree = calls(trial.function, *case.arguments())
        if tree.label.error or not (case.question and case.accepts(tree.label.result)):
            return tree
    return None


def _habit(trial: Trial, case: Case, names: Mapping[str, Any]) -> str:
    """Why one call may not be enough to show the fault."""
    deadline = monotonic() + 1  # A slow call is made only once more.
    if not all(trial.fault_in(case) for _ in range(_TRIES) if monotonic() < deadline):
        return _VARIES
    if "__skipped__" not in names:  # We did not load it, so we cannot load it afresh.
        return ""
    fresh = Trial(trial.name, afresh(names["__file__"])[trial.name])
    return "" if fresh.fault_in(case) else _REMEMBERS
