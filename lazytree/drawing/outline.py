"""A tree as indented text."""

from lazytree._support.edges import TreeLike
from lazytree.drawing.sketch import Limits, Sketch, sketch
from lazytree.drawing.text import printable

_TOP = Limits(depth=6, width=10, budget=40)
_MOST_INDENTED = 64


def outline(tree: TreeLike, limits: Limits = _TOP) -> str:
    """The top of `tree`. A "…" stands for what was left out, and a "*" marks the best line."""
    return sketch_text(sketch(tree, limits))


def sketch_text(root: Sketch) -> str:
    """A line for each node. A very deep one starts with how many more levels lie to its left."""
    lines, waiting = [], [(root, "", "", 0)]
    while waiting:
        here, branch, indent, depth = waiting.pop()
        hidden = f"(+{depth - _MOST_INDENTED})" if depth > _MOST_INDENTED else ""
        lines.append(hidden + branch[-3 * _MOST_INDENTED :] + _line(here, is_root=here is root))
        indent = indent[-3 * _MOST_INDENTED :]
        for place, child in enumerate(reversed(here.children)):
            fork, rail = ("├─ ", "│  ") if place else ("└─ ", "   ")
            waiting.append((child, indent + fork, indent + rail, depth + 1))
    return printable("\n".join(lines))


def _line(here: Sketch, *, is_root: bool) -> str:
    edge = f"{here.tag}: " if here.tag else ""
    star = "  *" if here.on_best_line and not is_root else ""
    grey = "  (not searched)" if here.card.style == "below pruned" else ""
    return edge + here.card.line() + grey + star + (" …" if here.more_below else "")
