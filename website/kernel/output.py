"""Stop a cell that shows more than the page can hold, and say why."""

from collections import Counter
from collections.abc import Callable
from importlib import import_module
from typing import Any

# What one cell, or one click on a widget, may send to the page.
LIMITS = {"text": 100_000, "lines": 10_000, "results": 500, "pictures": 30_000_000}
ERROR_PART = 20_000  # The most characters in an error's message, or in one of its frames.
KEPT_LINES, KEPT_TEXT = 10, 1000  # What is left on the page of a cell that was stopped.


class TooMuchOutput(KeyboardInterrupt):
    """Stops a cell as an interrupt would, so that `except Exception` does not hide it."""

    def __str__(self) -> str:
        return (
            "Python was stopped, because it showed more than the page can hold. Does a loop "
            "never end? Each time round, a while loop must change something that it tests."
        )

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class Allowance:
    """How much the current request has shown, and the text that it began with."""

    def __init__(self, kernel: Any) -> None:
        self.kernel, self.request, self.beginning = kernel, None, ""
        self.used: Counter[str] = Counter()

    def use(self, shown: str, **amounts: int) -> None:
        if self.request is not self.kernel.get_parent():
            self.request, self.used, self.beginning = self.kernel.get_parent(), Counter(), ""
        self.beginning += shown[: KEPT_TEXT - len(self.beginning)]
        self.used.update(amounts)
        if any(self.used[kind] > LIMITS[kind] for kind in amounts):
            raise TooMuchOutput

    def counting(self, show: Callable[..., None]) -> Callable[..., None]:
        def counted(data: dict[str, Any], *more: Any, **options: Any) -> None:
            kind = "text" if data.keys() == {"text/plain"} else "pictures"
            self.use(f"{data.get('text/plain', '')}\n", results=1, **{kind: len(str(data))})
            show(data, *more, **options)

        return counted


def limit_output(shell: Any, send: Callable[[str, str], None]) -> None:
    """`send` takes a stream's name and some text to the page, far faster than JupyterLite does."""
    allowance, hook, publisher = Allowance(shell.kernel), shell.displayhook, shell.display_pub
    clear, show_error = publisher.clear_output, shell._showtraceback

    def counted_write(stream: Any, text: str) -> None:
        allowance.use(text, text=len(text), lines=text.count("\n"))
        send(stream.name, text)

    def counted_clear(wait: bool = False) -> None:
        allowance.use("", results=1)
        clear(wait)

    def short_error(kind: type, error: object, lines: list[str]) -> None:
        if kind is TooMuchOutput:  # Or the reason would be thousands of lines down.
            clear()
            kept = allowance.beginning.splitlines()[:KEPT_LINES]
            send("stdout", "\n".join([*kept, "...\n"]))
        show_error(kind, str(error)[:ERROR_PART], [line[:ERROR_PART] for line in lines])

    import_module("pyodide_kernel.display").LiteStream.write = counted_write
    hook.write_format_data = allowance.counting(hook.write_format_data)
    publisher.publish = allowance.counting(publisher.publish)
    publisher.clear_output, shell._showtraceback = counted_clear, short_error
