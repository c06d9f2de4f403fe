"""One short visit to the site in Firefox."""

import os
import shutil

import pytest

from lazytree.course.lessons import course
from tests.browser.conftest import offline
from tests.browser.notebook import SiteNotebook

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def firefox(playwright):
    found = map(shutil.which, (os.environ.get("FIREFOX", ""), "firefox-esr", "firefox"))
    # This channel drives an ordinary Firefox. Playwright's default needs a build of its own.
    options = {"channel": "moz-firefox", "executable_path": next(filter(None, found), None)}
    with playwright.firefox.launch(**options) as browser, offline(browser) as window:
        yield window.new_page()


def test_open_a_lesson_pass_a_check_stop_a_loop_and_reload(site, firefox):
    lesson = course()[0]
    exercise = lesson.exercises[0]
    firefox.goto(site)
    firefox.get_by_role("link", name="1. Functions and folds").first.click()
    notebook = SiteNotebook(firefox, site, lesson.path.name)
    notebook.until_idle()
    place = notebook.cell_with(f"# Answer: {exercise.name}")
    notebook.write(exercise.solution, place)
    notebook.menu("Run", "Run All Above Selected Cell")
    firefox.keyboard.press("Shift+Enter")
    firefox.keyboard.press("Shift+Enter")
    expect(notebook.output(place + 1)).to_contain_text("✓")

    notebook.start("kept = 6\nprint('begun')\nwhile True: pass", place)
    expect(notebook.output(place)).to_have_text("begun")
    notebook.stop()
    expect(notebook.output(place)).to_contain_text("KeyboardInterrupt")
    endless = "from functools import cache\ndef f(n): return cache(f)(n)\nf(0)"
    expect(notebook.run(endless, place)).to_contain_text("RecursionError")
    expect(notebook.run("print(kept * 7)  # mine", place)).to_have_text("42")

    notebook.until_saved()
    notebook.reload()
    assert notebook.cell_with("# mine") == place
