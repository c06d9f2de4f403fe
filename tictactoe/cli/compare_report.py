"""What `tictactoe compare` prints."""

from more_itertools import partition

from lazytree import alphabeta, game_tree, stats
from lazytree.measure.comparison import Comparison, is_a_tie, times
from lazytree.position import sign
from tictactoe.board import Board
from tictactoe.cli import console
from tictactoe.cli.searches import HELPED

_MAIN_COLUMNS = "value", "nodes", "time", "speed-up", "95% interval"


def show_table(table: Comparison, details: bool) -> None:
    whole, *levels = table._sheets_() if details else [table._sheet(_MAIN_COLUMNS)]
    plain, helped = map(list, partition(lambda row: row[whole.name_at] in HELPED, whole.rows))
    if helped and table[0].name not in HELPED:
        console.show_sheets([whole._replace(rows=plain, notes=())])
        console.say("\nThese do more than prune, with a table of positions or hints on moves:")
        whole = whole._replace(rows=helped)
    console.show_sheets([whole._replace(notes=()), *levels])
    console.say("\n".join(["", *whole.notes]))


def explain_the_scores(board: Board, table: Comparison) -> None:
    """Students who count their own nodes will usually have scored every win alike."""
    nodes = stats(alphabeta(game_tree(board), score=lambda end: sign(end.score()))).nodes
    if all(row.nodes != nodes for row in table if row.name == "alpha-beta"):
        console.say(
            "Here a quicker win scores more. If every win scores 1 or -1, more moves tie, and "
            f"alpha-beta makes {nodes:,} nodes."
        )


def verdict(pair: Comparison) -> str:
    """One sentence on the second of two searches, at the greatest depth."""
    first, second = pair[-2:]

    def so_many(ratio: float, better: str, worse: str) -> str:
        return f"{times(max(ratio, 1 / ratio))} times {better if ratio > 1 else worse}"

    facts = []
    if not pair.players:
        facts.append("finds the same value" if pair.agree else "does NOT find the same value")
    if first.nodes and second.nodes:
        ratio, level = first.nodes / second.nodes, "about " * bool(second.saved) + "as many"
        fewer = so_many(ratio, "fewer", "more") if abs(ratio - 1) > 0.01 else level
        facts.append(f"makes {fewer} nodes")
    if not second.speedup:
        facts.append("cannot be fairly timed")
    elif is_a_tie(second):
        facts.append("cannot be told apart in time")
    else:
        was = "is" if second.speedup_low else "in one timing was"
        facts.append(f"{was} {so_many(second.speedup, 'faster', 'slower')}")
    at = "" if first.depth is None else f" at depth {first.depth}"
    listed = ", and ".join(filter(None, [", ".join(facts[:-1]), facts[-1]]))
    return f"Compared with {first.name}{at}, {second.name} {listed}."
