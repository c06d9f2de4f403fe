"""The words around a board: titles, and captions that say whose turn it is."""

import re
from collections.abc import Container
from unicodedata import name as unicode_name
from unicodedata import normalize

from lazytree.errors import ParseError

MAX_INPUT = 1_000_000
_SIDES = {"x": 1, "black": 1, "o": -1, "white": -1}
_SIDE = r"\b(x|o|black|white)\b"
_TURN = re.compile(
    rf"{_SIDE}(?:'s| is)? (?:to (?:move|play|go)|moves?|plays|turn|next|goes next)\b"
    rf"|\b(?:turn|next|to move|to play|player) ?[:=] ?{_SIDE}",
    re.IGNORECASE,
)
_PAST = re.compile(r"\b(last|previous|after)\b", re.IGNORECASE)
_ABOUT_TURNS = re.compile(r"\b(move|play|turn|next|start|first|begin|go)", re.IGNORECASE)


def require_short(text: str | bytes) -> None:
    if len(text) > MAX_INPUT:
        raise ParseError("the input is over 1 MB, which is far too long for a board")


def clean(text: str) -> str:
    """Undo what editors, spreadsheets and word processors do to plain text."""
    if not isinstance(text, str):
        raise TypeError(f"a board is read from text, not from a {type(text).__name__}")
    require_short(text)
    text = re.sub("[\ufeff\u200b\ufe0f]", "", normalize("NFKC", text))
    text = re.sub("[\u2500-\u257f]", lambda match: _ascii_rule(match[0]), text)
    return "\n".join(text.translate(str.maketrans("‘’“”", "''\"\"")).splitlines())


def _ascii_rule(char: str) -> str:
    name = unicode_name(char)
    return "+" if " AND " in name else "|" if "VERTICAL" in name else "-"


def read_player(player: object) -> int:
    """+1 or -1, from the number or from "X", "O", "black" or "white"."""
    side = _SIDES.get(player.strip().lower()) if isinstance(player, str) else player
    if side not in (1, -1):
        hint = "; to read a board, use parse" if isinstance(player, str) and player[8:] else ""
        raise ParseError(f"the player must be +1 or 'X', or else -1 or 'O', not {player!r}{hint}")
    return 1 if side == 1 else -1


def stated_player(lines: list[str], titles: list[str]) -> int | None:
    """Whose turn the text says it is, if it says. A title that only seems to say is refused."""
    named = (match for line in lines if not _PAST.search(line) for match in _TURN.finditer(line))
    sides = {read_player(match[1] or match[2]) for match in named}
    if len(sides) > 1:
        raise ParseError("the text says that both sides are to move")
    for title in () if sides else titles:
        if re.search(_SIDE, title, re.IGNORECASE) and _ABOUT_TURNS.search(title):
            raise ParseError(
                f'cannot tell the turn from {title[:40]!r}: write "O to move" or "X to move"'
            )
    return sides.pop() if sides else None


def without_labels(line: str) -> str:
    """`line` less any statement of the turn, and less a leading "Board:" or "board ="."""
    if _PAST.search(line):
        return line
    rest, found = _TURN.subn("", line)
    if found:
        line = re.sub(r"\(\)|[,;:] ?\.?$|^\.$", "", rest.strip()).strip(" :")
    return re.sub(r"^[A-Za-z][\w ]{2,20}[:=] ?(?=\S*[.\[(_-]|[XxOo]{2})", "", line)


def is_title(line: str, marks: Container[str]) -> bool:
    """Titles, comments, column letters and code fences. One stray letter is a typo, not these."""
    if line.lstrip().startswith(("#", "```")) or line.split() in (["a"], ["a", "b"]):
        return True
    strangers = sum(char.isalpha() and char not in marks for char in line)
    known = sum(char in marks for char in line)
    return strangers >= 2 and 2 * strangers > known and not is_list(line)


def is_list(line: str) -> bool:
    return line.lstrip().startswith(("[", "("))
