"""The arguments that several commands share, and the position that they describe."""

import re
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, BinaryIO

import click

from lazytree.errors import UnclearTurnError
from lazytree.kit.saving import check_writable
from lazytree.reading.text import MAX_INPUT, require_short
from tictactoe.cli import games
from tictactoe.cli.games import DICE_ADVICE, Game, game_named, has_dice

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of text.")


class _Count(click.IntRange):
    """A whole number in a range, which may be written as 1,000 or 1_000."""

    name = "whole number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        value = re.sub("[,_]", "", str(value))
        number: int = super().convert(value, param, ctx)
        return number if number < 10**18 else self.fail(f"{value} is too large.", param, ctx)


def count(
    flag: str, default: int | None, help: str, least: int = 1, most: int | None = None
) -> Decorator:
    """An option that takes a whole number."""
    return click.option(
        flag, type=_Count(least, most), default=default, show_default=True, metavar="N", help=help
    )


jobs = count("--jobs", 1, "How many processes to use.", most=256)


def seconds(text: str) -> float:
    if not (re.fullmatch(r"\d{0,9}\.?\d+s?", text) and float(text.rstrip("s"))):
        raise click.BadParameter(f"{text!r} is not a number of seconds, such as 0.5")
    return float(text.rstrip("s"))


def output_file(flag: str, help: str, *suffixes: str) -> Decorator:
    """An option that names a file to write. A wrong name is refused before the work, not after."""

    def checked(path: Path) -> Path:
        if path.suffix.lower() not in suffixes:
            raise ValueError(f"{str(path)!r} must end in {', '.join(suffixes)}")
        if not path.parent.is_dir():
            raise ValueError(f"there is no folder {path.parent}")
        check_writable(path)
        return path

    kind = click.Path(dir_okay=False, writable=True, path_type=Path)
    return click.option(
        flag, type=kind, callback=parsed_by(lambda it: it and checked(it)), help=help
    )


def parsed_by(read: Callable[[Any], Any]) -> Callable[[Any, Any, Any], Any]:
    """A callback that reads an option's text, and reports a failure against that option."""

    def callback(context: click.Context, parameter: click.Parameter, value: Any) -> Any:
        try:
            return tuple(map(read, value)) if isinstance(value, tuple) else read(value)
        except ValueError as error:
            raise click.BadParameter(str(error)) from error

    return callback


def takes_position(*, board_as_argument: bool = True, dice: bool = True) -> Decorator:
    """Give a command --game, a board, --file and --player; call it with `game` and `position`."""
    board = (
        click.argument("board", nargs=-1)
        if board_as_argument
        else click.option("--board", multiple=True, metavar="BOARD", help="Start from here.")
    )
    game = click.option(
        "--game",
        "-g",
        default="tictactoe",
        metavar="GAME",
        callback=parsed_by(game_named),
        help=f"One of {games.FORMS}.",
    )
    from_file = "Read the board from a file, or from standard input if it is -."
    file = click.option("--file", "-f", type=click.File("rb"), help=from_file)
    side = click.Choice(["X", "O"], case_sensitive=False)
    player = click.option("--player", type=side, help="Whose turn, if the board does not tell.")

    def decorate(command: Callable[..., Any]) -> Any:
        @wraps(command)
        def with_position(game: Game, board: Any, file: Any, player: Any, **rest: Any) -> Any:
            position = _position(game, board, file, player)
            if not dice:
                refuse_dice(position)
            return command(game=game, position=position, **rest)

        return board(game(file(player(with_position))))

    return decorate


def refuse_dice(position: Any) -> None:
    if has_dice(position):
        raise click.UsageError(DICE_ADVICE)


def _position(game: Game, board: tuple[str, ...], file: BinaryIO | None, player: str | None) -> Any:
    if board and file:
        raise click.UsageError("give a board or --file, not both")
    if board == ("-",):
        file = sys.stdin.buffer
    try:
        if not (board or file):
            return game.opening(player)
        return game.parse(_text_of(file) if file else " ".join(board), player)
    except (ValueError, OSError) as error:
        hint = " (--player X or --player O)" if isinstance(error, UnclearTurnError) else ""
        raise click.UsageError(f"cannot read the board: {error}{hint}") from error


def _text_of(file: BinaryIO) -> str:
    from ftfy import guess_bytes  # It is slow to load, and few commands read a file.

    data = file.read(MAX_INPUT + 1)
    require_short(len(data))
    return guess_bytes(data)[0]
