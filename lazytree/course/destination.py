"""Write the marks and the pages, and keep whatever they replace."""

import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import click

from lazytree.course.results import Results, is_a_page, pages, spreadsheet
from lazytree.drawing.table import csv_bytes, csv_text
from lazytree.kit.saving import check_writable, save_keeping_old, unused_name, would_replace


class Destination(NamedTuple):
    """Where the results go. A `csv` of "-" is the screen."""

    csv: Path
    feedback: Path | None

    def prepare(self) -> None:
        """Find out before the marking, and not after it, that the marks could not be saved."""
        if self.feedback:
            self.feedback.mkdir(parents=True, exist_ok=True)
        if str(self.csv) != "-":
            check_writable(self.csv)

    def holds(self, path: Path) -> bool:
        """Whether a file or folder has nothing but the results of an earlier run."""
        if not path.is_dir():
            is_old = path.match(f"{self.csv.stem}.old-*{self.csv.suffix}")
            return is_old or path.resolve() == self.csv.resolve() or is_a_page(path)
        inside = list(path.glob("[!.]*"))
        is_feedback = self.feedback is not None and path.resolve() == self.feedback.resolve()
        return (
            bool(inside or is_feedback) and not path.is_symlink() and all(map(self.holds, inside))
        )

    def save(self, everyone: dict[str, Results], ids: Mapping[str, str]) -> list[str]:
        """Write the files, and return what the teacher should be told about them."""
        rows = spreadsheet(everyone, ids)
        said = list(_save_pages(everyone, self.feedback)) if self.feedback else []
        if str(self.csv) == "-":  # With "> marks.csv", this is a file for Excel too.
            is_a_file = sys.stdout.seekable() and not sys.stdout.isatty()
            click.echo(csv_bytes(rows) if is_a_file else csv_text(rows).encode(), nl=False)
        elif old := save_keeping_old(self.csv, csv_bytes(rows)):
            said.append(f"{self.csv} was there already, and is kept as {old}")
        return said


def _save_pages(everyone: dict[str, Results], folder: Path) -> Iterator[str]:
    old = unused_name(folder)
    for name, page in pages(everyone):
        if would_replace(folder / name, page.encode()):
            old.mkdir(exist_ok=True)
            (folder / name).rename(old / name)
        (folder / name).write_bytes(page.encode())
    if old.exists():
        yield f"The pages that these replace are kept in {old}"
