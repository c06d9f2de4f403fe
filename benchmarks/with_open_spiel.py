"""OpenSpiel's side: its Python searches over its C++ states."""

from typing import Any

import pyspiel
from open_spiel.python.algorithms.minimax import alpha_beta_search, expectiminimax


def minimax_3x3() -> Any:
    return expectiminimax(pyspiel.load_game("tic_tac_toe").new_initial_state(), 9, None, 0)


def alphabeta(game: str, depth: int) -> Any:
    return alpha_beta_search(
        pyspiel.load_game(game), value_function=lambda _: 0, maximum_depth=depth
    )
