"""`tictactoe tournament`."""

import os
import pickle
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager, redirect_stdout
from math import inf
from typing import Any, NamedTuple

import click
from more_itertools import flatten, unique_everseen

from lazytree.measure.referee import Forfeit, Pairing, PlayedGame, Record, Referee
from lazytree.measure.round_robin import MAX_OPENINGS, Tournament, pairings, standings
from lazytree.players.basic import Player
from tictactoe.cli import console, options, own_files
from tictactoe.cli.entries import GROUP, Entry, Processes
from tictactoe.cli.games import Game
from tictactoe.cli.players import USER, Seat, seat_named, with_function
from tictactoe.cli.progress import progress
from tictactoe.cli.workers import as_finished, processes

SECONDS_FOR_A_FILE = 10


class _Field(NamedTuple):
    """The players by name, what plays their games, the referee's own limit, and who is slow now."""

    players: dict[str, Player]
    executor: Executor | None
    seconds: float | None
    awaited: Callable[[], list[str]] = list


def _seats_named(name: str) -> list[Seat]:
    """No file is run here, since one student's broken file must not stop the tournament."""
    if not own_files.names_a_file(name):
        return [seat_named(name)]
    return [Seat(each) for each in own_files.expanded(name) if own_files.existing_path_in(each)]


@click.command()
@click.argument("named", nargs=-1, metavar="PLAYER...", callback=options.parsed_by(_seats_named))
@options.takes_position(board_as_argument=False)
@options.count(
    "--openings", 5, "How many openings each pair plays, once from each side.", most=MAX_OPENINGS
)
@click.option(
    "--seconds",
    type=options.seconds,
    metavar="S",
    help=f"A move that takes longer forfeits.  [default: {SECONDS_FOR_A_FILE}, for files only]",
)
@options.count("--load-seconds", 20, "A file that takes longer to load forfeits.")
@options.count("--max-plies", 1000, "A game that lasts longer is a draw.")
@click.option("--seed", type=int, default=0, metavar="N", help="Choose other openings and dice.")
@click.option("--lost-by", metavar="PLAYER", help="Show the shortest game that this player lost.")
@options.jobs
@options.as_json
def tournament(
    game: Game,
    position: Any,
    named: Sequence[list[Seat]],
    openings: int,
    seconds: float | None,
    load_seconds: int,
    max_plies: int,
    seed: int,
    lost_by: str | None,
    jobs: int,
    as_json: bool,
) -> None:
    """Play a round robin between two or more players.

    A PLAYER is random, minimax[:DEPTH], alphabeta[:DEPTH], alphabeta:SECONDSs,
    expectiminimax[:DEPTH], mcts[:PLAYOUTS], computer[:NODES] or FILE.py:NAME. One that crashes,
    overruns or moves illegally forfeits that game, and each file runs in a process of its own.
    Ctrl-C prints the table so far. "Pruned" is how many fewer nodes a move took than it would have
    taken minimax at the same depth.

    \b
    Examples:
      tictactoe tournament random alphabeta:2 computer
      tictactoe tournament --game pig:30 random expectiminimax:4 mcts:100
      tictactoe tournament --game connect4 my_bot.py:choose alphabeta:3 --seconds 1 --jobs 2
      tictactoe tournament entries/*.py --lost-by entries/ann.py
    """
    seats = list(flatten(named))
    _require_entries(position, seats)
    shown = _place_of(lost_by, seats) if lost_by else None
    records: dict[int, Record] = {}
    with (
        redirect_stdout(sys.stderr),  # What a player prints must not end up among the results.
        progress("playing") as report,
        _seated(seats, position, seed, jobs, seconds, load_seconds, report) as field,
    ):
        games, signal = pairings(position, field.players, openings, seed), None
        try:
            for finished in _played(field, Referee(field.seconds, max_plies), games, jobs):
                records |= finished
                news = f"{len(records):,} of {len(games):,} games{_waiting_for(field.awaited())}"
                report(news, len(records) / len(games))
        except Exception:
            raise
        except BaseException as error:  # Ctrl-C, or another signal to stop
            signal, awaited = error, field.awaited()
    table = standings(field.players, [records[at] for at in sorted(records)])
    if signal:
        heading = f"Stopped after {len(records):,} of {len(games):,} games{_waiting_for(awaited)}."
    else:
        heading = f"Each pair played {2 * openings} games of {game.name}, changing sides."
    if as_json:
        console.show_json({"game": game.name, "complete": not signal, **_as_json(table)})
    else:
        console.say(heading)
        console.show_sheets(table._sheets_())
        _show_faults(table, seats, field.players)
        if shown is not None:
            _show_a_loss(table, list(field.players)[shown])
        if cut := [seat for seat in seats if seat.picks_its_depth and seat.depth_at(position)]:
            console.say(f"\nThe whole game is too large to search; {cut[0]}:DEPTH sets the depth.")
    if signal:
        raise signal


@contextmanager
def _seated(
    seats: list[Seat],
    position: Any,
    seed: int,
    jobs: int,
    seconds: float | None,
    load_seconds: int,
    report: Callable[[str], None],
) -> Iterator[_Field]:
    """A player has a process of its own if there is any file to distrust, or any limit to keep."""
    if not seconds and not any(seat.is_own for seat in seats):
        players = [seat.player(seed + at) for at, seat in enumerate(seats)]
        with processes(jobs) as executor:
            yield _Field(dict(zip(_names(seats), players, strict=True)), executor, None)
        return
    for_files = seconds or SECONDS_FOR_A_FILE
    with Processes(jobs, load_seconds) as kept:
        entries = [
            Entry(kept, seat, seed + at, for_files if seat.is_own else seconds or inf)
            for at, seat in enumerate(seats)
        ]
        for _ in as_finished(kept.threads, Entry.enter, entries, jobs):
            report(f"loading the entries{_waiting_for(kept.awaited())}")
        names = _names([entry.seat for entry in entries])
        if _can_be_sent(position):
            yield _Field(dict(zip(names, entries, strict=True)), kept.threads, None, kept.awaited)
            return
        console.complain(
            "This game cannot be pickled, so the entries share one process, "
            f"and each has {for_files:g} s for a move."
        )
        players = [each if each.fault else each.seat.player(each.seed) for each in entries]
        yield _Field(dict(zip(names, players, strict=True)), None, for_files)


def _played(
    field: _Field, referee: Referee, games: list[Pairing], jobs: int
) -> Iterator[dict[int, Record]]:
    """The games that have just finished, by their places in `games`."""
    order = _schedule(games, list(field.players))
    for finished in as_finished(field.executor, referee, (games[at] for at in order), 2 * jobs):
        for record in finished.values():
            for name in record.totals:
                if isinstance(entry := field.players[name], Entry):
                    entry.note(record.game, name)
        yield {order[place]: record for place, record in finished.items()}


def _schedule(games: list[Pairing], names: list[str]) -> list[int]:
    """An order for the games in which few entries are needed at a time, and each in turn.

    Two groups finish their games before the next two begin. They play in rounds, with the openings
    mixed, so a table that is cut short is fair, and games that run together have different players.
    """
    places = {name: place for place, name in enumerate(names)}
    openings = len(games) // (len(names) * (len(names) - 1))

    def when(at: int) -> tuple[int, ...]:
        x, o = places[games[at].x[0]], places[games[at].o[0]]
        low, high = sorted((x, o))
        return low // GROUP, high // GROUP, (at + x + o) % openings, high - low, x > o, low

    return sorted(range(len(games)), key=when)


def _waiting_for(names: list[str]) -> str:
    return f", waiting for {', '.join(names)}" if names else ""


def _can_be_sent(position: Any) -> bool:
    try:
        _, moves = pickle.loads(pickle.dumps((position, list(position.moves()))))
        return bool(moves == list(position.moves()))
    except Exception:  # pickle raises many kinds of error.
        return False


def _show_faults(table: Tournament, seats: list[Seat], players: dict[str, Player]) -> None:
    for name, player in players.items():
        if isinstance(player, Entry) and player.is_withdrawn:
            console.say(
                f"{name} was withdrawn, and its other games not played: it {player.fault[0]}."
            )
    files = [own_files.path_in(seat.kind).resolve() for seat in seats if seat.is_own]
    crashes = (forfeit for forfeit in table.forfeits if forfeit.traceback)
    for crash in unique_everseen(crashes, key=lambda forfeit: forfeit.name):
        if lines := own_files.lines_in(crash.traceback, *files):
            console.say(f"\nWhere {crash.name} first crashed:")
            console.show("\n".join(lines))


def _show_a_loss(table: Tournament, name: str) -> None:
    lost = table.lost_by(name)
    console.say(f"\nThe shortest game that {name} lost:" if lost else f"\n{name} lost no game.")
    if lost:
        console.show(repr(lost[0]))


def _place_of(name: str, seats: list[Seat]) -> int:
    def plain(name: str) -> str:
        return os.path.normcase(with_function(name))

    for at, numbered in enumerate(_names(seats)):
        if plain(name) in (plain(str(seats[at])), plain(numbered)):
            return at
    raise click.UsageError(f"--lost-by must name one of the players: {', '.join(map(str, seats))}")


def _require_entries(position: Any, seats: list[Seat]) -> None:
    if len(seats) < 2:
        raise click.UsageError("a tournament needs at least two players, such as: random computer")
    if not position.moves():
        raise click.UsageError("the game on that board is already over")
    if USER in seats:
        raise click.UsageError("user cannot enter a tournament: use the play command")
    if not all(seat.takes_dice for seat in seats):
        options.refuse_dice(position)


def _names(seats: list[Seat]) -> list[str]:
    """The seats' names, numbered where the same player has entered more than once."""
    return [
        f"{seat} #{seats[:place].count(seat)}" if seats.count(seat) > 1 else str(seat)
        for place, seat in enumerate(seats, 1)
    ]


def _as_json(table: Tournament) -> dict[str, Any]:
    def forfeit(each: Forfeit) -> dict[str, str]:
        return {**each._asdict(), "position": repr(each.position)}

    def game(each: PlayedGame) -> dict[str, Any]:
        return {key: getattr(each, key) for key in ("x", "o", "winner", "moves", "opening")}

    forfeits, games = list(map(forfeit, table.forfeits)), list(map(game, table.games))
    faults = {"forfeits": forfeits, "unfinished": table.unfinished}
    return {"rows": table.records(), **faults, "games": games}
