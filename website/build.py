"""Put JupyterLite, the browser's Python and the notebooks together in one folder."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from lazytree.course.handouts import copies, write_new
from lazytree.course.lessons import FOLDER, course, read
from website.contents import OWN_PROGRAM, contents_page
from website.runtime import HERE, KERNEL_EXTENSION, KERNEL_FOLDER, fetch_runtime, pack_runtime

APPS = ["notebooks", "tree", "edit"]  # a page for one notebook, the list of files, or one text file
KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
# JupyterLite installs each of these, unless it is told that Pyodide comes with it.
KERNEL_PACKAGES = ["comm", "ipykernel", "ipython", "jedi", "micropip", "piplite", "pyodide-kernel"]
SETTINGS = {
    "appName": "Games, trees and folds",
    "exposeAppInBrowser": True,  # for page.js
    "disabledExtensions": ["@jupyter-notebook/console-extension"],
    "litePluginSettings": {
        f"{KERNEL_EXTENSION}:kernel": {
            "pyodideUrl": "./static/pyodide/worker.mjs",
            "disablePyPIFallback": True,
            "loadPyodideOptions": {"packages": KERNEL_PACKAGES},
        }
    },
    "settingsOverrides": {
        "@jupyter-notebook/application-extension:top": {"visible": "no"},  # page.js has a bar there
        "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 3},
        # More than the kernel allows, so that none is hidden.
        "@jupyterlab/notebook-extension:tracker": {"maxNumberOutputs": 2000},
    },
}
ADDITIONS = {
    "</head>": '<link rel="stylesheet" href="../page/page.css"></head>',
    "await import(": 'await import("../page/page.js"); await import(',
}


def build(site: Path, *, lessons: Path = FOLDER, solutions: bool = False) -> None:
    """Write the site. An earlier one in that folder is replaced, once the new one is whole."""
    if site.exists() and any(site.iterdir()) and not is_site(site):
        raise FileExistsError(f"{site} holds files and is not a built site. Name another folder.")
    with TemporaryDirectory() as scratch:
        source, built, runtime = (Path(scratch, name) for name in ("source", "built", "pyodide"))
        _write_notebooks(lessons, solutions, source / "files")
        fetch_runtime(runtime)
        _run_jupyterlite(source, built, runtime)
        pack_runtime(runtime)
        shutil.move(runtime, built / "static" / "pyodide")
        _add_to_pages(built)
        contents = contents_page(source / "files", routes=lessons.resolve() == FOLDER)
        (built / "index.html").write_text(contents, encoding="utf-8")
        (built / ".nojekyll").touch()  # or GitHub Pages leaves some files out
        if site.exists():
            shutil.rmtree(site)
        shutil.move(built, site)


def is_site(folder: Path) -> bool:
    return (folder / "static" / "pyodide").is_dir() and (folder / "jupyter-lite.json").is_file()


def _write_notebooks(lessons: Path, solutions: bool, folder: Path) -> None:
    write_new(copies(course(lessons), solutions=solutions), folder)
    if (lessons / OWN_PROGRAM).exists():
        shutil.copy(lessons / OWN_PROGRAM, folder)
    for path in folder.rglob("*.ipynb"):
        notebook = read(path)
        notebook.metadata.kernelspec = KERNEL
        nbformat.write(notebook, path)


def _add_to_pages(built: Path) -> None:
    shutil.copytree(HERE / "page", built / "page")
    for page in (built / app / "index.html" for app in APPS):
        html = page.read_text(encoding="utf-8")
        for place, addition in ADDITIONS.items():
            html = html.replace(place, addition)
        page.write_text(html, encoding="utf-8")
    (built / "lab").mkdir(exist_ok=True)
    shutil.copy(HERE / "forward.html", built / "lab" / "index.html")


def _run_jupyterlite(source: Path, built: Path, runtime: Path) -> None:
    # The widgets' JavaScript comes from the same wheels as their Python, so the two halves match.
    extensions = [*runtime.glob("anywidget-*.whl"), *runtime.glob("jupyterlab_widgets-*.whl")]
    options = {
        "output_dir": str(built),
        "apps": APPS,
        "federated_extensions": list(map(str, [*extensions, KERNEL_FOLDER])),
        "ignore_sys_prefix": ["federated_extensions"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
    }
    for name, content in {
        "jupyter_lite_config.json": {"LiteBuildConfig": options},
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": SETTINGS},
    }.items():
        (source / name).write_text(json.dumps(content), encoding="utf-8")
    command = [sys.executable, "-m", "jupyterlite_core", "build"]
    done = subprocess.run(command, cwd=source, capture_output=True, text=True)
    if done.returncode:
        raise ChildProcessError(f"JupyterLite's build failed:\n{done.stdout}{done.stderr}")
