"""`tictactoe compare`."""

from itertools import count
from typing import Any

import click
from toolz import compose, curry

import lazytree
from lazytree import alphabeta, game_tree, minimax, order, prune
from lazytree.drawing.display import status
from lazytree.drawing.outline import outline
from lazytree.drawing.sketch import Limits
from lazytree.folding import MAX_DEPTH
from lazytree.measure.sizes import affordable_depth, tree_size
from tictactoe.cli import console, options
from tictactoe.cli.games import Game
from tictactoe.cli.players import FOLD_BUDGET

_SWEEP_BUDGET, _SWEEP_DEPTH, _ASKED_BUDGET = 300_000, 8, 3_000_000
_TOP = Limits(depth=1, width=9, budget=10)
_ABOUT_ORDER = (
    '\nNodes are counted as they are made. To sort a node\'s children, "ordered" has to make them '
    "all, even those that it then skips; that pays only in a deep search."
)


def _promise(position: Any) -> float:
    """Smallest for the position that looks worst to its player, and so best to the one before."""
    return float(position.player * position.score())


_FOLDS = {
    "minimax": minimax,
    "alpha-beta": alphabeta,
    "ordered": compose(alphabeta, curry(order, _promise)),
}


@click.command()
@options.takes_position()
@options.count("--depth", None, "Sweep depths 1 to N. By default, as deep as takes seconds.")
@options.count("--max-nodes", None, "Go no deeper than minimax gets in about N nodes.")
@options.count("--repeats", 3, "How many timed runs each search gets.")
@options.as_json
def compare(
    game: Game, position: Any, depth: int | None, max_nodes: int | None, repeats: int, as_json: bool
) -> None:
    """Compare minimax, alpha-beta, ordered alpha-beta and the solver on BOARD.

    The solver joins in only where the searches reach the end of the game. "Nodes saved" are those
    that minimax makes and the other search does not.

    \b
    Examples:
      tictactoe compare
      tictactoe compare "XO. X.O ..."
      tictactoe compare --game qubic
      tictactoe compare --game connect4 --depth 5 --json
    """
    deepest = _deepest(position, depth, max_nodes)
    tree = game_tree(position)
    with console.progress("comparing"):
        if deepest is None:
            searches = {**_FOLDS, "solver": lambda tree: lazytree.solve(tree.label)}
            table = lazytree.compare(tree, searches, repeats=repeats)
        else:
            table = lazytree.compare(tree, _FOLDS, depths=range(1, deepest + 1), repeats=repeats)
    if as_json:
        rows = [row._asdict() for row in table]
        console.show_json({"game": game.name, "depth": deepest, "agree": table.agree, "rows": rows})
        return
    console.show(f"{position}\n")
    reach = "" if deepest is None else f" to depth {deepest}"
    console.say(
        f"{status(position)}. The top of alpha-beta's tree{reach}, with * on the best move:"
    )
    evaluated = alphabeta(tree if deepest is None else prune(deepest, tree))
    console.show("\n" + outline(evaluated, _TOP))
    console.show_sheets(table._sheets_())
    console.say(_ABOUT_ORDER)
    if deepest is not None and deepest != depth:
        console.say(f"Stopped at depth {deepest}. {_how_to_go_on(position, deepest + 1)}")


def _how_to_go_on(position: Any, depth: int) -> str:
    if depth > MAX_DEPTH:
        return "A fold goes no deeper."
    budgets = (_ASKED_BUDGET * 10**power for power in count())
    enough = next(n for n in budgets if (affordable_depth(position, n) or depth) >= depth)
    more = f" --max-nodes {enough}" if enough > _ASKED_BUDGET else ""
    return f"To go on: --depth {depth}{more}"


def _deepest(position: Any, depth: int | None, max_nodes: int | None) -> int | None:
    """The last depth to sweep, or `None` to search the whole game."""
    reach = affordable_depth(position, max_nodes or (_ASKED_BUDGET if depth else FOLD_BUDGET))
    if depth is None:
        quick = affordable_depth(position, max_nodes or _SWEEP_BUDGET)
        return reach and min(quick or reach, _SWEEP_DEPTH)
    if reach is None and tree_size(position, depth) == (tree_size(position, None) or 0):
        return None
    return min(depth, reach or depth)
