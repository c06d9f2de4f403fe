"""Records that print as a table, show as one in a notebook, and load into a data frame."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from textwrap import fill
from typing import Any, NamedTuple, TypeVar, overload

from lazytree.drawing.text import columns, one_line, printable

Row = TypeVar("Row")


class Sheet(NamedTuple):
    """A table with its cells already written. The first column names each row."""

    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()

    def text(self) -> str:
        table = [[one_line(cell, 200) for cell in row] for row in (self.headers, *self.rows)]
        widths = [max(map(columns, column)) for column in zip(*table, strict=True)]
        table.insert(1, ["-" * width for width in widths])

        def aligned(row: list[str]) -> Iterator[str]:
            for place, (cell, width) in enumerate(zip(row, widths, strict=True)):
                padding = " " * (width - columns(cell))
                yield padding + cell if place else cell + padding

        lines = ["  ".join(aligned(row)).rstrip() for row in table]
        return "\n".join(lines + [fill(printable(note), 80) for note in self.notes])

    def html(self) -> str:
        def tags(tag: str, texts: Sequence[str]) -> str:
            return "".join(f"<{tag}>{escape(printable(text))}</{tag}>" for text in texts)

        body = "".join(f"<tr>{tags('th', row[:1])}{tags('td', row[1:])}</tr>" for row in self.rows)
        head = f"<thead><tr>{tags('th', self.headers)}</tr></thead>"
        return f"<table>{head}<tbody>{body}</tbody></table>{tags('p', self.notes)}"


@dataclass(frozen=True, repr=False)
class Table(Sequence[Row]):
    """A sequence of named tuples, so `pandas.DataFrame(table)` works as it stands."""

    rows: tuple[Row, ...]

    @abstractmethod
    def _sheets_(self) -> list[Sheet]:
        """The table, or tables, to show."""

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


def count(value: float | None) -> str:
    """A count for a table; a dash if it is not known."""
    return "-" if value is None else f"{value:,.0f}"


def duration(seconds: float) -> str:
    """A time in the unit that suits it.

    >>> duration(0.000042), duration(0.0213), duration(1.5)
    ('42 µs', '21.3 ms', '1.50 s')
    """
    if seconds < 1e-3:
        return f"{seconds * 1e6:.0f} µs"
    return f"{seconds * 1e3:.1f} ms" if seconds < 1 else f"{seconds:.2f} s"
