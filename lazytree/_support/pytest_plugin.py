"""Make `assert report` fail with the whole report, printed once.

By itself, pytest cuts a report's `repr` short, repeats it, and leaves out its picture and hint.
pytest loads this file in every run, so it imports nothing from the library.
"""

import sys
from collections.abc import Generator
from traceback import walk_tb

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call() -> Generator[None, object, object]:
    try:
        return (yield)
    except AssertionError as error:
        _reword(error)
        raise


def _reword(error: AssertionError) -> None:
    kind = getattr(sys.modules.get("lazytree.testing.report"), "Report", ())
    own_words, _, explanation = f"\n{error}".rpartition("\nassert ")
    asserted = explanation.partition("\n")[0]
    *_, (frame, _) = walk_tb(error.__traceback__)
    for value in (*frame.f_locals.values(), *frame.f_globals.values()):
        if isinstance(value, kind) and not value:
            text = repr(value)
            if asserted.startswith(text[:100]) and asserted.endswith(text[-100:]):
                is_repeated = text[:100] in own_words
                error.args = (f"{'' if is_repeated else own_words}\n{value}".strip(),)
                return
