"""A player is a pure function from a position to a move. These are the ready-made ones."""
