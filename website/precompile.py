"""Add bytecode to the archives in /runtime. The build runs this inside Pyodide, under Node.js.

A browser keeps no bytecode between visits, and compiling would be most of a kernel's start-up.
Only the modules that a lesson loads are compiled, which keeps the download small.
"""

import py_compile
import site
import sys
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

FOR_KERNEL = ["IPython", "jedi", "micropip", "pyodide.console"]
FOR_LESSONS = ["lazytree.widgets", "lazytree.testing.magic", "lazytree.testing.strategies"]


def add_bytecode(path: Path, loaded: set[str]) -> None:
    # Python looks in __pycache__ for an unpacked wheel, and beside the source in a zip.
    unpacked = path.suffix == ".whl"
    home = site.getsitepackages()[0] if unpacked else next(p for p in sys.path if ".zip" in p)
    with ZipFile(path, "a", ZIP_DEFLATED) as archive:
        for name in archive.namelist():
            ours = name.startswith(("lazytree/", "tictactoe/"))
            if name.endswith(".py") and (ours or f"{home}/{name}" in loaded):
                code = bytecode(archive.read(name), f"{home}/{name}")
                archive.writestr(cache_from_source(name) if unpacked else f"{name}c", code)


def bytecode(source: bytes, name: str) -> bytes:
    Path("source.py").write_bytes(source)
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH  # unpacking changes a file's time
    py_compile.compile("source.py", "source.pyc", name, doraise=True, invalidation_mode=unchecked)
    return Path("source.pyc").read_bytes()


wheels = list(Path("/runtime").glob("*.whl"))
for wheel in wheels:
    with ZipFile(wheel) as archive:
        archive.extractall(site.getsitepackages()[0])
for module in FOR_KERNEL + FOR_LESSONS:
    import_module(module)
files = {str(getattr(module, "__file__", "")) for module in list(sys.modules.values())}
for path in (*wheels, Path("/runtime/python_stdlib.zip")):
    add_bytecode(path, files)
