"""`check_program`: load a program, see how it can be called, and try each of its functions."""

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from numbers import Real
from pathlib import Path
from time import monotonic
from traceback import extract_tb
from types import FunctionType, ModuleType
from typing import Any

from lazytree.calling import crash
from lazytree.kit.loading import no_keyboard, skipped_in
from lazytree.testing.hints import FAILURES, joined
from lazytree.testing.inspection.source import with_helpers
from lazytree.testing.players import Question, questions_from, right_in
from lazytree.tracing import OutOfTime, within
from tictactoe.board import Board
from tictactoe.testing.cs50 import (
    RULES,
    Form,
    UnknownShapeError,
    course_cases,
    form_of,
    in_actions,
    rule_cases,
    takes,
)
from tictactoe.testing.explaining import explained
from tictactoe.testing.findings import Finding, ProgramReport
from tictactoe.testing.moves import SIDES, Examination, Standard
from tictactoe.testing.pasting import one_call, whole_check
from tictactoe.testing.remembering import remembering
from tictactoe.testing.running import afresh, amount_kept
from tictactoe.testing.suggestion import suggested_choose
from tictactoe.testing.trial import PATIENCE, Case, Fault, Trial

_GUARD = 'Put the lines that play a game under `if __name__ == "__main__":`.'
_ONLY_BACKWARD = (
    ", from the end backward. It keeps a table, which may go wrong when it is filled from the "
    "opening: to try that, check its file by name"
)
_PASTE = (
    "Add a function choose(position) that returns the program's move, and check it again. This one "
    "is a guess from the program's own names and marks, so read it first, and fill in any `...`:"
)


def check_program(
    program: str | os.PathLike[str] | ModuleType | Mapping[str, Any],
    *,
    start: Any = None,
    player: str | None = None,
    side: str | None = None,
    depth: int | None = None,
    quickest: bool = False,
    seconds: float | None = None,
    progress: Callable[[str], object] = str,
) -> ProgramReport:
    """Try a program on every position. It may be a file, a notebook, a module or `globals()`.

    One in the shape that CS50's AI course sets needs nothing more. Any other needs a function
    `choose(position)`, or the one that `player` names, which is tried on the game at `start`.

    `side` is "X" or "O" for a search that plays only that side, and `depth` the plies that it looks
    ahead. With `quickest`, a win must be the soonest. A search that outlasts `seconds` is no pass.

    >>> report = check_program({"choose": lambda board: board.moves()[0]})
    >>> report.passed, report.faults[0].function, len(report.counterexample.moves())
    (False, 'choose', 2)
    """
    if side not in (None, *SIDES.values()):
        raise ValueError(f"side must be 'X' or 'O', not {side!r}")
    if not (depth is None or (isinstance(depth, int) and depth > 0)):
        raise ValueError(f"depth must be a whole number above 0, not {depth!r}")
    if not (seconds is None or (isinstance(seconds, Real) and seconds > 0)):
        raise ValueError(f"seconds must be a number above 0, not {seconds!r}")
    with no_keyboard(), open(os.devnull, "w", encoding="utf-8") as sink, redirect_stdout(sink):
        names = _names_in(program)
        if isinstance(names, Finding):
            return _report([names])
        if player and not callable(names.get(player)):
            raise ValueError(f"the program has no function {player!r}")
        start = Board() if start is None else start
        check = _Check(names, start, side, Standard(quickest, depth), seconds or inf, progress)
        return replace(check.report(player), skipped=tuple(map(str, skipped_in(names))))


def _names_in(program: Any) -> Mapping[str, Any] | Finding:
    """Its global names, or else why it cannot be loaded."""
    if isinstance(program, ModuleType | Mapping):
        return program if isinstance(program, Mapping) else vars(program)
    if not isinstance(program, str | os.PathLike):
        raise TypeError(f"expected a file's name, a module or globals(), not {program!r}")
    if not (path := Path(program).expanduser().resolve()).is_file():
        raise FileNotFoundError(f"there is no file {program}")
    try:
        return within(PATIENCE, partial(afresh, path))
    except (*FAILURES, OutOfTime) as error:
        frames = extract_tb(error.__traceback__)
        lines = [(at.lineno, at.line) for at in frames if at.filename.startswith(str(path))]
        if isinstance(error, SyntaxError) and error.filename == str(path):
            lines.append((error.lineno, error.text))
        words = "goes on running" if isinstance(error, OutOfTime) else crash(error)
        number, text = lines[0 if isinstance(error, OutOfTime) else -1] if lines else (None, "")
        where = f", at line {number}: `{(text or '').strip()}`" if number else "."
        message = f"The file cannot be loaded: it {words}{where}"
        hint = _GUARD if isinstance(error, OutOfTime | SystemExit) else ""
        return Finding("import", "wrong", message, line=number, hint=hint)


def _report(findings: list[Finding], limits: str = "") -> ProgramReport:
    report = partial(ProgramReport, findings=tuple(findings))
    if fault := next((each for each in findings if each.verdict == "wrong"), None):
        picture = fault.calls or fault.picture
        return report(False, fault.message, fault.position, hint=fault.hint, picture=picture)
    if any(each.verdict == "so far" for each in findings):
        return report(False, "the time ran out. To try the rest, allow more seconds.")
    if untried := [each.function for each in findings if each.verdict == "not tried"]:
        return report(False, f"{' and '.join(untried)} could not be tried.")
    positions = max(each.positions for each in findings)
    return report(True, f"no fault in {positions:,} position{'s' * (positions > 1)}{limits}.")


@dataclass(frozen=True)
class _Check:
    names: Mapping[str, Any]
    start: Any
    side: str | None
    standard: Standard
    seconds: float  # for each search
    progress: Callable[[str], object]

    def report(self, player: str | None) -> ProgramReport:
        form, reason = None, ""
        if self.start == Board() and not player:
            try:
                form = form_of(self.names)
            except UnknownShapeError as error:
                reason = f": {error}" if str(error) else ""
        has_minimax = form and takes(self.names.get("minimax"), 1)
        helpers = with_helpers(self.names["minimax"]) if has_minimax else []
        choose = self.names.get("choose")
        player = player or ("choose" if takes(choose, 1) and choose not in helpers else None)
        try:
            findings = [self._of_search(player, None)] if player else []
        except UnknownShapeError as error:
            findings, player, reason = [], None, f": {error}"
        if form and (has_minimax or not player):
            findings = self._of_cs50s(form) + findings
        depth = self.standard.depth
        limits = f", with the search playing {self.side}" * bool(self.side)
        limits += f", as far as {depth} plies can see" * bool(depth)
        if player or has_minimax or (form and "minimax" not in self.names and not reason):
            report = _report(findings, limits)
            is_partial = player and report and not has_minimax
            return replace(report, hint=self._not_tried(str(player))) if is_partial else report
        report = _report(findings) if findings else ProgramReport(False, "")
        if report.faults:
            return report
        message = f"we cannot tell how to call this program's search{reason}."
        suggestion = suggested_choose(self.names, self.start)
        return replace(report, message=message, hint=_PASTE, choose=suggestion)

    def _not_tried(self, player: str) -> str:
        """A pass for `choose` says nothing of the program's own loop over the moves."""
        tried = with_helpers(self.names[player])
        rest = [
            name
            for name, value in self.names.items()
            if isinstance(value, FunctionType) and value not in tried
            if value.__module__ == self.names.get("__name__")
        ]
        rest += ["what was skipped"] * bool(skipped_in(self.names))
        words = f"Only {player} and what it calls were tried. A fault may still be in the rest:"
        return f"{words} {', '.join(rest)}." if rest else ""

    def _of_cs50s(self, form: Form) -> list[Finding]:
        """First the rules, then the search, and last what only the course asks of them."""
        found = self._of_rules(form)
        if "minimax" not in self.names:
            found["minimax"] = Finding("minimax", "not tried", "not in the file")
        elif not takes(self.names["minimax"], 1):
            found["minimax"] = Finding("minimax", "not tried", "it takes more than the board")
        else:
            waiting = _waiting("minimax", _with_verdict(found, "wrong", "not tried"))
            found["minimax"] = waiting or self._of_search("minimax", form)
        for name in _with_verdict(found, "right", "so far"):
            more = self._of_cases(name, course_cases(name, form, self.names["result"]), form)
            if more.verdict != "right":
                found[name] = more
        return [found[name] for name in (*RULES, "minimax")]

    def _of_rules(self, form: Form) -> dict[str, Finding]:
        """A rule is tried after those that it calls, and not at all if it relies on a fault."""
        uses = {name: set(with_helpers(self.names[name])) for name in RULES}
        found: dict[str, Finding] = {}
        for name in sorted(RULES, key=lambda name: (name != RULES[0], len(uses[name]))):
            doubtful = uses[name].difference(*map(uses.__getitem__, _with_verdict(found, "right")))
            faulty = _with_verdict(found, "wrong")
            causes = [each for each in faulty if each == RULES[0] or uses[each] & doubtful]
            cases = rule_cases(name, form)
            found[name] = _waiting(name, causes) or self._of_cases(name, cases, form)
        return found

    def _of_cases(self, name: str, cases: Iterable[Case], form: Form) -> Finding:
        trial = Trial(name, self.names[name], self.progress)
        return self._finding(trial, trial.first_fault(cases), form)

    def _of_search(self, name: str, form: Form | None) -> Finding:
        """To start at the end fills a search's table with right answers, as no real game does.

        So one that keeps a table is then loaded again, and tried from the opening.
        """
        trial = Trial(name, self.names[name], self.progress, monotonic() + self.seconds)
        kept = amount_kept(trial.function)
        finding = self._examined(trial, form, *self._questions())
        if finding.verdict != "right" or amount_kept(trial.function) <= kept:
            return finding
        if "__skipped__" not in self.names:  # We did not load it, so we cannot load it afresh.
            return finding._replace(message=finding.message + _ONLY_BACKWARD)
        again, (questions, total) = afresh(self.names["__file__"]), self._questions()
        trial = replace(trial, function=again[name], passed=set())
        return replace(self, names=again)._examined(trial, form, [*questions][::-1], total)

    def _examined(
        self, trial: Trial, form: Form | None, questions: Iterable[Question], total: int | None
    ) -> Finding:
        shortcut = remembering(self.names, form) if form and form.has_rows else None

        def case_for(question: Question) -> Case:
            position = question.position
            if not form:
                return self.standard.case(question, lambda: (position,))
            case = self.standard.case(question, partial(form.arguments, position))
            # Small searches use the program's own rules, so that they are seen to work together.
            return case._replace(shortcut=shortcut) if shortcut and position.moves()[3:] else case

        if form:
            questions = [in_actions(question, form) for question in questions]
        examination = Examination(trial, self.standard)
        with suppress(OutOfTime):
            examination.run(questions, case_for)
        if faults := examination.faults():
            finding = self._finding(trial, faults[0], form)
            if finding.marks == ("O", "X") and faults[1:]:  # Show it playing its own mark.
                finding = self._finding(trial, faults[1], form)
            return finding._replace(hint=joined(finding.hint, *examination.remarks()))
        tried = len(trial.passed)
        if not examination.is_complete:
            words = f"right in {tried:,} positions, when the time ran out"
            return Finding(trial.name, "so far", words, tried)
        words = right_in(tried, total) + (f" for {self.side}" if self.side and total else "")
        words += ", with the random numbers that it drew this time" * examination.saw_chance
        return Finding(trial.name, "right", words, tried)

    def _questions(self) -> tuple[Iterable[Question], int | None]:
        """A list and its length, if they are the whole game."""
        every, total = questions_from(self.start)
        questions = (each for each in every if self.side in (None, SIDES[each.position.player]))
        if total is None:
            return questions, None
        if not (listed := list(questions)):
            raise ValueError(f"{self.side} never has a move in this game")
        return listed, len(listed)

    def _finding(self, trial: Trial, fault: Fault | None, form: Form | None) -> Finding:
        if not fault:
            return Finding(trial.name, "right", positions=len(trial.passed))
        found = explained(fault, trial, self.names, form)
        if found.position is None or "__skipped__" not in self.names:  # It has no file to test.
            return found
        file, test = Path(self.names["__file__"]), None
        if form and found.is_repeatable and not skipped_in(self.names):
            test = one_call(file, trial.name, fault)
        options = {"side": self.side, **vars(self.standard)}
        if not form:
            start = found.position if found.is_repeatable else self.start
            options |= {"start": start, "player": trial.name != "choose" and trial.name}
        return found._replace(test=test or whole_check(file, trial.name, options))


def _with_verdict(found: Mapping[str, Finding], *verdicts: str) -> list[str]:
    return [name for name, finding in found.items() if finding.verdict in verdicts]


def _waiting(name: str, causes: list[str]) -> Finding | None:
    return Finding(name, "not tried", f"not tried until {causes[0]} is right") if causes else None
