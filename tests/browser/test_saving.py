"""Work on the site is kept: over a reload, in several tabs, and from the last release."""

import csv
import io
import subprocess
import sys

import pytest

from lazytree.course.lessons import course
from tests.browser.notebook import SiteNotebook

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect

FIRST, SECOND, *_ = course()
EXERCISE = FIRST.exercises[0]
NOTE_PERSIST = "navigator.storage.persist = async () => (window.askedToKeep = true)"
# Each save reaches the storage, but Jupyter does not hear so until `held.release()`.
HOLD_SAVES = """() => {
  const { contents } = jupyterapp.serviceManager, save = contents.save.bind(contents);
  window.held = [];
  const released = new Promise((release) => (held.release = release));
  contents.save = async (path, file) => {
    const saved = await save(path, file);
    held.push(JSON.stringify(file));
    return released.then(() => saved);
  };
}"""
# The database and the kind of record in which b1d2b6f's JupyterLite, 0.8.8, keeps a notebook.
STORE_AS_RELEASED = """([path, source]) => new Promise((stored) => {
  const cell = { id: "a", cell_type: "code", source, metadata: { trusted: true } };
  const kernelspec = { name: "python", display_name: "Python (Pyodide)", language: "python" };
  const cells = [{ ...cell, outputs: [], execution_count: null }];
  const content = { metadata: { kernelspec }, nbformat_minor: 5, nbformat: 4, cells };
  const [created, mimetype] = ["2026-01-01T00:00:00.000Z", "application/x-ipynb+json"];
  const file = { content, created, last_modified: created, mimetype, name: path, path };
  const request = indexedDB.open(`JupyterLite Storage - ${location.pathname}`);
  request.onupgradeneeded = () => request.result.createObjectStore("files")
    .put({ ...file, format: "json", size: 1, type: "notebook", writable: true }, path);
  request.onsuccess = () => stored(request.result.close());
})"""


def opened(page, site, lesson):
    page.goto(site)
    page.locator(f"li a[href$='{lesson.path.name}']").click()
    return SiteNotebook(page, site, lesson.path.name)


def answer(notebook, remark):
    place = notebook.cell_with(f"# Answer: {EXERCISE.name}")
    notebook.write(f"{EXERCISE.solution}\n# {remark}", place)


def expect_answer(notebook, remark):
    place = notebook.cell_with(f"# Answer: {EXERCISE.name}")
    expect(notebook.cell(place)).to_contain_text(f"# {remark}")


def test_work_is_checked_in_a_folded_cell_survives_a_reload_and_is_graded(site, page, tmp_path):
    page.add_init_script(NOTE_PERSIST)
    notebook = opened(page, site, FIRST)
    notebook.until_idle()
    page.wait_for_function("window.askedToKeep")
    answer(notebook, "my own work")
    notebook.menu("Run", "Run All Above Selected Cell")
    place = notebook.cell_with(f"# Check: {EXERCISE.name}")
    expect(notebook.cell(place).get_by_role("textbox")).to_be_hidden()
    page.keyboard.press("Shift+Enter")
    page.keyboard.press("Shift+Enter")
    expect(notebook.output(place)).to_contain_text("✓")
    notebook.until_saved()  # with no key pressed

    page.reload()
    expect_answer(notebook, "my own work")
    notebook.download(tmp_path / "ada")
    command = [sys.executable, "-m", "lazytree.course", "grade", tmp_path, "--lesson=1"]
    [marks] = csv.DictReader(io.StringIO(subprocess.check_output(command, encoding="utf-8-sig")))
    assert (marks["student"], marks[EXERCISE.label], marks["total"]) == ("ada", "1", "1")


def test_a_second_lesson_in_a_second_tab_leaves_the_first_alone(site, context, tmp_path):
    first = opened(context.new_page(), site, FIRST)
    answer(first, "older")
    first.until_saved()
    second = opened(context.new_page(), site, SECOND)
    second.until_idle()
    assert len(second.page.workers) == 1
    answer(first, "newer")
    first.until_saved()
    assert second.download(tmp_path).name == SECOND.path.name
    expect(second.page.get_by_role("dialog")).to_have_count(0)
    assert "# newer" in first.download(tmp_path).read_text(encoding="utf-8")


def test_a_lesson_is_open_in_one_tab_at_a_time_and_can_be_moved(site, context):
    here = opened(context.new_page(), site, FIRST)
    answer(here, "older")
    there = opened(context.new_page(), site, FIRST)
    expect(there.page.get_by_text("open in another tab")).to_be_visible()
    answer(here, "newer")
    there.page.get_by_role("button", name="Move it here").click()
    expect_answer(there, "newer")
    expect(here.page.get_by_text("open in another tab")).to_be_visible()
    answer(there, "newest")
    there.until_saved()
    there.page.close()
    expect_answer(here, "newest")


def test_renaming_my_copy_keeps_it_and_brings_back_the_original(site, context):
    mine = opened(context.new_page(), site, FIRST)
    answer(mine, "my own work")
    mine.until_saved()
    mine.menu("File", "Rename…")
    mine.page.get_by_role("dialog").get_by_role("textbox").fill("mine.ipynb")
    mine.page.keyboard.press("Enter")
    mine.page.wait_for_url("**/notebooks/index.html?path=mine.ipynb")
    original = opened(context.new_page(), site, FIRST)
    expect(original.cell(original.cell_with("# Answer"))).to_contain_text("NotImplementedError")
    mine.page.reload()
    expect_answer(mine, "my own work")


def test_work_and_bookmarks_from_the_released_site_still_open(site, page):
    page.goto(site)
    page.evaluate(STORE_AS_RELEASED, [FIRST.path.name, "# from last term"])
    page.goto(f"{site}lab/index.html?path={FIRST.path.name}")
    expect(page.locator(".jp-CodeCell")).to_contain_text("# from last term")
    page.goto(f"{site}lab/index.html")
    expect(page.get_by_role("heading", name="Your work")).to_be_visible()


def test_slow_saves_neither_clash_nor_lose_what_is_typed_meanwhile(site, page):
    notebook = SiteNotebook.holding([""], page, site)
    page.evaluate(HOLD_SAVES)
    notebook.write("# older")
    page.wait_for_function("window.held.length")
    notebook.write("# newer")
    page.evaluate("new Promise((done) => setTimeout(done, 4000))")  # until a second save is due
    page.evaluate("held.release()")
    page.wait_for_function("held.at(-1).includes('# newer')")
    notebook.until_saved()
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.reload()
    expect(notebook.cell(0)).to_contain_text("# newer")
