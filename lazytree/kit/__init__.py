"""Tools for writing a game or a command. `tictactoe` is built with them, and yours can be."""
