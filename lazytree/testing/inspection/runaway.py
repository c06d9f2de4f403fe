"""Keep an answer from filling the memory, or printing without end."""

import sys
import tracemalloc
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from io import TextIOBase
from typing import Any, TextIO

PRINT_EVENT = "lazytree.print"  # The audit event that `capped_printing` raises.
_MAX_PRINTED = 2_000


@contextmanager
def measuring_memory() -> Iterator[None]:
    """Let `limited` see how much memory is in use. Python runs several times slower meanwhile."""
    was_measuring = tracemalloc.is_tracing()
    tracemalloc.start()
    try:
        yield
    finally:
        if not was_measuring:
            tracemalloc.stop()


class _Capped(TextIOBase):
    def __init__(self, stream: TextIO) -> None:
        self.stream, self.room = stream, _MAX_PRINTED

    def write(self, text: str) -> int:
        sys.audit(PRINT_EVENT)
        if sys._getframe(1).f_globals.get("__name__") in ("pdb", "cmd"):
            self.stream.write(text)  # A debugger is never cut short.
        elif self.room >= 0:
            note = "\n… (the check hides the rest of what is printed)\n"
            self.stream.write(text[: self.room] + (note if len(text) > self.room else ""))
            self.room -= len(text)
        return len(text)

    def flush(self) -> None:
        if not self.stream.closed:
            self.stream.flush()


@contextmanager
def capped_printing() -> Iterator[None]:
    """Let through enough of what is printed to debug with, and drop the rest."""
    output: Any = _Capped(sys.stdout)
    errors: Any = _Capped(sys.stderr)
    with redirect_stdout(output), redirect_stderr(errors):
        yield
