"""The answer that every check gives, and the simplest check of all."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from html import escape
from typing import Any

from lazytree.drawing.picture import Picture
from lazytree.drawing.text import one_line, printable
from lazytree.wording import plural

UNWRITTEN = "the function is not written yet"


@dataclass(frozen=True, repr=False)
class Report:
    """True when all is well. Otherwise it says what went wrong, and on which `counterexample`.

    Its `repr` is one line, which suits `assert report`. `assert report, str(report)` draws too.
    """

    passed: bool
    message: str
    counterexample: Any = None
    moves: tuple[Any, ...] = ()  # from the start to a faulty position
    hint: str = ""
    picture: Picture | None = None

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return printable(f"{'✓ Passed' if self.passed else '✗ Failed'}: {self.message}")

    def __str__(self) -> str:
        return "\n\n".join(filter(None, [repr(self), str(self.picture or ""), self.hint]))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        verdict, _, message = repr(self).partition(":")
        colour = "#0b9a63" if self.passed else "#e0464c"
        head = f'<p><b style="color:{colour}">{verdict}:</b>{escape(message)}</p>'
        picture = self.picture._repr_html_() if self.picture else ""
        return head + picture + (f"<p>{escape(self.hint)}</p>" if self.hint else "")


def crash(error: Exception) -> str:
    """An exception in a few words."""
    return f"raised {type(error).__name__}" + (
        f" ({one_line(str(error), 120)})" if str(error) else ""
    )


def check_cases(
    function: Callable[..., Any], cases: Iterable[tuple[tuple[Any, ...], Any]]
) -> Report:
    """Try `function` on pairs of arguments and expected result, and report the first that fails.

    >>> check_cases(abs, [((-2,), 2), ((3,), -3)])
    ✗ Failed: abs(3) returned 3, but should return -3.
    """
    cases = list(cases)
    if not cases:
        raise ValueError("there are no cases, so the check could not fail")
    for arguments, expected in cases:
        shown = ", ".join(one_line(getattr(each, "__name__", repr(each))) for each in arguments)
        try:
            result = function(*arguments)
            if result == expected:
                continue
            happened = f"returned {one_line(repr(result), 200)}"
        except NotImplementedError:
            return Report(False, f"{UNWRITTEN}.")
        except Exception as error:
            happened = crash(error)
        call = f"{getattr(function, '__name__', 'function')}({shown})"
        return Report(False, f"{call} {happened}, but should return {expected!r}.", arguments)
    return Report(True, f"right on {plural(len(cases), 'case')}.")
