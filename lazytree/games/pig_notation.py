"""Read a position of Pig: the scores and the stake, or the moves played."""

import re
from collections.abc import Callable

from lazytree.errors import ParseError
from lazytree.position import P
from lazytree.reading.transcript import Notation, read_transcript, replay
from lazytree.reading.turn import text_and_turn

_N = r"\d{1,9}"
_FORMS = [
    # 40 35 12
    rf"(?:x )?(?P<x>{_N}) (?:o )?(?P<o>{_N})(?: (?P<stake>{_N}))?",
    # What `print` shows.
    rf"x (?P<x>{_N}) o (?P<o>{_N}) first to (?P<target>{_N}) "
    rf"(?P<side>[xo]) has (?P<stake>{_N}) at stake(?P<rolling> and is rolling)?(?: and has won)?",
    # What `repr` shows.
    rf"pig (?P<target>{_N})(?: scores (?P<x>{_N}) (?P<o>{_N}))?(?: at_stake (?P<stake>{_N}))?"
    r"(?P<rolling> rolling true)?",
]
_MOVES = Notation(
    r"roll|hold|r|h|\d",
    lambda name: {"r": "roll", "h": "hold"}.get(name[0]) or int(name),
    lambda pig, _: f"the moves there are {', '.join(map(str, pig.moves()))}",
)


def read_pig(build: Callable[..., P], source: object, target: int, player: int | str | None) -> P:
    """`build` takes the arguments of `Pig`. A text that names its target overrules `target`."""
    text, turn = text_and_turn(source, player)
    words = " ".join(re.findall(r"[^\s,;:=/()\[\]'\"]+", text)).lower()
    if words.startswith("r") and (transcript := read_transcript(words, _MOVES.pattern)):
        return replay(transcript, _MOVES, [build(target, player=turn or 1)], None)
    if not (found := next(filter(None, (re.fullmatch(form, words) for form in _FORMS)), None)):
        raise ParseError(
            f"{words[:40]!r} is not a position of Pig: give X's score, O's and what is at stake, "
            "such as 40 35 12, or the moves, such as roll 5 roll 3 hold"
        )
    given = {name: value for name, value in found.groupdict().items() if value}
    side = {"x": 1, "o": -1}.get(given.get("side", ""), turn or 1)
    if turn not in (None, side):
        raise ParseError(f"the text says that it is {given['side'].upper()}'s turn")
    x, o, stake = (int(given.get(name, 0)) for name in ("x", "o", "stake"))
    try:
        return build(int(given.get("target", target)), (x, o), stake, side, "rolling" in given)
    except ValueError as error:
        raise ParseError(str(error)) from None
