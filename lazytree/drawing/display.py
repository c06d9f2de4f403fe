"""`draw`: from a tree or a position to its picture."""

from collections.abc import Iterable
from math import inf
from numbers import Real
from textwrap import wrap
from typing import Any

from lazytree._support.edges import TreeLike
from lazytree.drawing import svg
from lazytree.drawing.card import Card
from lazytree.drawing.dot import dot
from lazytree.drawing.grid_svg import board
from lazytree.drawing.labels import card_of, is_position, is_tree
from lazytree.drawing.outline import sketch_text
from lazytree.drawing.parts import paged
from lazytree.drawing.paths import follow
from lazytree.drawing.picture import Picture
from lazytree.drawing.sketch import Limits, Sketch, sketch
from lazytree.drawing.text import printable, text_lines
from lazytree.drawing.tree_svg import DROP, PAGE
from lazytree.kit.arguments import optional_limit, whole_number
from lazytree.kit.optional import scores_margin, side_name
from lazytree.kit.wording import number, plural


def draw(
    subject: Any,
    *,
    depth: int | None = None,
    width: int | None = None,
    path: Iterable[Any] = (),
    budget: int | None = None,
    show_pruned: bool = False,
    page: float = PAGE,
) -> Picture:
    """Draw a tree, a position, predictions, or what `watch` saw.

    By default a tree shows as much as fits one screen. To look further, give the `depth` in levels
    or the `width` in children a node, up to `budget` nodes (by default 200). A tree that gets wider
    than `page` pixels continues below, in numbered parts. With `show_pruned`, all that lies under
    a pruned node is drawn in grey. With a `path` of moves, or of their names as the picture writes
    them, it starts where they lead.

    >>> from lazytree import unfold
    >>> print(draw(unfold(lambda n: (2 * n, 2 * n + 1), 1), path=[1], depth=1))
    3
    ├─ 6 …
    └─ 7 …
    """
    depth, width = optional_limit("depth", depth), optional_limit("width", width, 1)
    budget = optional_limit("budget", budget, 1)
    page = page if page == inf else whole_number("page", page, 200)
    looks_further = show_pruned or (depth, width, budget) != (None, None, None)
    tree, heading = subject._tree_() if hasattr(type(subject), "_tree_") else (subject, "")
    if not is_tree(tree):
        if looks_further or tuple(path):
            raise TypeError("these options are for trees: draw game_tree(position)")
        if (card := card_of(subject)).title or card.parts or card.note_text:
            return _tree_picture(Sketch(card), heading, page)
        return portrait(subject, card)
    tree, names = follow(path, tree, show_pruned=show_pruned)
    if looks_further:
        levels = depth if depth is not None else inf if budget else _levels_on_a_screen(tree)
        limits = Limits(levels, width or 16, budget or 200, show_pruned=show_pruned)
    else:
        limits = Limits(_levels_on_a_screen(tree), 16, 64, page - 44)
    heading = f"after {', '.join(names)}" if names else heading
    return _tree_picture(sketch(tree, limits), heading, page)


def _tree_picture(root: Sketch, heading: str, page: float) -> Picture:
    title = svg.lines_of_text(wrap(heading, 100), fill=svg.MUTED)
    cards = [here.card for here in root.nodes() if here.card.style != "gap"]
    pruned = sum("pruned" in card.style for card in cards)
    alt = f"A tree with the root {printable(root.card.line())}; {plural(len(cards), 'node')} shown"
    alt += f", {pruned} of them pruned." if pruned else "."
    if best := [here.tag for here in root.nodes() if here.on_best_line and here.edge]:
        alt += f" The best line starts {', '.join(best)}."
    whole = svg.column([title, paged(root, page)], 12)
    return Picture(svg.document(whole, alt), alt, sketch_text(root), dot(root))


def _levels_on_a_screen(tree: TreeLike) -> int:
    level = Sketch(card_of(tree.label)).figure.height + DROP
    return max(1, min(5, round(560 / level) - 1))


def portrait(subject: Any, card: Card, caption: list[str] | None = None) -> Picture:
    """One value at full size: as a board if it has a grid, else from its text."""
    if caption is None:
        caption = [status(subject)] if is_position(subject) else []
    if not (is_position(subject) and card.grid):
        # A position's card may hold only a brief caption, which is meant for the nodes of a tree.
        caption = text_lines(str(subject) if is_position(subject) else card.text, 50, 100) + caption
    parts = [board(card.grid)] if card.grid else []
    alt = printable(_describe(card, caption))
    figure = svg.column([*parts, svg.lines_of_text(caption, 13)], 8)
    text = card.text if isinstance(subject, int) else str(subject)
    return Picture(svg.document(figure, alt), alt, printable(text), dot(Sketch(card)))


def _describe(card: Card, caption: list[str]) -> str:
    if not card.grid:
        return " ".join(caption)
    notes = [f"{cell.name} {cell.note}" for cell in card.grid.cells() if cell.note]
    return "; ".join([f"A board with the rows {card.grid.marks()}", *notes, *caption])


def status(position: Any) -> str:
    """Whose turn it is, or how the game ended."""
    if position.moves():
        mover = side_name(position, position.player) if position.player else "Chance"
        return f"{mover} to move"
    score = position.score()
    if not issubclass(type(score), Real):
        advice = ". Did you forget its return?" * (score is None)
        raise TypeError(f"score() must return a number, but it gave {score!r}{advice}")
    if score == 0:
        return "Draw"
    is_margin = scores_margin(position)
    return f"{side_name(position, score)} wins" + (f" by {number(abs(score))}" if is_margin else "")
