"""The answer that every check gives."""

from dataclasses import dataclass, replace
from html import escape
from typing import Any

from lazytree.drawing.picture import Picture
from lazytree.drawing.text import printable


@dataclass(frozen=True, repr=False)
class Report:
    """True when all is well. Otherwise it says what went wrong, and on which `counterexample`.

    Its `repr` is one line, which suits `assert report`. `assert report, str(report)` draws too.
    `a & b` is the first of two reports that is false, or else one that says what both found.

    >>> Report(True, "it is right.") & Report(True, "it is short.")
    ✓ Passed: it is right; it is short.
    """

    passed: bool
    message: str
    counterexample: Any = None
    moves: tuple[Any, ...] = ()  # from the start to a faulty position
    hint: str = ""
    picture: Picture | None = None
    unsolved: bool = False  # The answer is still blank: not passed, but not wrong either.

    def __bool__(self) -> bool:
        return self.passed

    def __and__(self, other: "Report") -> "Report":
        if not (self and other):
            return self and other
        return replace(self, message=f"{self.message.removesuffix('.')}; {other.message}")

    def __repr__(self) -> str:
        return printable(f"{self._verdict[0]}: {self.message}")

    def __str__(self) -> str:
        return "\n\n".join(filter(None, [repr(self), str(self.picture or ""), self.hint]))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        verdict, colour = self._verdict
        head = f'<p><b style="color:{colour}">{verdict}:</b> {escape(printable(self.message))}</p>'
        picture = self.picture._repr_html_() if self.picture else ""
        return head + picture + (f"<p>{escape(self.hint)}</p>" if self.hint else "")

    @property
    def _verdict(self) -> tuple[str, str]:
        """Its heading, and the heading's colour."""
        if self.passed:
            return "✓ Passed", "#0b9a63"
        return ("○ Not solved yet", "#808080") if self.unsolved else ("✗ Failed", "#e0464c")


UNWRITTEN = Report(False, "the function is not written yet.", unsolved=True)
