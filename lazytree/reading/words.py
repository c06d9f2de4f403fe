"""The words around a board: titles, and captions that say whose turn it is."""

import re
from collections.abc import Container

from lazytree.errors import ParseError

_SIDES = {"x": 1, "black": 1, "o": -1, "white": -1}
_SIDE = r"\b(x|o|black|white)\b"
_TURN = re.compile(
    rf"{_SIDE}(?: \([xo]\))?(?:'s| is)? (?:to (?:move|play|go)|moves?|plays|turn|next|goes next)\b"
    r"|['\"]?\b(?:current_?|next_?)?(?:turn|next|to[ _]?(?:move|play)|player)['\"]? ?[:=] ?"
    rf"['\"]?(?:[a-np-wyz]\w+\.)?{_SIDE}['\"]?",
    re.IGNORECASE,
)
_NUMBERED_SIDE = re.compile(
    r"(?i)(player['\"]?(?: ?[:=])? ?|(?:turn|to_?move)['\"]? ?[:=] ?(?=-))(-?1|2)\b"
)
_X_IS_NEXT = re.compile(r"(?i)['\"]?x_?is_?next['\"]? ?[:=] ?(true|false)")
_ONE_IS_O = re.compile(
    r"(?i)(?<![\w-])(?:1{0}o|(?:2|-1){0}x|o{0}\+?1|x{0}(?:2|-1|0))\b(?! ?to\b)".format(
        r"['\"]? ?(?:=|:|->|is|for|means) ?['\"]?"
    )
)
_PAST = re.compile(r"\b(last|previous|after)\b", re.IGNORECASE)
_ABOUT_TURNS = re.compile(r"\b(move|play|turn|next|start|first|begin|go)", re.IGNORECASE)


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


def with_sides_named(line: str) -> str:
    """Where the marks are numbers, so are the players.

    >>> with_sides_named("Player 2 to move"), with_sides_named("player=1")
    ('Player O to move', 'player=X')
    """
    line = _X_IS_NEXT.sub(lambda match: "turn: " + "XO"[match[1].lower() == "false"], line)
    return _NUMBERED_SIDE.sub(lambda match: match[1] + "XO"[match[2] != "1"], line)


def require_one_is_x(lines: list[str]) -> None:
    """Refuse a board of numbers that comes with another meaning for them."""
    for legend in filter(None, map(_ONE_IS_O.search, lines)):
        raise ParseError(f"the text says {legend[0]!r}, but here 1 is X: use X, O and .")


def without_turn(line: str) -> str:
    """`line` less any statement of the turn."""
    rest, found = (line, 0) if _PAST.search(line) else _TURN.subn("", line)
    return re.sub(r"\(\)|[,;:] ?\.?$|^\.$", "", rest.strip()).strip(" :") if found else line


def without_labels(line: str) -> str:
    """`line` less any statement of the turn, and less a leading "Board:" or "board ="."""
    label = r"^[A-Za-z][\w ]{2,20}[:=] ?(?=\S*[.\[(_-]|[XxOo]{2})"
    return line if _PAST.search(line) else re.sub(label, "", without_turn(line))


def is_title(line: str, marks: Container[str]) -> bool:
    """Titles, comments, column letters and code fences. One stray letter is a typo, not these."""
    if line.lstrip().startswith(("#", "```")) or line.split() in (["a"], ["a", "b"]):
        return True
    strangers = sum(char.isalpha() and char not in marks for char in line)
    known = sum(char in marks for char in line)
    return strangers >= 2 and 2 * strangers > known and not is_list(line)


def is_list(line: str) -> bool:
    return line.lstrip().startswith(("[", "("))
