"""The page that the site opens on. It is plain HTML, so it shows before any Python has loaded."""

import re
from collections.abc import Iterable
from pathlib import Path
from string import Template
from urllib.parse import quote

import nbformat
from markdown_it import MarkdownIt

OWN_PROGRAM = "check-your-program.ipynb"
_PAGE = Template(Path(__file__).with_name("contents.html").read_text(encoding="utf-8"))
_MARKDOWN = MarkdownIt("zero").enable(["emphasis", "backticks"])
_SHORT = 90  # a summary takes whole sentences until it has this many characters
_ROUTES = {
    "Functional programming": (1, 2, 12, 3, 4),
    "The timing lab": (2, 3, 4, 5, 7),
    "Testing": (1, 3, 6, 8),
}


def contents_page(folder: Path, *, routes: bool = False) -> str:
    """The course's `routes`, a link to each notebook in the folder, and then any solutions."""

    def section(heading: str, notebooks: Iterable[Path]) -> str:
        items = "\n".join(_item(path, folder) for path in sorted(notebooks))
        return items and f"<h2>{heading}</h2>\n<ul>{items}</ul>"

    own_program = set(folder.glob(OWN_PROGRAM))
    return _PAGE.substitute(
        own_program="".join(
            f"<p>{_link(path, folder)}: {_about(path)[1]}</p>" for path in own_program
        ),
        routes=_routes(folder) if routes else "",
        lessons=section("Lessons", set(folder.glob("*.ipynb")) - own_program),
        solutions=section("Solutions", folder.glob("solutions/*.ipynb")),
    )


def _routes(folder: Path) -> str:
    def links(numbers: tuple[int, ...]) -> str:
        found = (path for n in numbers for path in folder.glob(f"{n:02}-*.ipynb"))
        return " → ".join(_link(path, folder) for path in found)

    rows = (f"<dt>{name}</dt><dd>{links(each)}</dd>" for name, each in _ROUTES.items())
    return f"<h2>Short routes</h2>\n<dl>{''.join(rows)}</dl>"


def _item(path: Path, folder: Path) -> str:
    return f"<li>{_link(path, folder)} {_about(path)[1]}</li>"


def _link(path: Path, folder: Path) -> str:
    address = f"notebooks/index.html?path={quote(path.relative_to(folder).as_posix())}"
    return f'<a href="{address}">{_about(path)[0]}</a>'


def _about(path: Path) -> tuple[str, str]:
    """A notebook's title and summary, as HTML."""
    cells = nbformat.read(path, 4).cells
    prose = "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    opening = re.match(r"\s*# +(.+)\s*((?:[^#\n].*\n?)*)", prose)
    title, paragraph = opening.groups() if opening else (path.stem, "")
    return _MARKDOWN.renderInline(title), _MARKDOWN.renderInline(_first_sentences(paragraph))


def _first_sentences(paragraph: str) -> str:
    words = re.sub(r"\[(.*?)\]\(.*?\)", r"\1", " ".join(paragraph.split()))  # a link's words only
    enough = re.match(rf".{{{_SHORT},}}?[.?!](?= |$)", words)
    return enough[0] if enough else words
