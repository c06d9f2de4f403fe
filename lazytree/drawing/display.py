"""`draw`, and the notebook hooks that call it."""

from collections.abc import Iterable
from math import inf
from typing import Any

from lazytree.drawing import svg
from lazytree.drawing.card import Card, card_of
from lazytree.drawing.card_svg import text_lines
from lazytree.drawing.dot import dot
from lazytree.drawing.grid_svg import board
from lazytree.drawing.outline import sketch_text
from lazytree.drawing.picture import Picture
from lazytree.drawing.sketch import Limits, Sketch, sketch
from lazytree.drawing.text import one_line, printable
from lazytree.drawing.tree_svg import DROP, PAGE, diagram, figure_of, key, size_of
from lazytree.edges import TreeLike, child_after
from lazytree.errors import optional_limit
from lazytree.optional import scores_margin, side_name
from lazytree.wording import number, plural


class Drawable:
    """Mix this in, and a value draws itself when it ends a notebook cell."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return draw(self)._repr_html_()

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"text/plain": str(self), "text/html": self._repr_html_()}


def draw(
    subject: Any,
    *,
    depth: int | None = None,
    width: int | None = None,
    path: Iterable[Any] = (),
    budget: int | None = None,
) -> Picture:
    """Draw a tree, a position, predictions, or what `watch` saw.

    By default a tree is cut to fit a page. To look further, give the `depth` in levels or the
    `width` in children a node, and the picture grows as needed, up to `budget` nodes (by default
    200). Or give a `path` of moves, and it starts where they lead.

    >>> from lazytree import unfold
    >>> print(draw(unfold(lambda n: (2 * n, 2 * n + 1), 1), path=[1], depth=1))
    3
    ├─ 6 …
    └─ 7 …
    """
    depth, width = optional_limit("depth", depth), optional_limit("width", width, 1)
    budget, path = optional_limit("budget", budget, 1), tuple(path)
    tree, heading = subject._tree_() if hasattr(type(subject), "_tree_") else (subject, "")
    if not all(hasattr(type(tree), member) for member in ("label", "edge", "children")):
        if path or (depth, width, budget) != (None, None, None):
            raise TypeError("depth, width, path and budget are for trees: draw game_tree(position)")
        return _portrait(subject)
    tree, names = _follow(path, tree)
    if (depth, width, budget) == (None, None, None):
        limits = Limits(_levels_on_a_page(tree), 16, 64, PAGE - 44, size_of)
    else:
        levels = depth if depth is not None else inf if budget else _levels_on_a_page(tree)
        limits = Limits(levels, width or 16, budget or 200)
    return tree_picture(sketch(tree, limits), f"after {', '.join(names)}" if names else heading)


def tree_picture(root: Sketch, heading: str = "") -> Picture:
    """The picture of a sketch, with its key."""
    assert root.card
    figure = diagram(root)
    title = svg.lines_of_text([heading] if heading else [], fill=svg.MUTED)
    cards = [here.card for here in root.nodes() if here.card]
    pruned = sum(card.style == "pruned" for card in cards)
    alt = f"A tree with the root {root.card.line()}; {plural(len(cards), 'node')} shown"
    alt += f", {pruned} of them pruned." if pruned else "."
    if best := [here.edge for here in root.nodes() if here.on_best_line and here.edge]:
        alt += f" The best line starts {', '.join(best)}."
    whole = svg.column([title, figure, key(list(root.nodes()), figure.width)], 12)
    return Picture(svg.document(whole, alt), alt, sketch_text(root), dot(root))


def _levels_on_a_page(tree: TreeLike) -> int:
    level = figure_of(Sketch(card_of(tree.label))).height + DROP
    return max(1, min(5, round(560 / level) - 1))


def _follow(path: tuple[Any, ...], tree: TreeLike) -> tuple[TreeLike, list[str]]:
    names = []
    for step, move in enumerate(path):
        child = child_after(move, tree, among=100_000)  # The children may have no end.
        if child is None:
            raise ValueError(f"path[{step}] is {move!r}, but no such move leads on from there")
        names.append(one_line(card_of(tree.label).move_name(move), 16))
        tree = child
    return tree, names


def _portrait(subject: Any) -> Picture:
    """One value at full size: as a board if it has a grid, else from its text."""
    card = card_of(subject)
    is_position = hasattr(subject, "player") and hasattr(subject, "moves")
    caption = [status(subject)] if is_position else []
    if not (is_position and card.grid):
        caption = text_lines(card.text, 50, 100) + caption
    parts = [board(card.grid)] if card.grid else []
    alt = _describe(card, caption)
    figure = svg.column([*parts, svg.lines_of_text(caption, 13)], 8)
    return Picture(svg.document(figure, alt), alt, printable(str(subject)), dot(Sketch(card)))


def _describe(card: Card, caption: list[str]) -> str:
    if not card.grid:
        return " ".join(caption)
    notes = [f"{cell.name} {cell.note}" for cell in card.grid.cells() if cell.note]
    return "; ".join([f"A board with the rows {card.grid.marks()}", *notes, *caption])


def status(position: Any) -> str:
    """Whose turn it is, or how the game ended."""
    if position.moves():
        return f"{side_name(position, position.player)} to move"
    score = position.score()
    if score == 0:
        return "Draw"
    is_margin = scores_margin(position)
    return f"{side_name(position, score)} wins" + (f" by {number(abs(score))}" if is_margin else "")
