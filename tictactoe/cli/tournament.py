"""`tictactoe tournament`."""

from typing import Any

import click

import lazytree
from lazytree.measure.sizes import affordable_depth
from tictactoe.cli import console, options
from tictactoe.cli.games import Game
from tictactoe.cli.players import FOLD_BUDGET, USER, Seat, seat_named


@click.command()
@click.argument("seats", nargs=-1, metavar="PLAYER...", callback=options.parsed_by(seat_named))
@options.takes_position(board_as_argument=False)
@options.count("--openings", 5, "How many openings each pair plays, once from each side.")
@click.option("--seed", type=int, default=0, metavar="N", help="Choose other openings and dice.")
@options.jobs
@options.as_json
def tournament(
    game: Game,
    position: Any,
    seats: tuple[Seat, ...],
    openings: int,
    seed: int,
    jobs: int,
    as_json: bool,
) -> None:
    """Play a round robin between two or more players.

    A PLAYER is random, minimax[:DEPTH], alphabeta[:DEPTH] or computer[:NODES]. "Pruned" is how
    many fewer nodes a move took than it would have taken minimax at the same depth.

    \b
    Examples:
      tictactoe tournament random alphabeta:2 computer
      tictactoe tournament --game qubic alphabeta:1 alphabeta:2 alphabeta:3 --jobs 2
    """
    if len(seats) < 2:
        raise click.UsageError("a tournament needs at least two players, such as: random computer")
    if not position.moves():
        raise click.UsageError("the game on that board is already over")
    if USER in seats:
        raise click.UsageError("user cannot enter a tournament: use the play command")
    players = {_entry(seats, at): seat.player(seed + at) for at, seat in enumerate(seats)}
    with console.progress("playing"), options.processes(jobs) as executor:
        table = lazytree.tournament(
            position, players, openings=openings, seed=seed, executor=executor
        )
    if as_json:
        console.show_json({"game": game.name, "rows": [row._asdict() for row in table]})
        return
    console.say(f"Each pair played {2 * openings} games of {game.name}, changing sides.")
    console.show_sheets(table._sheets_())
    unbounded = [seat for seat in seats if seat in (Seat("minimax"), Seat("alphabeta"))]
    if unbounded and affordable_depth(position, FOLD_BUDGET):
        console.say(
            f"\nThe whole game is too large to search; {unbounded[0]}:DEPTH sets the depth."
        )


def _entry(seats: tuple[Seat, ...], at: int) -> str:
    """A seat's name, numbered if the same player has entered more than once."""
    seat = seats[at]
    return f"{seat} #{seats[: at + 1].count(seat)}" if seats.count(seat) > 1 else str(seat)
