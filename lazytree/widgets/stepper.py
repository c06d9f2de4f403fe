"""Step through a search."""

from typing import Any

import traitlets

from lazytree.drawing import svg
from lazytree.drawing.picture import Picture
from lazytree.search.stepping import Step, steps
from lazytree.tree import Tree
from lazytree.widgets.base import Widget, asset
from lazytree.widgets.frames import Frames, require_small
from lazytree.wording import number


class Stepper(Widget):
    """Go forward and back through alpha-beta on a small tree, or without `pruning`, minimax.

    The other options are those of `steps`. `index` is the step on show, and can be set.
    """

    _esm = asset("stepper.js")
    index = traitlets.Int(0).tag(sync=True)
    _frame = traitlets.Dict().tag(sync=True)

    def __init__(
        self, tree: Tree[Any], *, pruning: bool = True, index: int = 0, **options: Any
    ) -> None:
        require_small(tree)
        self.steps: tuple[Step, ...] = tuple(steps(tree, pruning=pruning, **options))
        self._pruning = pruning
        self._frames = Frames(tree, self.steps, windows=pruning)
        super().__init__()
        self.index = index
        self._show()

    @traitlets.validate("index")
    def _in_range(self, proposal: Any) -> int:
        return max(0, min(int(proposal["value"]), len(self.steps) - 1))

    @traitlets.observe("index")
    def _show(self, change: object = None) -> None:
        step = self.steps[self.index]
        self._frame = {
            "index": self.index,
            "count": len(self.steps),
            "svg": svg.document(self._frames.figure(self.index), step.sentence),
            "window": f"α = {number(step.alpha)}, β = {number(step.beta)}" if self._pruning else "",
            "sentence": step.sentence,
        }

    def picture(self) -> Picture:
        """The step on show, as a picture that can be saved."""
        return self._frames.picture(self.index)
