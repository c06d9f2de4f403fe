"""`tictactoe tournament`."""

import sys
from contextlib import redirect_stdout
from typing import Any

import click
from more_itertools import unique_everseen

import lazytree
from lazytree.measure.referee import Forfeit
from lazytree.measure.round_robin import MAX_OPENINGS
from tictactoe.cli import console, options, own_files
from tictactoe.cli.games import Game
from tictactoe.cli.players import USER, Seat, entry_named
from tictactoe.cli.progress import progress
from tictactoe.cli.workers import processes


@click.command()
@click.argument("seats", nargs=-1, metavar="PLAYER...", callback=options.parsed_by(entry_named))
@options.takes_position(board_as_argument=False)
@options.count(
    "--openings", 5, "How many openings each pair plays, once from each side.", most=MAX_OPENINGS
)
@click.option(
    "--seconds", type=options.seconds, metavar="S", help="A move that takes longer forfeits."
)
@options.count("--max-plies", 1000, "A game that lasts longer is a draw.")
@click.option("--seed", type=int, default=0, metavar="N", help="Choose other openings and dice.")
@options.jobs
@options.as_json
def tournament(
    game: Game, position: Any, seats: tuple[Seat, ...], jobs: int, as_json: bool, **rules: Any
) -> None:
    """Play a round robin between two or more players.

    A PLAYER is random, minimax[:DEPTH], alphabeta[:DEPTH], alphabeta:SECONDSs,
    expectiminimax[:DEPTH], mcts[:PLAYOUTS], computer[:NODES] or FILE.py:NAME. One that crashes or
    moves illegally forfeits that game. "Pruned" is how many fewer nodes a move took than it would
    have taken minimax at the same depth.

    \b
    Examples:
      tictactoe tournament random alphabeta:2 computer
      tictactoe tournament --game pig:30 random expectiminimax:4 mcts:100
      tictactoe tournament --game connect4 my_bot.py:choose alphabeta:3 --seconds 1 --jobs 2
    """
    _require_entries(position, seats)
    players = {_entry(seats, at): seat.player(rules["seed"] + at) for at, seat in enumerate(seats)}
    # What a player prints must not end up among the results.
    with redirect_stdout(sys.stderr), progress("playing") as report, processes(jobs) as executor:

        def follow(played: int, games: int) -> None:
            report(f"{played:,} of {games:,} games", played / games)

        table = lazytree.tournament(position, players, executor=executor, progress=follow, **rules)
    if as_json:
        rows, forfeits = [row._asdict() for row in table], list(map(_record, table.forfeits))
        faults = {"forfeits": forfeits, "unfinished": table.unfinished}
        console.show_json({"game": game.name, "rows": rows, **faults})
        return
    console.say(f"Each pair played {2 * rules['openings']} games of {game.name}, changing sides.")
    console.show_sheets(table._sheets_())
    crashes = (forfeit for forfeit in table.forfeits if own_files.lines_in(forfeit.traceback))
    for crash in unique_everseen(crashes, key=lambda forfeit: forfeit.name):
        console.say(f"\nWhere {crash.name} first crashed:")
        console.show("\n".join(own_files.lines_in(crash.traceback)))
    if cut := [seat for seat in seats if seat.picks_its_depth and seat.depth_at(position)]:
        console.say(f"\nThe whole game is too large to search; {cut[0]}:DEPTH sets the depth.")


def _require_entries(position: Any, seats: tuple[Seat, ...]) -> None:
    if len(seats) < 2:
        raise click.UsageError("a tournament needs at least two players, such as: random computer")
    if not position.moves():
        raise click.UsageError("the game on that board is already over")
    if USER in seats:
        raise click.UsageError("user cannot enter a tournament: use the play command")
    if not all(seat.takes_dice for seat in seats):
        options.refuse_dice(position)


def _entry(seats: tuple[Seat, ...], at: int) -> str:
    """A seat's name, numbered if the same player has entered more than once."""
    seat = seats[at]
    return f"{seat} #{seats[: at + 1].count(seat)}" if seats.count(seat) > 1 else str(seat)


def _record(forfeit: Forfeit) -> dict[str, str]:
    return {**forfeit._asdict(), "position": repr(forfeit.position)}
