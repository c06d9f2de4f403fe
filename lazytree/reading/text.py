"""From a string, a list or an array to plain characters."""

import re
from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from typing import Any, TypeAlias
from unicodedata import name as unicode_name
from unicodedata import normalize

from lazytree.errors import ParseError

Rewrite: TypeAlias = tuple[str, str | Callable[[re.Match[str]], str]]

MAX_INPUT = 1_000_000  # for a file or a typed line, before it is decoded
_MAX_TEXT = 20_000  # The largest board takes half of this, as `numpy.savetxt` writes it.
_LOOK_ALIKES = {"'": "‘’", '"': "“”", "-": "−–—", "X": "×✕✖✗✘❌", "O": "○◯⭕", ".": "·•□⬜"}
_PLAIN = {ord(char): plain for plain, chars in _LOOK_ALIKES.items() for char in chars}
_DECORATION: list[Rewrite] = [
    (r"[\ufeff\u200b\ufe0f]|\x1b\[[\d;]*m", ""),  # what cannot be seen, and a terminal's colours
    (r"[\u2500-\u257f]", lambda drawn: _plain_rule(drawn[0])),
    (r"\\n", "\n"),
    (r"(?m)^ *(>+ ?)+|^ *```\w*$|`", ""),  # a quoted reply, Python's prompt, Markdown's code
]


def require_short(length: int) -> None:
    if length > MAX_INPUT:
        raise ParseError("the input is over 1 MB, which is far too long for a position")


def plain_text(source: object) -> str:
    """Undo what editors, terminals and mail do to a text. A list becomes its source code.

    >>> plain_text("> “Ｘ”│−1"), plain_text([("X", None), (1, -1)])
    ('"X"|-1', "[['X', None], [1, -1]]")
    """
    text = source if isinstance(source, str) else _source_code(source)
    require_short(len(text))
    if len(text) > _MAX_TEXT:
        raise ParseError(f"the text is over {_MAX_TEXT:,} characters: give one position at a time")
    lines = normalize("NFKC", text).translate(_PLAIN).splitlines()
    return rewritten("\n".join(lines), _DECORATION)


def rewritten(text: str, rules: Iterable[Rewrite]) -> str:
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text)
    return text


def is_title(line: str) -> bool:
    """A comment, or a line with a word in it that is not code. One stray letter is a typo.

    >>> list(map(is_title, ["Exercise 3,,", "# mine", "xob", "XZ.", "flip([[1, 0]])"]))
    [True, True, False, False, False]
    """
    words = re.findall(r"[^\W\d_]+", line)
    has_word = any(len(re.sub("(?i)[xobew]", "", word)) > 1 for word in words)
    is_code = re.search(r"[\[\]{}]|\($|\w ?= ?\w", line)
    return line.lstrip().startswith("#") or (has_word and not is_code)


def _plain_rule(char: str) -> str:
    name = unicode_name(char)
    return "+" if " AND " in name else "|" if "VERTICAL" in name else "-"


def _source_code(value: Any, depth: int = 0) -> str:
    """A data frame, an array or a tensor is written as the lists that it holds."""
    value = value.to_numpy() if hasattr(value, "to_numpy") else value
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, Sequence) and not isinstance(value, str | bytes | bytearray):
        if depth > 3:
            raise ParseError("the lists are nested more deeply than layers, rows and cells")
        require_short(len(value))
        return f"[{', '.join(_source_code(item, depth + 1) for item in value)}]"
    if depth:
        return value.name if isinstance(value, Enum) else repr(value)
    kind = type(value).__name__
    raise TypeError(f"a position is read from text, a list or an array, not from a {kind}")
