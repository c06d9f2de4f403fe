"""What `tictactoe compare` can race: the library's searches, and a user's searches and players."""

from collections.abc import Callable
from copy import deepcopy
from numbers import Real
from typing import Any, NamedTuple

import click
from toolz import compose

import lazytree
from lazytree import reference
from lazytree.measure.race import Searches
from lazytree.players.choices import legal_move
from lazytree.tracing import Stopped
from lazytree.tree import Tree
from tictactoe.board import Board
from tictactoe.cli import own_files
from tictactoe.testing.cs50 import Form, UnknownShapeError, form_of, takes


def _in_order(tree: Tree[Any]) -> Tree[Any]:
    """First the position that looks worst to its player, and so best to the one before."""
    return lazytree.order(lambda position: position.player * position.score(), tree)


_REFINED: Searches = {"memo": lazytree.memo_alphabeta, "pvs": lazytree.pvs, "mtdf": lazytree.mtdf}
_ORDERED: Searches = {
    "ordered": compose(lazytree.alphabeta, _in_order),
    **{f"ordered-{name}": compose(search, _in_order) for name, search in _REFINED.items()},
}
BUILT_IN: Searches = {
    "minimax": lazytree.minimax,
    "alpha-beta": lazytree.alphabeta,
    **_REFINED,
    **_ORDERED,
    "expectiminimax": lazytree.expectiminimax,
}
HELPED = {"memo", "mtdf", "solver", *_ORDERED}
"""These have a table or hints, so they do not show what pruning alone is worth."""
NAMES = ", ".join(BUILT_IN)


def search_named(name: str) -> tuple[str, Callable[..., Any]]:
    """One of the library's searches, or the function that FILE.py:NAME stands for."""
    if not own_files.names_a_file(name):
        known = name.lower().replace("_alphabeta", "").replace("alphabeta", "alpha-beta")
        if known not in BUILT_IN:
            raise ValueError(f"{name!r} is not a search: choose {NAMES} or FILE.py:NAME")
        return known, BUILT_IN[known]
    file, function = own_files.split(name)
    if not function and hasattr(own_files.module_named(file), "choose"):
        name = f"{file}:choose"
    if not takes(search := own_files.value_named(name), 1):
        raise ValueError(
            f"cannot race {name}: it must be a function of one argument, either a search that "
            f"takes a tree or a player that takes a position. {advice(name)}"
        )
    return name, search


def advice(name: str) -> str:
    """What to do with a function that this command cannot call."""
    return (
        f"For a program with a board of its own, `tictactoe check {own_files.split(name)[0]}` "
        "writes a player to paste in. Or race it from Python, with "
        "lazytree.compare(board, mine=lambda board: ...)."
    )


def line_up(named: Searches, dice: bool, with_reference: bool, to_the_end: bool) -> Searches:
    """The library's searches, those named or else the usual ones, and then the user's own."""
    asked = [name for name in named if name in BUILT_IN]
    if dice and set(asked) - {"expectiminimax"}:
        raise click.UsageError("this game has dice, so use --search expectiminimax, or your own")
    usual = ["expectiminimax"] if dice else ["minimax", "alpha-beta", "ordered"]
    searches = {name: BUILT_IN[name] for name in asked or usual}
    for name in ("minimax", "alpha-beta", "expectiminimax"):
        if with_reference and name in searches:
            searches[f"reference {name}"] = getattr(reference, name.replace("-", ""))
    if to_the_end and not (dice or asked):
        searches["solver"] = lambda tree: lazytree.solve(tree.label)
    return {**searches, **named}


class Player(NamedTuple):
    """How to call a function that chooses a move: with a position, or a board in CS50's `form`."""

    form: Form | None = None

    def argument(self, position: Any) -> Any:
        return self.form.board(position) if self.form else deepcopy(position)

    def choice(self, name: str, position: Any, answer: Any) -> str:
        """Its answer in words. A number may be a value, unless it comes from `choose`."""
        if isinstance(answer, Real) and own_files.split(name)[1] != "choose":
            return f"returns {answer}"
        move = legal_move(position, answer, name)
        return f"plays {getattr(position, 'move_name', str)(move)}"


def player_in(name: str, position: Any) -> Player | None:
    """How to call a user's function if it is a player, or `None` if it is a search."""
    if own_files.split(name)[1] == "choose":
        return Player()
    if _takes_a_tree(own_files.value_named(name)):
        return None
    try:
        is_3x3 = isinstance(position, Board)
        return Player(form_of(vars(own_files.module_named(name))) if is_3x3 else None)
    except UnknownShapeError:
        return Player()


class _TreeIsRead(Stopped):
    """Ends a call as soon as it is known to read a tree."""


class _Probe(Tree[Any]):
    def __getattribute__(self, name: str) -> Any:
        if name in ("label", "children", "_raw"):
            raise _TreeIsRead
        return super().__getattribute__(name)


def _takes_a_tree(function: Callable[..., Any]) -> bool:
    """Hand it a tree, and watch. A player fails before it has read anything that a tree has."""
    try:
        function(_Probe(None, None, iter))
    except _TreeIsRead:
        return True
    except Exception:
        return False
    return True
