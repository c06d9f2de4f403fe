"""Read a board as people type and paste it.

One text can be laid out in several ways: is a space a separator or an empty cell? Is "---" a row
or a ruled line? So each plausible layout is tried in turn, and the first whose shape fits is read.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias
from unicodedata import name as unicode_name
from unicodedata import normalize

from more_itertools import partition

from lazytree.errors import ParseError

MAX_INPUT = 1_000_000
Rows: TypeAlias = list[list[str]]

MARKS: Mapping[str, str] = {
    **dict.fromkeys("Xx×✕✖✗✘❌ХхΧχ", "X"),
    **dict.fromkeys("Oo○◯⭕ОоΟο", "O"),
    **dict.fromkeys([*"._-–—−·•*□⬜bB", ""], "."),
}
_SIDES = {"x": 1, "black": 1, "o": -1, "white": -1}
_TURN = re.compile(r"\b(x|o|black|white)(?: to (?:move|play)|['’]s (?:move|turn))\b", re.IGNORECASE)
_ITEM = re.compile(r"""'[^']*'|"[^"]*"|[^\s,\[\]()]+""")


class Diagram(NamedTuple):
    """The cells as a string of "X", "O" and ".", and whose turn a caption said it was, if any."""

    cells: str
    player: int | None


def read_diagram(
    text: str,
    height: int,
    width: int,
    layers: int = 1,
    *,
    marks: Mapping[str, str] = MARKS,
) -> Diagram:
    """Read `layers` boards of `height` rows and `width` columns, or say what is wrong.

    >>> read_diagram("O to move\\n X | O | 3\\n---+---+---\\n 4 | X |", 2, 3)
    Diagram(cells='XO..X.', player=-1)
    """
    lines = clean(text).split("\n")
    turn = _TURN.search(" ".join(lines))
    side_by_side = any(line.lower().count("layer") > 1 for line in lines)
    kept, titles = map(
        list, partition(lambda line: _is_caption(line, marks), map(_without_turn, lines))
    )
    lines = kept if "".join(kept).strip() or not titles else titles
    needed = layers * height * width
    if (written := len("".join("".join(lines).split()))) > 50 * needed:
        raise ParseError(f"found {written:,} characters, but this board needs only {needed} cells")
    layouts = list(_layouts(lines, layers * height, width))
    rows = next((rows for rows in layouts if _fits(rows, needed, width)), None)
    if rows is None:
        aside = f" (taking {titles[0][:30]!r} for a title)" if titles and lines is kept else ""
        raise ParseError(f"{_misfit(layouts, needed, width, marks)}{aside}")
    if side_by_side:
        rows = [row[at : at + width] for at in range(0, len(rows[0]), width) for row in rows]
    return Diagram(_cells(rows, marks), _SIDES[turn[1].lower()] if turn else None)


def clean(text: str) -> str:
    """Undo what editors, spreadsheets and word processors do to plain text."""
    if not isinstance(text, str):
        raise TypeError(
            f"a board is read from text, not from a value of type {type(text).__name__}"
        )
    if len(text) > MAX_INPUT:
        raise ParseError("the input is over 1 MB, which is far too long for a board")
    text = re.sub("[\ufeff\u200b\ufe0f]", "", normalize("NFKC", text))
    text = re.sub("[\u2500-\u257f]", lambda match: _ascii_rule(match[0]), text)
    text = text.translate(str.maketrans("‘’“”", "''\"\""))
    return "\n".join(text.splitlines())


def read_player(player: object) -> int:
    """+1 or -1, from the number or from "X", "O", "black" or "white"."""
    side = _SIDES.get(player.strip().lower()) if isinstance(player, str) else player
    if side not in (1, -1):
        raise ParseError(f"the player must be +1 or 'X', or else -1 or 'O', not {player!r}")
    return 1 if side == 1 else -1


def _ascii_rule(char: str) -> str:
    name = unicode_name(char)
    return "+" if " AND " in name else "|" if "VERTICAL" in name else "-"


def _without_turn(line: str) -> str:
    rest, found = _TURN.subn("", line)
    return re.sub(r"\(\)|[,;:] *\.?$|^\.$", "", rest.strip()).strip(" :") if found else line


def _is_caption(line: str, marks: Mapping[str, str]) -> bool:
    """Titles, comments, column letters and code fences. One stray letter is a typo, not these."""
    if line.lstrip().startswith(("#", "```")) or line.split() in (["a"], ["a", "b"]):
        return True
    if _is_literal(line):
        return False
    strangers = sum(char.isalpha() and char not in marks for char in line)
    known = sum(char in marks for char in line)
    return strangers >= 2 and 2 * strangers > known


def _is_literal(line: str) -> bool:
    return line.lstrip().startswith(("[", "(")) or bool(re.match(r"\s*\w+ *= *[\[(]", line))


def _is_rule(line: str) -> bool:
    return not line.strip("-+=|: ") and any(sign in line for sign in ("+", "=", "--"))


def _layouts(lines: list[str], height: int, width: int) -> Iterator[Rows]:
    """Each way to cut `lines` into rows of cells, the most literal first."""
    filled = [line for line in lines if line.strip(" ")]
    if filled and _is_literal(filled[0]):
        items = _ITEM.findall(re.sub(r"^[^\[(]*", "", " ".join(filled)).replace("[ ]", "[.]"))
        yield [[cell for item in items for cell in _cells_in_item(item)]]
        return
    if len(filled) == 1:
        filled = lines = re.split(r"/|\\n", filled[0].strip("'\"").strip("/"))
    unruled = [line for line in filled if not _is_rule(line)]
    uneven = [line for line in filled if not _is_rule(line) or line.strip() == "-" * width]
    for kept in (
        (filled, uneven, unruled) if not any("|" in line for line in unruled) else (unruled,)
    ):
        rows = _split(kept)
        yield rows
        yield _without_axes(rows, height, width)
        yield _without_margins(_without_axes(rows, height, width), height, width)
    yield _spaces_as_cells(lines, height, width)


def _cells_in_item(item: str) -> list[str]:
    """An item of a pasted list: nothing, a number, or a string of one cell or of a whole row."""
    text = "" if item in ("None", "null") else item.strip("'\"")
    return [text] if re.fullmatch(r"-?\d{1,2}|", text) else [char.strip() for char in text]


def _split(lines: list[str]) -> Rows:
    separator = next((mark for mark in "|;,\t" if any(mark in line for line in lines)), None)
    if separator == "|" and all(re.fullmatch(r"\|.*\|", line.strip()) for line in lines):
        lines = [line.strip()[1:-1] for line in lines]
    rows = [[field.strip().strip("'\"") for field in line.split(separator)] for line in lines]
    rows = [[cell for field in row for cell in _cells_of(field)] for row in rows]
    if separator == "\t":  # Editors trim trailing tabs, and the empty cells go with them.
        longest = min(max(map(len, rows)), 100)
        return [row + [""] * (longest - len(row)) for row in rows]
    return rows


def _cells_of(field: str) -> list[str]:
    """A field is one cell if it is empty or a cell's number; otherwise each character is one."""
    is_number = re.fullmatch(r"[1-9]\d", field)
    return [field] if is_number else [char for char in field if not char.isspace()] or [""]


def _without_axes(rows: Rows, height: int, width: int) -> Rows:
    """Drop a line of column numbers, and row numbers at either side."""
    headers = [[str(n) for n in range(start, start + width)] for start in (0, 1)]
    if len(rows) > height:
        rows = [row for row in rows if [cell for cell in row if cell] not in headers]
    for end, rest in ((0, slice(1, None)), (-1, slice(None, -1))):
        numbers = [row[end] for row in rows if len(row) > width]
        if numbers in ([str(n) for n in range(start, start + height)] for start in (0, 1)):
            rows = [row[rest] for row in rows]
    return rows


def _without_margins(rows: Rows, height: int, width: int) -> Rows:
    """Drop a spreadsheet's spare rows and columns, unless they could be the board's own."""

    def trimmed(lines: Rows, size: int) -> Rows:
        starts = range(len(lines) - size + 1)
        fits = [at for at in starts if not any(map(any, lines[:at] + lines[at + size :]))]
        return lines[fits[0] : fits[0] + size] if len(fits) == 1 else lines

    if len(rows) > 10 * height or len({len(row) for row in rows}) != 1 or len(rows[0]) > 10 * width:
        return rows
    columns = trimmed([list(column) for column in zip(*rows, strict=True)], width)
    return trimmed(
        [list(row) for row in zip(*columns, strict=True)], 1 if len(rows) == 1 else height
    )


def _spaces_as_cells(lines: list[str], height: int, width: int) -> Rows:
    """Where nothing else marks an empty cell, a space does."""
    lines = [line for line in lines if line]
    if " " not in (text := "".join(lines)) or text.strip("XxOo0 "):
        return []
    if len(lines) == height and max(map(len, lines)) == width:
        lines = [line.ljust(width) for line in lines]
    return [[char.strip() for char in line] for line in lines]


def _fits(rows: Rows, needed: int, width: int) -> bool:
    return sum(map(len, rows)) == needed and all(len(row) % width == 0 for row in rows)


def _misfit(layouts: list[Rows], needed: int, width: int, marks: Mapping[str, str]) -> ParseError:
    """The best account of why no layout fits."""
    rows = min(
        filter(None, layouts), key=lambda rows: abs(sum(map(len, rows)) - needed), default=[]
    )
    found = sum(map(len, rows))
    if not any(map(any, rows)) and found <= 1:
        return ParseError("no board was given")
    for place, cell in _places(rows):
        if cell not in marks and not cell.isdecimal():
            return _unknown(cell, place)
    if found != needed:
        return ParseError(f"found {found} cells, but this board needs {needed}")
    count, row = next((count, row) for count, row in enumerate(rows, 1) if len(row) % width)
    return ParseError(f"row {count} has {len(row)} cells, but each row needs {width}")


def _places(rows: Rows) -> Iterator[tuple[str, str]]:
    for y, row in enumerate(rows, 1):
        for x, cell in enumerate(row, 1):
            yield f"row {y}, column {x}" if len(rows) > 1 else f"cell {x}", cell


def _unknown(cell: str, place: str) -> ParseError:
    return ParseError(f"unknown mark {cell[:20]!r} at {place}: use X, O, and . for an empty cell")


def _cells(rows: Rows, marks: Mapping[str, str]) -> str:
    """Read each cell. A number is an empty cell if it is that cell's own; else 0 may be an O."""
    cells = [cell for row in rows for cell in row]
    numbers = {at: cell for at, cell in enumerate(cells) if re.fullmatch(r"-?\d+", cell)}
    if set(numbers.values()) != {"0"} and any(
        all(cell == str(at + start) for at, cell in numbers.items()) for start in (0, 1)
    ):
        cells = ["." if at in numbers else cell for at, cell in enumerate(cells)]
    elif len(numbers) == len(cells) or ("0" in cells and any(marks.get(c) == "O" for c in cells)):
        raise ParseError("the digits are ambiguous, as 0 could be empty or O: use X, O and .")
    else:
        cells = ["O" if c == "0" else "." if c == str(at + 1) else c for at, c in enumerate(cells)]
    for (place, _), cell in zip(_places(rows), cells, strict=True):
        if cell not in marks:
            raise _unknown(cell, place)
    return "".join(marks[cell] for cell in cells)
