"""Step through a search."""

from html import escape
from typing import Any

import traitlets

from lazytree._support.wording import number
from lazytree.drawing import svg
from lazytree.drawing.labels import card_of
from lazytree.drawing.picture import Picture, image_html
from lazytree.drawing.text import one_line, printable
from lazytree.search.stepping import Step, steps
from lazytree.traversals import walk
from lazytree.tree import Tree
from lazytree.widgets.base import Widget, asset
from lazytree.widgets.frames import Frames, require_small
from lazytree.widgets.quiz import Question, question_at


class Stepper(Widget):
    """Go forward and back through alpha-beta on a small tree, or without `pruning`, minimax.

    A tree with dice cannot be pruned, so for that it is expectiminimax. The other options are
    those of `steps`. `index` is the step on show. With `quiz`, the student is asked to predict
    each value and each cut-off, and is told if they are right. Both can be set.
    """

    _esm = asset("live.js", "stepper.js")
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
        require_small(tree)
        if pruning is None:
            pruning = not any(card_of(label).is_chance for label in walk(tree))
        self.steps: tuple[Step, ...] = tuple(steps(tree, pruning=pruning, **options))
        self._tree, self._pruning = tree, pruning
        self._frames = Frames(tree, self.steps, windows=pruning)
        self._first_tries: dict[int, bool] = {}  # Was each step's question answered rightly?
        self._verdict = "", ""  # Its words, and its tone.
        super().__init__()
        self.index, self.quiz = index, quiz
        self._show()

    def picture(self) -> Picture:
        """The step on show, as a picture that can be saved."""
        return self._frames.picture(self.index)

    @traitlets.validate("index")
    def _in_range(self, proposal: Any) -> int:
        return max(0, min(int(proposal["value"]), len(self.steps) - 1))

    def _question(self) -> Question | None:
        if not self.quiz:
            return None
        return question_at(self.index, self.steps, self._tree, pruning=self._pruning)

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
        step, question, tries = self.steps[self.index], self._question(), self._first_tries
        (verdict, tone), self._verdict = self._verdict, ("", "")
        self._frame = {
            "index": self.index,
            "count": len(self.steps),
            "svg": svg.document(self._frames.figure(self.index), step.sentence),
            "window": f"α = {number(step.alpha)}, β = {number(step.beta)}" if self._pruning else "",
            "sentence": printable(step.sentence),
            "is_quiz": self.quiz,
            "question": question and {"prompt": question.prompt, "choices": question.choices},
            "verdict": verdict,
            "tone": tone,
            "score": f"{sum(tries.values())} of {len(tries)} right" if tries and self.quiz else "",
        }
        self._keep_still()

    def _still(self) -> tuple[str, str]:
        """The whole tree, shrunk if need be, so that the current node is sure to be in view."""
        words = self._frames.caption(self.index)
        image = image_html(self._frame["svg"].encode(), "image/svg+xml", words, shrink=True)
        return f"<p>{escape(words)}</p>{image}", self._frames.text(self.index)
