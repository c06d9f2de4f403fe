"""What each cell holds. A digit may be a mark, an empty cell, or the cell's own number."""

import re
from collections.abc import Container, Iterator, Mapping

from more_itertools import flatten, sliced

from lazytree.errors import ParseError
from lazytree.reading.layouts import Rows

MARKS: Mapping[str, str] = {
    **dict.fromkeys("Xx×✕✖✗✘❌ХхΧχ", "X"),
    **dict.fromkeys("Oo○◯⭕ОоΟο", "O"),
    **dict.fromkeys([*"._-–—·•*□⬜bB", ""], "."),
}
NUMBERS: Mapping[str, str] = {"1": "X", "-1": "O", "2": "O", "0": "."}


def read_marks(rows: Rows, width: int, marks: Mapping[str, str]) -> str:
    """The cells as a string of "X", "O" and ".".

    >>> [read_marks([text.split()], 3, MARKS) for text in ("x 0 _", "1 -1 0", "X O 3")]
    ['XO.', 'XO.', 'XO.']
    """
    cells = [*flatten(rows)]
    digits = _meaning_of_digits(cells, marks)
    require_known(rows, meanings := {**marks, **digits})

    def reading(meanings: Mapping[str, str]) -> str:
        return "".join(meanings[cell] for cell in cells)

    if "0" in cells and _zero_is_unclear(cells, marks, digits):
        empty, nought = ("/".join(sliced(reading(meanings | {"0": m}), width)) for m in ".O")
        raise ParseError(
            f"the digits are ambiguous: this is {empty} if 0 is an empty cell, "
            f"and {nought} if 0 is O. Use X, O and ."
        )
    return reading(meanings)


def has_numbers_for_marks(cells: list[str], marks: Mapping[str, str]) -> bool:
    return _meaning_of_digits(cells, marks) is NUMBERS


def _meaning_of_digits(cells: list[str], marks: Mapping[str, str]) -> Mapping[str, str]:
    numbers = {at: cell for at, cell in enumerate(cells) if re.fullmatch(r"-?\d+", cell)}
    kinds, seen = set(numbers.values()), {marks.get(cell) for cell in cells}
    own = (all(cell == str(at + start) for at, cell in numbers.items()) for start in (0, 1))
    if "." not in seen and kinds != {"0"} and any(own):
        return dict.fromkeys(kinds, ".")
    if seen & {"X", "O"} or not kinds or (kinds == {"0"} and "." in seen):
        return {"0": "O"}
    if {"2", "-1"} <= kinds:
        raise ParseError(
            "there are three kinds of mark among 1, 2 and -1: use 1 for X, and either 2 or -1 for O"
        )
    blanks = sorted({cell for cell in cells if marks.get(cell) == "." or cell == "0"})
    if len(blanks) > 1 and not ("0" in blanks and kinds <= {"0", "1"}):
        raise ParseError(f"{blanks[0]!r} and {blanks[1]!r} cannot both be empty cells: use one")
    return NUMBERS


def _zero_is_unclear(cells: list[str], marks: Mapping[str, str], digits: Mapping[str, str]) -> bool:
    """Could 0 be an O as well as an empty cell?"""
    seen, zeros = [marks.get(cell) for cell in cells], cells.count("0")
    if digits is NUMBERS:
        has_o = "2" in cells or "-1" in cells
        return not has_o and ("." in seen or abs(zeros - cells.count("1")) <= 1 < zeros)
    return digits["0"] == "O" and ("O" in seen or ("." not in seen and zeros > seen.count("X") + 1))


def require_known(rows: Rows, marks: Container[str]) -> None:
    for place, cell in _places(rows):
        if cell not in marks:
            raise ParseError(
                f"unknown mark {cell[:20]!r} at {place}: use X, O, and . for an empty cell"
            )


def _places(rows: Rows) -> Iterator[tuple[str, str]]:
    for y, row in enumerate(rows, 1):
        for x, cell in enumerate(row, 1):
            yield f"row {y}, column {x}" if len(rows) > 1 else f"cell {x}", cell
