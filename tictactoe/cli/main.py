"""The `tictactoe` command, and its manners: exit codes, Ctrl-C and closed pipes."""

import os
import re
import sys
from io import TextIOWrapper

import click

from lazytree.drawing.text import printable
from lazytree.errors import TooDeepError
from tictactoe.cli.analyze import analyze
from tictactoe.cli.compare import compare
from tictactoe.cli.play import play
from tictactoe.cli.solve import solve
from tictactoe.cli.tournament import tournament


@click.group(
    commands=[play, solve, compare, analyze, tournament],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="lazytree-games")
@click.pass_context
def cli(context: click.Context) -> None:
    """Play, solve and measure tic-tac-toe, m,n,k games, Qubic, Connect Four, Othello and Nim.

    With no command, start a 3x3 game against the computer.

    \b
    Examples:
      tictactoe
      tictactoe solve "XO. .X. ..O"
      tictactoe compare --game qubic
    """
    if context.invoked_subcommand is None:
        with play.make_context("play", [], parent=context) as defaults:
            play.invoke(defaults)


def main() -> None:
    """Run the command line. Bad input exits with 2, and Ctrl-C with 130."""
    if sys.stdout is None:
        sys.exit("Error: standard output is closed")
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        cli(list(map(_shielded, sys.argv[1:])), prog_name="tictactoe", standalone_mode=False)
    except (click.ClickException, TooDeepError) as error:
        words = error.format_message() if isinstance(error, click.ClickException) else str(error)
        click.echo(f"Error: {printable(words)}", err=True)
        sys.exit(2)
    except OSError as error:
        click.echo(f"Error: {error}", err=True)
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exit would try again
        sys.exit(1)
    except (click.Abort, KeyboardInterrupt):
        sys.exit(130)


def _shielded(argument: str) -> str:
    """Keep a board such as "--X-O----" from passing for an option. The reader drops the mark."""
    is_board = re.fullmatch(r"-[-XxOo0._/|,\s]{2,}([XO];.*)?", argument, re.DOTALL)
    return f"\N{ZERO WIDTH SPACE}{argument}" if is_board else argument
