"""Read a position as people type, paste and save it.

A text is split into rows and cells, and accepted only if that gives exactly one board. A blank is a
cell only where its row is whole.

- `text` turns whatever was given into plain characters, and tells titles from rows.
- `turn` reads whose turn it is.
- `lists` writes a list or an array as lines of cells.
- `rows` splits lines into rows of cells, in each way that fits the board.
- `diagram` says what the cells hold, and accepts the one board that results.
- `transcript` reads the moves that were played instead.

Each game's notation adds what is special to that game.
"""
