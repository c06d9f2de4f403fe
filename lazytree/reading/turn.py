"""Whose turn it is: as an argument says, or as a text does."""

import re
from collections.abc import Iterable

from lazytree.errors import ParseError, UnclearTurnError
from lazytree.reading.text import plain_text

SIDES = {"x": 1, "black": 1, "o": -1, "white": -1}

_STATEMENT = re.compile(
    r"""(?ix)
    (?<!not[ ]) (?<!n't[ ]) (?:,[ ]|\(|\b)
    (?: (?:it(?:[ ]is|'s)[ ])? (?:player[ ])? (x|o|0(?<!r[ ]0)|black|white) (?:[ ]\([xo]\))?
        (?:[ ]to[ ](?:move|play|go) | 's[ ](?:turn|go))
      | (?<!last[ ]) (?:(?:next|current)[ ]player | next | turn | to[ ]move) :[ ]? (x|o|black|white)
      | player=(-?1)
    ) \b \)? \.?(?!\S*[.xo])"""
)
_NAMES_A_SIDE = re.compile(
    r"(?i)(?<![a-z])(?<!\d)(?<!\d )[xo](?![a-z]|'[a-z]{2})|\b(black|white|player ?\d|p[12])\b"
    r"|\b(turn|first|starts?|to (move|play))\b(?! \d)"
)


def read_player(player: object) -> int:
    """+1 or -1, from the number or from "X", "O", "black" or "white"."""
    side = SIDES.get(player.strip().lower()) if isinstance(player, str) else player
    if side not in (1, -1):
        hint = "; to read a board, use parse" if isinstance(player, str) and player[8:] else ""
        raise ParseError(f"the player must be +1 or 'X', or else -1 or 'O', not {player!r}{hint}")
    return 1 if side == 1 else -1


def text_and_turn(source: object, player: int | str | None) -> tuple[str, int | None]:
    """The plain text less any statement of the turn; and `player`, or else the side stated.

    >>> text_and_turn("XO.\\nO's go", None), text_and_turn("X plays 5", None)
    (('XO.\\n', -1), ('X plays 5', None))
    """
    text = plain_text(source)
    names = ("".join(groups).lower() for groups in _STATEMENT.findall(text))
    sides = {1 if name in ("x", "black", "1") else -1 for name in names}
    if player is not None:
        sides = {read_player(player)}
    if len(sides) > 1:
        raise ParseError("the text says that both sides are to move")
    return _STATEMENT.sub("", text), next(iter(sides), None)


def naming_a_side(titles: Iterable[str]) -> str:
    """The first title that speaks of a side or of the turn, in words that are not understood."""
    return next(filter(_NAMES_A_SIDE.search, titles), "").strip("# \t")[:40]


def usual_player(titles: Iterable[str]) -> int:
    """X, where either side could be to move, unless a title may be saying otherwise."""
    if words := naming_a_side(titles):
        raise UnclearTurnError(
            f'cannot tell the turn from {words!r}: write "O to move" or "X to move"'
        )
    return 1
