"""Games that are not k-in-a-row. Those are in the `tictactoe` package."""

from lazytree.games.nim import Nim
from lazytree.games.othello import PASS, Othello
from lazytree.games.pig import Pig

__all__ = ["PASS", "Nim", "Othello", "Pig"]
