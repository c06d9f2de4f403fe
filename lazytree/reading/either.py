"""Read a text as moves or as a diagram, and if it is neither, give the most useful reason."""

import re
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import TypeVar

from lazytree.errors import ParseError, UnclearTurnError
from lazytree.reading.transcript import Transcript, read_transcript

A = TypeVar("A")
SEVERAL = "the text holds several positions: give one at a time"
_LONGEST_GAME = 20_000  # in characters


def moves_or_diagram(
    text: str,
    cells: int,
    pattern: str,
    from_moves: Callable[[Transcript], A],
    from_diagram: Callable[[str], A],
) -> A:
    """Read the one position in `text`, for a board of so many `cells`. Moves match `pattern`."""
    transcript = read_transcript(text[:_LONGEST_GAME], pattern)
    if not transcript.moves or len(text) > _LONGEST_GAME:
        return alone(text, from_diagram)
    try:
        position = from_moves(transcript)
    except ParseError as error:
        complaint = error
    else:
        if _holds_several(text, partial(_whole_game, pattern, from_moves)):
            raise ParseError(f"{SEVERAL}. If it is one game, put its moves on one line")
        return position
    try:
        return alone(text, from_diagram)
    except ParseError:
        if not _looks_like_moves(transcript, text, cells):
            raise
    if _holds_several(text, lambda line: from_moves(read_transcript(line, pattern))):
        raise ParseError(f"{complaint}. If the text holds several positions, give one at a time")
    raise complaint


def _whole_game(pattern: str, from_moves: Callable[[Transcript], A], text: str) -> A:
    """A line of one or two moves is more likely a turn of a longer game."""
    if len((transcript := read_transcript(text, pattern)).moves) < 3:
        raise ParseError("too few moves")
    return from_moves(transcript)


def _looks_like_moves(transcript: Transcript, text: str, cells: int) -> bool:
    names = [move.name for move in transcript.moves]
    could_be_marks = 2 * sum(name in ("0", "1", "2") for name in names) > cells
    return transcript.share >= 0.5 and "|" not in text and not could_be_marks


def alone(text: str, read: Callable[[str], A]) -> A:
    """`read` the text. If that fails because it holds several positions, say so."""
    try:
        return read(text)
    except ParseError:
        if _holds_several(text, read):
            raise ParseError(SEVERAL) from None
        raise


def _holds_several(text: str, read: Callable[[str], object]) -> bool:
    """Are at least two of the first lines, or of the first paragraphs, positions by themselves?"""

    def is_position(piece: str) -> bool:
        try:
            read(piece)
        except ParseError as error:
            return isinstance(error, UnclearTurnError)
        return True

    cuts = (re.split(gap, text[:_LONGEST_GAME]) for gap in (r"\n", r"\n\s*\n"))
    firsts = (list(islice(filter(str.strip, pieces), 5)) for pieces in cuts)
    return any(len(pieces) > 1 and sum(map(is_position, pieces)) > 1 for pieces in firsts)
