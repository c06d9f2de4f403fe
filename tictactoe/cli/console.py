"""Everything that the commands print: text, boards, tables and JSON, fitted to the terminal."""

import codecs
import json
import os
import sys
from collections.abc import Iterator, Sequence
from io import TextIOWrapper
from math import inf, isfinite
from numbers import Integral, Real
from shutil import get_terminal_size
from textwrap import wrap
from typing import Any, TextIO

from more_itertools import divide
from rich.console import Console
from rich.text import Text

from lazytree.drawing.grid import grid_of
from lazytree.drawing.grid_text import grid_text
from lazytree.drawing.table import Sheet
from lazytree.drawing.text import columns, printable
from lazytree.solving.outcomes import Predictions

_STYLES = {
    r"\bX\b": "bold bright_blue",
    r"\bO\b": "bold dark_orange",
    r"\bwins\b": "green",
    r"\bloses\b": "red",
}
_IN_ASCII = {
    "≤": "<=",
    "≥": ">=",
    "α": "alpha",
    "β": "beta",
    "∞": "inf",
    "±": "+/-",
    "−": "-",
    "├": "|",
    "└": "`",
    "│": "|",
    "─": "-",
    "…": "...",
    "µ": "u",
    "×": "x",
    "✓": "[ok]",
    "✗": "[failed]",
}


def prepare_streams() -> None:
    """Spell out what the console cannot show, so that a sign never turns into a question mark."""
    codecs.register_error("spell_out", _spell_out)
    for stream, errors in (
        (sys.stdin, "replace"),
        (sys.stdout, "spell_out"),
        (sys.stderr, "spell_out"),
    ):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors=errors)


def _spell_out(error: Any) -> tuple[str, int]:
    chars = error.object[error.start : error.end]
    return "".join(_IN_ASCII.get(char) or ascii(char)[1:-1] for char in chars), error.end


def _shown(text: str) -> str:
    """`text` as it will appear, so that it can be measured."""
    encoding = sys.stdout.encoding or "utf-8"
    return printable(text).encode(encoding, sys.stdout.errors or "strict").decode(encoding)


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
    lines = (_lines(line, width(), indent, indent + hanging) for line in _shown(words).split("\n"))
    return "\n".join(map("\n".join, lines))


def _lines(text: str, room: int, first: str = "", rest: str = "") -> list[str]:
    options: Any = {"break_long_words": False, "break_on_hyphens": False}
    return wrap(text, room, initial_indent=first, subsequent_indent=rest, **options) or [""]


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
    text = Text(_shown(drawing))
    for pattern, style in _STYLES.items():
        text.highlight_regex(pattern, style)
    rich_console(sys.stdout).print(text, soft_wrap=True)


def show_sheets(sheets: list[Sheet]) -> None:
    """Print tables, each after a blank line. One that is too wide comes in parts."""
    room = get_terminal_size((0, 0)).columns or inf
    for sheet in sheets:
        table = [list(map(_shown, row)) for row in (sheet.headers, *sheet.rows)]
        for part in parts(table, room):
            print(f"\n{part}", flush=True)
        for note in sheet.notes:
            say(note)


def parts(table: list[list[str]], room: float) -> list[str]:
    """As few tables as fit in `room` columns, each of which repeats the first column.

    >>> print(*parts([["search", "nodes", "leaves"], ["minimax", "182", "73"]], 20), sep="\\n")
    search   nodes
    -------  -----
    minimax    182
    search   leaves
    -------  ------
    minimax      73
    """

    def part(places: Sequence[int]) -> str:
        headers, *rows = ([row[0], *(row[at] for at in places)] for row in table)
        spare = room - sum(2 + max(columns(row[at]) for row in table) for at in places)
        return Sheet(headers, list(_with_long_names_wrapped(rows, max(spare, room / 3)))).text()

    others = range(1, len(table[0]))
    for count in others:
        texts = [part(list(places)) for places in divide(count, others)]
        if all(columns(line) <= room for text in texts for line in text.split("\n")):
            break
    return texts


def _with_long_names_wrapped(rows: list[list[str]], room: float) -> Iterator[list[str]]:
    for name, *cells in rows:
        first, *rest = _lines(name, int(room), rest="  ") if len(name) > max(room, 24) else [name]
        yield [first, *cells]
        yield from ([line, *[""] * len(cells)] for line in rest)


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
