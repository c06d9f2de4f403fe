"""Turn the wheels in /runtime into the archives that a browser fetches. This runs inside Pyodide.

What every kernel imports goes into one archive, and each other wheel into its own. A browser keeps
no bytecode between visits, and compiling would be most of the wait, so the archives hold bytecode
too: only for the modules that a lesson loads, which keeps them small.
"""

import json
import py_compile
import site
import sys
import tarfile
from collections.abc import Iterable
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

RUNTIME, PACKAGES = Path("/runtime"), Path(site.getsitepackages()[0])
FOR_KERNEL = ["piplite", "lazytree.tree", "more_itertools", "toolz"]
FOR_LESSONS = ["lazytree.widgets", "lazytree.testing.magic", "lazytree.testing.strategies"]
OURS = ("lazytree/", "tictactoe/")


def unpack(wheel: Path) -> list[str]:
    with ZipFile(wheel) as archive:
        archive.extractall(PACKAGES)
        names = archive.namelist()
    wheel.unlink()
    return [name for name in names if not name.endswith("/") and ".data/" not in name]


def loaded_after(modules: list[str]) -> set[str]:
    for name in modules:
        import_module(name)
    return {str(getattr(module, "__file__", "")) for module in list(sys.modules.values())}


def compiled(source: Path, name: str) -> str:
    """Write the bytecode of a file that Python will know by this name, and say where it is."""
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH  # unpacking changes a file's time
    target = cache_from_source(source)
    py_compile.compile(str(source), target, name, doraise=True, invalidation_mode=unchecked)
    return target


def write_archive(name: str, files: Iterable[str], used: set[str]) -> None:
    with tarfile.open(RUNTIME / name, "w:xz") as archive:
        for file in files:
            archive.add(path := PACKAGES / file, file)
            if file.endswith(".py") and (file.startswith(OURS) or str(path) in used):
                archive.add(compiled(path, str(path)), cache_from_source(file))


def compile_standard_library(used: set[str]) -> None:
    home, source = next(path for path in sys.path if ".zip" in path), Path("source.py")
    with ZipFile(RUNTIME / "python_stdlib.zip", "a", ZIP_DEFLATED) as archive:
        for name in archive.namelist():
            if f"{home}/{name}" in used:
                source.write_bytes(archive.read(name))
                archive.write(compiled(source, f"{home}/{name}"), f"{name}c")


def main() -> None:
    wheels = {wheel.stem: unpack(wheel) for wheel in sorted(RUNTIME.glob("*.whl"))}
    import_module("website.kernel").new_shell()
    at_start, used = loaded_after(FOR_KERNEL), loaded_after(FOR_LESSONS)
    for_kernel: list[str] = []
    index: dict[str, str] = {}
    for wheel, files in wheels.items():
        if any(str(PACKAGES / file) in at_start for file in files):
            for_kernel += files
        else:
            write_archive(name := f"{wheel}.tar.xz", files, used)
            tops = {file.split("/")[0].partition(".")[0] for file in files}
            index |= dict.fromkeys(filter(str.isidentifier, tops), name)
    (path := import_module("website.kernel.packages").INDEX).write_text(json.dumps(index))
    write_archive("kernel.tar.xz", [*for_kernel, str(path.relative_to(PACKAGES))], used)
    compile_standard_library(used)


main()
