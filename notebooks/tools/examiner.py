"""The process in which `marking` runs one answer: `examiner.py JOB VERDICT`, both JSON files.

The student's code and the teacher's get separate namespaces. Only the answer crosses over, so
redefining a check, or anything that a check uses, has no effect.
"""

import json
import sys
from pathlib import Path
from typing import Any


def examine(
    name: str, student: list[str], teacher: list[str], check: list[str]
) -> tuple[bool, str]:
    """Run the three lists of statements, and say whether the check passed and why."""
    theirs: dict[str, Any] = {"__name__": "__main__"}
    errors = [error for statement in student if (error := _attempt(statement, theirs))]
    if name not in theirs:
        return False, "\n".join([f"{name} is not defined above its check.", *errors])
    ours: dict[str, Any] = {"__name__": "__main__"}
    for statement in teacher:
        if error := _attempt(statement, ours):
            return False, f"The lesson's own code failed. {error}"
    ours[name] = theirs[name]
    for statement in [*check[:-1], f"report = {check[-1]}"]:
        if error := _attempt(statement, ours):
            return False, "\n".join([error, *errors])
    return bool(ours["report"]), "\n".join([str(ours["report"]), *errors])


def _attempt(statement: str, namespace: dict[str, Any]) -> str:
    """Run a statement, and describe the error if there is one."""
    try:
        exec(statement, namespace)
    except (Exception, SystemExit) as error:
        return f"{statement.splitlines()[0]!r} raised {error!r}"
    return ""


if __name__ == "__main__":
    job, verdict = map(Path, sys.argv[1:])
    result = examine(**json.loads(job.read_text(encoding="utf-8")))
    verdict.write_text(json.dumps(result), encoding="utf-8")
