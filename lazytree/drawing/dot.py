"""A sketch in Graphviz's DOT language."""

from lazytree.drawing import svg
from lazytree.drawing.card import Card
from lazytree.drawing.card_svg import text_lines
from lazytree.drawing.sketch import Sketch
from lazytree.drawing.text import printable

_BEST = f', color="{svg.GREEN}", penwidth=3'
_FAINT = f', style=dashed, color="{svg.MUTED}", fontcolor="{svg.MUTED}"'


def dot(root: Sketch) -> str:
    """The nodes of the picture, for Graphviz to lay out."""
    names = {here: f"n{count}" for count, here in enumerate(root.nodes())}
    lines = ["ordering=out;", 'node [shape=box, fontname="monospace"];']
    for here, name in names.items():
        label = _quoted(_text(here.card) + "\n…" * here.more_below if here.card else "…")
        lines.append(f"{name} [label={label}{_look(here)}];")
        for child in here.children:
            lines.append(f"{name} -> {names[child]} [label={_quoted(child.edge)}{_look(child)}];")
    return "digraph tree {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def _text(card: Card) -> str:
    face = text_lines(card.text) or (card.grid.marks().split("/") if card.grid else [])
    return "\n".join(filter(None, [*face, f"{card.role} {card.verdict}".strip(), card.window_text]))


def _look(here: Sketch) -> str:
    is_faint = here.card is None or here.card.style in ("pruned", "unseen")
    return _BEST if here.on_best_line else _FAINT if is_faint else ""


def _quoted(text: str) -> str:
    # Graphviz reads backslash codes and HTML entities inside a label.
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "&": "&amp;"})
    return f'"{printable(text).translate(escapes)}"'
