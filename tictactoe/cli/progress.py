"""Show on standard error the progress of slow work."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread
from time import monotonic
from typing import Any

from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from lazytree.drawing.text import one_line
from tictactoe.cli.console import complain, rich_console


@contextmanager
def progress(title: str) -> Iterator[Callable[..., None]]:
    """Show that work is going on, once it has lasted a second.

    Call what this yields with a few words, and the share of the work or budget that is spent, if
    that is known. A terminal gets a bar that vanishes afterwards; anything else gets a line every
    few seconds.
    """
    start, finished = monotonic(), Event()
    words, share = title, None

    def report(news: str, done: float | None = None) -> None:
        nonlocal words, share
        words, share = f"{title}: {news}" if news else title, done

    def line() -> str:
        percent = "" if share is None else f"{share:.0%}, "
        return f"{one_line(words, 200)} ({percent}{monotonic() - start:.0f} s)"

    def bar() -> Table:
        row = Table.grid(padding=1)
        row.add_row(ProgressBar(None if share is None else 1, share or 0, width=12), Text(line()))
        return row

    def watch() -> None:
        if finished.wait(1):
            return
        if (console := rich_console(sys.stderr)).is_interactive:
            options: Any = {"transient": True, "redirect_stdout": False, "redirect_stderr": False}
            with Live(get_renderable=bar, console=console, **options):
                finished.wait()
        while not finished.is_set():
            complain(line())
            finished.wait(5)

    thread = Thread(target=watch, daemon=True)
    thread.start()
    try:
        yield report
    finally:
        finished.set()
        thread.join()
