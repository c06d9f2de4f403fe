"""Our side of each piece of work. A function returns the answer that is checked."""

import tracemalloc
from typing import Any

from benchmarks.published import lines
from lazytree import alphabeta, game_tree, memo_alphabeta, minimax, prune, solve, stats
from lazytree.games import Othello
from lazytree.position import sign
from tictactoe import MNK, Board, ConnectFour, Qubic, forced_win


def _value_and_move(result: Any) -> list[float]:
    return [result.label.value, result.label.move]


def _winner(position: Board | ConnectFour) -> int:
    return position.winner or 0


def minimax_3x3() -> list[float]:
    return _value_and_move(minimax(game_tree(Board())))


def alphabeta_3x3() -> list[float]:
    return _value_and_move(alphabeta(game_tree(Board()), score=_winner))


def connect_four_depth_8() -> list[float]:
    return _value_and_move(alphabeta(prune(8, game_tree(ConnectFour())), score=_winner))


def search(name: str, game: str, depth: int | None) -> list[float]:
    """A search as the timing lab runs it, with the game's own scores."""
    tree = game_tree({"3x3": Board, "connect4": ConnectFour}[game]())
    chosen = {"alphabeta": alphabeta, "memo_alphabeta": memo_alphabeta}[name]
    return _value_and_move(chosen(tree if depth is None else prune(depth, tree)))


def othello_depth_8() -> list[float]:
    def result(position: Othello) -> int:
        return 0 if position.moves() else sign(position.score())

    return _value_and_move(alphabeta(prune(8, game_tree(Othello())), score=result))


def qubic_depth_4() -> bool:
    """Is the best first move one of the 16 cells that lie on seven lines?"""
    move = alphabeta(prune(4, game_tree(Qubic()))).label.move
    return len({x in (0, 3) for x in (move // 16, move // 4 % 4, move % 4)}) == 1


def solve_3x3() -> int:
    return sign(solve(Board()).value)


def solve_mnk(rows: int, columns: int, k: int) -> int:
    return sign(solve(MNK(rows, columns, k)).value)


def connect_four_set() -> bool:
    def is_right(columns: str, score: str) -> bool:
        position = ConnectFour.parse(columns)
        value = position.player * solve(position).value
        return sign(value) * ((abs(value) + 1) // 2) == int(score)

    return all(is_right(*line.split()) for line in lines("connect4-middle-easy.txt"))


def ffo(count: int) -> bool:
    def is_right(line: str) -> bool:
        position, best = Othello.parse(line), int(line.split(";")[1].split(":")[1])
        return position.player * solve(position).value == best

    return all(map(is_right, lines("othello-ffo-1-19.obf")[:count]))


def forcing_lines() -> int:
    """How many of the lines have the right length."""

    def is_right(cells: str, threats: str) -> bool:
        line = forced_win(Qubic.parse(cells, 1))
        return threats == (str(len(line) // 2) if line else "none")

    return sum(is_right(*row.split()) for row in lines("qubic-forcing.txt"))


def fold_memory(cells: str) -> list[int]:
    """The nodes of a full minimax, and the most bytes that it held at once."""
    tree = game_tree(Board.parse(cells))
    tracemalloc.start()
    result = minimax(tree)
    return [stats(result).nodes, tracemalloc.get_traced_memory()[1]]


def too_hard(max_nodes: int, table_size: int) -> bool:
    return solve(ConnectFour(), max_nodes=max_nodes, table_size=table_size).proven
