"""BitBully's side: a Connect Four solver in C++, without its opening book."""

from bitbully import BitBully, Board

from benchmarks.published import lines


def connect_four_set() -> bool:
    """One solver for the whole set, since to make its table takes longer than to solve one."""
    solver = BitBully(opening_book=None)

    def is_right(columns: str, score: str) -> bool:
        return bool(solver.mtdf(Board([int(column) - 1 for column in columns])) == int(score))

    return all(is_right(*line.split()) for line in lines("connect4-middle-easy.txt"))
