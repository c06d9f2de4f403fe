"""The stepper's pictures: one for each step, all on the same layout."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

from lazytree.drawing import svg
from lazytree.drawing.card import Card, Style
from lazytree.drawing.card_svg import face
from lazytree.drawing.sketch import Limits, Sketch, sketch
from lazytree.drawing.tree_svg import diagram, key
from lazytree.tree import Tree
from lazytree.widgets.scenes import Path, Scene

MAX_NODES = 200


class Frames:
    """Draws the whole tree as it stands after any step."""

    def __init__(self, tree: Tree[Any], scenes: Sequence[Scene]) -> None:
        self._scenes = scenes
        self._tree = sketch(tree, Limits(MAX_NODES, MAX_NODES, MAX_NODES + 1))
        self._faces: dict[object, svg.Figure] = {}
        # Each node keeps room for the largest that it gets, so that nothing jumps about.
        for scene in scenes:
            here = reduce(lambda parent, at: parent.children[at], scene.path, self._tree)
            _, width, height = face(_after(scene, here.card))
            here.room = max(width, here.room[0]), max(height, here.room[1])
        updates = [index for index, scene in enumerate(scenes) if scene.kind == "update"]
        moments = 0, *updates[:1], len(scenes) - 1  # Between them they use nearly every sign.
        self._signs = [here for index in moments for here in self.sketch(index).nodes()]

    def figure(self, index: int) -> svg.Figure:
        drawn = diagram(self.sketch(index))
        return svg.column([drawn, key(self._signs, drawn.width)], 12)

    def sketch(self, index: int) -> Sketch:
        past = self._scenes[: index + 1]
        latest = {scene.path: scene for scene in past}
        cuts = {scene.path for scene in past if scene.kind == "cut"}

        def annotated(bare: Sketch, path: Path, if_unvisited: Style) -> Sketch:
            style: Style = "plain" if path in latest else if_unvisited
            style = "current" if path == past[-1].path else style
            card = replace(_after(latest.get(path), bare.card), style=style)
            below: Style = "below pruned" if "pruned" in style else "unseen"
            below = "pruned" if path in cuts else below
            children = [annotated(n, (*path, at), below) for at, n in enumerate(bare.children)]
            here = replace(bare, card=card, children=children)
            # A step changes a node or two, so the faces of the rest are kept.
            look = path, style, *card.facts()
            here.figure = self._faces[look] = self._faces.get(look) or here.figure
            return here

        return annotated(self._tree, (), "unseen")


def _after(latest: Scene | None, card: Card) -> Card:
    """A node's card after its latest step. A call still to come has only its name and boards."""
    if latest:
        return card.annotated(latest.changes)
    if not card.ending_text:
        return card
    boards = tuple(part for part in card.parts if part.is_board)
    return replace(card, parts=boards, result=(), error="") if boards else Card(card.title)
