"""The entries of a tournament, each in a process of its own, so that none can hurt another.

The games are refereed in this process, by a thread for each job. An entry's process starts when a
move is needed from it, and is kept for later moves while there is room.

A pool with time limits, such as pebble's, would not do: it replaces a killed worker unseen, so the
file would be loaded again in the time for a move, and it waits for ever on one that exits with 0.
"""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, nullcontext, redirect_stderr
from dataclasses import dataclass, field
from io import StringIO
from math import inf
from multiprocessing import active_children, get_context
from pathlib import Path
from time import monotonic
from traceback import format_exc
from typing import Any, Self, TypeVar, cast

from lazytree.measure.referee import (
    Answer,
    FaultError,
    Isolated,
    PlayedGame,
    ask,
    crashed,
    overran,
)
from lazytree.position import Position
from tictactoe.cli import own_files, workers
from tictactoe.cli.players import Seat, seat_named, with_function

A = TypeVar("A")

GROUP = 16  # Two groups of entries play each other at a time, so that their processes can be kept.
_MOST_IDLE = 40  # processes, at about 25 MB and three open files each
_MOST_OVERRUNS = 10  # An entry that has overrun in so many games, and finished none, is withdrawn.
_TO_REPLY = 0.5  # seconds past the limit. The entry's own clock decides whether it was late.
_TO_SHARE = 0.05  # seconds to wait for an entry's process to come free, before starting another
_NOTICEABLE = 0.5  # seconds of waiting


class _Process:
    """A worker that makes the calls that it is sent, one at a time."""

    def __init__(self) -> None:
        spawn = get_context("spawn")
        self._pipe, theirs = spawn.Pipe()
        self._worker = spawn.Process(target=_serve, args=(theirs, list(own_files.LOADED)))
        self.is_at_rest = True
        with theirs, workers.ctrl_c_held_back():
            self._worker.start()

    def call(self, seconds: float, function: Callable[..., A], *arguments: Any) -> A:
        """Raises `TimeoutError` or `FaultError`, unless the worker gives a result in time."""
        self.is_at_rest, deadline = False, monotonic() + seconds
        try:
            self._pipe.send((function, arguments))
            while not (has_replied := self._pipe.poll(0.1)) and monotonic() < deadline:
                if not self._worker.is_alive():  # A process that it started may hold the pipe open.
                    raise EOFError
            reply = self._pipe.recv() if has_replied else None
        except (EOFError, OSError):
            raise FaultError("made Python stop") from None
        if reply is None:
            raise TimeoutError
        result, self.is_at_rest = reply
        if isinstance(result, FaultError):
            raise result
        return cast(A, result)

    def kill(self) -> None:
        workers.kill(self._worker)
        self._pipe.close()


def _serve(pipe: Any, files: list[Path]) -> None:
    """Reply with each result, and with whether the call left nothing running in others' time."""
    workers.lead_a_group()
    workers.prepare(files)
    threads = threading.active_count()
    while True:
        try:
            function, arguments = pipe.recv()
        except (EOFError, OSError):
            return
        try:
            result = function(*arguments)
        except BaseException as error:  # Even KeyboardInterrupt: a worker does not hear Ctrl-C.
            result = error if isinstance(error, FaultError) else crashed(error)
        pipe.send((result, threading.active_count() <= threads and not active_children()))


def _load(seat: Seat, is_first: bool) -> None:
    try:
        with nullcontext() if is_first else redirect_stderr(StringIO()):
            seat_named(seat.kind)
    except ValueError as error:
        raise FaultError(f"could not play: {error}", format_exc()) from None


def _ask(seat: Seat, seed: int, position: Position) -> Answer:
    return ask(seat.player(seed), position)


class Processes:
    """Starts and keeps the entries' processes. At the end of a `with` they are all killed."""

    def __init__(self, jobs: int, load_seconds: float) -> None:
        self.threads, self._load_seconds = ThreadPoolExecutor(jobs), load_seconds
        self._lock, self._is_open = threading.Lock(), True
        self._idle: dict[_Process, Entry] = {}  # the longest idle first
        self._busy: dict[_Process, tuple[Entry, float]] = {}  # and since when

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._is_open = False
        self.threads.shutdown(wait=False, cancel_futures=True)
        workers.kill_workers()

    def awaited(self) -> list[str]:
        """The entries that have been busy for long enough to notice."""
        with self._lock:
            busy = list(self._busy.values())
        return sorted({str(entry.seat) for entry, at in busy if monotonic() - at > _NOTICEABLE})

    @contextmanager
    def one_for(self, entry: "Entry", *, is_first: bool = False) -> Iterator[_Process]:
        """A process that has loaded the entry. It is killed afterwards, unless it is at rest."""
        with self._lock:
            if not self._is_open:
                raise CancelledError
            kept = next((each for each, its in reversed(self._idle.items()) if its is entry), None)
            process = kept or _Process()
            self._idle.pop(process, None)
            self._busy[process] = entry, monotonic()
        try:
            if not kept:
                self._load(process, entry.seat, is_first)
            yield process
        finally:
            with self._lock:
                del self._busy[process]
                if process.is_at_rest:
                    self._idle[process] = entry
                else:
                    process.kill()
                if len(self._idle) > _MOST_IDLE:
                    del self._idle[oldest := next(iter(self._idle))]
                    oldest.kill()

    def _load(self, process: _Process, seat: Seat, is_first: bool) -> None:
        process.call(inf, int)  # The time that Python takes to start is not the entry's.
        try:
            process.call(self._load_seconds, _load, seat, is_first)
        except TimeoutError:
            limit = f"{self._load_seconds:g} s; --load-seconds allows more"
            raise FaultError(f"was still loading after {limit}") from None


@dataclass(eq=False)
class Entry(Isolated):
    """A seat as a player, with `seconds` for a move. Once it has a `fault`, it is asked no more."""

    processes: Processes
    seat: Seat
    seed: int
    seconds: float
    fault: tuple[str, ...] = ()
    is_withdrawn: bool = False
    _overruns: int = 0
    _has_finished: bool = False
    _in_use: threading.Lock = field(default_factory=threading.Lock)

    @property
    def is_pure(self) -> bool:
        return not self.seat.is_own

    def enter(self) -> None:
        """Load the file once before the games, so that a faulty one is not tried for each."""
        try:
            with self.processes.one_for(self, is_first=True):
                self.seat = self.seat._replace(kind=with_function(self.seat.kind))
        except FaultError as fault:
            self.fault = fault.args

    def answer(self, position: Position) -> Answer:
        if self.fault:
            raise FaultError(*self.fault)
        with ExitStack() as stack:
            if self._in_use.acquire(timeout=_TO_SHARE):
                stack.callback(self._in_use.release)
            process = stack.enter_context(self.processes.one_for(self))
            try:
                answer = process.call(
                    self.seconds + _TO_REPLY, _ask, self.seat, self.seed, position
                )
            except TimeoutError:
                raise FaultError(overran(self.seconds)) from None
        if answer.seconds > self.seconds:
            raise FaultError(overran(self.seconds))
        return answer

    def note(self, game: PlayedGame, name: str) -> None:
        """Hear of a game that it played under this name. An endless entry could take hours."""
        late = overran(self.seconds)
        if not game.forfeit:
            self._has_finished = True
        elif (game.forfeit.name, game.forfeit.reason) == (name, late):
            self._overruns += 1
        if self._overruns == _MOST_OVERRUNS and not self._has_finished:
            self.fault, self.is_withdrawn = (
                (f"{late} in {self._overruns} games and finished none",),
                True,
            )
