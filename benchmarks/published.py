"""The files of published results, which are not in this repository."""

import os
from pathlib import Path


def lines(name: str) -> list[str]:
    return (Path(os.environ["LAZYTREE_TEST_DATA"]) / name).read_text().splitlines()
