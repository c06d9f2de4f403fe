"""What the widgets share: their style sheet, and a picture for when no kernel is there."""

from importlib.resources import files
from typing import Any

from anywidget import AnyWidget

from lazytree.drawing.picture import Picture


def asset(name: str) -> str:
    """The text of one of this folder's files."""
    return files("lazytree.widgets").joinpath(name).read_text(encoding="utf-8")


class Widget(AnyWidget):
    """A widget that also leaves a still picture of itself in the notebook."""

    _css = asset("widgets.css")

    def picture(self) -> Picture:
        """What the widget shows now, as a picture that can be saved."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        still = self.picture()
        return {**data, "text/html": still._repr_html_(), "text/plain": still.text}, metadata
