"""The k-in-a-row family: tic-tac-toe, m,n,k games, Qubic and Connect Four."""

from tictactoe.board import Board
from tictactoe.connect_four import ConnectFour
from tictactoe.mnk import MNK
from tictactoe.qubic import Qubic
from tictactoe.threats import forced_win

__all__ = ["MNK", "Board", "ConnectFour", "Qubic", "forced_win"]
