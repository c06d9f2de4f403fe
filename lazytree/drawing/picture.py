"""A finished picture, and the ways to get it out."""

from base64 import b64encode
from dataclasses import dataclass, field
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

from lazytree.drawing.text import printable


@dataclass(frozen=True)
class Picture:
    """What `draw` returns: it shows itself in a notebook, prints as `text`, and can be saved."""

    svg: str = field(repr=False)
    alt: str
    text: str = field(repr=False)
    dot: str = field(repr=False)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the picture to a file: as SVG, DOT or text, according to the file's suffix."""
        forms = {".svg": self.svg, ".dot": self.dot, ".gv": self.dot, ".txt": self.text + "\n"}
        suffix = Path(path).suffix.lower()
        if suffix not in forms:
            raise ValueError(f"cannot save {str(path)!r}: the name must end in {', '.join(forms)}")
        Path(path).write_text(forms[suffix], encoding="utf-8")

    def __str__(self) -> str:
        return self.text

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self.text)

    def _repr_html_(self) -> str:
        return image_html(self.svg.encode(), "image/svg+xml", self.alt)


def image_html(image: bytes, media_type: str, alt: str) -> str:
    """An image as HTML that even an untrusted notebook shows: it drops <svg>, but keeps <img>.

    One that is too wide scrolls, since shrinking it would make its text unreadable.
    """
    source = f"data:{media_type};base64,{b64encode(image).decode()}"
    tag = f'<img src="{source}" alt="{escape(printable(alt))}" style="max-width:none">'
    return f'<div style="overflow-x:auto">{tag}</div>'
