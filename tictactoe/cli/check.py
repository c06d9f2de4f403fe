"""`tictactoe check`: run `check_program` on a file, and print its report."""

from typing import Any

import click

from lazytree.drawing.text import printable
from tictactoe import Board
from tictactoe.cli import console, games, options, own_files
from tictactoe.cli.games import Game
from tictactoe.cli.progress import progress
from tictactoe.testing import check_program
from tictactoe.testing.findings import Code, Finding, ProgramReport


@click.command()
@click.argument("file", metavar="FILE[:NAME]")
@click.option(
    "--game",
    "-g",
    default="tictactoe",
    metavar="GAME",
    callback=options.parsed_by(games.game_named),
    help=f"The game for a file with choose: {games.FORMS}.",
)
@click.option(
    "--side",
    type=click.Choice(["X", "O"], case_sensitive=False),
    metavar="X|O",
    help="Try the search only on this side's turns.",
)
@click.option(
    "--depth", type=click.IntRange(1), metavar="N", help="Blame only what N plies can see."
)
@click.option("--quickest", is_flag=True, help="Ask for the soonest win, and not just any.")
@click.option("--seconds", type=options.seconds, metavar="S", help="Give the search this long.")
@options.as_json
def check(file: str, game: Game, as_json: bool, **limits: Any) -> None:
    """Find the fault in a program of your own, in a .py file or a notebook.

    One in the shape that CS50's AI course sets is tried on every position. Any other needs a
    function choose(position), and the check prints one to paste. The exit code is 1 for a fault,
    and 3 if the check was cut short or could not call the program.

    \b
    Examples:
      tictactoe check tictactoe.py
      tictactoe check my_bot.py --side O
      tictactoe check my_bot.py --game connect4 --depth 5
    """
    if not (own_files.names_a_file(file) and (path := own_files.path_in(file)).is_file()):
        raise click.UsageError(f"there is no Python file or notebook {file}")
    options.refuse_dice(game.start)
    program, player = own_files.LOADED.get(path.resolve(), path), own_files.split(file)[1]
    try:
        with progress(f"checking {path.name}") as tell:
            report = check_program(
                program, start=game.start, player=player, progress=tell, **limits
            )
    except ValueError as error:
        raise click.UsageError(str(error)) from error
    if as_json:
        console.show_json(_as_data(report))
    else:
        _show(report)
    click.get_current_context().exit(0 if report else 1 if report.faults else 3)


def _show(report: ProgramReport) -> None:
    for number, part in enumerate(report.parts()):
        gap = "\n" * bool(number)
        if isinstance(part, Code):
            print(gap + printable(part))
        elif isinstance(part, str):
            console.say(gap + part)
        else:
            console.show(gap + part.text)


def _as_data(report: ProgramReport) -> dict[str, Any]:
    cut_short = [each.positions for each in report.findings if each.verdict == "so far"]
    most = max((each.positions for each in report.findings), default=0)
    return {
        "passed": report.passed,
        "complete": report.passed,
        "message": report.message,
        "positions": min(cut_short, default=most),
        "functions": {each.function: each.verdict for each in report.findings},
        "faults": list(map(_fault_as_data, report.faults)),
        "skipped": report.skipped,
        "choose": report.choose,
    }


def _fault_as_data(fault: Finding) -> dict[str, Any]:
    position = fault.position
    board = "/".join(position.rows) if isinstance(position, Board) else repr(position)
    fields = {key: getattr(fault, key) for key in ("function", "message", "line", "hint", "test")}
    return fields | {
        "board": None if position is None else board,
        "calls": fault.calls and fault.calls.text,
    }
