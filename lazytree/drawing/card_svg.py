"""One node of a tree as a picture."""

from textwrap import wrap

from lazytree.drawing import svg
from lazytree.drawing.card import Card, Part
from lazytree.drawing.grid_svg import thumbnail
from lazytree.drawing.svg import Figure
from lazytree.drawing.text import clip, text_lines
from lazytree.kit.wording import number

_PAD = 5
_LINE = 18  # A call or a note that has more characters than this takes several lines.
_SIGNS = {"max": "▲", "min": "▼", "chance": "●"}


def face(card: Card, *, on_best_line: bool = False) -> Figure:
    """The card in its frame: the label, then who moves and the value, then the small print."""
    if card.style == "gap":
        return Figure(svg.text(card.text, 7, 13, 18, fill=svg.MUTED), 14, 26)
    label = _label(card)
    if card.is_faint and label.body:
        label = label._replace(body=svg.element("g", label.body, opacity=0.6))
    has_two = card.grid and any(part.grid for part in card.result)  # boards, which must not touch
    inside = svg.column([label, _verdict(card), *_small_print(card)], 6 if has_two else 2)
    width, height = max(inside.width + 2 * _PAD, 26), max(inside.height + 2 * _PAD, 26)
    frame: dict[str, object] = {"fill": svg.PAPER, "stroke": svg.MUTED}
    if card.is_faint:
        frame |= {"fill": "#f3f4f6", "stroke": "#9aa1ac", "stroke_dasharray": "4 3"}
    elif card.style == "current":
        frame |= {"fill": svg.GOLD, "stroke": svg.INK, "stroke_width": 3, "aria_current": "step"}
    elif card.is_wrong:
        frame |= {"fill": "#fef1f1", "stroke": svg.RED, "stroke_width": 2.5}
    elif on_best_line:
        frame |= {"fill": "#effaf4", "stroke": svg.GREEN, "stroke_width": 2.5}
    corner = 13 if card.is_chance else 5  # Books draw a chance node round.
    body = inside.at((width - inside.width) / 2, (height - inside.height) / 2)
    return Figure(svg.box(0, 0, width, height, rx=corner, **frame) + body, width, height)


def _label(card: Card) -> Figure:
    main = card.main_part
    if not (card.title or card.parts):
        return _board(Part(text=card.text, grid=card.grid))
    if not main and len(card.face()) <= _LINE:
        return svg.lines_of_text([card.face()], 13)
    parts = [part._replace(grid=card.grid) if part is main else part for part in card.parts]
    boards = svg.row([_board(part) for part in parts if part.is_board], 4)
    words = "\n".join(_words(card) if card.title else []).replace("\nβ=", " β=").splitlines()
    return svg.column(
        [
            svg.lines_of_text([clip(card.title, 22)] if card.title else [], 11 if main else 13),
            boards,
            *(svg.lines_of_text(text_lines(line), 11, fill=svg.MUTED) for line in words),
        ],
        2,
    )


def _board(part: Part) -> Figure:
    return thumbnail(part.grid) if part.grid else svg.lines_of_text(text_lines(part.text), 13)


def _words(card: Card) -> list[str]:
    return [str(part) for part in card.parts if not part.is_board]


def _verdict(card: Card) -> Figure:
    """Who moves, and the value. In a plain tuple, that is whatever stands beside the board."""
    colour = svg.RULE if "pruned" in card.style else svg.SIDE_COLOUR.get(card.player)
    figures = [svg.lines_of_text([_SIGNS[card.role]], 14, fill=colour)] if card.role else []
    if card.parts and not card.title:
        figures.append(_bold(", ".join(_words(card))))
    if card.value_text and card.style != "pruned":
        figures.append(_bold(card.value_text.replace("mean ", "≈ ")))
    if any(part.grid for part in card.result):
        figures += [_bold("→"), *(_board(p) if p.grid else _bold(str(p)) for p in card.result)]
    elif card.result:
        figures.append(_bold(card.ending_text))
    return svg.row(figures, 4)


def _bold(words: str) -> Figure:
    return svg.lines_of_text(text_lines(words), 13, font_weight="bold")


def _small_print(card: Card) -> list[Figure]:
    lines = [f"[{number(card.window[0])}, {number(card.window[1])}]"] if card.window else []
    if lines and len(lines[0]) > 11:
        lines = lines[0].split()
    if card.visits_text:
        lines.append(card.visits_text)
    notes = [line for note in card.note_text.splitlines() for line in wrap(note, _LINE)]
    return [
        svg.lines_of_text(lines, 11, fill=svg.MUTED),
        svg.lines_of_text(text_lines(card.error), 11, fill=svg.RED),
        svg.lines_of_text(notes, 11, fill=svg.RED if card.is_wrong else svg.MUTED),
    ]
