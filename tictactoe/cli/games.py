"""The games that `--game` can name."""

import re
from collections.abc import Callable
from functools import partial
from itertools import chain, islice
from random import Random
from typing import Any, NamedTuple

from lazytree.adapters import from_functions
from lazytree.errors import ParseError
from lazytree.games import Nim, Othello, Pig
from lazytree.kit.arguments import require_hashable
from lazytree.players.choices import moves_by_name, some_of
from lazytree.position import CHANCE
from lazytree.position_checks import require_position
from lazytree.random_play import random_moves
from lazytree.reading.text import plain_text
from tictactoe import MNK, Board, ConnectFour, Qubic
from tictactoe.cli import own_files

FORMS = (
    "tictactoe, an m,n,k size such as 4,4,3, qubic, connect4[:WIDTHxHEIGHT], othello[:SIZE], "
    "nim[:HEAP,...[,max=N][,misere]], pig[:TARGET], FILE.py with CS50's functions, "
    "or FILE.py:NAME"
)
DICE_ADVICE = (
    "this game has dice, so solve, analyze, minimax and alphabeta cannot take it: use play, "
    "compare or tournament, with the players expectiminimax, mcts, computer or random. If it has "
    "no dice, number its sides +1 and -1: a player of 0 is CHANCE"
)
_NUMBER = re.compile(r"-?\d{1,9}")
Reader = Callable[[str, str | None], Any]


class Game(NamedTuple):
    """A game's name, its start, and its reader, which takes a text and whose turn it is."""

    name: str
    start: Any
    parse: Reader

    def opening(self, player: str | None) -> Any:
        """The start, with `player` to move if one is given."""
        if player is None:
            return self.start
        if own_files.names_a_file(self.name):
            raise ValueError("--player needs a board, and a game with a parse method")
        text = self.start.cells if hasattr(self.start, "cells") else repr(self.start)
        return self.parse(str(self.start.heaps) if isinstance(self.start, Nim) else text, player)


def game_named(name: str) -> Game:
    """The game for a value of `--game`.

    >>> game_named("connect4:6x5").start
    ConnectFour(6, 5)
    """
    if own_files.names_a_file(name):
        return _own_game(name)
    words = re.split(r"[\s,:×]+|(?<=\d)x(?=\d)", name.strip().lower())
    kind, *rest = ["mnk", *words] if re.match(r"-?\d", words[0]) else words
    size: list[Any] = [int(word) for word in rest if _NUMBER.fullmatch(word)]
    rules = [word for word in rest if not _NUMBER.fullmatch(word)]
    match kind.replace("-", ""), None if rules else size:
        case ("tictactoe", []) | ("mnk", [3, 3, 3]):
            return Game("tictactoe", Board(), Board.parse)
        case "qubic", []:
            return Game(name, Qubic(), Qubic.parse)
        case "mnk", [m, n, k]:
            return Game(name, MNK(m, n, k), lambda text, player: MNK.parse(text, m, n, k, player))
        case "connect4", [] | [_, _]:
            width, height = size or (7, 6)
            return Game(
                name, ConnectFour(width, height), partial(_read_connect_four, width, height)
            )
        case "othello", [] | [_]:
            side = size[0] if size else None
            return Game(name, Othello(*size), lambda text, turn: Othello.parse(text, side, turn))
        case "nim", _:
            return _nim(name, size, rules)
        case "pig", [] | [_]:
            pig = Pig(*size)
            return Game(name, pig, lambda text, player: Pig.parse(text, pig.target, player))
    raise ValueError(f"{name!r} is not a game: choose {FORMS}")


def _read_connect_four(width: int, height: int, text: str, player: str | None) -> ConnectFour:
    if not text.strip():  # It would be read as a game in which no move has been played.
        raise ParseError("no board was given")
    return ConnectFour.parse(text, width, height, player)


def _nim(name: str, heaps: list[int], rules: list[str]) -> Game:
    max_take, misere, start = None, False, " ".join(map(str, heaps or (3, 4, 5)))
    for rule in rules:
        if limit := re.fullmatch(r"max=(\d{1,9})", rule):
            max_take = int(limit[1])
        elif rule in ("misere", "misère"):
            misere = True
        else:
            raise ValueError(f"{rule!r} is not a heap's size, max=N or misere")

    def parse(text: str, player: str | None) -> Nim:
        is_moves_alone = re.match(r"(?i)\s*(1[.)] ?)?[a-z]\d", text)
        nim = Nim.parse(f"{start}\n{text}" if is_moves_alone else text, max_take, misere, player)
        if sum(nim.heaps) > 100_000 or len(nim.moves()) > 1_000:
            raise ValueError("the command line takes Nim up to 100,000 counters and 1,000 moves")
        return nim

    return Game(name, parse(start, None), parse)


def _own_game(name: str) -> Game:
    """The name stands for a position or for a game's functions, or for what makes either."""
    module = None if own_files.split(name)[1] else own_files.module_named(name)
    value: Any = module if hasattr(module, "initial_state") else own_files.value_named(name)
    try:
        made = value() if callable(value) else value
        is_functions = hasattr(made, "initial_state") and not hasattr(made, "moves")
        start = require_position(from_functions(made) if is_functions else made)
        require_hashable(start, "a position needs tuples, and @dataclass(frozen=True)")
    except TypeError as error:
        hint = f"; give the arguments too, as in '{name}(...)'" * ("required" in str(error))
        raise ValueError(f"{name} does not give a position: {error}{hint}") from error
    for move in list(start.moves())[:1]:  # These faults would give a wrong answer, or an odd error.
        if (after := start.play(move)) is None or after is start:
            given = "None" if after is None else "the same position"
            raise ValueError(
                f"in {name}, play({move!r}) returned {given}, but must make the next position. "
                "check_game finds such faults"
            )
    return Game(name, start, partial(_read_own, start))


def _read_own(start: Any, text: str, player: str | None) -> Any:
    """By the game's own `parse`; or if it has none, as the moves played from the start."""
    if hasattr(start, "parse"):
        turn = {} if player is None else {"player": 1 if player == "X" else -1}
        return require_position(start.parse(text.lstrip("\u200b\ufeff").strip("\r\n"), **turn))
    if player is not None:
        raise ValueError("--player needs a game with a parse method")
    position, rest, count = start, plain_text(text).casefold(), 0
    while rest := rest.lstrip(" ,;\t\n"):
        moves, count = moves_by_name(position), count + 1
        ends = range(1, 2 * max(map(len, moves), default=0) + 2)
        fits = [rest[:n] for n in ends if rest[:n] in moves and not re.match(r"\w", rest[n:])]
        if not fits:
            why = f"choose from {some_of(list(moves))}" if moves else "the game is already over"
            raise ParseError(f"move {count} cannot be {rest.split()[0][:20]}: {why}")
        name = max(fits, key=len)
        position, rest = position.play(moves[name]), rest.removeprefix(name)
    return position


def has_dice(position: Any) -> bool:
    """Does chance turn up in a short random game? If it comes only later, the search says so."""
    later = (after for _, after in islice(random_moves(position, Random(0)), 199))
    return any(each.player == CHANCE and each.moves() for each in chain([position], later))
