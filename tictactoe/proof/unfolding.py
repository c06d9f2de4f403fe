"""Unfold a book into the whole proof tree. Each function grows one kind of node."""

from collections.abc import Iterable, Iterator
from functools import partial

from lazytree.kit.bits import members
from lazytree.tree import Expand, RawNode, Tree, no_children
from tictactoe.proof.book import Book, stored_book
from tictactoe.proof.cube import gaps
from tictactoe.proof.forcing import quick_line
from tictactoe.qubic import Qubic


def qubic_proof() -> Tree[Qubic]:
    """The proof that X wins Qubic: one move at each of X's turns, and every move at each of O's.

    It is far too large to read whole. `tictactoe proof check` uses the symmetries to check it.

    >>> [first] = qubic_proof().children
    >>> first.edge, len(list(first.children))
    (0, 63)
    """
    return Tree(Qubic(), None, partial(_choice, stored_book(), True))


def stored_move(position: object) -> int | None:
    """The winning move, if `position` is one of the Qubic positions that the proof stores."""
    if not isinstance(position, Qubic):
        return None
    return stored_book().move(position._mine, position._theirs)


def chapter(book: Book, position: Qubic, move: int) -> Tree[Qubic]:
    """The part of the proof that one entry adds. It stops wherever it reaches the book again."""
    replies = partial(_replies, partial(_choice, book, False))
    return Tree(position, None, lambda _: [(position.play(move), move, replies)])


def _choice(book: Book, follow_book: bool, position: Qubic) -> Iterable[RawNode]:
    """X plays from the book; else wins by threats; else blocks a threat of O's."""
    x, o = position._mine, position._theirs
    if (move := book.move(x, o)) is not None:
        moves = [move] if follow_book else []
    elif position.moves() and (line := quick_line(x, o)):
        return _threat(line, position)
    else:
        moves = [cell for cell in members(gaps(o, x)) if cell in position.moves()][:1]
    replies = partial(_replies, partial(_choice, book, follow_book))
    return [(position.play(move), move, replies) for move in moves]


def _replies(answer: Expand, position: Qubic) -> Iterator[RawNode]:
    """O plays anywhere."""
    return ((position.play(reply), reply, answer) for reply in position.moves())


def _threat(line: tuple[int, ...], position: Qubic) -> Iterable[RawNode]:
    """X plays the next move of a forcing line."""
    move, rest = line[0], line[1:]
    return [(position.play(move), move, partial(_blocks, rest) if rest else no_children)]


def _blocks(line: tuple[int, ...], position: Qubic) -> Iterator[RawNode]:
    """O blocks, and the line goes on; or O plays elsewhere, and X fills the gap."""
    gap = line[0]
    go_on, win = partial(_threat, line[1:]), partial(_threat, (gap,))
    for reply in position.moves():
        yield position.play(reply), reply, go_on if reply == gap else win
