"""Find the numbers in a notebook's prose that nothing in the notebook bears out."""

import re
from collections.abc import Iterator

from nbformat import NotebookNode

_NUMBER = re.compile(r"(?<![\w.])(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?")
_NOT_PROSE = re.compile(r"^#.*|`[^`]*`|\]\([^)]*\)", re.MULTILINE)  # headings, code and links
_SMALL = 20  # Up to here a number is a cell, a lesson or a leaf, and would match by chance.


def prose(notebook: NotebookNode) -> str:
    """All the markdown."""
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def printed(cell: NotebookNode) -> str:
    """A cell's outputs, as plain text."""
    outputs = cell.get("outputs", ())
    return "\n".join(
        out.get("text") or out.get("data", {}).get("text/plain", "") for out in outputs
    )


def unsupported_numbers(notebook: NotebookNode) -> set[float]:
    """The sizeable or fractional numbers in the prose that are in no output and no assertion."""
    quoted = _numbers(_NOT_PROSE.sub("", prose(notebook)))
    sizeable = {number for number in quoted if number > _SMALL or not number.is_integer()}
    return sizeable - _numbers("\n".join(_evidence(notebook)))


def _evidence(notebook: NotebookNode) -> Iterator[str]:
    for cell in notebook.cells:
        if cell.cell_type == "code":
            yield printed(cell)
            yield from re.findall(r"^assert .*", cell.source, re.MULTILINE)


def _numbers(text: str) -> set[float]:
    return {float(number.replace(",", "")) for number in _NUMBER.findall(text)}
