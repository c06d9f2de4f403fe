"""What the widgets share: their style sheet, and a picture for when no kernel is there."""

from importlib.resources import files
from typing import Any
from uuid import uuid4

from anywidget import AnyWidget
from IPython.display import publish_display_data

from lazytree.drawing.picture import Picture

_VIEW = "application/vnd.jupyter.widget-view+json"
# Where the next output is a widget that did not come to life, this hides its error message.
_HIDE_THE_DEAD = (
    "<style>.jp-OutputArea-child:has(.lazytree-still) + .jp-OutputArea-child"
    ":has(.jupyter-widgets):not(:has(.lazytree-widget)) {display: none}</style>"
)


def asset(name: str) -> str:
    """The text of one of this folder's files."""
    return files("lazytree.widgets").joinpath(name).read_text(encoding="utf-8")


class Widget(AnyWidget):
    """A widget that also leaves a still picture of itself in the notebook."""

    def __init__(self) -> None:
        self._still = f"lazytree-still-{uuid4().hex}"
        self._css = f"{asset('widgets.css')}.{self._still} {{ display: none; }}"
        super().__init__()

    def picture(self) -> Picture:
        """What the widget shows now, as a picture that can be saved."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        still = self.picture()
        return {**data, "text/html": still._repr_html_(), "text/plain": still.text}, metadata

    def _ipython_display_(self) -> None:
        # JupyterLab prefers a dead widget to the picture in the same output. So the picture goes
        # out by itself, and the style sheet of the live widget hides it.
        data, _ = self._repr_mimebundle_()
        still = f'<div class="lazytree-still {self._still}">{data["text/html"]}</div>'
        display: Any = publish_display_data
        display({"text/html": still + _HIDE_THE_DEAD, "text/plain": data["text/plain"]})
        display({_VIEW: data[_VIEW], "text/plain": ""})
