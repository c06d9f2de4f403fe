"""The games that `--game` can name."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from lazytree.errors import ParseError
from lazytree.games import Nim, Othello
from tictactoe import MNK, Board, ConnectFour, Qubic

FORMS = (
    "tictactoe, an m,n,k size such as 4,4,3, qubic, connect4[:WIDTHxHEIGHT], othello[:SIZE], "
    "or nim[:HEAP,...[,max=N][,misere]]"
)


class Game(NamedTuple):
    """A game's name, its start, and its reader, which takes a text and whose turn it is."""

    name: str
    start: Any
    parse: Callable[[str, str | None], Any]

    def opening(self, player: str | None) -> Any:
        """The start, with `player` to move if one is given."""
        if player is None:
            return self.start
        is_nim = isinstance(self.start, Nim)
        return self.parse(str(self.start.heaps) if is_nim else self.start.cells, player)


def game_named(name: str) -> Game:
    """The game for a value of `--game`.

    >>> game_named("connect4:6x5").start
    ConnectFour(6, 5)
    """
    words = re.split(r"[\s,:×]+|(?<=\d)x(?=\d)", name.strip().lower())
    kind, *rest = ["mnk", *words] if re.match(r"-?\d", words[0]) else words
    size: list[Any] = [int(word) for word in rest if re.fullmatch(r"-?\d{1,9}", word)]
    match kind.replace("-", ""), size if len(size) == len(rest) else None:
        case ("tictactoe", []) | ("mnk", [3, 3, 3]):
            return Game("tictactoe", Board(), Board.parse)
        case "qubic", []:
            return Game(name, Qubic(), Qubic.parse)
        case "mnk", [m, n, k]:
            return Game(name, MNK(m, n, k), lambda text, player: MNK.parse(text, m, n, k, player))
        case "connect4", [] | [_, _]:
            width, height = size or (7, 6)
            return Game(name, ConnectFour(width, height), _connect_four_reader(width, height))
        case "othello", [] | [_]:
            side = size[0] if size else None
            return Game(name, Othello(*size), lambda text, turn: Othello.parse(text, side, turn))
        case "nim", _:
            return _nim(name, size, [word for word in rest if not re.fullmatch(r"-?\d{1,9}", word)])
    raise ValueError(f"{name!r} is not a game: choose {FORMS}")


def _connect_four_reader(width: int, height: int) -> Callable[[str, str | None], ConnectFour]:
    def parse(text: str, player: str | None) -> ConnectFour:
        if not text.strip():
            raise ParseError("no board was given")
        return ConnectFour.parse(text, width, height, player)

    return parse


def _nim(name: str, heaps: list[int], rules: list[str]) -> Game:
    max_take, misere = None, False
    for rule in rules:
        if limit := re.fullmatch(r"max=(\d{1,9})", rule):
            max_take = int(limit[1])
        elif rule in ("misere", "misère"):
            misere = True
        else:
            raise ValueError(f"{rule!r} is not a heap's size, max=N or misere")

    def parse(text: str, player: str | None) -> Nim:
        nim = Nim.parse(text, max_take, misere, player or "X")
        if sum(nim.heaps) > 100_000 or len(nim.moves()) > 1_000:
            raise ValueError("the command line takes Nim up to 100,000 counters and 1,000 moves")
        return nim

    return Game(name, parse(str(heaps or (3, 4, 5)), None), parse)
