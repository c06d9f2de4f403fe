"""Open what earlier releases pickled.

A pickle names the module of each class and function in it, and holds each object's fields. When one
of those changes, this file says what has become of it.
"""

from collections.abc import Callable
from importlib import import_module
from importlib.machinery import ModuleSpec
from pkgutil import resolve_name
from types import ModuleType
from typing import Any, TypeAlias

State: TypeAlias = dict[str, Any]

MOVED = {
    "lazytree._support.insides": "lazytree._support.pickling",
    "lazytree.alternation": "lazytree.games.alternation",
    "lazytree.bits": "lazytree._support.bits",
    "lazytree.limits": "lazytree._support.limits",
    "lazytree.nested": "lazytree.games.textbook",
    "lazytree.optional": "lazytree._support.optional",
    "lazytree.replay": "lazytree._support.replay",
    "lazytree.search.evaluated": "lazytree.search.evaluation",
    "lazytree.search.recording": "lazytree.search.engine",
    "lazytree.search.solved": "lazytree.solving.solved_tree",
    "lazytree.search.tallies": "lazytree.search.monte_carlo",
    "lazytree.solving.proof": "lazytree.solving.proof_numbers",
    "lazytree.uniform": "lazytree.games.uniform",
    "lazytree.watching": "lazytree.measure.watching",
}

RENAMED = {
    "lazytree.position:_replies": "lazytree.position:replies",
    "lazytree.tree:_Subtrees": "lazytree.tree:Subtrees",
}


def former_names(module: str) -> Callable[[str], Any]:
    """The `__getattr__` of a module that has lost a name."""

    def find(name: str) -> Any:
        if now := RENAMED.get(f"{module}:{name}"):
            return resolve_name(now)
        if module in MOVED and not name.startswith("__"):
            return getattr(import_module(MOVED[module]), name)
        raise AttributeError(f"module {module!r} has no attribute {name!r}")

    return find


class Forwarder:
    """Python asks this last, for a module that it could not find."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """An ordinary empty module will do."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = former_names(module.__name__)


def restore(value: object, state: State | tuple[State | None, State]) -> None:
    """The `__setstate__` of a class whose fields have changed."""
    fields = (state[0] or {}) | state[1] if isinstance(state, tuple) else state
    for name, field in _UPGRADES[type(value).__name__](fields).items():
        object.__setattr__(value, name, field)


def _children(old: State) -> State:
    return {"_tree": resolve_name("lazytree:Tree")(*old["_parent"]), "_made": None}


def _tree(old: State) -> State:
    return {"_raw": old["_bud"], "_waiting": None}


_UPGRADES: dict[str, Callable[[State], State]] = {"Children": _children, "Tree": _tree}
