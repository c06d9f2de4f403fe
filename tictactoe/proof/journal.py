"""Save the search's work as it goes, so that it can be resumed."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from more_itertools import chunked

from lazytree.errors import ParseError
from lazytree.kit.parallel import spread
from tictactoe.proof.choices import Choice, choices
from tictactoe.proof.cube import Marks

if TYPE_CHECKING:
    from concurrent.futures import Executor

_HEADING = b"Qubic search, format 1\n"
_BATCH = 10  # boards for each task


class Journal:
    """`choices`, with a file for a cache: one line of JSON for each board.

    The search has no other state. To resume, it starts again and finds its answers here.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        text = (path.read_bytes() if path.exists() else b"") or _HEADING
        whole = text[: text.rfind(b"\n") + 1]  # An interruption may have cut the last line short.
        if whole.splitlines()[:1] != _HEADING.splitlines():
            raise ParseError(
                f"{path} is not the journal of a search: move it, or name another file"
            )
        try:
            self.known = dict(map(_read_line, whole.splitlines()[1:]))
        except (ValueError, TypeError, RecursionError) as error:
            raise ParseError(f"{path} is damaged: delete it to start again") from error
        with path.open("ab") as file:
            if file.tell():
                file.truncate(len(whole))
            else:
                file.write(_HEADING)

    def examine(
        self, executor: "Executor | None", progress: Callable[[int], object], boards: list[Marks]
    ) -> Iterator[list[Choice]]:
        """The choices of each board. `progress` hears how many of them are still to do."""
        new = [board for board in boards if board not in self.known]
        left = len(new)
        for found in spread(executor, _examine, chunked(new, _BATCH)):
            with self.path.open("ab") as file:
                file.writelines(f"{json.dumps(each)}\n".encode() for each in found)
            self.known.update(found)
            progress(left := left - len(found))
        return map(self.known.__getitem__, boards)


def _examine(boards: list[Marks]) -> list[tuple[Marks, list[Choice]]]:
    return [(board, choices(board)) for board in boards]


def _read_line(line: bytes) -> tuple[Marks, list[Choice]]:
    board, found = json.loads(line)
    return _marks(*board), [
        Choice(int(move), tuple(_marks(*each) for each in defences)) for move, defences in found
    ]


def _marks(x: int, o: int) -> Marks:
    return int(x), int(o)
