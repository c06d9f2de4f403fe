"""Step through a search, or through the calls of a function."""

from collections.abc import Sequence
from html import escape
from itertools import islice
from textwrap import wrap
from typing import Any

import traitlets
from more_itertools import ilen

from lazytree.calling import Call
from lazytree.drawing import svg
from lazytree.drawing.dot import dot
from lazytree.drawing.labels import card_of
from lazytree.drawing.outline import sketch_text
from lazytree.drawing.picture import Picture, image_html
from lazytree.drawing.text import one_line, printable
from lazytree.search.stepping import Step, steps
from lazytree.traversals import walk
from lazytree.tree import Tree, require_tree
from lazytree.widgets.frames import MAX_NODES, Frames
from lazytree.widgets.quiz import Question
from lazytree.widgets.scenes import Scene, call_scenes, search_scenes
from lazytree.widgets.widget import Widget, asset


class Stepper(Widget):
    """Go forward and back through a search of a small tree, or through the run that `calls` gave.

    The search is alpha-beta, minimax without `pruning`, or expectiminimax if the tree has dice. Its
    other options are those of `steps`. `index` is the step on show. With `quiz`, the student is
    asked for each value and each cut-off, and is told if they are right. Both can be set.
    """

    _esm = asset("keys.js", "connection.js", "stepper.js")
    index = traitlets.Int(0).tag(sync=True)
    quiz = traitlets.Bool(False).tag(sync=True)
    _frame = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        tree: Tree[Any],
        *,
        pruning: bool | None = None,
        index: int = 0,
        quiz: bool = False,
        **options: Any,
    ) -> None:
        self.steps, self._scenes = _steps_and_scenes(require_tree(tree), pruning, options)
        self._frames = Frames(tree, self._scenes)
        self._first_tries: dict[int, bool] = {}  # Was each step's question answered rightly?
        self._verdict = "", ""  # Its words, and its tone.
        super().__init__()
        self.index, self.quiz = index, quiz
        self._show()

    def picture(self) -> Picture:
        """The step on show, as a picture that can be saved."""
        words, root = self._caption(), self._frames.sketch(self.index)
        below = svg.lines_of_text(wrap(words, 70), 13)
        whole = svg.document(svg.column([self._frames.figure(self.index), below], 12), words)
        return Picture(whole, words, f"{sketch_text(root)}\n{words}", dot(root))

    def _caption(self) -> str:
        return f"Step {self.index + 1} of {len(self.steps)}. {self._frame['sentence']}"

    @traitlets.validate("index")
    def _in_range(self, proposal: Any) -> int:
        return max(0, min(int(proposal["value"]), len(self.steps) - 1))

    def _question(self) -> Question | None:
        is_asking = self.quiz and self.index + 1 < len(self.steps)
        return self._scenes[self.index + 1].question if is_asking else None

    def _act(self, message: dict[str, Any]) -> None:
        """Mark an answer, and go on to the step that explains it."""
        question, reply = self._question(), message["reply"]
        if question is None or message["index"] != self.index:
            return
        try:
            is_right = question.is_right(reply)
        except ValueError as advice:
            self._verdict = str(advice), ""
            self._show()
            return
        self._first_tries.setdefault(self.index, is_right)
        opening = "✓ Right:" if is_right else f"✗ Not “{one_line(reply, 20)}”:"
        self._verdict = f"{opening} {question.reason}.", "right" if is_right else "wrong"
        self.index += 1

    @traitlets.observe("index", "quiz")
    def _show(self, change: object = None) -> None:
        scene, question, tries = self._scenes[self.index], self._question(), self._first_tries
        (verdict, tone), self._verdict = self._verdict, ("", "")
        self._frame = {
            "index": self.index,
            "count": len(self.steps),
            "svg": svg.document(self._frames.figure(self.index), scene.sentence),
            "heading": scene.heading,
            "sentence": printable(scene.sentence),
            "is_quiz": self.quiz,
            "question": question and {"prompt": question.prompt, "choices": question.choices},
            "verdict": verdict,
            "tone": tone,
            "score": f"{sum(tries.values())} of {len(tries)} right" if tries and self.quiz else "",
        }
        self._keep_still()

    def _still(self) -> tuple[str, str]:
        """The whole tree, shrunk if need be, so that the current node is sure to be in view."""
        words, text = self._caption(), sketch_text(self._frames.sketch(self.index))
        image = image_html(self._frame["svg"].encode(), "image/svg+xml", words, shrink=True)
        return f"<p>{escape(words)}</p>{image}", f"{text}\n{words}"


def _steps_and_scenes(
    tree: Tree[Any], pruning: bool | None, options: dict[str, Any]
) -> tuple[Sequence[Step | Scene], Sequence[Scene]]:
    is_calls = isinstance(tree.label, Call)
    if ilen(islice(walk(tree), MAX_NODES + 1)) > MAX_NODES:
        raise ValueError(
            f"the stepper draws the whole tree, so it takes at most {MAX_NODES} nodes: "
            + "give the function a smaller problem, or " * is_calls
            + "cut this one down with prune(depth, tree) or narrow(width, tree)"
        )
    if is_calls:
        if given := [*options, *["pruning"] * (pruning is not None)]:
            raise TypeError(f"{given[0]} is for a search: these calls have already been made")
        return (scenes := tuple(call_scenes(tree))), scenes
    if pruning is None:
        pruning = not any(card_of(label).is_chance for label in walk(tree))
    taken = tuple(steps(tree, pruning=pruning, **options))
    return taken, tuple(search_scenes(tree, taken, pruning=pruning))
