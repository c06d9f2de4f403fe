import ast
import re
import shutil
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SOURCES = [path for package in ("lazytree", "tictactoe") for path in (ROOT / package).rglob("*.py")]


def run(*command, **options):
    return subprocess.run(
        command, check=True, stdout=subprocess.PIPE, encoding="utf-8", **options
    ).stdout


def imports():
    def name(path):
        return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")

    def imported(path):
        for line in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(line, ast.ImportFrom):
                yield from (line.module, *(f"{line.module}.{alias.name}" for alias in line.names))

    modules = set(map(name, SOURCES))
    return {name(path): set(imported(path)) & modules for path in SOURCES}


def test_imports_run_one_way():
    graph = imports()
    TopologicalSorter(graph).prepare()
    for module, needs in graph.items():
        if module.startswith("lazytree"):
            assert not any(need.startswith("tictactoe") for need in needs)
        if module.startswith("lazytree.drawing"):
            assert all(need.startswith(("lazytree.drawing", "lazytree._support")) for need in needs)
        if module.startswith(("lazytree.search", "lazytree.solving")):
            hooks = {"lazytree.drawing.display", "lazytree.drawing.predicted"}
            assert {need for need in needs if need.startswith("lazytree.drawing")} <= hooks
        if module.startswith("lazytree.solving"):
            searches = {need for need in needs if need.startswith("lazytree.search")}
            assert searches <= {"lazytree.search.evaluation"}


def test_no_drawing_code_is_loaded_until_something_is_drawn():
    code = (
        "import sys; from lazytree import alphabeta, fold, unfold, walk; tree = unfold(range, 2)\n"
        "for show in repr, str: show(tree); print('lazytree.drawing' in sys.modules)"
    )
    assert run(sys.executable, "-c", code).split() == ["False", "True"]


def test_importing_loads_nothing_heavy():
    loaded = run(
        sys.executable, "-c", "import sys, lazytree.testing, tictactoe; print(*sys.modules)"
    )
    assert not {"click", "rich", "matplotlib", "anywidget", "hypothesis"} & set(loaded.split())


@pytest.mark.parametrize(
    ("module", "missing", "extra"),
    [
        ("widgets", "anywidget", "notebooks"),
        ("testing.strategies", "hypothesis", "testing"),
    ],
)
def test_a_missing_extra_names_its_install_command(module, missing, extra):
    code = f"import sys; sys.modules[{missing!r}] = None; import lazytree.{module}"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert f'pip install ".[{extra}]"' in done.stderr


@pytest.mark.parametrize(
    "module",
    [
        "lazytree",
        "lazytree.adapters",
        "lazytree.games",
        "lazytree.charts",
        "lazytree.widgets",
        "lazytree.testing",
        "lazytree.testing.strategies",
        "tictactoe",
    ],
)
def test_every_public_name_is_in_the_manual(module):
    manual = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    names = import_module(module).__all__
    assert all(hasattr(import_module(module), name) for name in names)
    assert [name for name in names if not re.search(rf"`{name}\b", manual)] == []


USE = """
import lazytree, tictactoe
from importlib.resources import files
from lazytree.widgets import GameBoard, Stepper
assert "site-packages" in lazytree.__file__
assert all(files(package).joinpath("py.typed").is_file() for package in (lazytree, tictactoe))
assert tictactoe.qubic_proof().children[0].edge == 0
assert "<svg" in lazytree.draw(lazytree.game_tree(tictactoe.Board())).svg
for widget in GameBoard(tictactoe.Board()), Stepper(lazytree.from_nested([1, 2])):
    assert "export default" in widget._esm and ".lazytree-cell" in widget._css
"""


@pytest.mark.packaging
@pytest.mark.parametrize("route", ["wheel from the sdist", "git URL"])
def test_an_installed_copy_works_outside_the_checkout(route, tmp_path):
    if route == "git URL":
        target = f"git+{ROOT.as_uri()}"
    else:
        source = tmp_path / "source"
        shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "*.egg-info", "build"))
        run(sys.executable, "-m", "build", "--outdir", tmp_path, source)
        [target] = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    tools = tmp_path / "venv" / "bin"
    run(tools / "pip", "install", "--quiet", target)
    assert "wins now" in run(tools / "tictactoe", "solve", "XX.OO....", cwd=tmp_path)
    run(tools / "pip", "install", "--quiet", "anywidget")
    run(tools / "python", "-c", USE, cwd=tmp_path)
