"""Load a program for a check, and see how much it keeps from one call to the next."""

import time
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from lazytree.kit.loading import load
from lazytree.testing.inspection.source import uses_in, with_helpers
from lazytree.testing.inspection.state import object_of, state_of


def afresh(path: str | Path) -> dict[str, Any]:
    """Its global names, newly loaded. A pause to seem to think would add hours, so it has none."""
    names = vars(load(path))
    restless = SimpleNamespace(**vars(time) | {"sleep": lambda seconds: None})
    for name, value in names.items():
        if value is time or value is time.sleep:
            names[name] = restless if value is time else restless.sleep
    return names


def amount_kept(search: Any) -> int:
    """The items in the globals and default arguments that it uses. A table makes this grow."""
    helpers = with_helpers(search, in_any_file=True)
    values = [value for helper in helpers for _, value, _ in uses_in(helper)]
    return len(state_of([*values, *map(object_of, [search, *filter(callable, values)])]))
