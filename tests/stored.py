"""Everything that a release could pickle, and what must still be seen in it once it is opened.

`results-v1.pickle.xz` and `results-v2.pickle.xz` are the output of this file, run by `python -P` in
checkouts of the releases 7c37724 and b1d2b6f.
"""

import lzma
import operator
import pickle
import sys
from collections.abc import Mapping, Sequence
from functools import partial, reduce
from itertools import islice

import lazytree as lt
from lazytree import reference, testing
from lazytree.games import Nim, Othello, Pig
from tictactoe import MNK, Board, ConnectFour, Qubic, qubic_proof
from tictactoe.reference import TicTacToe

FIELDS = """
    position value lower upper move window pruned nodes by_depth leaves cutoffs proven depth kind
    path alpha beta sentence result plies margin forced tree playouts visits mean branching agree
    total complete forfeits unfinished passed message counterexample hint svg alt lists skipped
    player order forcings name seconds speedup
"""


def seen_in(value, depth=4):
    """The public contents of a value, as plain data."""
    if isinstance(value, lt.Tree):
        below = islice(value.children, 3 if depth else 0)
        return seen_in(value.label, 0), value.edge, [seen_in(child, depth - 1) for child in below]
    if isinstance(value, lt.Position | str) or not type(value).__module__.startswith("lazytree"):
        return "a method" if callable(value) else repr(value)
    if callable(value):
        return value(Board.parse("XO. X.O ...")) in range(9)
    fields = (name for name in FIELDS.split() if hasattr(value, name))
    seen = {name: seen_in(getattr(value, name)) for name in fields}
    if isinstance(value, Mapping):
        seen["items"] = [(repr(key), seen_in(item)) for key, item in value.items()]
    elif isinstance(value, Sequence):
        seen["items"] = [
            repr(item) if isinstance(value, tuple) else seen_in(item) for item in value
        ]
    return seen


def everything():
    board, numbers = Board.parse("XO. X.O ..."), lt.unfold(range, 4)
    game = lt.game_tree(board)
    dice = lt.from_nested({"safe": 3, "gamble": lt.chance({"a": 0, "b": [7, 8]}, [0.25, 0.75])})
    plain = lt.node(1, [lt.node(2, (lt.node(n) for n in (4, 5)), edge="a"), lt.node(3)])
    trees = {
        "node": plain,
        "unfold": numbers,
        "game": game,
        "nested": lt.from_nested([[3, 12], [2, 4]]),
        "dice": dice,
        "random": lt.random_game(1, depth=3, width=2),
        "mapped": lt.map_tree(operator.neg, numbers),
        "pruned": lt.prune(2, game),
        "pruned child": lt.prune(2, game).children[0],
        "ordered": lt.order(operator.neg, lt.prune(2, numbers)),
        "narrowed": lt.narrow(2, numbers),
        "remembered": lt.remember(numbers),
        "alternating": lt.alternating(numbers),
        "qubic proof": qubic_proof().children[0].children[0],
        "minimax": lt.minimax(game),
        "alphabeta": lt.alphabeta(lt.prune(3, game), score=Board.score, cut_on_equal=False),
        "no edges": lt.alphabeta(lt.alternating(plain)),
        "expectiminimax": lt.expectiminimax(dice),
        "reference": reference.alphabeta(game),
        "solved": lt.solved_tree(board),
    }
    players = {
        "random player": lt.random_player(3),
        "minimax player": lt.minimax_player(2),
        "alphabeta player": lt.alphabeta_player(2, estimate=Board.score),
        "timed player": lt.alphabeta_player(2, seconds=5),
        "expectiminimax player": lt.expectiminimax_player(2),
        "monte carlo player": lt.monte_carlo_player(20),
        "computer": lt.computer(),
    }
    entries = {"fair": lt.random_player(), "cheat": partial(operator.eq, None)}
    results = {
        "positions": [Pig(20).play("roll"), Nim([1, 2], 1, True), Othello(4), MNK(2, 3, 2)],
        "more positions": [ConnectFour().play(3), Qubic().play(0)],
        "stats": lt.stats(lt.alphabeta(game)),
        "step": list(lt.steps(game))[7],
        "depth result": next(lt.deepen(board)),
        "monte carlo": next(islice(lt.monte_carlo(board), 30, None)),
        "solution": lt.solve(board),
        "predictions": lt.predict(board),
        "retrograde": lt.retrograde(Nim([1, 2])),
        "proof": lt.prove(board),
        "disproof": lt.prove(Nim([2, 2]), table_size=2),
        "watched": lt.watch(partial(lt.same_tree, numbers), numbers),
        "watched in part": lt.watch(operator.attrgetter("label"), numbers),
        "comparison": lt.compare(game, depths=[1, 2], repeats=1),
        "census": lt.census(Nim([2])),
        "tournament": lt.tournament(Nim([2, 2]), entries, openings=1),
        "picture": lt.draw(game, depth=1),
        "report": testing.check_search(lt.minimax, pruning=True, alternating=True),
        "pencil": testing.pencil_exercise(1, depth=2),
        "chance": lt.chance([1, 2]),
        "error": lt.ParseError("no board"),
    }
    return trees | players | results | (since_version_2() if hasattr(lt, "memo_alphabeta") else {})


def since_version_2():
    board, numbers = Board.parse("XO. X.O ..."), lt.unfold(range, 3)
    game, games = lt.game_tree(board), [lt.random_game(n, depth=3, width=2) for n in range(2)]
    row = lt.compare(game, repeats=2)
    return {
        "filtered": lt.filter_tree(bool, numbers),
        "scanned down": lt.scan_down(operator.add, 0, numbers),
        "scanned up": lt.scan_up(lt.node, numbers),
        "subtrees": lt.subtrees(numbers),
        "zipped": lt.zip_trees(numbers, game),
        "bound": lt.bind_tree(partial(lt.unfold, range), numbers),
        "copied": lt.fold(lt.node, game),
        "over another's children": lt.node("top", numbers.children),
        "deep": reduce(lambda below, n: lt.node(n, [below]), range(1500), lt.node(0)),
        "memo_alphabeta": lt.memo_alphabeta(game),
        "pvs": lt.pvs(game),
        "mtdf": lt.mtdf(game),
        "alphabeta's child": lt.alphabeta(game).children[1],
        "alphabeta's grandchild": lt.alphabeta(game).children[1].children[0],
        "alphabeta in a window": lt.alphabeta(game, window=(0, 1)),
        "ordered evaluation": lt.order(operator.attrgetter("value"), lt.minimax(game)),
        "reference minimax": reference.minimax(game),
        "solved child": lt.solved_tree(board).children[1],
        "solved repeating": lt.solved_tree(Nim([1, 2])),
        "monte carlo tree": next(islice(lt.monte_carlo(board), 30, None)).tree,
        "watched search": lt.watch(lt.alphabeta, game),
        "watched table": lt.watch(lt.memo_alphabeta, game),
        "one comparison": row,
        "row": row[0],
        "mean comparison": lt.compare_many(games, depths=[1, 2], repeats=1),
        "steps": list(lt.steps(games[0])),
        "predictions to a depth": lt.predict(board, depth=1),
        "match": list(lt.match(lt.random_player(1), lt.random_player(2), board)),
        "reference position": TicTacToe().play(4),
        "cell": lt.Cell("X"),
        "game report": testing.check_game(Nim([1, 2])),
        "player report": testing.check_player(lt.random_player(), board),
        "pure report": testing.check_pure(abs, [((-1,), 2)]),
    }


if __name__ == "__main__":
    stored = {name: (pickle.dumps(it, 4), seen_in(it)) for name, it in everything().items()}
    sys.stdout.buffer.write(lzma.compress(pickle.dumps(stored, 4)))
