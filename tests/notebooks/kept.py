"""Answers that students give, right and wrong, kept in `answers/` with a file for each lesson.

    [[keep.right]]
    code = '''the whole answer cell'''

    [[keep.wrong]]
    says = "words that the verdict must contain"
    code = '''the whole answer cell'''

A wrong answer that only the further cases can catch has `unseen = true` in place of `says`.
"""

import tomllib
from pathlib import Path
from typing import NamedTuple


class Kept(NamedTuple):
    lesson: str  # The name of its file, without the ending.
    exercise: str
    right: bool
    code: str
    says: str = ""
    unseen: bool = False


def kept_answers() -> list[Kept]:
    return [
        Kept(path.stem, exercise, {"right": True, "wrong": False}[kind], **entry)
        for path in sorted(Path(__file__).with_name("answers").glob("*.toml"))
        for exercise, kinds in tomllib.loads(path.read_text(encoding="utf-8")).items()
        for kind, entries in kinds.items()
        for entry in entries
    ]
