"""The Python that only the browser runs. `worker.mjs` calls `start` before the first cell."""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

from website.kernel.guards import guard
from website.kernel.output import limit_output
from website.kernel.packages import FetchOnImport


def start(worker: Any) -> None:
    """Start IPython, with what the site adds. `worker` holds the functions of `worker.mjs`."""
    sys.meta_path.append(FetchOnImport(worker))
    shell = new_shell()
    limit_output(shell, worker.print)
    guard(shell, worker)
    # Each look in the notebook's folder is a slow request to the page, so imports try it last.
    sys.path.sort(key=lambda folder: folder == "")


def new_shell() -> Any:
    """JupyterLite's IPython, without its terminal or Jedi, which would add 4 MB to a visit."""
    terminal = sys.modules["IPython.terminal.embed"] = ModuleType("IPython.terminal.embed")
    vars(terminal)["embed"] = None
    shell = import_module("pyodide_kernel").ipython_shell
    shell.Completer.use_jedi = False
    return shell
