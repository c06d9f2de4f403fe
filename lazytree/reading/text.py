"""From a string, a list or an array to plain characters."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import islice
from numbers import Real
from typing import Any
from unicodedata import name as unicode_name
from unicodedata import normalize

from lazytree.errors import ParseError

MAX_INPUT = 1_000_000
_TYPOGRAPHY = str.maketrans("‘’“”−", "''\"\"-")


def require_short(length: int) -> None:
    if length > MAX_INPUT:
        raise ParseError("the input is over 1 MB, which is far too long for a position")


def plain_text(source: object) -> str:
    """Undo what editors and word processors do to a text. A list becomes its source code.

    >>> plain_text("“Ｘ”│−1"), plain_text([("X", None), (1.0, -1)])
    ('"X"|-1', "[['X', None], [1, -1]]")
    """
    text = source if isinstance(source, str) else _source_code(source)
    require_short(len(text))
    text = re.sub("[\ufeff\u200b\ufe0f]", "", normalize("NFKC", text))
    text = re.sub("[\u2500-\u257f]", lambda match: _ascii_rule(match[0]), text)
    return "\n".join(text.translate(_TYPOGRAPHY).splitlines())


def _ascii_rule(char: str) -> str:
    name = unicode_name(char)
    return "+" if " AND " in name else "|" if "VERTICAL" in name else "-"


def _source_code(source: object) -> str:
    if not _is_list(rows := _as_python(source)):
        kind = type(source).__name__
        raise TypeError(f"a position is read from text, a list or an array, not from a {kind}")
    return "".join(islice(_pieces(rows, depth=0), MAX_INPUT + 1))


def _pieces(value: Any, depth: int) -> Iterator[str]:
    if not _is_list(value):
        yield _literal(value)
        return
    if depth > 3:
        raise ParseError("the lists are nested more deeply than layers, rows and cells")
    yield "["
    for index, item in enumerate(value):
        yield ", " if index else ""
        yield from _pieces(_as_python(item), depth + 1)
    yield "]"


def _as_python(value: Any) -> Any:
    """A data frame, an array, a tensor or one of their numbers, as lists and plain numbers."""
    value = value.to_numpy() if hasattr(value, "to_numpy") else value
    return value.tolist() if hasattr(value, "tolist") else value


def _is_list(value: object) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, str | bytes | bytearray)


def _literal(value: object) -> str:
    if isinstance(value, Enum):
        return value.name
    return repr(value).removesuffix(".0") if isinstance(value, Real) else repr(value)
