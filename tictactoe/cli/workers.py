"""The processes behind --jobs, which never outlive the command."""

import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager, suppress
from io import StringIO
from itertools import islice
from multiprocessing import active_children, get_context, parent_process
from multiprocessing.process import BaseProcess
from pathlib import Path
from threading import Thread
from typing import TypeVar

from tictactoe.cli import own_files

A = TypeVar("A")
B = TypeVar("B")

_MOST_ON_WINDOWS = 61  # It cannot wait on a larger pool.


@contextmanager
def processes(jobs: int) -> Iterator[Executor | None]:
    """A pool of `jobs` processes, or none if one will do. Any error or signal stops them all."""
    if jobs == 1:
        yield None
        return
    from concurrent.futures import ProcessPoolExecutor  # One job need not wait for this to load.

    size = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
    pool = ProcessPoolExecutor(size, get_context("spawn"), prepare, (list(own_files.LOADED),))
    try:
        with ctrl_c_held_back():
            for _ in range(size):
                pool.submit(int)
        yield pool
        pool.shutdown()
    finally:  # In this order, or Python 3.11 prints a traceback about work that is cancelled.
        pool.shutdown(wait=False, cancel_futures=True)
        kill_workers()


def as_finished(
    executor: Executor | None, function: Callable[[A], B], items: Iterable[A], ahead: int
) -> Iterator[dict[int, B]]:
    """The results that are new, by their items' places, at least ten times a second.

    So a slow item holds no other back, and on Windows Ctrl-C is heard. At most `ahead` are begun.
    """
    numbered = enumerate(items)
    if executor is None:
        yield from ({at: function(item)} for at, item in numbered)
        return
    running: dict[Future[B], int] = {}
    while running := running | {
        executor.submit(function, item): at for at, item in islice(numbered, ahead - len(running))
    }:
        done, _ = wait(running, 0.1, FIRST_COMPLETED)
        yield {running.pop(future): future.result() for future in done}


def kill_workers() -> None:
    for worker in active_children():
        kill(worker)


def kill(worker: BaseProcess) -> None:
    """End a worker, and the processes that it has started if it has called `lead_a_group`."""
    if sys.platform != "win32" and worker.pid:
        with suppress(ProcessLookupError, PermissionError):  # macOS refuses if all are dead.
            os.killpg(worker.pid, signal.SIGKILL)
    worker.kill()


def lead_a_group() -> None:
    """Run in a worker. Windows has no such groups."""
    if sys.platform != "win32":
        os.setsid()


@contextmanager
def ctrl_c_held_back() -> Iterator[None]:
    """A worker that is started here inherits this, which shields it until `prepare` has run."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def prepare(files: list[Path]) -> None:
    """Run in each new worker. The command alone answers Ctrl-C, and alone prints results."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()
    os.dup2(2, 1)
    sys.stdout = StringIO()  # Whatever the files print has been seen once already.
    for path in files:
        with suppress(Exception, SystemExit):  # The command has met this fault already.
            own_files.load(path)
    sys.stdout = sys.stderr


def _end_with_parent() -> None:
    """A command that is killed outright has no chance to stop its workers."""
    if parent := parent_process():
        parent.join()
        os._exit(1)
