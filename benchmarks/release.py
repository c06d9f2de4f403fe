"""The source of an earlier release, to measure today's against."""

import subprocess
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

ROOT, RELEASE = Path(__file__).parent.parent, "b1d2b6f"


def unpack_release(folder: Path) -> None:
    """This needs git, and a clone with the project's history."""
    packed = subprocess.check_output(["git", "archive", "--format=zip", RELEASE], cwd=ROOT)
    ZipFile(BytesIO(packed)).extractall(folder)
