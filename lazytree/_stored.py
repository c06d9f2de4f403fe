"""Open what earlier releases pickled. No other module knows of them.

A pickle names the module of each class and function in it, and holds each object's fields. The
three tables say what has become of those, and `Finder` applies them as modules are imported.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from itertools import islice, starmap
from pkgutil import resolve_name
from types import ModuleType
from typing import Any, TypeAlias

Fields: TypeAlias = dict[str, Any]

MOVED = {
    "lazytree._support.bits": "lazytree.kit.bits",
    "lazytree._support.insides": "lazytree._support.pickling",
    "lazytree._support.optional": "lazytree.kit.optional",
    "lazytree._support.random_play": "lazytree.random_play",
    "lazytree.alternation": "lazytree.games.alternation",
    "lazytree.bits": "lazytree.kit.bits",
    "lazytree.limits": "lazytree._support.limits",
    "lazytree.nested": "lazytree.games.textbook",
    "lazytree.optional": "lazytree.kit.optional",
    "lazytree.replay": "lazytree._support.replay",
    "lazytree.search.deepening": "lazytree.solving.deepening",
    "lazytree.search.evaluated": "lazytree.search.evaluation",
    "lazytree.search.recording": "lazytree.search.engine",
    "lazytree.search.solved": "lazytree.solving.solved_tree",
    "lazytree.search.tallies": "lazytree.search.monte_carlo",
    "lazytree.solving.proof": "lazytree.solving.proof_numbers",
    "lazytree.uniform": "lazytree.games.uniform",
    "lazytree.watching": "lazytree.measure.watching",
}

RENAMED = {
    "lazytree.charts.as_svg:SvgChart": "lazytree._stored:_SvgChart",
    "lazytree.measure.comparison:MeanComparison": "lazytree.measure.comparison:Comparison",
    "lazytree.measure.comparison:MeanMeasurement": "lazytree._stored:_MeanMeasurement",
    "lazytree.measure.comparison:Measurement": "lazytree._stored:_Measurement",
    "lazytree.measure.watching:_Noted": "lazytree.drawing.labels:Noted",
    "lazytree.position:_replies": "lazytree.position:replies",
    "lazytree.search.engine:_each_again": "lazytree._stored:_each_again",
    "lazytree.search.evaluation:_with_pruned": "lazytree._stored:_with_pruned",
    "lazytree.search.evaluation:_written_children": "lazytree._stored:_written_children",
    "lazytree.tree:_Subtrees": "lazytree.tree:Subtrees",
}

# For each class, its fields from those that were stored.
UPGRADED: dict[str, Callable[[Fields], Fields]] = {
    "lazytree.measure.watching:Watched": lambda old: {"order": None, "forcings": None} | old,
    "lazytree.measure.comparison:Comparison": lambda old: (
        old | {"rows": tuple(_row(*row) for row in old["rows"])}
    ),
    "lazytree.solving.proof_numbers:_Search": lambda old: (
        {"reasons": resolve_name("lazytree._support.limits:Memo")()} | old
    ),
    "lazytree.tree:Children": lambda old: {"_tree": _tree(*old["_parent"]), "_made": None},
    "lazytree.tree:Tree": lambda old: {"_raw": old["_bud"], "_waiting": None},
}


# The ways in which evaluated trees used to make their children


def _with_pruned(searched: Iterable[Any], whole: Any) -> Iterator[Any]:
    return starmap(_tree, _then_pruned(searched, whole and whole._raw))


def _each_again(again: Any, runs: Iterable[Any], whole: Any, _: object) -> Iterator[Any]:
    return _then_pruned((again(_tree(*raw), window=window) for raw, window, _ in runs), whole)


def _then_pruned(searched: Iterable[Any], whole: Any) -> Iterator[Any]:
    raws = [child._raw for child in searched]
    yield from ((replace(label, _index=n), *rest) for n, (label, *rest) in enumerate(raws))
    all_pruned = resolve_name("lazytree.search.engine:_from_notes")(None, None, (), whole, None)
    yield from islice(all_pruned, len(raws), None)


def _written_children(raw: Any, found: Any, _: object) -> Iterator[Any]:
    answers = resolve_name("lazytree.reference:answers")(_tree(*raw), found)
    yield from (child._raw for child in answers.children)


def _tree(*raw: Any) -> Any:
    return resolve_name("lazytree.tree:Tree")(*raw)


# The rows of a comparison, and its charts. Each class makes an object of today's class.


def _row(*columns: Any) -> Any:
    return resolve_name("lazytree.measure.comparison:ComparisonRow")(*columns)


class _Measurement:
    def __new__(cls, *old: Any) -> Any:
        row = _row(*old)
        width = resolve_name("lazytree.measure.sizes:even_width")
        row = row._replace(
            branching=width(row.nodes, len(row.by_depth) - 1) if row.by_depth[1:] else None,
            seconds_per_node=row.seconds / row.nodes if row.nodes else None,
        )

        class Row(type(row)):  # type: ignore[misc]
            leaves = None  # The pickle sets this later, as an attribute outside the tuple.

            def __iter__(self) -> Iterator[Any]:
                yield from row._replace(leaves=self.leaves)

            def __reduce__(self) -> tuple[Any, ...]:
                return type(row), tuple(self)

        return Row(*row)


class _MeanMeasurement:
    def __new__(cls, *old: Any) -> Any:
        names = "name depth nodes seconds nodes_error seconds_error speedup leaves leaves_error"
        known = dict(zip([*names.split(), "seconds_per_node"], old, strict=True))
        return _row(*[None] * 9)._replace(by_depth=(), **known)


class _SvgChart:
    def __new__(cls) -> Any:
        return resolve_name("lazytree.drawing.picture:Picture")("", "", "", "")


class Finder:
    """Python asks this first for every module. It answers only for those in the tables."""

    _changed = frozenset(name.partition(":")[0] for name in [*RENAMED, *UPGRADED])

    def find_spec(self, name: str, path: Any, target: object = None) -> ModuleSpec | None:
        if name in MOVED:
            return ModuleSpec(name, _Loader(None))  # type: ignore[arg-type]
        if name in self._changed and (spec := PathFinder.find_spec(name, path)):
            spec.loader = _Loader(spec.loader)  # type: ignore[assignment]
            return spec
        return None


class _Loader:
    """Lets the `usual` loader run a module, if it still exists, and then gives it its past."""

    def __init__(self, usual: Any) -> None:
        self.usual = usual

    def create_module(self, spec: ModuleSpec) -> None:
        """An ordinary empty module will do."""

    def exec_module(self, module: ModuleType) -> None:
        if self.usual and module.__spec__:
            module.__loader__ = module.__spec__.loader = self.usual
            self.usual.exec_module(module)
        vars(module)["__getattr__"] = partial(_former, module.__name__)
        for name, upgrade in UPGRADED.items():
            home, _, kind = name.partition(":")
            if home == module.__name__:
                getattr(module, kind).__setstate__ = _restoring(upgrade)


def _former(module: str, name: str) -> Any:
    if now := RENAMED.get(f"{module}:{name}"):
        return resolve_name(now)
    if module in MOVED and not name.startswith("__"):
        return getattr(import_module(MOVED[module]), name)
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


def _restoring(upgrade: Callable[[Fields], Fields]) -> Callable[[object, Any], None]:
    def restore(value: object, state: Fields | tuple[Fields | None, Fields]) -> None:
        fields = (state[0] or {}) | state[1] if isinstance(state, tuple) else state
        for name, field in upgrade(fields).items():
            object.__setattr__(value, name, field)

    return restore
