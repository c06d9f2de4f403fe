"""Play a game by clicking."""

from functools import lru_cache
from typing import Any

import traitlets

from lazytree.drawing.display import draw, status
from lazytree.drawing.grid import Cell, grid_of
from lazytree.drawing.picture import Picture
from lazytree.optional import move_namer, side_name
from lazytree.players.basic import Player
from lazytree.players.strongest import computer
from lazytree.players.turns import quick_predictions, undone
from lazytree.position import Move, Position, require_player, require_position
from lazytree.tree import require_function
from lazytree.widgets.base import Widget, asset


class GameBoard(Widget):
    """Play from `position` against `opponent`, by default the computer.

    You are `side`, +1 or -1; with `None` you play both. `show_outcomes` writes each move's
    predicted outcome on the board, and can be set. `history` is every position so far.
    """

    _esm = asset("board.js")
    show_outcomes = traitlets.Bool(False).tag(sync=True)
    _view = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        position: Position,
        opponent: Player | None = None,
        *,
        side: int | None = 1,
        show_outcomes: bool = False,
    ) -> None:
        if opponent is not None:
            require_function("opponent", opponent)
        self.history: tuple[Any, ...] = (require_position(position),)
        self._opponent, self._games, self._turn, self._news = opponent, 0, 0, ""
        self._people = {1, -1} if side is None else {require_player(side)}
        self._predictions = lru_cache(1)(
            quick_predictions
        )  # The view and the still picture want the same one.
        super().__init__()
        self.show_outcomes = show_outcomes
        self.on_msg(self._receive)
        self._go_on(self.history)

    @property
    def position(self) -> Any:
        """The position on show."""
        return self.history[-1]

    def play(self, move: Move) -> None:
        """Make your move, and let the opponent reply."""
        self._go_on((*self.history, self.position.play(move)))

    def undo(self) -> None:
        """Take back your last move, and the replies to it."""
        self._go_on(undone(self.history, self._people))

    def new_game(self) -> None:
        """Start again. The default opponent gets a new seed, so that its games vary."""
        self._games += 1
        self._go_on(self.history[:1])

    def picture(self) -> Picture:
        """The board on show, as a picture that can be saved."""
        return draw(self._predictions(self.position) if self._shows_outcomes() else self.position)

    def _is_mine(self) -> bool:
        return self.position.player in self._people

    def _shows_outcomes(self) -> bool:
        return bool(self.show_outcomes and self._is_mine() and self.position.moves())

    def _go_on(self, history: tuple[Any, ...]) -> None:
        self.history, self._news = history, ""
        opponent = self._opponent or computer(self._games)
        while (position := self.position).moves() and not self._is_mine():
            self._show()
            move = opponent(position)
            self.history += (position.play(move),)
            self._news += (
                f"{side_name(position, position.player)} played {move_namer(position)(move)}. "
            )
        self._show()

    def _receive(self, _: object, message: dict[str, Any], buffers: object) -> None:
        # A click made while the opponent was thinking was meant for a board that is gone.
        if message["turn"] != self._turn:
            return
        try:
            if message["action"] == "play":
                self.play(list(self.position.moves())[message["choice"]])
            else:
                {"undo": self.undo, "new": self.new_game}[message["action"]]()
        except Exception as error:  # A callback has no cell to fail in, so the board must say it.
            self._news = f"The opponent failed with {error!r}. Undo, or start a new game. "
            self._show()

    @traitlets.observe("show_outcomes")
    def _show(self, change: object = None) -> None:
        """Send plain cells: a bitboard would not survive JavaScript's numbers."""
        position, grid = self.position, grid_of(self.position)
        moves = list(position.moves()) if self._is_mine() else []
        choices = {move: choice for choice, move in enumerate(moves)}
        outcomes = self._predictions(position) if self._shows_outcomes() else {}

        def button(cell: Cell) -> dict[str, Any]:
            outcome = outcomes.get(cell.move)
            facts = {"mark": cell.mark, "name": cell.name, "winning": cell.winning}
            notes = {"note": str(outcome), "tone": outcome.result} if outcome else {}
            return {**facts, **notes, "choice": choices.get(cell.move)}

        on_grid = {cell.move for cell in grid.cells()} if grid else set()
        others = (
            Cell("", move, move_namer(position)(move)) for move in moves if move not in on_grid
        )
        if change is None:  # The switch changes only the view, so a click after it is still good.
            self._turn += 1
        layers = grid.layers if grid else []
        self._view = {
            "turn": self._turn,
            "style": grid.style if grid else "",
            "text": "" if grid else str(position),
            "layers": [[list(map(button, row)) for row in rows] for rows in layers],
            "others": list(map(button, others)),
            "status": f"{self._news}{status(position)}.",
            "can_undo": undone(self.history, self._people) != self.history,
        }
