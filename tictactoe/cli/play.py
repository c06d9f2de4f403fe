"""`tictactoe play`: the thin loop that does a session's input and output."""

import secrets
import sys
from time import perf_counter
from typing import Any

import click

from lazytree.drawing.display import status
from lazytree.kit.wording import plural
from lazytree.reading.text import MAX_INPUT
from tictactoe import Board
from tictactoe.cli import console, options, players
from tictactoe.cli.games import Game
from tictactoe.cli.players import Seat, seat_named, work_report
from tictactoe.cli.progress import progress
from tictactoe.cli.session import (
    LetterBoard,
    Session,
    advance,
    begin,
    board_text,
    prompt,
    respond,
    rolled,
)


def _seat(flag: str, default: str) -> options.Decorator:
    return click.option(
        flag,
        default=default,
        show_default=True,
        metavar="PLAYER",
        callback=options.parsed_by(seat_named),
        help=f"Who plays {flag[1].upper()}: {players.FORMS}.",
    )


@click.command()
@options.takes_position()
@_seat("-x", "user")
@_seat("-o", "computer")
@click.option("--seed", type=int, metavar="N", help="Make the dice and random choices repeatable.")
@click.option(
    "--keys",
    type=click.Choice(["numbers", "letters"], case_sensitive=False),
    default="numbers",
    help="Type the 3x3 cells as 1 to 9, or as a to i.",
)
@options.count("--max-plies", 1000, "A game between two machines that lasts longer is a draw.")
def play(
    game: Game, position: Any, x: Seat, o: Seat, seed: int | None, keys: str, max_plies: int
) -> None:
    """Play a game, from the start or from BOARD.

    \b
    Examples:
      tictactoe play -x computer -o user
      tictactoe play --game connect4
      tictactoe play --game pig:50 -o mcts
      tictactoe play --game qubic -x alphabeta:2 -o random --seed 1
      tictactoe play "XO. .X. ..O" --keys letters
    """
    if keys == "letters":
        if not isinstance(position, Board):
            raise click.UsageError(f"--keys letters is for the 3x3 board, not for {game.name}")
        position = LetterBoard.parse(position.cells, position.player)
    if not (x.takes_dice and o.takes_dice):
        options.refuse_dice(position)
    run(begin(position, x, o, secrets.randbits(32) if seed is None else seed), max_plies)


def run(session: Session, max_plies: int) -> None:
    """Draw, ask and respond until the user quits, the input ends, or two machines finish."""
    drawn = None
    while not session.ended:
        game = session.game
        if not game.people and len(game.moves) >= max_plies and session.position.moves():
            _draw(session)
            console.say(f"Draw: the game is not over after {plural(max_plies, 'move')}.")
            return
        if game.waits_for_dice:
            console.say((session := rolled(session)).message)
            continue
        if drawn != (game.positions, session.view):
            drawn = game.positions, session.view
            _draw(session)
        if seat := session.machine:
            with progress(f"{seat} is thinking"):
                started = perf_counter()
                session, decision = advance(session)
                seconds = perf_counter() - started
            console.say(session.message)
            if report := work_report(seat, decision, seconds):
                console.say(report, indent="  ")
        elif not game.people or (line := _ask(prompt(session))) is None:
            return
        elif (session := respond(session, line)).message:
            console.say(session.message)


def _draw(session: Session) -> None:
    with progress("predicting"):
        board = board_text(session)
    console.show(f"\n{board}\n")
    if not session.position.moves():
        console.say(f"{status(session.position)}.")


def _ask(words: str) -> str | None:
    """One line of input, or `None` at its end."""
    print(console.wrapped(words), end=" ", flush=True)
    line = sys.stdin.readline(MAX_INPUT + 1) if sys.stdin else ""
    if len(line) > MAX_INPUT:
        raise click.UsageError("a line of input is over 1 MB")
    if not (line and sys.stdin.isatty()):
        console.say(line.strip()[:80])  # A terminal would have echoed it, and ended the line.
    return line or None
