"""Play a game by clicking."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from linecache import getline
from textwrap import wrap
from traceback import walk_tb
from typing import Any

import traitlets

from lazytree._support.functions import is_installed
from lazytree.drawing.display import portrait
from lazytree.drawing.labels import card_of
from lazytree.drawing.picture import Picture
from lazytree.drawing.text import one_line, printable
from lazytree.errors import ChanceError
from lazytree.kit.arguments import require_function, require_seed
from lazytree.kit.optional import side_name
from lazytree.players.basic import Player
from lazytree.players.turns import History, no_return, quick_predictions
from lazytree.position import CHANCE, Move, Position
from lazytree.position_checks import require_player, require_position
from lazytree.solving.outcomes import Predictions
from lazytree.widgets.board_cells import cells_of, marked_grid
from lazytree.widgets.commentary import commentary, disc_count, state
from lazytree.widgets.paced_computer import PacedComputer
from lazytree.widgets.widget import Widget, asset


class GameBoard(Widget):
    """Play from `position` against `opponent`, by default the computer at about a second a move.

    You are `side`, +1 or -1; with `None` you play both. `show_outcomes` writes each move's
    predicted outcome on the board, and can be set. `history` is every position so far. `seed`
    decides the dice, and the computer's choice among equal moves; each new game adds one to it.
    """

    _esm = asset("keys.js", "connection.js", "board.js")
    show_outcomes = traitlets.Bool(False).tag(sync=True)
    _view = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        position: Position,
        opponent: Player | None = None,
        *,
        side: int | None = 1,
        show_outcomes: bool = False,
        seed: int = 0,
    ) -> None:
        if opponent is not None:
            require_function("opponent", opponent)
        people = frozenset({1, -1} if side is None else {require_player(side)})
        self._game = History((require_position(position),), people, require_seed(seed))
        self._opponent, self._computer = opponent, PacedComputer()
        self._turn = 0  # Goes up at each change of position, so that a late click can be known.
        self._outcomes: Predictions | None = None
        self._trouble = ""  # Why the work has stopped, if it has.
        super().__init__()
        self.show_outcomes = show_outcomes
        self._finish(self._game)

    @property
    def history(self) -> tuple[Any, ...]:
        """Every position so far."""
        return self._game.positions

    @property
    def position(self) -> Any:
        """The position on show."""
        return self._game.position

    def play(self, move: Move) -> None:
        """Make your move, and let the opponent reply."""
        self._finish(self._game.after(move))

    def undo(self) -> None:
        """Take back your last move, and the replies to it."""
        self._finish(self._game.undone())

    def new_game(self) -> None:
        """Start again, with the next seed."""
        self._finish(self._game.restarted())

    def picture(self) -> Picture:
        """The board on show, as a picture that can be saved."""
        if self._lacks_outcomes():
            self._work()
        return self._picture()

    def _go_to(self, game: History) -> None:
        self._game, self._turn, self._outcomes, self._trouble = game, self._turn + 1, None, ""

    def _lacks_outcomes(self) -> bool:
        return self.show_outcomes and self._game.waits_for_person and self._outcomes is None

    def _task(self) -> str:
        """The work that is to be done next, in words, if there is any."""
        if self._game.waits_for_dice:
            return "Rolling the dice…"
        if self._game.waits_for_computer:
            return f"{side_name(self.position, self.position.player)} is thinking…"
        return "Working out the outcomes…" if self._lacks_outcomes() else ""

    def _work(self) -> None:
        """Do that one task: a roll of the dice, a move of the opponent, or the predictions."""
        game = self._game
        if game.waits_for_dice:
            self._go_to(game.rolled())
        elif game.waits_for_computer:
            self._computer.seed = game.seed
            self._go_to(game.chosen_by("it", (self._opponent or self._computer)(game.position)))
        else:
            self._outcomes = quick_predictions(game.position)

    def _finish(self, game: History) -> None:
        """For a call from Python: do all the work before returning, and let an error out."""
        with self._change(is_due=False):
            self._go_to(game)
        while self._task():
            with self._change(is_due=False):
                self._work()

    def _act(self, message: dict[str, Any]) -> None:
        """For the browser: do one thing. It asks again while the view says that work is due."""
        action, game = message["action"], self._game
        if action in ("play", "work") and message["turn"] != self._turn:
            return  # It was meant for a position that is gone.
        # An error has no cell to appear in, so it is only shown on the board.
        with suppress(Exception, KeyboardInterrupt, SystemExit), self._change():
            if action in ("new", "undo"):
                self._go_to(game.restarted() if action == "new" else game.undone())
            elif action == "resume":
                self._trouble = ""
            elif action == "play":
                self._go_to(game.after(list(self.position.moves())[message["choice"]]))
            elif self._task() and not self._trouble:
                self._work()

    @traitlets.observe("show_outcomes")
    def _switched(self, change: object) -> None:
        with self._change():
            self._trouble = self._trouble if self._game.waits_for_computer else ""

    @contextmanager
    def _change(self, *, is_due: bool = True) -> Iterator[None]:
        """Show a change. If it fails, or cannot be shown, the board stays put and says why."""
        before = self._game, self._turn, self._outcomes
        try:
            yield
            self._show(is_due)
        except BaseException as error:
            self._game, self._turn, self._outcomes = before
            self._trouble = self._explain(error)
            self._show_trouble()
            raise

    def _explain(self, error: BaseException) -> str:
        if isinstance(error, KeyboardInterrupt):
            return str(error) or "Interrupted."
        if isinstance(error, ChanceError) and self.position.player in self._game.people:
            return "A game with dice has no certain outcomes to show."
        is_opponents = self._opponent and self.position.player not in {*self._game.people, CHANCE}
        line = _own_line(error)
        if not line and str(error).startswith("'NoneType' object has no attribute"):
            error, is_opponents = no_return(self.position), False  # A search was given None.
        cause = one_line(f"{type(error).__name__}: {error}", 300).removesuffix(".")
        stop = "" if cause.endswith("?") else "."
        who = "The opponent's move" if is_opponents else "The game"
        return f"{who} failed with {cause}{stop}{line}"

    def _show(self, is_due: bool) -> None:
        game, task = self._game, "" if self._trouble else self._task()
        lines = commentary(game)
        now = task if task and game.waits_for_computer else f"{state(game.position)} {task}"
        lines.append(f"{self._trouble} {now}".strip())
        view = cells_of(game, self._shown_outcomes() or {}) | {
            "game": str(game.seed),  # A large seed would be rounded as a number.
            "turn": self._turn,
            "status": printable(("\n" if len(lines) > 2 else " ").join(lines)),
            "count": printable(disc_count(game.position)),
            "can_undo": game.undone() is not game,
            "shows_outcomes": self.show_outcomes,
            "is_busy": bool(task),
            "is_due": bool(task) and is_due,
            "has_failed": bool(self._trouble),
            "is_stopped": bool(self._trouble and game.waits_for_computer),
        }
        self._keep_still()
        self._view = view

    def _show_trouble(self) -> None:
        try:
            self._show(is_due=False)
        except Exception:  # Now the game cannot even show the position that is on the board.
            stopped = {"has_failed": True, "is_busy": False, "is_due": False}
            self._view = self._view | stopped | {"status": printable(self._trouble)}

    def _shown_outcomes(self) -> Predictions | None:
        return self._outcomes if self.show_outcomes else None

    def _picture(self) -> Picture:
        game, outcomes, grid = self._game, self._shown_outcomes(), marked_grid(self._game)
        subject = outcomes or game.position
        grid = outcomes.annotated(grid) if outcomes and grid else grid
        words = " ".join([*commentary(game), state(game.position)])
        caption = [*wrap(words, 50), *wrap(disc_count(game.position))]
        return portrait(subject, replace(card_of(subject), grid=grid), caption)

    def _still(self) -> tuple[str, str]:
        picture = self._picture()
        return picture._repr_html_(), picture.text


def _own_line(error: BaseException) -> str:
    """The last line of the user's own code that an error passed through, if there is one."""
    for frame, number in reversed(list(walk_tb(error.__traceback__))):
        if not is_installed(frame.f_globals):
            text = one_line(getline(frame.f_code.co_filename, number).strip(), 100)
            return f"\nSee line {number}, in {frame.f_code.co_name}: {text}\n"
    return ""
