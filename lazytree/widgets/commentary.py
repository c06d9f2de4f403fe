"""What the clickable board says about a game."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from more_itertools import last

from lazytree.drawing.display import status
from lazytree.drawing.grid import grid_of
from lazytree.kit.optional import move_namer, side_name
from lazytree.players.turns import History
from lazytree.position import CHANCE


class _Event(NamedTuple):
    player: int
    verb: str
    what: str = ""


def commentary(history: History) -> list[str]:
    """A line for each turn since a person's. That one too, if the dice had a part in it."""
    turns = [list(turn) for _, turn in groupby(_events(history), attrgetter("player"))]
    own = last((at for at, turn in enumerate(turns) if turn[0].player in history.people), None)
    if own is not None:
        has_rolled = any(event.verb == "rolled" for event in turns[own])
        turns = turns[own if has_rolled else own + 1 :]
    return [_told(history.position, turn) for turn in turns]


def state(position: Any) -> str:
    """Whose turn it is, or how the game ended."""
    moves = list(position.moves())
    if len(moves) == 1 and move_namer(position)(moves[0]).casefold() == "pass":
        return f"{side_name(position, position.player)} has no move, and must pass."
    return f"{status(position)}."


def disc_count(position: Any) -> str:
    """How many discs each side has, in a game of discs."""
    grid = grid_of(position)
    if grid is None or grid.style != "discs":
        return ""
    discs = Counter(cell.mark for cell in grid.cells())
    sides = (1, "X"), (-1, "O")
    return ", ".join(f"{side_name(position, side)} {discs[mark]}" for side, mark in sides)


def _events(history: History) -> Iterator[_Event]:
    """A move called "roll" and what the dice then do are one event, of the player who rolled."""
    roller = CHANCE
    for (before, move), after in zip(history.plies(), history.positions[1:], strict=True):
        player, name = before.player, move_namer(before)(move)
        if player == CHANCE:
            yield _Event(roller, "gave" if roller == CHANCE else "rolled", name)
            roller = roller if after.player == CHANCE else CHANCE
        elif after.player == CHANCE and name.casefold() == "roll":
            roller = player
        elif name.casefold() == "pass":
            had_to = len(before.moves()) == 1
            yield _Event(player, "had no move, and passed" if had_to else "passed")
        else:
            yield _Event(player, "played", name)


def _told(position: Any, turn: list[_Event]) -> str:
    who = "The dice" if turn[0].player == CHANCE else side_name(position, turn[0].player)
    runs = groupby(turn, attrgetter("verb"))
    deeds = (f"{verb} {', '.join(event.what for event in run)}".strip() for verb, run in runs)
    return f"{who} {', then '.join(deeds)}."
