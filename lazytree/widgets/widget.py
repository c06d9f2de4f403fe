"""What the widgets share: messages from the browser, and a still picture for when none can come.

A notebook cannot save a live widget. So each one is shown as three outputs: a note that asks for
the cell to be run, the widget, and a still that is replaced at every change. The widget hides the
other two for just as long as its kernel answers; see `connection.js`.
"""

from collections.abc import Callable
from importlib.resources import files
from typing import Any
from uuid import uuid4

import traitlets
from anywidget import AnyWidget
from IPython import display

_VIEW = "application/vnd.jupyter.widget-view+json"
_NOTE = "A still picture. To use it, run this cell and wait for any others to finish."
# This hides whatever stands between a note and its still, unless it is a live widget. That may be
# an error message. It needs only that outputs follow one another as siblings in the page.
_HIDE_UNLESS_LIVE = (
    ":has(.lazytree-needs-run):not(:has(.lazytree-still)) + "
    ":has(+ * .lazytree-still):not(:has(.lazytree-live, .lazytree-still)) { display: none }"
)
_publish: Callable[..., object] = display.display


def asset(*names: str) -> str:
    """The text of some of this folder's files, joined."""
    return "\n".join(files(__package__).joinpath(name).read_text("utf-8") for name in names)


class Widget(AnyWidget):
    """A widget that keeps a still picture of its present state in the notebook."""

    _css = asset("widgets.css")
    _name = traitlets.Unicode().tag(sync=True)  # The still's class in HTML, and its display id.

    def __init__(self) -> None:
        self._is_shown = False
        super().__init__(_name=f"lazytree-{uuid4().hex}")
        self.on_msg(self._receive)

    def _act(self, message: dict[str, Any]) -> None:
        """Do what the browser asks."""
        raise NotImplementedError

    def _still(self) -> tuple[str, str]:
        """The state on show, as HTML and as text."""
        raise NotImplementedError

    def _receive(self, _: object, message: dict[str, Any], buffers: object) -> None:
        match message["action"]:
            case "hello" | "ping":
                self.send({"answers": message["action"]})
            case "still":
                self._keep_still()
            case _:
                self._act(message)

    def _keep_still(self) -> None:
        if self._is_shown and self.comm:
            _publish(self._still_output(), raw=True, display_id=self._name, update=True)

    def _still_output(self) -> dict[str, str]:
        html, text = self._still()
        still = f'<div class="lazytree-still {self._name}">{html}</div>'
        return {"text/html": still, "text/plain": text}

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return data | self._still_output(), metadata

    def _ipython_display_(self) -> None:
        if not self.comm:
            words = f"This {type(self).__name__} has been closed. Make a new one."
            _publish({"text/plain": words}, raw=True)
            return
        data, _ = self._repr_mimebundle_()
        note = f'<p class="lazytree-needs-run {self._name}"><i>{_NOTE}</i></p>'
        style = f"<style>{_HIDE_UNLESS_LIVE}</style>"
        _publish({"text/html": note + style, "text/plain": _NOTE}, raw=True)
        _publish({_VIEW: data.pop(_VIEW), "text/plain": ""}, raw=True)
        _publish(data, raw=True, display_id=self._name)
        self._is_shown = True
