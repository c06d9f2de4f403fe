"""The Python that runs in the browser: Pyodide from npm, and every package for it from pip."""

import json
import shutil
import subprocess
import sys
import tarfile
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

from lazytree.course.wheel import students_wheel

HERE = Path(__file__).parent
KERNEL_EXTENSION = "@jupyterlite/pyodide-kernel-extension"
KERNEL_FOLDER = Path(sys.prefix, "share", "jupyter", "labextensions", KERNEL_EXTENSION)
FOR_LESSONS = ["anywidget", "hypothesis", "pytest"]
FOR_KERNEL = ["micropip", "ipython"]  # in the versions that Pyodide is tested with
KERNEL_WHEELS = ["ipykernel", "piplite", "pyodide_kernel"]  # JupyterLite's own
# They serve a terminal, the classic Notebook or Jedi, and the site has none of those.
UNUSED = ["jedi", "parso", "pexpect", "prompt_toolkit", "ptyprocess", "widgetsnbextension"]
WASM, LOCK = "pyodide.asm.wasm", "pyodide-lock.json"
PYODIDE_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "python_stdlib.zip", WASM, LOCK]


def fetch_runtime(folder: Path) -> None:
    """Fill `folder` with Pyodide, and a wheel of each package."""
    folder.mkdir(parents=True)
    _fetch_pyodide(folder)
    lock = json.loads((folder / LOCK).read_text(encoding="utf-8"))
    pinned = [f"{name}=={lock['packages'][name]['version']}" for name in FOR_KERNEL]
    _fetch_wheels([str(_write_library(folder)), *pinned, *FOR_LESSONS], lock["info"], folder)
    for name in KERNEL_WHEELS:
        shutil.copy(next(KERNEL_FOLDER.glob(f"static/pypi/{name}-*.whl")), folder)
    # The packages that this lists are on Pyodide's own servers, which the site must not need.
    (folder / LOCK).write_text(json.dumps(lock | {"packages": {}}), encoding="utf-8")


def pack_runtime(folder: Path) -> None:
    """Put what was fetched into the form that `kernel/worker.mjs` loads."""
    _run_in_pyodide(HERE / "pack.py", folder)
    (folder / f"{WASM}.deflated").write_bytes(zlib.compress((folder / WASM).read_bytes(), 9))
    (folder / WASM).unlink()
    shutil.copy(HERE / "kernel" / "worker.mjs", folder)


def _fetch_pyodide(folder: Path) -> None:
    with TemporaryDirectory() as scratch:
        command = [_from_node("npm"), "pack", "--loglevel=error", f"pyodide@{PYODIDE_VERSION}"]
        subprocess.run(command, cwd=scratch, check=True, stdout=subprocess.DEVNULL)
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as package:
            for name in PYODIDE_FILES:
                member = package.extractfile(f"package/{name}")
                assert member is not None
                (folder / name).write_bytes(member.read())


def _fetch_wheels(requirements: list[str], browser: dict[str, str], folder: Path) -> None:
    command = [sys.executable, "-m", "pip", "download", "-qq", "--only-binary=:all:"]
    command += [f"--python-version={browser['python']}", f"--dest={folder}"]
    command += [f"--platform=pyemscripten_{browser['abi_version']}_wasm32"]
    subprocess.run([*command, *requirements], check=True)
    for name in UNUSED:
        for wheel in folder.glob(f"{name}-*.whl"):
            wheel.unlink()


def _write_library(folder: Path) -> Path:
    """The students' wheel, which holds no solutions, with the site's own Python added."""
    kernel = (HERE / "kernel").glob("*.py")
    name, data = students_wheel({f"website/kernel/{p.name}": p.read_bytes() for p in kernel})
    (folder / name).write_bytes(data)
    return folder / name


def _run_in_pyodide(script: Path, folder: Path) -> None:
    """Run a script in the Pyodide that is in `folder`, where it sees that folder as /runtime."""
    program = """
        import { loadPyodide } from "./pyodide.mjs";
        const pyodide = await loadPyodide();
        pyodide.mountNodeFS("/runtime", ".");
        try { pyodide.runPython(process.argv[1]); }
        catch (error) { console.error(error.message); process.exit(1); }
    """
    command = [_from_node("node"), "--input-type=module", "--eval", program]
    subprocess.run([*command, script.read_text(encoding="utf-8")], cwd=folder, check=True)


def _from_node(program: str) -> str:
    if not (found := shutil.which(program)):
        raise FileNotFoundError(f"Building the site needs {program}. Install Node.js and npm.")
    return found
