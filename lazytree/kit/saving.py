"""Save what a command has made, without losing the file that was there."""

import os
import shutil
from itertools import count
from pathlib import Path


def check_writable(path: Path) -> None:
    """Raise `OSError` before the work, and not after it, if its result could not be saved."""
    path.parent.mkdir(parents=True, exist_ok=True)
    is_new = not os.path.lexists(path)
    if not path.is_fifo():  # Its reader would take the closing for the end.
        path.open("a").close()
    if is_new:
        path.unlink()


def save_keeping_old(path: Path, data: bytes) -> Path | None:
    """Write a file. If `a.csv` held something else, keep that as `a.old-1.csv`, and return it."""
    old = None
    if would_replace(path, data):
        old = unused_name(path.parent, f"{path.stem}.", path.suffix)
        shutil.copy2(path, old)
    path.write_bytes(data)
    return old


def would_replace(path: Path, data: bytes) -> bool:
    """Whether anything would be lost by writing these bytes there."""
    return path.is_file() and path.read_bytes() not in (b"", data)


def unused_name(folder: Path, before: str = "", after: str = "") -> Path:
    """The first of `old-1`, `old-2` and so on that is not in the folder yet."""
    paths = (folder / f"{before}old-{number}{after}" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))
