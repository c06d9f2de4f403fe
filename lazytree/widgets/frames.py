"""The stepper's pictures: one for each step, all on the same layout."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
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
        cards = dict(_cards(self._tree, ()))
        # Each node keeps room for the largest that it gets, so that nothing jumps about.
        self._room = {path: face(run.card(card, None)) for path, card in cards.items()}
        for step in run.steps:
            now, (_, width, height) = face(run.card(cards[step.path], step)), self._room[step.path]
            self._room[step.path] = svg.Figure("", max(width, now.width), max(height, now.height))
        updates = [index for index, step in enumerate(run.steps) if step.kind == "update"]
        moments = 0, *updates[:1], len(run.steps) - 1  # Between them they use nearly every sign.
        self._signs = [here for index in moments for here in self._sketch(index)[0].nodes()]

    def figure(self, index: int) -> svg.Figure:
        root, paths = self._sketch(index)
        room = {here: self._room[path] for here, path in paths.items()}
        drawn = diagram(root, lambda here: self._face(here, paths[here]), room)
        return svg.column([drawn, key(self._signs, drawn.width)], 12)

    def _face(self, here: Sketch, path: Path) -> svg.Figure:
        """A step changes a node or two, so the faces of the rest are kept."""
        assert here.card
        look = path, here.card.style, *here.card.facts()
        if look not in self._faces:
            self._faces[look] = face(here.card)
        return self._faces[look]

    def caption(self, index: int) -> str:
        return printable(f"Step {index + 1} of {len(self._steps)}. {self._steps[index].sentence}")

    def text(self, index: int) -> str:
        return f"{sketch_text(self._sketch(index)[0])}\n{self.caption(index)}"

    def picture(self, index: int) -> Picture:
        """The frame, with its sentence underneath."""
        words, (root, _) = self.caption(index), self._sketch(index)
        whole = svg.column([self.figure(index), svg.lines_of_text(wrap(words, 70), 13)], 12)
        return Picture(svg.document(whole, words), words, self.text(index), dot(root))

    def _sketch(self, index: int) -> tuple[Sketch, dict[Sketch, Path]]:
        past = self._steps[: index + 1]
        latest = {step.path: step for step in past}
        cuts = {step.path for step in past if step.kind == "cut"}
        paths: dict[Sketch, Path] = {}

        def annotated(bare: Sketch, path: Path) -> Sketch:
            assert bare.card
            card = self._run.card(bare.card, latest.get(path))
            if path not in latest:
                card = replace(card, style=_style_of_unvisited(path, cuts, latest))
            elif path == past[-1].path:
                card = replace(card, style="current")
            children = [annotated(child, (*path, at)) for at, child in enumerate(bare.children)]
            paths[here := replace(bare, card=card, children=children)] = path
            return here

        return annotated(self._tree, ()), paths


def _cards(here: Sketch, path: Path) -> Iterator[tuple[Path, Card]]:
    assert here.card
    yield path, here.card
    for index, child in enumerate(here.children):
        yield from _cards(child, (*path, index))


def _style_of_unvisited(path: Path, cuts: Container[Path], visited: Container[Path]) -> Style:
    if path[:-1] in cuts:
        return "pruned"
    above = (path[:end] for end in range(1, len(path)))
    is_cut_off = any(up[:-1] in cuts and up not in visited for up in above)
    return "below pruned" if is_cut_off else "unseen"
