"""Find a board among other things: source code, a program's output, mail, chat or a log.

No language is parsed. Markup is taken off, each way of spelling a cell becomes one character, and
what is left is cut wherever something stands that cannot be part of a board. The pieces that are
long enough to be rows are the board. A wrong guess gives the wrong shape, and is refused.
"""

import re
from collections.abc import Callable, Container, Iterable
from html import unescape
from itertools import pairwise
from typing import TypeAlias

from lazytree.errors import ParseError

Rewrite: TypeAlias = tuple[str, str | Callable[[re.Match[str]], str]]

_HTML_CELL = re.compile(r"(?is)<t[dh]\b[^>]*>\s*(.*?)\s*</t[dh]")
_MARKUP: list[Rewrite] = [
    (r"\x1b\[[\d;]*m", ""),  # a terminal's colours
    (r"(?is)<tr\b.*?</tr>", lambda row: "|".join(_HTML_CELL.findall(row[0])) + "\n"),
    (r"(?i)<br ?/?>|</(p|div)>|\\n|\\\\", "\n"),
    (r"(?i)</?(b|i|p|em|strong|span|div|pre|code|table|thead|tbody)\b[^<>]*>", ""),
    (r"&#?\w+;", lambda entity: unescape(entity[0]).replace("\xa0", " ")),
    (r"&", "|"),  # TeX's columns
    (r"(?m)^ *(>+ ?)+", ""),  # a quotation, or Python's prompt
    (r"(?m)^ *```\w*$|`", ""),
    (r"(?<![\w*])\*\*([^\s*](?:[^*\n]*[^\s*])?)\*\*(?![\w*])", r"\1"),  # bold
    (r"\\([_*|.-])", r"\1"),
    (r":(x|o):", r"\1"),  # emoji by name
    (r":\w+_square:", "."),
]
_SIDE_NAME = r"(?i)\b(?:(?:player|mark|piece)_?)?(?:{})(?:_?(?:player|mark|piece))?\b"
_SPELLINGS: list[Rewrite] = [
    (r"(?m)(?<=[,\[\]{}()]) +(#|//) .*$", ""),  # a comment
    (r"(?m)\[(\d+,|,\d+)\]|^\.\.\. (?= *[\[({])", ""),  # R's indices, and Python's second prompt
    (r"\{\s*['\"]?[01]['\"]?:[^{}]*\}", lambda table: _values_in_order(table[0])),  # {1: "X", ...}
    (r"<(\d) empty items?>", lambda holes: ", ".join("." * int(holes[1]))),
    (r"<(\w+\.\w+): [^<>]*>", r"\1"),  # <Mark.X: 1>
    (r"\b(?![XOBWxobw_]+\b)[A-Za-z]\w+(\.|::)(?=[A-Za-z])", ""),  # Mark.X
    (r"\b(?:Some|u?int\d+|float\d+|str_)\(([^(),]*)\)|\bJust (\w)\b", r"\1\2"),
    (r"(?<=[\s\[,]):(?=[a-z]+\s*[,\]])", ""),  # Ruby's :x
    (r"(?i)\b(empty|blank|free|none|null|nil|nothing|undefined|nan?)(_?(cell|square))?\b", "."),
    (r"\bE(?=\s*[,\]})])", "."),
    (_SIDE_NAME.format("x|cross|black"), "X"),
    (_SIDE_NAME.format("o|nought|circle|white"), "O"),
    (r"(?<![\w.])\+?(-?\d)\.0*(e[+-]00?)?(?![\w.])|(?<![\w+-])\+(1)\b", r"\1\3"),  # 1.0
    (r"(?<![\w-])-0\b", "0"),
    (r"(['\"])(?:(-1|[^\s'\",])| |\\0|)\1(?![\w'\"])", lambda quoted: quoted[2] or "."),
    (r",(\n\s*)?(?=[\]})])", ""),  # a comma after the last item
    (r"[\[{(][^\[\]{}()]*[\]})]", lambda row: " ".join(row[0].split()).replace(";", "\n")),
]
_REORDERED = re.compile(
    r"[\])]\.T\b|\b(transpose|flip\w*|rot90|reversed?)\(|::-1|order=['\"]F"
    r"|(?<!\.)reshape\(\[|matrix\(\s*c\((?![^$]*byrow ?= ?T)"
    r"|(?m:^[^'\n]*\]';?$)|-(?:np\.|numpy\.|torch\.)(?:array|tensor)|[\])] ?\* ?-1"
)
# What ends a piece. Any other sign stays in it, to be reported as an unknown mark.
_BREAK = re.compile(
    r"(?:\d{4}[-/]\d\d[-/]\d\d[ T])?\d+(?::\d+)+(?:[.,]\d+)? ?"  # a date and time
    r"|\b[XO] (?i:wins|won)"
    r"|[\])}][^\s,;|\[({]*,? ?"  # a closing bracket, and whatever clings to it
    r"|(?:[\[({:=]|(?<!\S)(?://+|--?>|<--?|[←→⇒])|^ *[#%$]+|(?<=[\w.])[?!]+$) ?"
)


def without_markup(text: str) -> str:
    """`text` less colours, HTML, Markdown and the margin of a quoted reply.

    >>> without_markup("> > **X** &amp; `O`")
    'X | O'
    """
    return rewritten(text, _MARKUP)


def respelled(text: str) -> str:
    """`text` with each cell that is spelled as in source code written as one mark.

    >>> respelled("[Mark.X, 'O', None, ' ', -1.0]")
    '[X, O, ., ., -1]'
    """
    if re.search(r"(['\"])[XOxo]\1", text):  # Beside "X" and "O", a bare 0 is an empty cell.
        text = re.sub(r"(?<![\w'\".])0(?=\s*[,\]}])", ".", text)
    return rewritten(text, _SPELLINGS)


def _values_in_order(table: str) -> str:
    """A dictionary less its keys, if they only number the cells."""
    key = re.compile(r"['\"]?(\d{1,3})['\"]?: ?")
    numbers = list(map(int, key.findall(table)))
    return key.sub("", table) if all(b == a + 1 for a, b in pairwise(numbers)) else table


def rewritten(text: str, rules: Iterable[Rewrite]) -> str:
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text)
    return text


def require_written_order(text: str) -> None:
    """Refuse source code whose board is not its cells in the order written."""
    if call := _REORDERED.search(text):
        raise ParseError(
            f"{call[0][-12:].strip('])(')!r} changes the cells: paste the board as it is printed"
        )


def board_lines(text: str, least: int, marks: Container[str]) -> list[str]:
    """The pieces of `text` that could hold at least so many cells.

    >>> board_lines("12:00 INFO row 1: X O .  <- is this right?", 3, "XO.")
    ['X O .  ']
    """

    def could_be_a_row(piece: str) -> bool:
        separators = len(re.findall(r"[,;|\t]", piece))
        return max(separators + 1, len(re.findall(r"[^\s,;|]", piece))) >= least

    pieces = (piece for line in text.split("\n") for piece in _pieces(line, marks))
    return [piece for piece in pieces if piece.strip(" ") and could_be_a_row(piece)]


def _pieces(line: str, marks: Container[str]) -> list[str]:
    def cut_at_word(match: re.Match[str]) -> str:
        strangers = sum(char.isalpha() and char not in marks for char in match[0])
        return "\0" if strangers >= 2 else match[0]  # One stray letter is a typo, to be reported.

    line = re.sub(r"[^\s,;|\0]+", cut_at_word, re.sub("['\"<>]", "\0", _BREAK.sub("\n", line)))
    return re.split(r"\n|(?: ?[,;|\t] ?)?\0(?: ?[,;|\t])? ?", line)  # A word takes its comma too.
