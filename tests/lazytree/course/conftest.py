import pytest

from tests.lazytree.course.support import own_lesson


@pytest.fixture
def sums(tmp_path):
    return own_lesson(tmp_path / "own")
