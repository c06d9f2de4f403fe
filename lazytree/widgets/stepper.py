"""Step through a search, or through the calls of a function."""

from html import escape
from itertools import islice
from typing import Any

import traitlets
from more_itertools import ilen

from lazytree.calling import Call
from lazytree.drawing import svg
from lazytree.drawing.picture import Picture, image_html
from lazytree.drawing.text import one_line, printable
from lazytree.traversals import walk
from lazytree.tree import Tree, require_tree
from lazytree.widgets.call_steps import CallSteps
from lazytree.widgets.frames import MAX_NODES, Frames, Run
from lazytree.widgets.quiz import Question
from lazytree.widgets.search_steps import SearchSteps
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
        self._run = _run_of(tree, options if pruning is None else {**options, "pruning": pruning})
        self.steps, self._frames = self._run.steps, Frames(tree, self._run)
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
        if not self.quiz or self.index + 1 == len(self.steps):
            return None
        return self._run.question(*self.steps[self.index : self.index + 2])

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
            "heading": self._run.heading(step),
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


def _run_of(tree: Tree[Any], options: dict[str, Any]) -> Run:
    is_calls = isinstance(require_tree(tree).label, Call)
    if ilen(islice(walk(tree), MAX_NODES + 1)) > MAX_NODES:
        raise ValueError(
            f"the stepper draws the whole tree, so it takes at most {MAX_NODES} nodes: "
            + "give the function a smaller problem, or " * is_calls
            + "cut this one down with prune(depth, tree) or narrow(width, tree)"
        )
    if is_calls and options:
        raise TypeError(f"{', '.join(options)} is for a search: these calls have already been made")
    return CallSteps(tree) if is_calls else SearchSteps(tree, **options)
