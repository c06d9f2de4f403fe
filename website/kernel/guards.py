"""Turn what would kill or hang Python in a browser into an error that the student can read."""

import os
import signal
import sys
import time
from functools import wraps
from importlib import import_module
from inspect import unwrap
from traceback import clear_frames
from typing import Any

# In Chromium, `curry` kills a newly started Python at about 250 kB, and `cache` somewhat sooner.
# The deepest fold needs about 100 kB.
STACK_BYTES = 160 * 1024
NAP = 0.01  # seconds


def guard(shell: Any, worker: Any) -> None:
    limit_recursion(import_module("pyodide_js")._module)
    let_sleep_be_stopped()
    signal.signal(worker.memorySignal, memory_is_full)
    shell.set_custom_exc((NameError, MemoryError), show_error)
    # A folder's time does not change here, so Python would not notice a new file to import.
    shell.events.register("pre_run_cell", lambda _: sys.path_importer_cache.pop(os.getcwd(), None))


def limit_recursion(runtime: Any) -> None:
    # Recursion through C, as in `curry` or `map`, fills the browser's stack within Python's limit.
    # Python cannot see that stack, but its own grows in step, and it can raise an error by that.
    lowest = runtime._emscripten_stack_get_base() - STACK_BYTES
    thread = runtime._PyThreadState_Get()
    runtime._PyUnstable_ThreadState_SetStackProtection(thread, lowest, STACK_BYTES)


def let_sleep_be_stopped() -> None:
    """Python looks for a signal only as it runs, so a long sleep has to be many short ones."""
    sleep = unwrap(time.sleep)  # Pyodide's hands over to the event loop, where a stop is lost.

    @wraps(sleep)
    def in_naps(seconds: Any) -> None:
        end = time.monotonic() + seconds
        sleep(min(seconds, NAP))
        while (left := end - time.monotonic()) > 0:
            sleep(min(left, NAP))

    time.sleep = in_naps


def memory_is_full(*_: object) -> None:
    raise MemoryError(
        "Python was stopped, because it has filled the memory that this page may use. Does a "
        "list hold all of a huge tree? Prune or filter the tree first, or take only a few items."
    )


def show_error(shell: Any, kind: type, error: Exception, trace: Any, **options: Any) -> None:
    """Show the error, or say that an earlier cell has not been run, if that is all it means."""
    if isinstance(error, MemoryError):
        clear_frames(trace)  # IPython keeps the error, and its frames hold what filled the memory.
        shell._showtraceback(kind, error, [f"MemoryError: {error}"])
    elif isinstance(error, NameError) and is_defined_above(shell, error):
        words = f"○ {error.name} is not defined yet: run the cells above first."
        shell._showtraceback(kind, error, [words])
    else:
        shell.showtraceback((kind, error, trace), **options)


def is_defined_above(shell: Any, error: NameError) -> bool:
    hints = import_module("lazytree.testing.hints")  # It is slow to load, and seldom needed.
    return error.name not in shell.user_ns and hints.is_defined_above(error)
