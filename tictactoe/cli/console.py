"""Everything that the commands print: text, boards, tables, JSON and progress."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import isfinite
from textwrap import fill
from threading import Event, Thread
from time import monotonic
from typing import Any, TextIO

from rich import box
from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn
from rich.table import Table
from rich.text import Text

from lazytree.drawing.table import Sheet
from lazytree.drawing.text import printable

_STYLES = {
    r"\bX\b": "bold bright_blue",
    r"\bO\b": "bold dark_orange",
    r"\bwins\b": "green",
    r"\bloses\b": "red",
}


def _console(stream: TextIO) -> Console:
    is_terminal = stream.isatty()
    colours: Any = "auto" if is_terminal and not os.environ.get("NO_COLOR") else None
    return Console(
        file=stream,
        force_terminal=is_terminal,
        color_system=colours,
        width=None if is_terminal else 200,
        markup=False,
        emoji=False,
        highlight=False,
    )


def say(words: str = "", indent: str = "") -> None:
    """Print prose, wrapped to 80 columns. It is never read as markup."""
    for line in printable(words).split("\n"):
        wrapped = fill(line, 80, initial_indent=indent, subsequent_indent=indent)
        _console(sys.stdout).print(wrapped, soft_wrap=True)


def show(drawing: str) -> None:
    """Print a board or a tree as it stands, with its marks in colour."""
    text = Text(printable(drawing))
    for pattern, style in _STYLES.items():
        text.highlight_regex(pattern, style)
    _console(sys.stdout).print(text, soft_wrap=True)


def show_sheets(sheets: list[Sheet]) -> None:
    """Print tables, each after a blank line."""
    for sheet in sheets:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for place, header in enumerate(sheet.headers):
            table.add_column(header, justify="right" if place else "left", overflow="fold")
        for row in sheet.rows:
            table.add_row(*map(printable, row))
        say()
        _console(sys.stdout).print(table)
        for note in sheet.notes:
            say(note)


def show_json(data: Any) -> None:
    """Print strict JSON: an infinite bound becomes null."""

    def strict(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: strict(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return list(map(strict, value))
        return None if isinstance(value, float) and not isfinite(value) else value

    print(json.dumps(strict(data), indent=2), flush=True)


@contextmanager
def progress(title: str) -> Iterator[Callable[..., None]]:
    """Show on standard error that work is going on, once it has lasted a second.

    Call what this yields with a few words, and the fraction done if that is known. A terminal gets
    a bar that vanishes afterwards; anything else gets a line every few seconds.
    """
    console, start, finished = _console(sys.stderr), monotonic(), Event()
    words, fraction = title, None

    def report(news: str, done: float | None = None) -> None:
        nonlocal words, fraction
        words, fraction = f"{title}: {news}", done

    def line() -> str:
        return f"{words} ({monotonic() - start:.0f} s)"

    def watch() -> None:
        if finished.wait(1):
            return
        if not console.is_terminal:
            console.print(line())
            while not finished.wait(5):
                console.print(line())
            return
        columns = SpinnerColumn(), TextColumn("{task.description}", markup=False), BarColumn(16)
        with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(line(), total=None)
            while not finished.wait(0.1):
                bar.update(task, description=line(), completed=fraction, total=fraction and 1)

    thread = Thread(target=watch, daemon=True)
    thread.start()
    try:
        yield report
    finally:
        finished.set()
        thread.join()
