"""Everything that the commands print: text, boards, tables and JSON, fitted to the terminal."""

import json
import os
import sys
from io import TextIOWrapper
from math import isfinite
from numbers import Integral, Real
from pathlib import Path
from shutil import get_terminal_size
from textwrap import TextWrapper
from typing import Any, TextIO

from rich.console import Console
from rich.text import Text

from lazytree.drawing.grid import grid_of
from lazytree.drawing.grid_text import grid_text
from lazytree.drawing.table import Sheet
from lazytree.drawing.text import columns, printable
from lazytree.kit.saving import save_keeping_old
from lazytree.solving.outcomes import Predictions

_STYLES = {
    r"\bX\b": "bold bright_blue",
    r"\bO\b": "bold dark_orange",
    r"\bwins\b": "green",
    r"\bloses\b": "red",
}


def prepare_streams() -> None:
    """Read and write UTF-8, even where the system's own encoding has no α or ≤."""
    for stream in sys.stdin, sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def width() -> int:
    """The columns that prose and boards may fill."""
    return max(20, min(80, get_terminal_size().columns))


def rich_console(stream: TextIO) -> Console:
    """It never reads a text as markup, and uses colour only on a terminal."""
    is_terminal = stream.isatty()
    colours: Any = "auto" if is_terminal and not os.environ.get("NO_COLOR") else None
    return Console(
        file=stream,
        force_terminal=is_terminal,
        color_system=colours,
        markup=False,
        emoji=False,
        highlight=False,
    )


def wrapped(words: str, indent: str = "", hanging: str = "") -> str:
    """Prose, with its lines broken between words to fit the terminal."""
    wrapper = TextWrapper(width(), indent, indent + hanging)
    wrapper.break_long_words = wrapper.break_on_hyphens = False
    return "\n".join(map(wrapper.fill, printable(words).split("\n")))


def say(words: str = "", indent: str = "") -> None:
    print(wrapped(words, indent), flush=True)


def complain(words: str) -> None:
    print(printable(words), file=sys.stderr, flush=True)


def board(position: Any) -> str:
    """A position by its own `__str__`; or by its grid, if it has no text or that is too wide."""
    grid, text = grid_of(position), str(position)
    is_wide = any(columns(line) > width() for line in text.split("\n"))
    return grid_text(grid, screen=width()) if grid and (is_wide or text == repr(position)) else text


def outcomes(predictions: Predictions) -> str:
    """Predictions on their board, or under it if they would not fit."""
    return predictions._text(width())


def show(drawing: str) -> None:
    """Print a board or a tree as it stands, with its marks in colour."""
    text = Text(printable(drawing))
    for pattern, style in _STYLES.items():
        text.highlight_regex(pattern, style)
    rich_console(sys.stdout).print(text, soft_wrap=True)


def show_sheets(sheets: list[Sheet]) -> None:
    """Print tables, each after a blank line."""
    room = get_terminal_size((0, 0)).columns
    for sheet in sheets:
        print(f"\n{sheet.text(room) if room else sheet.text()}", flush=True)


def save(path: Path, data: bytes) -> None:
    """Write a file, and say where what it replaces is kept. Do this before printing any result."""
    if old := save_keeping_old(path, data):
        complain(f"{path} was there already, and is kept as {old}")


def show_json(data: Any) -> None:
    """Print strict JSON: an infinite bound becomes null, and a move of an odd type its text."""

    def strict(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: strict(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return list(map(strict, value))
        if isinstance(value, Real) and not isinstance(value, int):
            number = int(value) if isinstance(value, Integral) else float(value)
            return number if isfinite(number) else None
        return value

    print(json.dumps(strict(data), indent=2, default=str), flush=True)
