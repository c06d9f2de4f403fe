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


def package_of(module):
    return ".".join(module.split(".")[:2])


def test_no_two_modules_import_each_other():
    TopologicalSorter(imports()).prepare()


# A package may import only from the rows above its own. Any other name is a module of the idea.
LAYERS = [
    "errors _stored",
    "kit",
    "_support",
    "drawing tracing",
    "the-idea",
    "reading adapters",
    "games search",
    "solving",
    "players",
    "measure",
    "charts widgets testing",
    "course",
]
LAYER = {f"lazytree.{name}": n for n, names in enumerate(LAYERS) for name in names.split()}


def test_packages_import_only_from_lower_layers():
    def layer(module):
        is_folder = ROOT.joinpath(*package_of(module).split(".")).is_dir()
        assert package_of(module) in LAYER or not is_folder, f"give {module} a layer"
        return LAYER.get(package_of(module), LAYER["lazytree.the-idea"])

    upward = [
        (module, need)
        for module, needs in imports().items()
        for need in needs - {"lazytree"}
        if module.startswith("lazytree.") and package_of(need) != package_of(module)
        if not need.startswith("lazytree.")
        or layer(need) > layer(module)
        or (layer(need) == layer(module) and package_of(need) in LAYER)
    ]
    assert upward == []


def test_tictactoe_needs_nothing_private_and_its_packages_import_one_way():
    graph = {}
    for module, needs in imports().items():
        if module.startswith("tictactoe."):
            assert not any("._" in need for need in needs if need.startswith("lazytree"))
            packages = {package_of(need) for need in needs} - {package_of(module)}
            if ROOT.joinpath(*package_of(module).split(".")).is_dir():
                graph.setdefault(package_of(module), set()).update(packages)
    TopologicalSorter(graph).prepare()


def test_no_picture_is_loaded_until_something_is_drawn():
    code = (
        "import sys; from lazytree import alphabeta, fold, unfold, walk; tree = unfold(range, 2)\n"
        "for show in repr, str: show(tree); print('lazytree.drawing.card' in sys.modules)"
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
        "tictactoe.testing",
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
