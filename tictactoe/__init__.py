"""The k-in-a-row family: tic-tac-toe, m,n,k games, Qubic and Connect Four."""

from lazy_loader import attach_stub

# The public names are listed in __init__.pyi, each with its module, and load on first use.
__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
