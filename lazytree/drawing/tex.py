"""A picture as TikZ, translated from its SVG so that the two always agree.

It knows just the few elements that `svg.py` writes. A pixel becomes a point, at a scale of 0.75,
or at a smaller one if the picture would be too large for TeX.
"""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring

_DOCUMENT = r"""% Compile this file by itself. Or copy the four lines after
% \documentclass into your own preamble, add \usepackage{standalone}, and \input it.
% A tree of over 600 boards may need more memory than pdfLaTeX has: then use LuaLaTeX.
\documentclass{standalone}
\usepackage{amssymb, iftex, tikz}
\usetikzlibrary{svg.path}
\ifPDFTeX \usepackage[T1]{fontenc} \fi
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\begin{document}%
\begin{tikzpicture}[x=1pt, y=1pt, scale=0.75, yscale=-1, inner sep=0]
% pdfLaTeX stops at a character that it does not know, so it gets the character's number instead.
\def\unknown#1{\resizebox{1em}{1ex}{U+#1}}
\def\glyph#1#2{\ifPDFTeX\ifcsname u8:\detokenize{#1}\endcsname#1\else\unknown{#2}\fi\else#1\fi}
\def\sign#1{\makebox[0.525em]{\scalebox{0.8}[1]{$#1$}}}
BODY
\end{tikzpicture}%
\end{document}
"""
_SIGNS = {"α": "alpha", "β": "beta", "≤": "leq", "≥": "geq", "≈": "approx", "∞": "infty"}
_SIGNS |= {"▲": "blacktriangle", "▼": "blacktriangledown", "●": "bullet", "⋮": "vdots"}
_SIGNS |= {"→": "rightarrow", "✗": "times"}
_SCALE = 0.75
_LARGEST = 16_000  # TeX stops at any length over 16,383 pt, even before it is scaled.
_LENGTHS = {"x", "y", "cx", "cy", "r", "rx", "d", "width", "height", "transform", "font-size"}


def tex(svg: str) -> str:
    """A LaTeX document that holds only the picture."""
    root = fromstring(svg)
    if (size := max(float(root.attrib[side]) for side in ("width", "height"))) > _LARGEST:
        _shrink(root, _LARGEST / size)
    return _DOCUMENT.replace("BODY", "\n".join(_commands(root, 0, 0, "1")))


def _shrink(root: Element, scale: float) -> None:
    """Multiply every length. The paths have no arcs, whose flags are not lengths."""

    def scaled(number: re.Match[str]) -> str:
        return f"{scale * float(number[0]):.3f}"

    for at in (element.attrib for element in root.iter()):
        at["stroke-width"] = str(scale * float(at.get("stroke-width", 1)))
        at |= {name: re.sub(r"[\d.]+(e\+\d+)?", scaled, at[name]) for name in _LENGTHS & {*at}}


def _commands(parent: Element, x: float, y: float, opacity: str) -> Iterator[str]:
    for element in parent:
        tag, get = element.tag.rpartition("}")[2], element.attrib.get
        if tag == "g":
            dx, dy = map(float, re.findall(r"-?[\d.]+", get("transform", "0 0")))
            yield from _commands(element, x + dx, y + dy, get("opacity", opacity))
        elif tag != "title":
            options = [f"shift={{({x:.2f},{y:.2f})}}"] + [f"opacity={opacity}"] * (opacity != "1")
            drawn = _words(element) if tag == "text" else _shape(tag, element)
            options += [] if tag == "text" else _pen(element)
            yield rf"\path[{', '.join(options)}] {drawn};"


def _shape(tag: str, element: Element) -> str:
    at = element.attrib
    if tag == "rect":
        return f"({at['x']},{at['y']}) rectangle +({at['width']},{at['height']})"
    if tag == "circle":
        return f"({at['cx']},{at['cy']}) circle[radius={at['r']}]"
    return f"svg {{{at['d']}}}"


def _pen(element: Element) -> Iterator[str]:
    at = element.attrib
    if at.get("fill", "none") != "none":
        yield f"fill={_colour(at['fill'])}"
    if at.get("stroke", "none") != "none":
        yield f"draw={_colour(at['stroke'])}"
        yield f"line width={_SCALE * float(at.get('stroke-width', 1)):.3f}pt"
    if "rx" in at:
        yield f"rounded corners={_SCALE * float(at['rx']):g}pt"
    looks = {"dasharray": "dashed", "linecap": "line cap=round", "linejoin": "line join=round"}
    yield from (option for name, option in looks.items() if f"stroke-{name}" in at)


def _words(element: Element) -> str:
    at, words = element.attrib, element.text or ""
    size = _SCALE * 1.12 * float(at["font-size"])  # TeX's typewriter font is the narrower.
    anchor = "base west" if at["text-anchor"] == "start" else "base"
    weight = r"\bfseries" if at.get("font-weight") == "bold" else ""
    font = rf"\fontsize{{{size:.2f}}}{{0}}\ttfamily{weight}"
    options = f"anchor={anchor}, text={_colour(at['fill'])}, font={font}"
    return f"({at['x']},{at['y']}) node[{options}] {{{''.join(map(_escaped, words))}}}"


def _escaped(char: str) -> str:
    r"""TeX for one character, which is never a command, and never joins the next in a ligature.

    >>> print("".join(map(_escaped, "≤a%")))
    \sign\leq a\symbol{37}{}
    """
    if char in _SIGNS:
        return rf"\sign\{_SIGNS[char]} "
    if not char.isascii():
        return rf"\glyph{{{char}}}{{{ord(char):04X}}}"
    if char.isalnum() or char in "()[]=+*/.":
        return char
    return "~" if char.isspace() else rf"\symbol{{{ord(char)}}}{{}}"


def _colour(code: str) -> str:
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return f"{{rgb,255:red,{red};green,{green};blue,{blue}}}"
