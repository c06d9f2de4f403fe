"""What `check_program` found out about each function, and the report that holds it all."""

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from typing import Any, Literal, NamedTuple

from lazytree.drawing.picture import Picture
from lazytree.drawing.text import printable
from lazytree.testing.report import Report

_SIGNS = {"right": "✓", "wrong": "✗", "so far": "?", "not tried": "-"}
_CAPTION = "These are its calls, with the true outcome beside each board that we can read."
_KEY = " Its own boards have {} for our X, and {} for our O."


class Code(str):
    """Text whose lines must stay as they are."""


class Finding(NamedTuple):
    """The verdict on one function. The fields after `positions` describe a fault."""

    function: str
    verdict: Literal["right", "wrong", "so far", "not tried"]
    message: str = ""
    positions: int = 0  # on which it was right
    position: Any = None
    line: int | None = None
    hint: str = ""
    picture: Picture | None = None
    calls: Picture | None = None
    marks: tuple[str, ...] = ()  # what the boards in `calls` have for X and O
    is_repeatable: bool = False  # Does every such call go wrong?
    test: str | None = None

    def summary(self) -> str:
        remark = f": {self.message}" if self.message and self.verdict != "wrong" else ""
        return f"{_SIGNS[self.verdict]} {self.function}{remark}"

    def details(self) -> Iterator[str | Picture | None]:
        yield from (self.message, self.picture, self.hint)
        if self.calls:
            key = "" if self.marks in ((), ("X", "O")) else _KEY.format(*self.marks)
            yield from (_CAPTION + key, self.calls)
        if self.test:
            yield "To see it in pytest, paste this into a test file beside the program:"
            yield Code(self.test.rstrip())


@dataclass(frozen=True, repr=False)
class ProgramReport(Report):
    """It has `passed` only if the check was complete, and found no fault.

    `choose` is a function for the student to paste, if the program could not be called.
    """

    findings: tuple[Finding, ...] = ()
    skipped: tuple[str, ...] = ()
    choose: str | None = None

    @property
    def faults(self) -> list[Finding]:
        return [each for each in self.findings if each.verdict == "wrong"]

    def parts(self) -> list[str | Picture]:
        """Its paragraphs, `Code` and pictures, in order."""
        parts: list[str | Picture | None] = [
            "\n".join(f"Skipped {each}." for each in self.skipped),
            "\n".join(each.summary() for each in self.findings),
            *(part for fault in self.faults for part in fault.details()),
        ]
        if not self.faults:
            parts += [repr(self), self.hint, Code(self.choose or "")]
        return list(filter(None, parts))

    def __str__(self) -> str:
        return printable("\n\n".join(map(str, self.parts())))

    def _repr_html_(self) -> str:
        def html(part: str | Picture) -> str:
            if isinstance(part, Picture):
                return part._repr_html_()
            text = escape(printable(part))
            lines = text.replace("\n", "<br>")
            return f"<pre>{text}</pre>" if isinstance(part, Code) else f"<p>{lines}</p>"

        return "".join(map(html, self.parts()))

    @property
    def _verdict(self) -> tuple[str, str]:
        return super()._verdict if self.passed or self.faults else ("○ No verdict", "#808080")
