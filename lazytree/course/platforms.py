"""Read the names that Moodle, Blackboard, Brightspace and Canvas give to what is handed in."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from more_itertools import all_unique, longest_common_prefix, map_reduce

from lazytree.course.files import File
from lazytree.course.lessons import Lesson

# Ann Lee_123_assignsubmission_file_
_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
# Task_alee_attempt_2026-02-01-10-00-00_x.ipynb, with "attempt" in the course's language
_BLACKBOARD = re.compile(
    r"(?P<name>.+?_.+?)_[^\W\d_]+_(?P<attempt>\d{4}(-\d\d){5})(_(?P<file>.+)|(?P<receipt>\.txt))"
)
# 123-456 - Ann Lee - Feb 1, 2026 1000 AM - x.ipynb
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+-\d+) - (?P<name>.+?) ?- (?P<attempt>.*?20\d\d\D.*?\d\D?\d\d.*?)( - (?P<file>.+))?"
)
# leeann_LATE_123_45678_x.ipynb
_CANVAS = re.compile(
    r"(?P<name>.+?)(_LATE|_late)?_(?P<id>[1-9]\d+)_"
    r"((?P<file_id>[1-9]\d*)_(?P<file>.+)|(text|link)\.html)"
)
# LATE_anon_aB3xZ_9001_x.ipynb, from Canvas too
_ANONYMOUS = re.compile(
    r"(LATE_)?(?P<name>anon)_(?P<id>[^\W_]{5})_"
    r"((?P<file_id>[1-9]\d*)_(?P<file>.+)|(text|link)\.html)"
)
_FORMS = _MOODLE, _BLACKBOARD, _BRIGHTSPACE, _ANONYMOUS, _CANVAS
# More copies of a lesson than this, with nobody else's, are a class's, named like cs_101_ID_NAME.
_MOST_OF_ONE_STUDENT = 3


class Upload(NamedTuple):
    """A file or folder in a platform's download."""

    student: str
    id: str  # by which the platform knows the student
    download: PurePosixPath  # the folder that holds the class
    original: PurePosixPath  # the student's own name for it, in a folder for this attempt
    is_receipt: bool


class _Named(NamedTuple):
    """A part of a path that has a platform's form."""

    folder: PurePosixPath
    found: re.Match[str]
    below: tuple[str, ...]

    def field(self, key: str) -> str:
        return self.found.groupdict().get(key) or ""

    @property
    def sender(self) -> tuple[str, str]:
        return self.field("name"), self.field("id")


def uploads(
    found: Sequence[File], lessons: Mapping[PurePosixPath, Lesson]
) -> dict[PurePosixPath, Upload]:
    """The paths that a platform has named. `lessons` says which lesson each notebook is."""
    named = _believed({path: [*_named_parts(path)] for path, _ in found}, lessons)
    users = _user_names(named, found)
    names = _names(named, lessons) | users
    return {
        path: Upload(
            student=names[path],
            id=users.get(path, each.field("id")),
            download=each.folder,
            original=_original(each),
            is_receipt=bool(each.field("receipt")),
        )
        for path, each in named.items()
    }


def _named_parts(path: PurePosixPath) -> Iterator[_Named]:
    for place, part in enumerate(path.parts):
        forms = (form.fullmatch(part) for form in _FORMS)
        if found := next(filter(None, forms), None):
            yield _Named(PurePosixPath(*path.parts[:place]), found, path.parts[place + 1 :])


def _believed(
    parts: dict[PurePosixPath, list[_Named]], lessons: Mapping[PurePosixPath, Lesson]
) -> dict[PurePosixPath, _Named]:
    """The part of each path that a platform wrote.

    A teacher's own names can look like Canvas's, but then they repeat a file's id or all have one
    sender. Files that have been sorted into a folder for each student go by those folders.
    """
    everything = [each for some in parts.values() for each in some]
    senders = map_reduce(everything, lambda each: each.folder, lambda each: each.sender, set)
    named = {
        path: max(some, key=lambda each: len(senders[each.folder]))
        for path, some in parts.items()
        if some
    }
    from_canvas = [
        each for each in named.values() if each.found.re is _CANVAS and each.field("file_id")
    ]
    uploaded = {  # without what a second download, or unzipping, changes in a name
        (each.field("file_id"), each.sender, re.split(r" ?[.(]", each.field("file"))[0])
        for each in from_canvas
    }
    if not all_unique(file_id for file_id, _, _ in uploaded):
        return {path: each for path, each in named.items() if each.found.re is not _CANVAS}
    if any(len(some) > 1 for some in senders.values()):
        return named
    is_one_student = len({each.field("name") for each in named.values()}) == 1
    is_flat = len(senders) == 1 and not any(each.below for each in from_canvas)
    most = _MOST_OF_ONE_STUDENT if is_flat else 1
    is_a_class = from_canvas and max(Counter(lessons.values()).values(), default=0) > most
    return named if is_one_student and lessons.keys() <= named.keys() and not is_a_class else {}


def _names(
    named: dict[PurePosixPath, _Named], lessons: Mapping[PurePosixPath, Lesson]
) -> dict[PurePosixPath, str]:
    """Each sender's name, with the id added if two have that name.

    Outside Canvas, a student's id can differ from one task to the next, so two ids are two
    students only if they are in one download or have one lesson.
    """
    places = {
        (place, *each.sender)
        for path, each in named.items()
        for place in (each.folder, lessons.get(path), each.field("file_id") and "Canvas")
        if place
    }
    ids = map_reduce(places, lambda entry: entry[:2])
    shared = {name for (_, name), entries in ids.items() if len(entries) > 1}
    return {
        path: " ".join(each.sender) if each.field("name") in shared else each.field("name")
        for path, each in named.items()
    }


def _user_names(
    named: dict[PurePosixPath, _Named], found: Sequence[File]
) -> dict[PurePosixPath, str]:
    """In Blackboard's TASK_USER, either may have a "_". A receipt starts "Name: Ann (USER)"."""
    joined = {path: each for path, each in named.items() if each.found.re is _BLACKBOARD}
    tasks = map_reduce(
        joined.values(),
        lambda each: each.folder,
        lambda each: each.field("name").split("_")[:-1],
        lambda starts: "_".join(longest_common_prefix(starts)),
    )
    receipts = {}
    for path, read in found:
        if read and path in joined and joined[path].field("receipt"):
            with suppress(OSError):
                receipts[joined[path].field("name")] = read().decode(errors="replace")

    def user(each: _Named) -> str:
        both = each.field("name")
        written = re.findall(r"\(([^()]+)\)", receipts.get(both, "").partition("\n")[0])
        task = tasks[each.folder] or both.partition("_")[0]
        return next((name for name in written if both.endswith(f"_{name}")), both[len(task) + 1 :])

    return {path: user(each) for path, each in joined.items()}


def _original(each: _Named) -> PurePosixPath:
    """Canvas adds -1 to the name of a file that is handed in again, which no module can have."""
    name = re.sub(r"-\d+(?=\.py$)", "", each.field("file"))
    return each.folder.joinpath(" ".join([*each.sender, each.field("attempt")]), name, *each.below)
