"""Choose the finite part of a lazy tree that a drawing will show.

A sketch forces the nodes that it shows, and one more for each mark that says "there is more
here", because only a look can tell. To show a best move it also passes over the moves before it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf
from typing import Any

from lazytree._support.edges import TreeLike, moves_and_children
from lazytree.drawing import svg
from lazytree.drawing.card import Card
from lazytree.drawing.card_svg import face
from lazytree.drawing.labels import card_of
from lazytree.drawing.text import one_line
from lazytree.kit.optional import move_namer, probability
from lazytree.kit.wording import number

_GAP = Card("…", style="gap")  # stands for siblings that were left out
_SPACE = 8


@dataclass(eq=False)
class Sketch:
    """A node to draw."""

    card: Card
    edge: str = ""
    on_best_line: bool = False
    children: list["Sketch"] = field(default_factory=list)
    more_below: bool = False
    odds: str = ""  # the probability of the edge, if the dice chose it
    continued_in: int | None = None  # the part of the picture that shows its children
    room: tuple[float, float] = 0, 0  # the least width and height to keep for it

    @cached_property
    def figure(self) -> svg.Figure:
        return face(self.card, on_best_line=self.on_best_line)

    @property
    def width(self) -> float:
        """What the node needs on its level."""
        return max(self.figure.width, self.room[0], svg.text_width(self.tag, 11) + 4) + _SPACE

    @property
    def tag(self) -> str:
        """What is written on the edge."""
        return one_line(self.edge, 16) + f" ({self.odds})" * bool(self.odds)

    @property
    def is_cut_short(self) -> bool:
        """Were any of this node's children left out?"""
        return self.more_below or any(child.card is _GAP for child in self.children)

    def nodes(self) -> Iterator["Sketch"]:
        """This node and all below it, parents first."""
        waiting = [self]
        while waiting:
            yield (here := waiting.pop())
            waiting.extend(reversed(here.children))


@dataclass(frozen=True)
class Limits:
    """How much to show: levels, children a node, nodes in all, and the pixels across a level."""

    depth: float
    width: float
    budget: float
    room: float = inf
    show_pruned: bool = False


def sketch(tree: TreeLike, limits: Limits) -> Sketch:
    """Take `tree` level by level, the best line first, until a limit is reached.

    Below a level that ran out of room it follows just one node: more would tangle the edges.
    """
    card = card_of(tree.label)
    root = Sketch(card, on_best_line=card.best is not None)
    level, depth, budget, is_crowded = [(root, tree)], 0, limits.budget - 1, False
    while level:
        below: list[tuple[Sketch, TreeLike]] = []
        room = limits.room
        for parent, subtree in sorted(level, key=lambda shown: not shown[0].on_best_line):
            has_children, most = parent.card.has_children, min(limits.width, budget)
            if limits.show_pruned and parent.card.unsearched is not None:
                has_children, subtree = None, parent.card.unsearched
            if has_children is False:
                continue
            fits = not below or (_left(room, [parent] * 3) >= 0 and not is_crowded)
            if depth < limits.depth and most > 0 and fits:
                family = _add_children(parent, subtree, most, room)
                below += family
                budget -= len(family)
                room = _left(room, parent.children)
            else:
                parent.more_below = has_children or any(True for _ in subtree.children)
        is_crowded |= limits.room < inf and any(parent.is_cut_short for parent, _ in level)
        level, depth = below, depth + 1
    return root


def _add_children(
    parent: Sketch, tree: TreeLike, most: float, room: float
) -> list[tuple[Sketch, TreeLike]]:
    """Give `parent` the first children that fit, keeping a place for one on the best line."""
    shown: list[tuple[Sketch, TreeLike]] = []
    wanted = parent.card.best if parent.on_best_line else None
    is_full = False
    for move, child in moves_and_children(tree):
        is_wanted = wanted is not None and move == wanted
        wanted = None if is_wanted else wanted
        places = 1 if wanted is None else 2
        is_full |= len(shown) + places > most
        if is_wanted or not is_full:
            drawn = branch(parent.card, child, on_best_line=is_wanted)
            is_full |= bool(shown) and _left(room, [drawn] * places) < 0
            if is_wanted or not is_full:
                parent.children.append(drawn)
                shown.append((drawn, child))
                room = _left(room, [drawn])
                continue
        if not parent.children or parent.children[-1].card is not _GAP:
            parent.children.append(Sketch(_GAP))
        if wanted is None:
            break
    return shown


def _left(room: float, nodes: list[Sketch]) -> float:
    """The room that these nodes leave. Text has no limit, and so need not draw them to measure."""
    return room if room == inf else room - sum(here.width for here in nodes)


def branch(parent: Card, child: TreeLike, *, on_best_line: bool = False) -> Sketch:
    """A child, with the move to it named, and marked on its board.

    Where no game can name the move, a single new mark gives the name of its cell.
    """
    card = card_of(child.label)
    grid, style = card.grid and card.grid.since(parent.grid), card.style
    card = replace(card, grid=grid, style="below pruned" if "pruned" in parent.style else style)
    if (move := _move_between(parent, card) if child.edge is None else child.edge) is None:
        new = [cell.name for cell in grid.cells() if cell.last] if grid else []
        return Sketch(card, new[0] if len(new) == 1 else "", on_best_line)
    odds = number(probability(parent.position, move)) if parent.is_chance else ""
    return Sketch(card, move_namer(parent.position)(move), on_best_line, odds=odds)


def _move_between(parent: Card, child: Card) -> Any:
    """The edge of a tree among the child's parts, or the one move that gives its position."""
    before, after = parent.position, child.position
    if after is not None and after is before:
        return None
    if child.main_part and child.main_part.move is not None:
        return child.main_part.move
    # Only a position that is a value is safe to play: any other may change in place.
    if after is None or type(before).__hash__ in (None, object.__hash__, type(None).__hash__):
        return None
    moves = [move for move in before.moves() if before.play(move) == after]
    return moves[0] if len(moves) == 1 else None
