"""The k-in-a-row family: tic-tac-toe, m,n,k games, Qubic and Connect Four."""

from tictactoe.boards import MNK, Board, Qubic
from tictactoe.connect_four import ConnectFour
from tictactoe.tactics import forced_win

__all__ = ["MNK", "Board", "ConnectFour", "Qubic", "forced_win"]
