"""Run pytest on a notebook cell. It needs the `testing` extra.

After `%load_ext lazytree.testing.magic`, a cell that starts with `%%run_pytest` is a test file,
which can import the notebook's names from a module called `lesson`. pytest runs inside the kernel,
so a function under test keeps every name that it uses, and a browser needs no second process.
"""

import os
import shlex
import sys
from collections.abc import Iterator, Mapping
from contextlib import chdir, contextmanager
from itertools import dropwhile
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any
from unittest.mock import patch

from lazytree.kit.arguments import needs_extra

with needs_extra("testing"):
    import pytest
    from hypothesis import HealthCheck, Phase, settings
    from hypothesis.configuration import set_hypothesis_home_dir

    from lazytree._support import pytest_plugin

_SHORT_REPORT = ["-q", "-rN", "--tb=short", "--color=no"]
# A kernel's output is no real file, and a browser has no file descriptors to redirect.
_IN_A_KERNEL = ["--capture=sys", "-p", "no:faulthandler", "--import-mode=importlib"]
# The kernel sends the output while pytest is collecting warnings. Its own are not the student's.
_SETTINGS = r"""
[pytest]
filterwarnings = ignore:::(jupyter_client|ipykernel|IPython|google\.colab|tornado|zmq)(\.|$)
"""


def load_ipython_extension(shell: Any) -> None:
    """What `%load_ext` calls."""

    def run_pytest(line: str, cell: str) -> None:
        """Run this cell as a test file, which can say `from lesson import my_function`.

        Options for pytest may follow on the first line, as in `%%run_pytest -v -k leaf`.
        """
        options = dropwhile(lambda word: word in shell.user_ns, shlex.split(line))
        _run("\n" + cell, shell.user_ns, list(options))  # the lines keep their numbers in the cell

    shell.register_magic_function(run_pytest, "cell")


def _run(tests: str, names: Mapping[str, Any], options: list[str]) -> None:
    if options and not options[0].startswith("-"):
        raise NameError(f"{options[0]!r} is not defined. Run the cell that defines it first.")
    with (
        TemporaryDirectory() as folder,
        chdir(folder),
        patch.dict(os.environ, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1"),
        _as_lesson(names),
        _repeatable_hypothesis(folder),
    ):
        Path("test_lesson.py").write_text(tests, encoding="utf-8")
        Path("pytest.ini").write_text(_SETTINGS, encoding="utf-8")
        pytest.main([*_SHORT_REPORT, *_IN_A_KERNEL, *options, "test_lesson.py"], [pytest_plugin])


@contextmanager
def _as_lesson(names: Mapping[str, Any]) -> Iterator[None]:
    """Offer the names as a module. Python then forgets it and the tests, which will both change."""
    sys.modules["lesson"] = lesson = ModuleType("lesson")
    vars(lesson).update({name: value for name, value in names.items() if name[:2] != "__"})
    try:
        yield
    finally:
        for name in ("lesson", "test_lesson"):
            sys.modules.pop(name, None)


@contextmanager
def _repeatable_hypothesis(folder: str) -> Iterator[None]:
    """The same examples on each run, however slow the machine, and no files left behind."""
    settings.register_profile("notebook", settings())
    settings.register_profile(
        "lesson",
        derandomize=True,
        max_examples=300,
        deadline=None,
        suppress_health_check=[HealthCheck.too_slow],
        phases=[Phase.explicit, Phase.generate, Phase.shrink],
    )
    settings.load_profile("lesson")
    set_hypothesis_home_dir(folder)
    try:
        yield
    finally:
        set_hypothesis_home_dir(None)
        settings.load_profile("notebook")
