"""Pack the library for students: all of it but this package, which holds the solutions."""

import re
from base64 import urlsafe_b64encode
from collections.abc import Mapping
from configparser import ConfigParser
from hashlib import sha256
from importlib import metadata
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

LIBRARY = "lazytree-games"

_COURSE = Path(__file__).resolve().parent
_ROOT = _COURSE.parents[1]  # the top of a checkout, or where pip has put the packages
_FORMAT = "Wheel-Version: 1.0\nGenerator: lazytree\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


class _Facts(NamedTuple):
    fields: list[tuple[str, str]]  # of the file METADATA
    entry_points: str


def students_wheel(added: Mapping[str, bytes] = {}) -> tuple[str, bytes]:
    """The name of the wheel's file, and its bytes. `added` is more files to install, by path."""
    fields, entry_points = _from_pip() if (_COURSE / "notebooks").is_dir() else _from_checkout()
    fields = [("Metadata-Version", "2.1"), ("Name", LIBRARY), *fields]
    stem = f"{LIBRARY.replace('-', '_')}-{dict(fields)['Version']}"
    about = {
        "METADATA": "".join(f"{field}: {value}\n" for field, value in fields),
        "WHEEL": _FORMAT,
        "entry_points.txt": re.sub(r".*lazytree\.course.*\n", "", entry_points),
    }
    files = {**_library(), **added}
    files |= {f"{stem}.dist-info/{name}": text.encode() for name, text in about.items()}
    return f"{stem}-py3-none-any.whl", _zipped(files, record=f"{stem}.dist-info/RECORD")


def _library() -> dict[str, bytes]:
    paths = sorted(path for top in ("lazytree", "tictactoe") for path in (_ROOT / top).rglob("*"))
    return {
        inside.as_posix(): path.read_bytes()
        for path, inside in ((path, path.relative_to(_ROOT)) for path in paths)
        if path.is_file() and not path.is_relative_to(_COURSE)
        if not any(part.startswith((".", "__pycache__")) for part in inside.parts)
    }


def _from_pip() -> _Facts:
    installed = metadata.distribution(LIBRARY)
    wanted = ("Version", "Requires-Python", "Provides-Extra", "Requires-Dist")
    fields = [(field, value) for field in wanted for value in installed.metadata.get_all(field, [])]
    return _Facts(fields, installed.read_text("entry_points.txt") or "")


def _from_checkout() -> _Facts:
    """What pip recorded about a checkout is out of date as soon as setup.cfg changes."""
    setup = ConfigParser()
    setup.read(_ROOT / "setup.cfg", encoding="utf-8")
    options, extras = setup["options"], setup["options.extras_require"]
    lists = {"": options["install_requires"]}
    lists |= {f'; extra == "{extra}"': needs for extra, needs in extras.items()}
    needs = [need + when for when, lines in lists.items() for need in lines.splitlines() if need]
    fields = [
        ("Version", setup["metadata"]["version"]),
        ("Requires-Python", options["python_requires"]),
        *(("Provides-Extra", extra) for extra in extras),
        *(("Requires-Dist", need) for need in needs),
    ]
    groups = setup["options.entry_points"].items()
    return _Facts(fields, "".join(f"[{group}]\n{lines.strip()}\n" for group, lines in groups))


def _zipped(files: dict[str, bytes], record: str) -> bytes:
    """The record lists the files, so that pip can remove them again."""
    lines = [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items()]
    with ZipFile(packed := BytesIO(), "w") as wheel:
        for name, data in {**files, record: "".join([*lines, f"{record},,\n"]).encode()}.items():
            wheel.writestr(ZipInfo(name), data, ZIP_DEFLATED)
    return packed.getvalue()


def _digest(data: bytes) -> str:
    return urlsafe_b64encode(sha256(data).digest()).decode().rstrip("=")
