"""The stepper's pictures: one for each step, all on the same layout."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from textwrap import wrap
from typing import Any, Protocol

from lazytree.drawing import svg
from lazytree.drawing.card import Card, Style
from lazytree.drawing.card_svg import face
from lazytree.drawing.dot import dot
from lazytree.drawing.outline import sketch_text
from lazytree.drawing.picture import Picture
from lazytree.drawing.sketch import Limits, Sketch, sketch
from lazytree.drawing.text import printable
from lazytree.drawing.tree_svg import diagram, key
from lazytree.tree import Tree
from lazytree.widgets.quiz import Question

MAX_NODES = 200
Path = tuple[int, ...]


class Run(Protocol):
    """What a stepper goes through. Each step has a `kind`, a `path` and a `sentence`."""

    @property
    def steps(self) -> Sequence[Any]: ...
    def card(self, card: Card, step: Any, /) -> Card: ...
    def heading(self, step: Any, /) -> str: ...
    def question(self, now: Any, then: Any, /) -> Question | None: ...


class Frames:
    """Draws the whole tree as it stands after any step."""

    def __init__(self, tree: Tree[Any], run: Run) -> None:
        self._run, self._steps = run, run.steps
        self._tree = sketch(tree, Limits(MAX_NODES, MAX_NODES, MAX_NODES + 1))
        self._faces: dict[object, svg.Figure] = {}
        # Each node keeps room for the largest that it gets, so that nothing jumps about.
        for step in run.steps:
            here = reduce(lambda parent, at: parent.children[at], step.path, self._tree)
            _, width, height = face(run.card(here.card, step))
            here.room = max(width, here.room[0]), max(height, here.room[1])
        updates = [index for index, step in enumerate(run.steps) if step.kind == "update"]
        moments = 0, *updates[:1], len(run.steps) - 1  # Between them they use nearly every sign.
        self._signs = [here for index in moments for here in self._sketch(index).nodes()]

    def figure(self, index: int) -> svg.Figure:
        drawn = diagram(self._sketch(index))
        return svg.column([drawn, key(self._signs, drawn.width)], 12)

    def caption(self, index: int) -> str:
        return printable(f"Step {index + 1} of {len(self._steps)}. {self._steps[index].sentence}")

    def text(self, index: int) -> str:
        return f"{sketch_text(self._sketch(index))}\n{self.caption(index)}"

    def picture(self, index: int) -> Picture:
        """The frame, with its sentence underneath."""
        words, root = self.caption(index), self._sketch(index)
        whole = svg.column([self.figure(index), svg.lines_of_text(wrap(words, 70), 13)], 12)
        return Picture(svg.document(whole, words), words, self.text(index), dot(root))

    def _sketch(self, index: int) -> Sketch:
        past = self._steps[: index + 1]
        latest = {step.path: step for step in past}
        cuts = {step.path for step in past if step.kind == "cut"}

        def annotated(bare: Sketch, path: Path, if_unvisited: Style) -> Sketch:
            style: Style = "plain" if path in latest else if_unvisited
            style = "current" if path == past[-1].path else style
            card = replace(self._run.card(bare.card, latest.get(path)), style=style)
            below: Style = "below pruned" if "pruned" in style else "unseen"
            below = "pruned" if path in cuts else below
            children = [annotated(n, (*path, at), below) for at, n in enumerate(bare.children)]
            here = replace(bare, card=card, children=children)
            # A step changes a node or two, so the faces of the rest are kept.
            look = path, style, *card.facts()
            here.figure = self._faces[look] = self._faces.get(look) or here.figure
            return here

        return annotated(self._tree, (), "unseen")
