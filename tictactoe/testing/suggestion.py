"""Write a `choose` for a program that we cannot call. It is a guess, for its author to read."""

import ast
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from lazytree.testing.inspection.source import plain_functions, syntax_of
from tictactoe.board import Board
from tictactoe.testing.cs50 import cells_of

_OPPONENTS = {"X": "O", "O": "X", "x": "o", "o": "x", 1: -1, -1: 1, 2: 1}
_FIRST = "X", "x", 1, "'X'", "'x'", "1"  # as values, or as they are written
_BLANKS = None, 0, "", " ", "_", "-", ".", "*"
_BOARD = re.compile(r"(?i)board|grid|state|game|cells|field|pos|node|^[bs]$")
_PARTS = ast.Tuple, ast.List, ast.Dict
_MOVE = re.compile(r"(?i)move|col|where|action|pos|index|cell|^None$")
_WIDGETS = {"Tk", "Button", "Canvas", "Frame", "Label", "set_mode", "Screen", "Turtle"}
_RENAMED = """\
# The name choose is taken, so check this as FILE.py:choose_move, or with player="choose_move".
def choose_move(position):"""


class _Function(NamedTuple):
    syntax: ast.FunctionDef
    owner: str  # its class, if it is a method

    def nodes(self, kind: Any) -> list[Any]:
        found: list[Any] = [node for node in ast.walk(self.syntax) if isinstance(node, kind)]
        return sorted(found, key=lambda node: node.lineno)

    def callees(self) -> set[str]:
        return {ast.unparse(call.func).rpartition(".")[2] for call in self.nodes(ast.Call)}

    def parameters(self) -> list[str]:
        """Those that have no default, without `self`."""
        names = [each.arg for each in self.syntax.args.args if each.arg not in ("self", "cls")]
        return names[: len(names) - len(self.syntax.args.defaults)]

    def arguments(self, board: str, side: str, *, is_its_turn: bool = True) -> str:
        """What parameters of such names are usually given."""
        usual = {
            _BOARD.pattern: board,
            "alpha|low": 'float("-inf")',
            "beta|high": 'float("inf")',
            "depth|left|ply": self.first_depth(),
            "max|(my|ai|bots?|comp)_?turn": repr(is_its_turn),
            "player|side|mark|turn|letter|symbol|piece|colou?r": side,
        }
        return ", ".join(
            next((usual[each] for each in usual if re.search(each, name.lower())), "...")
            for name in self.parameters()
        )

    def is_told_its_side(self) -> bool:
        """Then it claims to play either, so it must be tried with the real marks."""
        given = dict(zip(self.parameters(), self.arguments("", "side").split(", "), strict=False))
        read = {given.get(node.id) for node in self.nodes(ast.Name)}
        return "side" in read and "True" not in read

    def takes_a_board(self) -> bool:
        return any(map(_BOARD.search, self.parameters()))

    def first_depth(self) -> str:
        """A depth may count up from the root, or down to the end."""
        signs = set(re.findall(r"(?i)(?:depth|left|ply)\w* ([-+]) 1\b", ast.unparse(self.syntax)))
        return "0" if signs == {"+"} else "len(position.moves())" if signs == {"-"} else "..."

    def results(self) -> list[ast.expr]:
        values = (node.value for node in self.nodes(ast.Return))
        return [each for each in values if each and not isinstance(each, ast.Constant)]


def suggested_choose(names: Mapping[str, Any], start: Any) -> str:
    """The text of a function, with `...` wherever nothing in the program suggests what to put."""
    program = _Program(names, isinstance(start, Board))
    if not hasattr(start, "as_lists"):
        lines = ["return ...  # one of position.moves()"]
    elif not program.entry:
        board = "board = position.as_lists(x=..., o=..., empty=...)"
        lines = [board, "return ...  # your move on that board, as (row, column)"]
    else:
        lines = list(program.textbook_lines()) or list(program.lines())
    heading = _RENAMED if "choose" in names else "def choose(position):"
    return "\n    ".join([heading, *lines])


class _Program:
    """Its `searches` are the functions that recur. Its `entry` is the one to ask for a move."""

    def __init__(self, names: Mapping[str, Any], is_3x3: bool) -> None:
        self.names = {name: value for name, value in names.items() if not name.startswith("_")}
        self.is_3x3 = is_3x3
        self.every = [
            _Function(syntax, name * isinstance(value, type))
            for name, value in self.names.items()
            for each in plain_functions(value)
            if each.__module__ == names.get("__name__") or "__skipped__" in each.__globals__
            if isinstance(syntax := syntax_of(each), ast.FunctionDef)
        ]
        quiet = [each for each in self.every if "input" not in each.callees()]
        self.searches = [each for each in quiet if self.recurs(each)]
        searches = {each.syntax.name for each in self.searches}
        callers = [each for each in quiet if each.callees() & searches]
        callers.sort(key=lambda each: (each in self.searches, len(self.reach(each))))
        self.entry: Any = next(iter(callers + self.searches), None)
        used = self.reach(self.entry) | {self.entry.syntax.name} if self.entry else set()
        self.source = "\n".join(ast.unparse(it.syntax) for it in quiet if it.syntax.name in used)

    def reach(self, function: _Function) -> set[str]:
        """The names that a function calls, itself or through others."""
        found = list(function.callees())
        for name in found:  # The list grows as it is read.
            callees = (each.callees() for each in self.every if each.syntax.name == name)
            found += set().union(*callees) - {*found}
        return set(found)

    def recurs(self, function: _Function) -> bool:
        inner = [_Function(each, "") for each in function.nodes(ast.FunctionDef)[1:]]
        names = {each.syntax.name for each in inner}
        is_own = function.syntax.name in self.reach(function) - {"__init__"}
        return is_own or any(each.callees() & names for each in inner)

    def textbook_lines(self) -> Iterator[str]:
        """For a `Game` of Russell and Norvig's, whose states are made only by playing."""
        owners = (each.owner for each in reversed(self.every) if each.syntax.name == "result")
        games = [name for name in owners if hasattr(self.names.get(name), "actions")]
        game = max(games, key=lambda name: name.lower().startswith("tic"), default="")
        if game and not self.entry.owner and self.is_3x3:
            given = ("game" if "game" in each else "state" for each in self.entry.parameters())
            is_pair = ast.unparse(self.entry.syntax.body[-1]).startswith("return max_value(")
            yield f"game = {game}()"
            yield "cells, state = sorted(game.actions(game.initial)), game.initial"
            yield "for move in position.as_moves():"
            yield "    state = game.result(state, cells[move])"
            call = f"{self.entry.syntax.name}({', '.join(given)})"
            yield f"return cells.index({call}{'[1]' * is_pair})"

    def lines(self) -> Iterator[str]:
        """Give the program the board, where it keeps one or as an argument, and take its move."""
        entry, (mine, theirs, empty) = self.entry, self.marks()
        holder, place = self.place_of_board()
        maker = self.maker(entry.owner) if entry.owner not in ("", holder) else None
        is_told = any(each.is_told_its_side() for each in (entry, maker) if each)
        side = "side" if is_told else mine
        owner = entry.owner and ("game" if entry.owner == holder else self.made(entry.owner, side))
        function = f"{owner}.{entry.syntax.name}".lstrip(".")
        has_parts = any(isinstance(each, _PARTS) for each in entry.results())
        is_dict = isinstance(self.names.get(place), dict)
        from_1 = not is_dict and "range(1, 10)" in self.source  # It leaves cell 0 unused.
        padding = f"[{empty}] + " * from_1
        board = padding + self.board("position", mine, theirs, empty, is_real=is_told)
        only_rates = entry in self.searches and not has_parts and entry.takes_a_board()
        if only_rates and not (holder or is_dict):
            after = padding + self.board("position.play(move)", theirs, mine, empty)
            yield from self.rating_lines(function, after, theirs)
            return
        if is_told:
            yield "side = {} if position.player == 1 else {}".format(*self.x_and_o(mine, theirs))
        if holder:
            yield from (*self.game_lines(holder, mine, place), f"{place} = {board}")
        elif is_dict:
            yield f"{place}.update(zip({place}, {board}))"
        elif hasattr(self.names.get(place), "__setitem__"):
            yield f"{place}[:] = {board}"
        else:
            stored = re.findall(r"(\w+)(?:\[[^]]+])+ = ", self.source)
            place = next(filter(_BOARD.search, stored), "board")
            yield from [] if entry.takes_a_board() else [f"global {place}"]
            yield f"{place} = {board}"
        given = "game" if holder and owner != "game" else place
        call = f"{function}({entry.arguments(given, side)})"
        if entry.results():
            call += self.part_that_is_the_move() if has_parts and entry in self.searches else ""
            call += " - 1" * (from_1 or ast.unparse(entry.results()[-1]).endswith(" + 1"))
            yield f"return list({place}).index({call})" if is_dict else f"return {call}"
            return
        exits = self.reach(entry) & {"exit", "quit"}
        yield from ("try:", f"    {call}", "except SystemExit:", "    pass") if exits else [call]
        yield f"return position.move_to({place}{'[1:]' * from_1}, empty={empty})"

    def rating_lines(self, function: str, after: str, theirs: str) -> Iterator[str]:
        """For a search that returns only a value: choose the move whose board it rates best."""
        rating = f"{function}({self.entry.arguments('after(move)', theirs, is_its_turn=False)})"
        sign = "... * " * self.counts_turns()  # Whose side it rates from cannot be read.
        yield f"# {function} only rates a board, so your own loop over the moves is not tried."
        yield f"after = lambda move: {after}"
        yield f"return max(position.moves(), key=lambda move: {sign}{rating})"

    def x_and_o(self, mine: str, theirs: str) -> list[str]:
        return sorted((mine, theirs), key=lambda it: self.names.get(it, it) not in _FIRST)

    def board(
        self, position: str, mine: str, theirs: str, empty: str, *, is_real: bool = False
    ) -> str:
        has_rows = not self.is_3x3 or any(
            isinstance(node.value, ast.Subscript) or isinstance(node.slice, ast.Tuple)
            for each in self.every
            for node in each.nodes(ast.Subscript)
            if isinstance(node.ctx, ast.Store) or _BOARD.search(ast.unparse(node).split("[")[0])
        )
        flat = "" if has_rows else ", flat=True"
        sides = f"mine={mine}, theirs={theirs}"
        if is_real or self.counts_turns():
            sides = "x={}, o={}".format(*self.x_and_o(mine, theirs))
        lists = f"{position}.as_lists({sides}, empty={empty}{flat})"
        if spliced := re.search(r"\w\[:\w+] \+ ([^\[])", self.source):  # board[:n] + mark + ...
            return f"tuple({lists})" if spliced[1] == "(" else f'"".join({lists})'
        for name, value in self.names.items():
            if getattr(value, "__name__", "") == "numpy":
                return f"{name}.array({lists})"
        if self.searches[0].syntax.decorator_list:  # A cache needs tuples.
            return f"tuple(map(tuple, {lists}))" if has_rows else f"tuple({lists})"
        return lists

    def counts_turns(self) -> bool:
        """Does it tell whose turn it is from the board? Then the marks must be the real ones."""
        return bool(re.search(r"\.count\(.*(\.count\(|% 2)", self.source))

    def place_of_board(self) -> tuple[str, str]:
        """The class that holds the board and the attribute of its `game`, or else a global name."""
        held = Counter(
            (each.owner, f"game.{node.value.attr}")
            for each in self.every
            for node in each.nodes(ast.Subscript)
            if re.fullmatch(r"self\.\w+", text := ast.unparse(node.value)) and _BOARD.search(text)
        )
        return max(held, key=held.__getitem__, default=("", next(iter(self.empty_boards()), "")))

    def empty_boards(self) -> dict[str, Any]:
        """The global names whose values are such boards, each with its blank."""
        boards = {
            name: cells_of(value) or (cells_of(value[1:]) if isinstance(value, list) else [])
            for name, value in self.names.items()
        }
        return {name: at[0] for name, at in boards.items() if at and at.count(at[0]) == 9}

    def maker(self, owner: str) -> _Function | None:
        kinds = [kind.__name__ for kind in self.names[owner].__mro__]
        makers = [each for each in self.every if each.syntax.name == "__init__"]
        return next((each for kind in kinds for each in makers if each.owner == kind), None)

    def made(self, owner: str, side: str) -> str:
        maker = self.maker(owner)
        return f"{owner}({maker.arguments('...', side) if maker else ''})"

    def game_lines(self, holder: str, side: str, place: str) -> Iterator[str]:
        """Make the object that holds the board, but not its window."""
        if not ((maker := self.maker(holder)) and self.reach(maker) & _WIDGETS):
            yield f"game = {self.made(holder, side)}"
            return
        yield f"game = object.__new__({holder})  # Its __init__ would open a window."
        used = re.findall(r"self\.\w+", self.source)
        for node in maker.nodes(ast.Assign):
            target = ast.unparse(node.targets[0])
            if target in used and (name := target.replace("self.", "game.")) != place:
                is_plain = not re.search(r"self|\w\(", value := ast.unparse(node.value))
                yield f"{name} = {value if is_plain else '...'}"

    def marks(self) -> list[str]:
        """Its own mark, the other and the blank, as it writes them. It puts down its own first."""
        stored = self.values_of(
            node.value
            for each in (self.entry, *self.searches)
            for node in each.nodes(ast.Assign)
            if isinstance(node.targets[0], ast.Subscript)
        )
        compared = self.values_of(
            node.comparators[-1]
            for each in self.every
            for node in each.nodes(ast.Compare)
            if not isinstance(node.left, ast.Call)
        )
        blanks = [*self.empty_boards().values(), *filter(_BLANKS.__contains__, stored)]
        blanks += sorted(filter(_BLANKS.__contains__, compared), key=lambda it: type(it) is not str)
        named = self.values_of(
            ast.Name(name)
            for pattern in ("ai|bot|comp", "human|person|user|player")
            for name in self.names
            if re.match(pattern, name.lower())
        )
        own = [each for each in stored if each not in blanks[:1]]
        own += [each for each in named if each in _OPPONENTS and each not in own]
        own = own or [1 if blanks[:1] == [0] else "x" if "x" in compared else "X"]
        marks = own[0], [*own, _OPPONENTS.get(own[0], ...)][1], [*blanks, ...][0]
        written = {...: "..."} | compared | stored | named
        return [written.get(each, repr(each)) for each in marks]

    def values_of(self, nodes: Any) -> dict[Any, str]:
        """Those that are constants or global names, each with the way that it is written."""
        found: dict[Any, str] = {}
        for node in nodes:
            for each in (node.body, node.orelse) if isinstance(node, ast.IfExp) else (node,):
                with suppress(ValueError, TypeError):
                    text = ast.unparse(each)
                    value = self.names[text] if text in self.names else ast.literal_eval(each)
                    if not isinstance(value, bool | float):
                        found.setdefault(value, text)
        return found

    def part_that_is_the_move(self) -> str:
        for result in reversed(self.entry.results()):
            keys = map(ast.unparse, getattr(result, "keys", ()))
            items = map(ast.unparse, getattr(result, "elts", ()))
            for key, name in (*((key, key) for key in keys), *enumerate(items)):
                if _MOVE.search(name):
                    return f"[{key}]"
        return "[...]"
