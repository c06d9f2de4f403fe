"""Fetch a package when it is first imported, so that a visit takes only what its lesson uses."""

import json
import site
import tarfile
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from io import BytesIO
from pathlib import Path
from typing import Any

INDEX = Path(__file__).with_name("archives.json")  # from a module's name to the archive that has it


class FetchOnImport:
    """The last of Python's finders, so it is asked only for what is not here yet."""

    def __init__(self, worker: Any) -> None:
        self.worker, self.archives = worker, json.loads(INDEX.read_bytes())

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self.archives:
            return None
        if not (data := self.worker.download(self.archives[name])):
            raise ImportError(
                f"{name} could not be fetched from the site. Check your connection, and run the "
                "cell again. If that fails, reload the page."
            )
        with tarfile.open(fileobj=BytesIO(data.to_bytes())) as archive:
            archive.extractall(site.getsitepackages()[0], filter="fully_trusted")
        invalidate_caches()
        return PathFinder.find_spec(name)
