"""A student's first visit to the site, beside b1d2b6f's: `python -m benchmarks.first_visit`.

Chromium starts with nothing cached, opens the contents page and then lesson 1, and runs all of its
cells. The server compresses nothing. The time is to the result of `from lazytree import *`.
LAZYTREE_SITE and LAZYTREE_OLD_SITE may name sites that are already built.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

from playwright.sync_api import Browser, sync_playwright

from benchmarks.release import RELEASE, ROOT, unpack_release
from website.serving import serving

MOST_MEGABYTES, MOST_TIME = 25, 1.0
_KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"


class Visit(NamedTuple):
    seconds: float
    megabytes: float
    requests: int


def first_visit(browser: Browser, site: Path) -> Visit:
    sizes: list[int] = []
    with (
        serving(site, on_reply=lambda _, size: sizes.append(size)) as address,
        browser.new_context() as window,
    ):
        window.set_default_timeout(600_000)
        page, start = window.new_page(), perf_counter()
        page.goto(address)
        page.locator("a[href*='path=01-']").first.click()
        page.wait_for_function(f"{_KERNEL}?.status === 'idle'")
        page.evaluate(f"{_KERNEL}.requestExecute({{code: 'from lazytree import *'}}).done")
        seconds = perf_counter() - start
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    return Visit(seconds, sum(sizes) / 1e6, len(sizes))


def _built(checkout: Path, site: Path) -> Path:
    command = [sys.executable, "-m", "website", "build", str(site)]
    subprocess.run(command, cwd=checkout, check=True, stdout=subprocess.DEVNULL)
    return site


def main(rounds: int) -> None:
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        scratch = Path(name)
        unpack_release(scratch / "release")
        sites = (
            os.environ.get("LAZYTREE_SITE") or _built(ROOT, scratch / "new"),
            os.environ.get("LAZYTREE_OLD_SITE") or _built(scratch / "release", scratch / "old"),
        )
        browser = playwright.chromium.launch(executable_path=chromium)
        visits = [[first_visit(browser, Path(site)) for site in sites] for _ in range(rounds)]
    new, old = map(min, zip(*visits, strict=True))
    print(f"\n| A first visit | Now | {RELEASE} | Ratio | Limit |\n|---|--:|--:|--:|--:|")
    for what, ours, theirs, limit in (
        ("Megabytes", new.megabytes, old.megabytes, f"{MOST_MEGABYTES} MB"),
        ("Requests", new.requests, old.requests, ""),
        ("Seconds to a result", new.seconds, old.seconds, MOST_TIME),
    ):
        print(f"| {what} | {round(ours, 1)} | {round(theirs, 1)} | {ours / theirs:.2f} | {limit} |")


if __name__ == "__main__":
    main(3)
