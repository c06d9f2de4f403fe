"""Write a list or an array, as it is typed or printed, as lines of cells."""

import re
from itertools import pairwise

from lazytree.reading.text import Rewrite, rewritten

_SPELLINGS: list[Rewrite] = [
    (r"\b(?:np\.)?(?:u?int\d+|float\d+|str_)\(([^()]*)\)", r"\1"),  # np.int64(1)
    (r"\b(?:(?:np\.|numpy\.)?array|tensor|\w+\.parse)(?=\()|, *dtype=[\w.'<]+", ""),
    (r"(?m)^\.\.\. (?= *\[)|'{3}|\"{3}|(?<![\w+-])\+(?=1)", ""),  # Python's second prompt, and +1
    (r"<(\w+\.\w+): [^<>]*>", r"\1"),  # <Mark.X: 1>
    (r"\b[A-Z][a-z]{2,}\w*\.(?=[A-Z])", ""),  # Mark.X
    (r"(?i)\b(empty|blank|none|null|nil|nan)\b", "."),
    (r"(?<![\w.])(?:-(?=0))?(\d)(?:\.0+|(?:\.0+)?[eE]\+0+)(?![\w.])", r"\1"),  # 1.0
    (r"\{[^{}]*\}", lambda table: _without_keys(table[0])),
    (r"(['\"])(?:(-1|[^\s'\",])| |)\1(?![\w'\"])", lambda quoted: quoted[2] or "."),
    (r"(?m)^ *(\[ ?.? ?\] ?){2,}$", lambda row: re.sub(r"\] ?\[", "|", row[0])),  # [X][ ][O]
]
_ROW = re.compile(r"""'([^'\n]*)'|"([^"\n]*)"|[\[({]([^\[\](){}'"]*)[\])}]""")


def respelled(text: str) -> str:
    """`text` with each cell that is spelled as in source code written as one mark.

    >>> respelled("[Mark.X, 'O', None, ' ', -1.0]")
    '[X, O, ., ., -1]'
    """
    if re.search(r"'[XOxo]'|\"[XOxo]\"", text) and "[" in text:  # A bare 0 is then an empty cell.
        text = re.sub(r"(?<![\w'\".])0(?= ?[,\]])", ".", text)
    return rewritten(text, _SPELLINGS)


def _without_keys(table: str) -> str:
    """A dictionary less its keys, if they only number the cells in order."""
    key = re.compile(r"['\"]?\b(\d{1,3})['\"]?: ?")
    numbers = map(int, key.findall(table))
    return key.sub("", table) if all(b == a + 1 for a, b in pairwise(numbers)) else table


def unbracketed(text: str) -> str:
    r"""Each innermost list, or string, on a line of its own. Anything else stays, to be refused.

    >>> unbracketed("[[X, O],\n [1., -0.]].T")
    'X, O\n1, 0\n.T'
    """
    lines, end = [], 0
    for row in _ROW.finditer(text):
        lines += [text[end : row.start()].strip("[](){},; \n"), row[1] or row[2] or _items(row[3])]
        end = row.end()
    rest = text[end:].strip("[](){},; \n")
    return "\n".join(filter(None, [*lines, rest])) if lines else text


def _items(row: str | None) -> str:
    items = " ".join(map(str.strip, row.split("\n"))).strip() if row and "\n" in row else row or ""
    return re.sub(r"(?<![^\s,])(?:-(?=0))?(-?\d)\.(?![^\s,])", r"\1", items.removesuffix(","))
