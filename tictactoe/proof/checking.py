"""Check a book, one entry at a time, with the checker that serves every game.

An entry's chapter is a proof, except that it may stop at an image of another entry with more
marks. No chain of such entries can go on for ever, so if every chapter is sound then every entry
is a win. Nothing here trusts the search, the forcing lines or the book's own use of symmetry.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from operator import itemgetter
from random import Random
from typing import TYPE_CHECKING

from more_itertools import chunked

from lazytree.kit.bits import mask, members, to_text
from lazytree.kit.parallel import spread
from lazytree.kit.wording import plural
from lazytree.testing.proofs import Audit, audit
from lazytree.testing.report import Report
from tictactoe.proof.book import Book, Entry
from tictactoe.proof.cube import CUBE
from tictactoe.proof.unfolding import chapter
from tictactoe.qubic import Qubic

if TYPE_CHECKING:
    from concurrent.futures import Executor

_BATCH = 20  # entries for each task, which has to carry the whole book


def check_book(
    book: Book,
    *,
    sample: int | None = None,
    seed: int = 0,
    executor: "Executor | None" = None,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Report:
    """Check every entry, or a seeded `sample` of them. `progress` hears how many are done."""
    symmetries = CUBE.rearrangements()
    if not all(map(keeps_lines, symmetries)):
        return Report(False, "one of the symmetries does not map lines to lines.")
    if not any(entry.x == entry.o == 0 for entry in book.entries):
        return Report(False, "the proof has no move for the empty board.")
    total = len(book.entries)
    chosen = Random(seed).sample(book.entries, min(total, sample or total))
    done = positions = 0
    for audits in spread(
        executor, partial(audit_entries, book, symmetries), chunked(chosen, _BATCH)
    ):
        for count, flaw in audits:
            if flaw is not None:
                return replace(flaw, message=f'in the entry "{chosen[done]}", {flaw.message}')
            done, positions = done + 1, positions + count
        progress(done, len(chosen))
    extent = f"{plural(positions, 'position')} checked"
    if done < total:
        return Report(True, f"no flaw under {done:,} of the {total:,} stored moves; {extent}.")
    return Report(True, f"X wins Qubic; {extent}, under all {total:,} stored moves.")


def keeps_lines(image: Sequence[int]) -> bool:
    """Does this way to move the cells fill the cube again, and turn the lines into the lines?"""
    moved = {mask(image[cell] for cell in members(line)) for line in CUBE.masks}
    return sorted(image) == list(range(CUBE.size)) and moved == set(CUBE.masks)


def audit_entries(book: Book, symmetries: list[Sequence[int]], entries: list[Entry]) -> list[Audit]:
    """Check each entry's chapter, granting that the entries which it reaches are wins."""
    boards = {to_text(x, o, CUBE.size) for x, o, _ in book.entries}
    turns = [itemgetter(*image) for image in symmetries]

    def is_later_entry(start: Qubic, position: Qubic) -> bool:
        images = ("".join(turn(cells)) for cells in [position.cells] for turn in turns)
        return position != start and position.player == 1 and not boards.isdisjoint(images)

    def check(entry: Entry) -> Audit:
        start = Qubic.parse(to_text(entry.x, entry.o, CUBE.size), "X")
        tree = chapter(book, start, entry.move)
        return audit(1, ((), tree._raw), partial(is_later_entry, start))

    return list(map(check, entries))
