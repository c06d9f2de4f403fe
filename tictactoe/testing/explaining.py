"""Turn a fault into words, a line of the program, a picture of its calls, and a test to paste."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from keyword import iskeyword
from pathlib import Path
from time import monotonic
from typing import Any

from toolz import keymap

from lazytree import Call, Tree, calls, draw, map_tree, solve
from lazytree.drawing.labels import Noted
from lazytree.drawing.picture import Picture
from lazytree.loading import load, skipped_in, why_undefined
from lazytree.players.choices import legal_move
from lazytree.position import sign
from lazytree.solving.outcomes import Predictions
from lazytree.testing.hints import FAILURES, NO_RETURN, joined, line_of, shown, unsolved
from lazytree.testing.inspection.lines import changing_line
from lazytree.testing.players import explain_call
from lazytree.tracing import Stopped, within
from tictactoe.board import Board
from tictactoe.testing.cs50 import Form, cells_of, every_board
from tictactoe.testing.findings import Finding
from tictactoe.testing.moves import SIDES
from tictactoe.testing.trial import PATIENCE, Case, Fault, Trial, plain

_COPY = (
    "The caller still needs the board as it was. Take each move back, or change a copy that is "
    "made by copy.deepcopy: board.copy() and board[:] copy the list of rows, but not the rows."
)
_VARIES = "Its answer on this board changes from call to call."
_REMEMBERS = (
    "It is right on this board when it is called first. So it keeps something from earlier calls, "
    "in a global name or a default argument."
)
_REPEATS, _CARDS = 20, 40


@dataclass(frozen=True)
class Explanation:
    """Of one `fault`, in the program that has these `names`. A `choose` has no `form`."""

    fault: Fault
    trial: Trial
    names: Mapping[str, Any]
    form: Form | None

    def finding(self) -> Finding:
        (case, _, error, _), trial = self.fault, self.trial
        if error and (why := why_undefined(error)):
            return Finding(trial.name, "not tried", why)
        if error and unsolved(error, trial.function) is not None:
            return Finding(trial.name, "wrong", f"{trial.name} is not written yet.")
        found = Finding(trial.name, "wrong", positions=len(trial.passed), position=case.position)
        found = found._replace(picture=self._board() if case.arguments() else None)
        if isinstance(error, Stopped):
            return self._worded(found, None)
        tree, habit = None, ""
        with suppress(Stopped, *FAILURES):
            tree = within(PATIENCE, self._calls)
            habit = within(PATIENCE, self._habit)
        found = self._worded(found._replace(test=self._test(habit)), tree and tree.label)
        if tree and case.question and tree.children:
            found = found._replace(calls=self._drawn(tree))
        return found._replace(hint=joined(found.hint, habit))

    def _worded(self, found: Finding, call: Call | None) -> Finding:
        (case, answer, error, changed), function = self.fault, self.trial.function
        wanted = f"return {case.wanted or repr(case.right)}"
        wanted = f"raise an exception, as {case.wanted}" if case.right is Exception else wanted
        if error:
            happened, hint = explain_call(error, function)
            words, line = f"{happened}. It should {wanted}.", line_of(error, function)
            found = found._replace(line=line and line.number, hint=hint)
        elif changed is not None:
            line = changing_line(function, *case.arguments())
            words = f"changed its board into {shown(plain(changed), 200)}"
            words += f", at {line}." if line else "."
            found = found._replace(line=line and line.number, hint=_COPY)
        else:
            answer = call.result if call and not isinstance(answer, list) else answer
            words = f"returned {case.described(answer)}, but should {wanted}."
            if call and call.line:
                words += f" It returned at line {call.line}: `{call.source.strip()}`"
            is_forgotten = answer is None and found.function != "winner"
            found = found._replace(line=call and call.line, hint=NO_RETURN * is_forgotten)
        return found._replace(message=f"{self._setting()}{self._call()} {words}")

    def _setting(self) -> str:
        if not (question := self.fault.case.question):
            return ""
        if self.form:
            return f"With {SIDES[question.position.player]} to move, "
        return f"After the moves {list(question.line)}, "

    def _call(self) -> str:
        arguments = self.fault.case.arguments()
        first = ["board" if self.form else "position" for _ in arguments[:1]]
        return f"{self.trial.name}({', '.join([*first, *map(repr, arguments[1:])])})"

    def _board(self) -> Picture:
        position, question = self.fault.case.position, self.fault.case.question
        if not question:
            return draw(position)
        outcomes = keymap(partial(legal_move, position), question.outcomes)
        return draw(Predictions(position, outcomes))

    def _calls(self) -> Tree[Call] | None:
        """Make the faulty call again, and watch. One that uses chance may need a few tries."""
        case = self.fault.case
        for _ in range(_REPEATS):
            for value in list(self.names.values()):
                if hasattr(type(value), "cache_clear"):  # Or its calls would not be made again.
                    value.cache_clear()
            tree = calls(self.trial.function, *case.arguments())
            if not (case.question and tree.label.error is None and case.accepts(tree.label.result)):
                return tree
        return None

    def _habit(self) -> str:
        """Why one call may not be enough to show the fault."""
        if not all(_failures(self.trial, self.fault.case)):
            return _VARIES
        if not (file := self.names.get("__file__")) or "__skipped__" not in self.names:
            return ""
        fresh = Trial(self.trial.name, vars(load(file))[self.trial.name])
        failures = list(_failures(fresh, self.fault.case))
        return "" if failures[0] else _REMEMBERS

    def _drawn(self, tree: Tree[Call]) -> Picture:
        position = self.fault.case.position
        marks = _marks(self.form, position, tree.children[0].label)

        def noted(call: Call) -> Noted:
            notes = (_outcome(value, position, marks) for value in call.arguments.values())
            return Noted(call, next(filter(None, notes), ""), wrong=call is tree.label)

        return draw(map_tree(noted, tree), budget=_CARDS)

    def _test(self, habit: str) -> str | None:
        """There is none if it would not show the fault, or its arguments cannot be written."""
        case, name, file = self.fault.case, self.trial.name, self.names.get("__file__")
        home = type(case.position).__module__
        if not file or habit == _REMEMBERS or not home.startswith(("tictactoe", "lazytree.games")):
            return None
        call, lines = self._call(), []
        if not self.form:
            kind, call = type(case.position).__name__, f"legal_move(position, {self._call()})"
            imports = [
                f"from {home} import {kind}",
                "from lazytree.players.choices import legal_move",
            ]
            lines.append(f"position = {case.position!r}")
        else:
            imports = []
            lines += [f"board = {self._written(board)}" for board in case.arguments()[:1]]
            call = f"tuple({call})" if case.question and self.form.has_rows else call
        if case.right is Exception:
            imports.append("import pytest")
            lines += ["with pytest.raises(Exception):", f"    {call}"]
        else:
            lines.append(
                f"assert {case.claim.format(answer=call, right=self._written(case.right))}"
            )
        if self.fault.changed is not None:
            rows = "board.tolist()" if hasattr(self.fault.changed, "tolist") else "board"
            lines.append(f"assert {rows} == {self._written(plain(case.arguments()[0]))}")
        if habit:
            lines = ["for _ in range(100):", *(f"    {line}" for line in lines)]
        imports += ["import numpy"] * any("numpy.array(" in line for line in lines)
        own = _import_of(Path(file), self.names, [*self._named_marks(), name])
        return (
            "\n".join([*imports, own]) + "\n    ".join([f"\n\n\ndef test_{name}():", *lines]) + "\n"
        )

    def _written(self, value: Any) -> str:
        """As `repr`, but a mark that has no literal, such as a member of an `Enum`, is named."""
        text = repr(plain(value))
        for name in self._named_marks():
            text = text.replace(repr(self.names[name]), name)
        return f"numpy.array({text}, {value.dtype.str!r})" if hasattr(value, "dtype") else text

    def _named_marks(self) -> list[str]:
        marks = {name: self.names.get(name) for name in ("X", "O", "EMPTY") if self.form}
        return [name for name, mark in marks.items() if not isinstance(mark, str | int | None)]


def _import_of(file: Path, names: Mapping[str, Any], wanted: list[str]) -> str:
    is_module = file.suffix == ".py" and file.stem.isidentifier() and not iskeyword(file.stem)
    if (
        is_module
        and not skipped_in(names)
        and not (file.stem == "tictactoe" and "choose" in wanted)
    ):
        return f"from {file.stem} import {', '.join(wanted)}"
    taken = "".join(f"\n{name} = program.{name}" for name in wanted)
    return f"from lazytree.loading import load\n\nprogram = load({file.name!r}){taken}"


def _failures(trial: Trial, case: Case) -> Iterator[bool]:
    """Whether it fails, in each of as many calls as a second allows."""
    deadline = monotonic() + 1
    for _ in range(_REPEATS):
        yield trial.fault_in(case) is not None
        if monotonic() > deadline:
            return


def _marks(form: Form | None, position: Any, call: Call) -> list[Any]:
    """The program's X and O. For a `choose`, they are what a board holds where ours has those."""
    if form or not isinstance(position, Board):
        return [form.x, form.o] if form else []
    for cells in filter(None, map(cells_of, call.arguments.values())):
        x, o = ([cells[at] for at in range(9) if position.cells[at] == side] for side in "XO")
        if x and o and x.count(x[0]) == len(x) and o.count(o[0]) == len(o) and x[0] != o[0]:
            return [x[0], o[0]]
    return []


def _outcome(value: Any, root: Any, marks: list[Any]) -> str:
    """How the game truly ends from a board, if `value` is one that follows from the `root`."""
    if marks and (cells := cells_of(value)):
        text = "".join("XO"[marks.index(cell)] if cell in marks else "." for cell in cells)
        if any(old not in (".", new) for old, new in zip(root.cells, text, strict=True)):
            return ""
        if not (value := _boards_by_cells().get(text)):
            return "no game reaches this board"
    if type(value) is not type(root) or (result := solve(value, max_nodes=10_000).value) is None:
        return ""
    if not value.moves():
        return f"{SIDES[sign(result)]} has won" if result else "a draw"
    ending = f"{SIDES[sign(result)]} wins" if result else "a draw"
    return f"{SIDES[value.player]} to move; {ending}"


@cache
def _boards_by_cells() -> dict[str, Board]:
    return {board.cells: board for board in every_board()}
