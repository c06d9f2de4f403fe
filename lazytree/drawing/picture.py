"""A finished picture, and the ways to get it out."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from lazytree.drawing.tex import tex
from lazytree.drawing.text import printable
from lazytree.kit.arguments import needs_extra


@dataclass(frozen=True)
class Picture:
    """What `draw` returns: it shows itself in a notebook, prints as `text`, and can be saved."""

    svg: str = field(repr=False)
    alt: str
    text: str = field(repr=False)
    dot: str = field(repr=False)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the picture in the form that the file's suffix names.

        That is .svg, .png, .pdf, .tex (TikZ), .dot or .gv (Graphviz), or .txt. PNG and PDF need the
        `export` extra.
        """
        forms: dict[str, Callable[[], str | bytes]] = {
            ".svg": lambda: self.svg,
            ".png": lambda: _rendered(self.svg, "png"),
            ".pdf": lambda: _rendered(self.svg, "pdf"),
            ".tex": lambda: tex(self.svg),
            ".dot": lambda: self.dot,
            ".gv": lambda: self.dot,
            ".txt": lambda: self.text + "\n",
        }
        suffix = Path(path).suffix.lower()
        if suffix not in forms:
            raise ValueError(f"cannot save {str(path)!r}: the name must end in {', '.join(forms)}")
        content = forms[suffix]()  # Made first, so that a failure leaves an older file as it was.
        Path(path).write_bytes(content.encode() if isinstance(content, str) else content)

    def __str__(self) -> str:
        return self.text

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self.text)

    def _repr_html_(self) -> str:
        return image_html(self.svg.encode(), "image/svg+xml", self.alt)


def _rendered(svg: str, form: Literal["png", "pdf"]) -> bytes:
    """Typst does this with no other program installed, and carries the font that we ask for."""
    with needs_extra("export"):
        import typst

    page = b"#set page(width: auto, height: auto, margin: 0pt)\n#image(bytes(sys.inputs.svg))"
    content: bytes = typst.compile(page, format=form, ppi=192, sys_inputs={"svg": svg})
    return content


def image_html(image: bytes, media_type: str, alt: str, *, shrink: bool = False) -> str:
    """An image as HTML that even an untrusted notebook shows: it drops <svg>, but keeps <img>.

    One that is too wide scrolls, which keeps its text readable, unless it is told to `shrink`.
    """
    source = f"data:{media_type};base64,{b64encode(image).decode()}"
    most = "100%" if shrink else "none"
    tag = f'<img src="{source}" alt="{escape(printable(alt))}" style="max-width:{most}">'
    return f'<div style="overflow-x:auto">{tag}</div>'
