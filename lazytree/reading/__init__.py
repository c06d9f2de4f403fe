"""Read a position as people type and paste it, and refuse what cannot be read for certain.

A text passes through a few steps, each in its own module:

1. `text` turns whatever was given into plain characters.
2. `words` sets titles aside, and notes a caption that says whose turn it is.
3. `decoration` finds the board inside source code, mail, chat or a log, if it does not stand alone.
4. `layouts` cuts it into rows of cells, and `marks` says what each cell holds.

`diagram` runs steps 2 to 4. `transcript` reads the moves played instead, and `either` chooses
between the two. Each game's `notation` module adds what is special to that game.
"""
