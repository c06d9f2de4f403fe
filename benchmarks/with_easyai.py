"""easyAI's side, at its best: a bitboard game with undo, a table, and each of its searches."""

from typing import Any

import easyAI


class Square:
    """A full line wins on a square board, written as easyAI asks, but with no copying."""

    def __init__(self, side: int) -> None:
        cells = range(side * side)
        runs = [cells[at * side : (at + 1) * side] for at in range(side)]
        runs += [cells[at::side] for at in range(side)]
        runs += [cells[:: side + 1], cells[side - 1 : -1 : side - 1]]
        self.lines = [sum(1 << cell for cell in run) for run in runs]
        self.bits = [1 << cell for cell in cells]
        self.full, self.marks = sum(self.bits), [0, 0, 0]
        self.current_player, self.opponent_index = 1, 2

    def possible_moves(self) -> list[int]:
        taken = self.marks[1] | self.marks[2]
        return [bit for bit in self.bits if not taken & bit]

    def make_move(self, bit: int) -> None:
        self.marks[self.current_player] ^= bit

    unmake_move = make_move

    def switch_player(self) -> None:
        self.current_player, self.opponent_index = self.opponent_index, self.current_player

    def scoring(self) -> int:
        theirs = self.marks[self.opponent_index]
        for line in self.lines:
            if theirs & line == line:
                return -100
        return 0

    def is_over(self) -> bool:
        return self.marks[1] | self.marks[2] == self.full or self.scoring() < 0

    def ttentry(self) -> tuple[int, int]:
        return self.marks[1], self.marks[2]


def solve(side: int, algorithm: str) -> int:
    options = {"win_score": 90} if algorithm == "Negamax" else {}
    search: Any = getattr(easyAI, algorithm)(side * side, tt=easyAI.TranspositionTable(), **options)
    search(Square(side))
    return round(float(search.alpha) / 100)
