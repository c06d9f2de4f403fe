"""Records that print as a table, show as one in a notebook, and can be saved as CSV."""

import csv
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from io import StringIO
from numbers import Number, Rational
from os import PathLike
from pathlib import Path
from textwrap import fill
from typing import Any, NamedTuple, TypeVar, overload

from more_itertools import constrained_batches

from lazytree.drawing.text import columns, one_line, printable

Row = TypeVar("Row")

_RULE_UNDER_HEADERS = "    \n    \n -  \n" + "    \n" * 5  # as rich describes a table's borders
_WIDE, _SHORT_NAME = 10_000, 16


class Sheet(NamedTuple):
    """A table with its cells already written. The columns up to `name_at` name each row."""

    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()
    name_at: int = 0

    def text(self, width: int = _WIDE) -> str:
        """Plain text. A table that is wider than `width` comes in parts, so no number is split.

        >>> print(Sheet(["search", "nodes", "leaves"], [["minimax", "182", "73"]]).text(20))
        search   nodes
        -------- -----
        minimax    182
        <BLANKLINE>
        search   leaves
        -------- ------
        minimax      73
        """
        table = [[one_line(cell, 200) for cell in row] for row in (self.headers, *self.rows)]
        widths = [max(map(columns, column)) + 2 for column in zip(*table, strict=True)]
        keys, others = range(self.name_at + 1), range(self.name_at + 1, len(widths))
        room = width - sum(widths[: self.name_at]) - min(widths[self.name_at] - 2, _SHORT_NAME)
        batches = constrained_batches(
            others, max(room, 1), get_len=widths.__getitem__, strict=False
        )
        parts = ([[row[at] for at in (*keys, *batch)] for row in table] for batch in batches)
        text = "\n\n".join(_laid_out(part, self.name_at, width) for part in parts)
        return "\n".join([text, *(fill(printable(note), min(width, 80)) for note in self.notes)])

    def html(self) -> str:
        def line(cells: Sequence[str], tag: str) -> str:
            def cell(at: int, text: str) -> str:
                kind = "th" if at <= self.name_at else tag
                side = "left" if at == self.name_at else "right"
                return f'<{kind} style="text-align:{side}">{escape(printable(text))}</{kind}>'

            return f"<tr>{''.join(cell(*each) for each in enumerate(cells))}</tr>"

        body = "".join(line(row, "td") for row in self.rows)
        notes = "".join(f"<p>{escape(printable(note))}</p>" for note in self.notes)
        return (
            f"<table><thead>{line(self.headers, 'th')}</thead><tbody>{body}</tbody></table>{notes}"
        )


def _laid_out(table: list[list[str]], name_at: int, width: int) -> str:
    from rich import box, console, text  # A program that prints no table need not wait for rich.
    from rich import table as tables

    grid = tables.Table(box=box.Box(_RULE_UNDER_HEADERS), show_edge=False, padding=(0, 1, 0, 0))
    grid.pad_edge = False
    for at, header in enumerate(table[0]):
        side: Any = "left" if at == name_at else "right"
        grid.add_column(text.Text(header), justify=side, no_wrap=at != name_at, overflow="fold")
    for row in table[1:]:
        grid.add_row(*map(text.Text, row))
    page = console.Console(width=width, height=1, force_jupyter=False, legacy_windows=False)
    lines = page.render_lines(grid, pad=False)
    return "\n".join("".join(piece.text for piece in line).rstrip() for line in lines)


@dataclass(frozen=True, repr=False)
class Table(Sequence[Row]):
    """A sequence of named tuples, so `pandas.DataFrame(table)` works as it stands."""

    rows: tuple[Row, ...]

    @abstractmethod
    def _sheets_(self) -> list[Sheet]:
        """The table, or tables, to show."""

    def records(self) -> list[dict[str, Any]]:
        """A dict for each row, with every column, unrounded. What is not known is `None`."""
        rows: Sequence[Any] = self.rows
        return [row._asdict() for row in rows]

    def to_csv(self, path: str | PathLike[str]) -> None:
        """Write the `records` under a line of headings, in place of any file of that name."""
        records = self.records()
        Path(path).write_bytes(csv_bytes([records[0].keys(), *map(dict.values, records)]))

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Row]: ...
    def __getitem__(self, index: Any) -> Any:
        return self.rows[index]

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        return "\n\n".join(sheet.text() for sheet in self._sheets_())

    def _repr_html_(self) -> str:
        return "".join(sheet.html() for sheet in self._sheets_())


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """CSV that a spreadsheet reads as it is meant: no text as a formula, and no fraction as a date.

    >>> from fractions import Fraction
    >>> print(csv_text([["=A1", -2, Fraction(7, 2), None, (1, 9, 72)]]), end="")
    '=A1,-2,3.5,,1 9 72
    """

    def cell(value: object) -> object:
        if isinstance(value, Rational) and value.denominator != 1:
            return float(value)
        if value is None or isinstance(value, Number):
            return value
        text = " ".join(map(str, value)) if isinstance(value, tuple) else str(value)
        return "'" * text.lstrip().startswith(("=", "+", "-", "@")) + printable(text)

    csv.writer(text := StringIO(), lineterminator="\n").writerows(map(cell, row) for row in rows)
    return text.getvalue()


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """`csv_text` in UTF-8. Unless it is all ASCII, it has the byte-order mark that Excel needs."""
    text = csv_text(rows)
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def count(value: float | None) -> str:
    """A count for a table; a dash if it is not known."""
    return "-" if value is None else f"{value:,.0f}"


def duration(seconds: float) -> str:
    """A time in the unit that suits it.

    >>> duration(0.00000085), duration(0.000042), duration(0.0213), duration(1.5)
    ('0.85 µs', '42 µs', '21.3 ms', '1.50 s')
    """
    if seconds < 1e-3:
        return f"{seconds * 1e6:.{2 if seconds < 1e-5 else 0}f} µs"
    return f"{seconds * 1e3:.1f} ms" if seconds < 1 else f"{seconds:.2f} s"
