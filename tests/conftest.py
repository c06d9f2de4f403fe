import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of answers that this project did not produce."""
    if not (folder := os.environ.get("LAZYTREE_TEST_DATA")):
        pytest.skip("LAZYTREE_TEST_DATA is unset, so the published results are not checked")
    return Path(folder)


@pytest.fixture(params=["sample", pytest.param("all", marks=pytest.mark.exhaustive)])
def lines_of(request, data):
    """Reads a data file: every `stride`-th line, or in the exhaustive run all of them."""

    def read(name, stride):
        return (data / name).read_text().splitlines()[:: stride if request.param == "sample" else 1]

    return read
