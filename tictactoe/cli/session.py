"""A game in the terminal, as pure functions: `respond` and `advance` give the next state."""

from dataclasses import dataclass, replace
from typing import Any

from lazytree.drawing.display import status
from lazytree.drawing.grid import Cell, grid_of
from lazytree.drawing.grid_text import grid_text
from lazytree.drawing.text import one_line
from lazytree.games import Othello
from lazytree.kit.optional import move_namer, side_name
from lazytree.players.basic import Decision, decision_of
from lazytree.players.choices import moves_by_name, some_of
from lazytree.players.turns import History, quick_predictions
from tictactoe._engine.editable import Editable
from tictactoe.board import Board
from tictactoe.cli import console
from tictactoe.cli.games import has_dice
from tictactoe.cli.players import COMPUTER, USER, Seat
from tictactoe.connect_four import ConnectFour

_VIEWS = ("plain", "numbered", "predicted")
_SHORT = {"h": "help", "q": "quit", "n": "new", "u": "undo", "a": "auto", "s": "skip", "e": "erase"}
_ALIASES = {"?": "help", "exit": "quit", "new game": "new", "predict": "predicted"}


class LetterBoard(Board):
    """The 3x3 board with its cells named a to i."""

    __slots__ = ()

    def move_name(self, move: int) -> str:
        return "abcdefghi"[move]


@dataclass(frozen=True)
class Session:
    """The game so far, who plays, how to draw the board, and what to say next."""

    game: History
    x: Seat
    o: Seat
    view: str = "numbered"
    message: str = ""
    delegated: bool = False  # The user has asked the computer to make this move.
    ended: bool = False

    @property
    def position(self) -> Any:
        return self.game.position

    @property
    def machine(self) -> Seat | None:
        """The seat that is to move now, unless the session is waiting for a person."""
        seat = COMPUTER if self.delegated else self.x if self.position.player > 0 else self.o
        has_choice = self.position.moves() and not self.game.waits_for_dice
        return seat if seat != USER and has_choice else None


def begin(position: Any, x: Seat = USER, o: Seat = COMPUTER, seed: int = 0) -> Session:
    """A session in which nothing has been played yet."""
    people = frozenset(side for side, seat in ((1, x), (-1, o)) if seat == USER)
    return Session(History((position,), people, seed), x, o)


def advance(session: Session) -> tuple[Session, Decision]:
    """Let the machine whose turn it is make its move."""
    seat, position = session.machine, session.position
    assert seat
    decision = decision_of(seat.player(session.game.seed), position)
    game = session.game.chosen_by(seat, decision.move)
    side, move = side_name(position, position.player), move_namer(position)(decision.move)
    words = f"{side}: {seat} plays {move}."
    return replace(session, game=game, message=words, delegated=False), decision


def rolled(session: Session) -> Session:
    """Roll the dice."""
    game = session.game.rolled()
    words = f"The dice give {move_namer(session.position)(game.moves[-1])}."
    return replace(session, game=game, message=words)


def respond(session: Session, line: str) -> Session:
    """The session after one typed line. A mistake changes nothing but the message.

    >>> respond(respond(begin(Board(), o=USER), " 5 "), "5").message
    'Cell 5 is already taken by X.'
    """
    session, game, position = replace(session, message=""), session.game, session.position
    typed = " ".join(line.replace("\ufeff", "").casefold().split())
    if (move := moves_by_name(position).get(typed)) is not None:
        return replace(session, game=game.after(move))
    word, _, rest = _ALIASES.get(typed, typed).removeprefix("view ").partition(" ")
    match word if isinstance(position, LetterBoard) else _SHORT.get(word, word), rest:
        case "", "":
            return session
        case "help", "":
            return replace(session, message=help_text(position))
        case "quit", "":
            return replace(session, ended=True)
        case "new", "":
            return replace(session, game=game.restarted(), message="New game.")
        case "undo", "":
            words = "There is nothing to undo." if game.undone() is game else "Undone."
            return replace(session, game=game.undone(), message=words)
        case "predicted", "" if has_dice(game.positions[0]):
            return replace(session, message="With dice, no outcome is certain enough to predict.")
        case view, "" if view in _VIEWS:
            return replace(session, view=view)
        case "auto", "" if position.moves():
            return replace(session, delegated=True)
        case ("skip" | "erase") as edit, _ if not isinstance(position, Editable):
            return replace(session, message=f"You can {edit} only in k-in-a-row without gravity.")
        case "skip", "" if position.moves():
            words = f"{side_name(position, position.player)} skips."
            return _edited(session, position.skip(), words)
        case "erase", name:
            return _erase(session, name)
    return replace(session, message=_why_not(position, typed))


def _edited(session: Session, position: Any, message: str) -> Session:
    return replace(session, game=session.game.then(position), message=message)


def _erase(session: Session, name: str) -> Session:
    position = session.position
    marked = {cell.name: at for at, cell in enumerate(position.grid().cells()) if cell.mark}
    if name in marked:
        return _edited(session, position.erase(marked[name]), f"Erased {name}.")
    hint = f"Type erase and one of {some_of(list(marked))}." if marked else "The board is empty."
    return replace(session, message=f"There is no mark there. {hint}" if name else hint)


def _why_not(position: Any, typed: str) -> str:
    if not position.moves():
        return "The game is over. Type new, undo or quit."
    grid = grid_of(position)
    cell = next((cell for cell in grid.cells() if cell.name == typed), None) if grid else None
    choices = f"Choose from {some_of(list(moves_by_name(position)))}, or type help."
    if cell is None or (grid and grid.style == "counters"):
        return f"'{one_line(typed, 30)}' is not a legal move or a command. {choices}"
    if isinstance(position, Othello) and not cell.mark:
        return f"A disc on {typed} would turn none over. {choices}"
    return _obstacle(position, cell) or f"{typed} cannot be played now. {choices}"


def _obstacle(position: Any, cell: Cell) -> str:
    if isinstance(position, ConnectFour):
        return f"Column {cell.name} is full."
    return f"Cell {cell.name} is already taken by {cell.mark}." if cell.mark else ""


def board_text(session: Session) -> str:
    """The position, in the session's view."""
    position, grid = session.position, grid_of(session.position)
    if session.view == "predicted" and position.moves() and not session.machine:
        return console.outcomes(quick_predictions(position))
    if session.view == "plain" and grid and grid.style != "counters":
        return grid_text(grid, plain=True, screen=console.width())
    return console.board(position)


def prompt(session: Session) -> str:
    """Whose turn it is, and what can be typed."""
    names = list(moves_by_name(session.position))
    if not names:
        return "new, undo or quit> "
    choices = " ".join(names) if len(names) <= 12 else f"such as {names[len(names) // 2]}"
    return f"{status(session.position)} ({choices}, or help)> "


def help_text(position: Any) -> str:
    """The commands that apply to this game."""
    lines = {
        "help": "show this",
        "auto": "let the computer make this move",
        "undo": "take back your last turn",
        "skip": "let the other side move instead",
        "erase CELL": "remove a mark; its owner moves next, unless a winning line stands",
        "plain": "view: the marks alone",
        "numbered": "view: with the moves that you can type",
        "predicted": "view: with the outcome of each move, if both sides play their best",
        "new": "start a new game",
        "quit": "leave",
    }

    def entry(command: str) -> str:
        has_letter = command.split()[0] in _SHORT.values() and not isinstance(position, LetterBoard)
        return f"{f'{command[0]}, ' if has_letter else '':3}{command:11}{lines[command]}"

    edits = () if isinstance(position, Editable) else ("skip", "erase CELL")
    return "\n".join(
        [
            "Type a move as the board or the prompt shows it, or one of these commands.",
            *(entry(command) for command in lines if command not in edits),
            'Counting this move, "wins in 3" is a win on your third move, and "loses in 2" is a '
            "loss to their second reply. "
            '"wins by 4" is a final margin. "unknown" means that the search could not tell.',
        ]
    )
