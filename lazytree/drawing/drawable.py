"""The notebook's display hooks. They load the drawing code only when they are called."""


class Drawable:
    """Mix this in, and a value draws itself when it ends a notebook cell."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        from lazytree.drawing.display import draw

        return draw(self)._repr_html_()

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        from lazytree.drawing.text import printable

        return {"text/plain": printable(str(self)), "text/html": self._repr_html_()}
