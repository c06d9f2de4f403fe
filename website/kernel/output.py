"""Stop a cell that shows more than the page can hold, and say why."""

import sys
from collections import Counter
from collections.abc import Callable
from io import TextIOBase
from typing import Any

# What one cell, or one click on a widget, may send to the page.
LIMITS = {"text": 100_000, "lines": 10_000, "results": 500, "pictures": 30_000_000}
ERROR_PART = 20_000  # The most characters in an error's message, or in one of its frames.
KEPT_LINES, KEPT_TEXT = 10, 1000  # What is left on the page of a cell that was stopped.

Send = Callable[[str, str], None]  # takes the name of a stream, and some text, to the page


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


class Stream(TextIOBase):
    """Standard output or error. JupyterLite's own is slow, and lacks most of a file's members."""

    encoding = "utf-8"

    def __init__(self, name: str, allowance: Allowance, send: Send) -> None:
        self.name, self.allowance, self.send = name, allowance, send

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        self.allowance.use(text, text=len(text), lines=text.count("\n"))
        self.send(self.name, text)
        return len(text)


def limit_output(shell: Any, send: Send) -> None:
    allowance, hook, publisher = Allowance(shell.kernel), shell.displayhook, shell.display_pub
    clear, show_error = publisher.clear_output, shell._showtraceback

    def counted_clear(wait: bool = False) -> None:
        allowance.use("", results=1)
        clear(wait)

    def short_error(kind: type, error: object, lines: list[str]) -> None:
        if kind is TooMuchOutput:  # Or the reason would be thousands of lines down.
            clear()
            kept = allowance.beginning.splitlines()[:KEPT_LINES]
            send("stdout", "\n".join([*kept, "...\n"]))
        show_error(kind, str(error)[:ERROR_PART], [line[:ERROR_PART] for line in lines])

    sys.stdout, sys.stderr = (Stream(name, allowance, send) for name in ("stdout", "stderr"))
    hook.write_format_data = allowance.counting(hook.write_format_data)
    publisher.publish = allowance.counting(publisher.publish)
    publisher.clear_output, shell._showtraceback = counted_clear, short_error
