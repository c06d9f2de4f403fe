"""The commands, and what becomes of their errors."""

import os
import re
import sys
from traceback import format_exception

import click

from lazytree.errors import ChanceError, ParseError, TooDeepError
from tictactoe.cli import console, own_files
from tictactoe.cli.analyze import analyze
from tictactoe.cli.check import check
from tictactoe.cli.compare import compare
from tictactoe.cli.games import DICE_ADVICE
from tictactoe.cli.play import play
from tictactoe.cli.proof import proof
from tictactoe.cli.solve import solve
from tictactoe.cli.tournament import tournament


@click.group(
    commands=[play, solve, compare, analyze, check, tournament, proof],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="lazytree-games")
@click.pass_context
def cli(context: click.Context) -> None:
    """Play, solve and measure k-in-a-row games, Othello, Nim, Pig, or a game of your own.

    With no command, start a 3x3 game against the computer.

    \b
    Examples:
      tictactoe
      tictactoe solve "XO. .X. ..O"
      tictactoe compare --game qubic
      tictactoe check tictactoe.py
      tictactoe play --game my_games.py:Kalah -o my_bot.py:choose
    """
    if context.invoked_subcommand is None:
        with play.make_context("play", [], parent=context) as defaults:
            play.invoke(defaults)


def run(arguments: list[str]) -> int:
    """Run one command, and return its exit code: 2 for bad input, and 1 for a failure."""
    if sys.stdout is None:
        sys.exit("Error: standard output is closed")
    console.prepare_streams()
    try:
        code = cli(
            list(map(_shielded, ["", *arguments], arguments)),
            prog_name="tictactoe",
            standalone_mode=False,
        )
    except click.Abort:
        raise KeyboardInterrupt from None
    except Exception as error:
        lines = own_files.lines_in("".join(format_exception(error)))
        if isinstance(error, OSError) and not lines:
            console.complain(f"Error: {error}")
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exit tries again
            return 1
        console.complain("\n".join([f"Error: {_explained(error)}", *lines]))
        return 2
    return int(code or 0)


def _explained(error: Exception) -> str:
    """What the user can do something about. Any other error is a bug here, and is raised again."""
    if isinstance(error, click.ClickException):
        return error.format_message()
    if isinstance(error, ChanceError):
        return DICE_ADVICE
    if isinstance(error, ParseError | TooDeepError):
        return str(error)
    if own_files.LOADED:
        return own_files.described(error)
    raise error


def _shielded(before: str, argument: str) -> str:
    """Keep a board such as "--X-O----" from passing for an option. The reader drops the mark."""
    is_board = re.fullmatch(r"-1|-[-XxOo0-2._*/|,;\s]{2,}([XO];.*)?", argument, re.DOTALL)
    is_number = re.fullmatch(r"--(?!json|board)[a-z-]+ -\d+", f"{before} {argument}")  # --seed -1
    return f"\N{ZERO WIDTH SPACE}{argument}" if is_board and not is_number else argument
