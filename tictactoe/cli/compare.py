"""`tictactoe compare`."""

import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from functools import wraps
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
from more_itertools import partition, take

from lazytree import game_tree, random_positions
from lazytree.charts import growth_chart, levels_chart
from lazytree.drawing.display import status
from lazytree.errors import IllegalMoveError
from lazytree.kit.wording import plural
from lazytree.measure.comparing import MAX_SUBJECTS, table_of
from lazytree.measure.comparison import Comparison
from lazytree.measure.race import Race, Searches, Trial
from lazytree.measure.sizes import shared_depth, tree_size
from lazytree.tracing import Runaway
from tictactoe.board import Board
from tictactoe.cli import budgets, compare_report, console, options, own_files
from tictactoe.cli.games import Game, has_dice
from tictactoe.cli.progress import progress
from tictactoe.cli.searches import NAMES, Player, advice, line_up, player_in, search_named

_DEFAULT_BUDGET = 560_000  # The whole 3x3 tree just fits.
_ASKED_BUDGET, _SWEEP_DEPTH = 3_000_000, 8
_REFERENCE_COST = 5  # The definitions keep every node, and are this much slower.
_POSITIONS, _PLIES = 30, 2


def _takes_searches(command: Callable[..., Any]) -> Any:
    """Give a command --search. FILE.py:NAME is never part of a board, so it needs no flag."""

    @wraps(command)
    def with_searches(board: tuple[str, ...], search: tuple[str, ...], **rest: Any) -> Any:
        words, files = partition(own_files.names_a_file, board)
        try:
            named = dict(map(search_named, (*search, *files)))
        except ValueError as error:
            raise click.UsageError(str(error)) from error
        return command(board=tuple(words), named=named, **rest)

    help = f"One of {NAMES}, in place of the usual ones. It may be repeated."
    return click.option("--search", "-s", multiple=True, metavar="SEARCH", help=help)(with_searches)


@click.command()
@_takes_searches
@options.takes_position()
@options.count("--depth", None, "Sweep depths 1 to N. By default, as deep as takes seconds.")
@options.count("--max-nodes", None, "Go no deeper than minimax gets in about N nodes in all.")
@options.count("--positions", None, "Take means over N random positions.", most=MAX_SUBJECTS)
@options.count("--plies", None, "How many random moves lead to each.", least=0, most=1000)
@click.option("--seed", type=int, default=0, metavar="N", help="Choose other positions.")
@options.count("--repeats", None, "How many timings each search gets: 3, or 1 for each position.")
@click.option("--reference", "slow_too", is_flag=True, help="Also time lazytree.reference.")
@click.option("--details", is_flag=True, help="Show every column, and the nodes at each depth.")
@options.output_file("--csv", "Save the table.", ".csv", ".txt")
@options.output_file("--chart", "Save a chart.", ".svg", ".png", ".pdf", ".tex")
@options.as_json
def compare(
    game: Game,
    position: Any,
    named: Searches,
    depth: int | None,
    max_nodes: int | None,
    positions: int | None,
    plies: int | None,
    seed: int,
    repeats: int | None,
    slow_too: bool,
    details: bool,
    csv: Path | None,
    chart: Path | None,
    as_json: bool,
) -> None:
    """Race minimax against alpha-beta on BOARD.

    Add your own function as FILE.py:NAME: a search that takes a tree and returns its value, or a
    player such as `tictactoe check` takes. The solver joins in only where the searches reach the
    end of the game, and a game with dice gets expectiminimax. With --positions (30) or --plies (2),
    the table has means.

    \b
    Examples:
      tictactoe compare
      tictactoe compare "XO. X.O ..." my_search.py:negamax --details
      tictactoe compare X...O.... my_bot.py:choose
      tictactoe compare --game connect4 --depth 5 --json
      tictactoe compare --search alpha-beta --search pvs --search mtdf
      tictactoe compare -g connect4 --positions 30 --csv lab.csv --chart lab.svg
    """
    is_sample = positions is not None or plies is not None
    plies = _PLIES if plies is None else plies
    can_render = find_spec("matplotlib") or find_spec("typst")
    if chart and chart.suffix.lower() in (".png", ".pdf") and not can_render:
        raise click.UsageError("PNG and PDF need matplotlib: install it, or save the chart as .svg")
    starts = _sample(position, positions or _POSITIONS, plies, seed) if is_sample else [position]
    usual = _ASKED_BUDGET if depth else budgets.for_fold(position, _DEFAULT_BUDGET)
    budget = max_nodes or usual // (_REFERENCE_COST if slow_too else 1)
    deepest = _deepest(starts, depth, budget)
    searches = line_up(named, has_dice(position), slow_too, to_the_end=deepest is None)
    own = [*filter(own_files.names_a_file, searches)]
    with redirect_stdout(sys.stderr):  # What a search prints must not end up among the results.
        players = {name: it for name in own if (it := player_in(name, position))}
        depths = range(1, deepest + 1) if deepest else [None]
        repeats = repeats or (1 if is_sample else 3)
        arguments = {name: player.argument for name, player in players.items()}
        race = Race(searches, depths, repeats, arguments, max_calls=2 * max(budget, 50_000))
        results, choices = _run(race, starts, players)

    def table_for(*names: str) -> Comparison:
        trials = [[trial for trial in each if trial.name in names] for each in results]
        return table_of(trials, is_sample, tuple(name for name in names if name in players))

    table = table_for(*searches)
    if csv:
        _save(table.to_csv, csv)
    if chart:
        figure: Any = growth_chart(table, "both") if deepest else levels_chart(table)
        _save(figure.save, chart)
    if as_json:
        facts = {"game": game.name, "depth": deepest, "agree": table.agree}
        sample = {"positions": len(starts), "plies": plies, "seed": seed} if is_sample else {}
        console.show_json({**facts, **sample, "rows": table.records()})
        return
    if is_sample:
        drawn = f"{plural(len(starts), 'position')} of {game.name}"
        console.say(f"{drawn}, each after {plural(plies, 'random move')}.")
    else:
        console.show(f"{console.board(position)}\n")
        console.say(f"{status(position)}.")
    compare_report.show_table(table, details)
    for name, choice in choices.items():
        words = "takes a position, so it sets its own depth, and its answer is not compared."
        console.say(f"{name} {words}" + f" It {choice}." * (not is_sample))
    if isinstance(position, Board) and "alpha-beta" in searches and not (deepest or is_sample):
        compare_report.explain_the_scores(position, table)
    if deepest is not None and deepest != depth:
        more = f"raise --max-nodes above {budget:,}" if depth else f"give --depth {deepest + 1}"
        console.say(f"Stopped at depth {deepest}. To go on, {more}.")
    for pair in [*searches][:2], own[:2]:
        if len(pair) == 2:
            console.say(f"\n{compare_report.verdict(table_for(*pair))}")


def _sample(start: Any, size: int, plies: int, seed: int) -> list[Any]:
    try:
        with progress("choosing positions"):
            return take(size, random_positions(start, plies, seed=seed))
    except ValueError as error:
        raise click.UsageError(str(error)) from error


def _run(
    race: Race, starts: Sequence[Any], players: Mapping[str, Player]
) -> tuple[list[list[Trial]], dict[str, str]]:
    """The trials, and what each player chose in the last position. Every choice must be legal."""
    running = ""

    def follow(name: str, share: float) -> None:
        nonlocal running
        report(running := name, share)

    try:
        with progress("comparing") as report:
            results = race.run([*map(game_tree, starts)], follow)
    except Runaway as error:
        cure = "Give it a depth limit" if running in players else "Let it read tree.children"
        words = f"{running} was stopped after {race.max_calls:,} calls. {cure}"
        raise click.UsageError(f"{words}, or raise --max-nodes") from error
    except Exception as error:
        if running not in players:
            raise
        given = "a board as in CS50" if players[running].form else "a position"
        raise click.UsageError(
            f"{running} does not take a tree, so it was called as a player, with {given}. It "
            f"raised {own_files.described(error)}. {advice(running)}"
        ) from error
    try:
        return results, {
            name: players[name].choice(name, start, work.result)
            for start, trials in zip(starts, results, strict=True)
            for name, _, work, *_ in trials
            if name in players
        }
    except IllegalMoveError as error:
        raise click.UsageError(f"{error}. It takes no tree, so it ran as a player") from error


def _save(write: Callable[[Path], None], path: Path) -> None:
    """The library overwrites a file, so let it write elsewhere first."""
    with TemporaryDirectory() as folder:
        write(draft := Path(folder, path.name))
        console.save(path, draft.read_bytes())


def _deepest(starts: Sequence[Any], depth: int | None, budget: int) -> int | None:
    """The last depth to sweep, or `None` to search the whole game."""
    most = shared_depth(starts, budget)
    if depth is None:
        return most and min(most, _SWEEP_DEPTH)
    if most is None and all(tree_size(it, depth) == (tree_size(it, None) or 0) for it in starts):
        return None
    return min(depth, most or depth)
