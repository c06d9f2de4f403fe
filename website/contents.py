"""The page that the site opens on. It is plain HTML, so it shows before any Python has loaded."""

import re
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote

import nbformat
from markdown_it import MarkdownIt

_PAGE = Template(Path(__file__).with_name("contents.html").read_text(encoding="utf-8"))
_MARKDOWN = MarkdownIt("zero").enable(["emphasis", "backticks"])
_SHORT = 90  # a summary takes whole sentences until it has this many characters


def contents_page(folder: Path) -> str:
    """A link to each notebook in the folder, and then to each of its solutions."""

    def items(notebooks: Path) -> str:
        return "\n".join(_item(path, folder) for path in sorted(notebooks.glob("*.ipynb")))

    solutions = items(folder / "solutions")
    return _PAGE.substitute(
        lessons=items(folder), solutions=solutions and f"<h2>Solutions</h2>\n<ul>{solutions}</ul>"
    )


def _item(path: Path, folder: Path) -> str:
    cells = nbformat.read(path, 4).cells
    prose = "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    opening = re.match(r"\s*# +(.+)\s*((?:[^#\n].*\n?)*)", prose)
    title, paragraph = opening.groups() if opening else (path.stem, "")
    link = escape(f"lab/index.html?path={quote(path.relative_to(folder).as_posix())}")
    title, summary = map(_MARKDOWN.renderInline, (title, _first_sentences(paragraph)))
    return f'<li><a href="{link}">{title}</a> {summary}</li>'


def _first_sentences(paragraph: str) -> str:
    words = re.sub(r"\[(.*?)\]\(.*?\)", r"\1", " ".join(paragraph.split()))  # a link's words only
    enough = re.match(rf".{{{_SHORT},}}?[.?!](?= |$)", words)
    return enough[0] if enough else words
