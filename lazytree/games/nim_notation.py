"""Read a position of Nim: the heaps' sizes, and then any moves played from there."""

import re
from ast import literal_eval
from collections.abc import Callable

from more_itertools import partition

from lazytree.errors import ParseError
from lazytree.position import P
from lazytree.reading.text import Rewrite, is_title, rewritten
from lazytree.reading.transcript import Notation, Transcript, read_transcript, replay
from lazytree.reading.turn import text_and_turn

_TAKE = r"[a-z]{1,3}\d{1,9}"
_RULE = re.compile(r", (max_take|misere)=([1-9]\d{0,17}|None|True|False)\b")  # as `repr` writes it
_TO_SIZES: list[Rewrite] = [
    (r"(?m)^[a-z]{1,3} +(\d+)[ |]*(?: \.\.\.)?$", r"\1"),  # as `print` shows a heap
    (r"(?i)\b(?:heaps?|piles?|rows?|[a-z])(?: \w{1,3})?'? ?[:=]|\b(?:Nim|array)(?=\()|'", " "),
    (r"(?m)^ *[|*][|* ]*$", lambda counters: str(len(counters[0].replace(" ", "")))),
]


def read_nim(build: Callable[..., P], source: object, player: int | str | None) -> P:
    """`build` takes the arguments of `Nim`. A text that names its rules overrules `build`'s own."""
    text, turn = text_and_turn(source, player)
    rules = {name: literal_eval(value) for name, value in _RULE.findall(text)}
    heaps, *played = re.split(
        rf"(?i)(?<![\w.])(?=(?:1\. )?{_TAKE})", _RULE.sub("", text), maxsplit=1
    )
    rows, titles = map(list, partition(is_title, rewritten(heaps, _TO_SIZES).split("\n")))
    sizes = [] if text.startswith("Nim([]") else _sizes(rows)
    if not (transcript := read_transcript(played[0], _TAKE) if played else Transcript([])):
        raise ParseError(f"{played[0][:20]!r} is not a list of moves, such as b2 a1")
    starts = [build(sizes, player=side, **rules) for side in (1, -1)]
    notation = Notation(_TAKE, _take_named, lambda *_: "that many cannot be taken from that heap")
    return replay(transcript._replace(titles=titles), notation, starts, turn)


def _sizes(rows: list[str]) -> list[int]:
    found = [sizes for row in rows if (sizes := re.findall(r"[^\s,;:/\[\](){}]+", row))]
    if found[1:] and any(row[1:] for row in found) and "".join(rows).count("[") != 1:
        raise ParseError("this may be several positions: give one at a time, such as 3 4 5")
    if not (sizes := [size for row in found for size in row]):
        raise ParseError("no heaps were given: give their sizes, such as 3 4 5, before any moves")
    for size in sizes:
        if not re.fullmatch(r"\d{1,9}", size):
            raise ParseError(f"{size[:20]!r} is not a heap's size: give numbers, such as 3 4 5")
    return list(map(int, sizes))


def _take_named(name: str) -> tuple[int, int]:
    letters = name.rstrip("0123456789")
    heap = sum((ord(letter) - ord("`")) * 26**place for place, letter in enumerate(letters[::-1]))
    return heap - 1, int(name.removeprefix(letters))
