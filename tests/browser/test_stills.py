"""What a notebook shows when there is no kernel to answer."""

import re

import nbformat
import pytest
from nbclient import NotebookClient

from tests.browser.notebook import IMPORTS

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect


def expect_stills(page):
    outputs = page.locator(".jp-OutputArea")
    images = outputs.locator("img:visible")
    expect(images).to_have_count(2)
    expect(images.first).to_have_attribute("alt", re.compile(r"rows X\.\./\.\.\./\.\.O"))
    expect(images.last).to_have_attribute("alt", re.compile("^Step 18 of 34"))
    expect(outputs.get_by_text("run this cell").locator("visible=true")).to_have_count(2)
    expect(outputs.locator(".lazytree-widget:visible")).to_have_count(0)
    expect(outputs.get_by_text(re.compile("widget")).locator("visible=true")).to_have_count(0)


def test_a_saved_notebook_shows_stills_of_the_saved_state(open_notebook, host):
    with open_notebook(["", ""]) as notebook:
        page = notebook.page
        board = notebook.widget(IMPORTS + "GameBoard(Board(), lambda board: board.moves()[-1])")
        board.locator('[data-name="1"]').click()
        expect(board).to_contain_text("O played 9")
        stepper = notebook.widget("Stepper(textbook)", 1)
        stepper.get_by_role("slider").fill("17")
        expect(page.locator(".lazytree-still").last).to_contain_text("Step 18 of 34")
        notebook.save()
        notebook.menu("Kernel", "Shut Down Kernel")
        expect_stills(page)
        if host == "desktop":
            notebook.menu("File", "Close Tab")
            expect(page.locator(".jp-OutputArea")).to_have_count(0)
            notebook.open()
            notebook.until_idle()
            expect_stills(page)
        notebook.reload()
        expect_stills(page)


@pytest.mark.parametrize("reloads_first", [True, False])
def test_the_still_keeps_up_after_a_reload(open_notebook, host, reloads_first):
    if host == "site":
        pytest.skip("there a reload ends the kernel")
    with open_notebook([""]) as notebook:
        page, played = notebook.page, re.compile("rows XO")
        board = notebook.widget(IMPORTS + "GameBoard(Board(), side=None)")
        still = page.locator(".lazytree-still img")
        board.locator('[data-name="1"]').click()
        expect(still).to_have_attribute("alt", re.compile("rows X"))
        notebook.save()
        if reloads_first:
            notebook.reload()
        board.locator('[data-name="2"]').click()
        expect(still).to_have_attribute("alt", played)
        if not reloads_first:  # The file now has an older picture than the widget.
            notebook.reload()
            expect(still).to_have_attribute("alt", played)
        notebook.save()
        notebook.menu("Kernel", "Shut Down Kernel")
        notebook.reload()
        expect(page.locator(".jp-OutputArea img:visible")).to_have_attribute("alt", played)


def test_pictures_appear_in_a_notebook_from_someone_else(open_notebook):
    pictures = [
        "alphabeta(textbook)",
        "Qubic()",
        "predict(Board())",
        "node('<script>&\\ud800')",
        "Stepper(textbook)",
        "GameBoard(Board())",
    ]
    cells = map(nbformat.v4.new_code_cell, [IMPORTS, *pictures, "census(Board())"])
    executed = NotebookClient(nbformat.v4.new_notebook(cells=list(cells))).execute()
    with open_notebook(executed.cells, theme="dark") as notebook:
        outputs = notebook.page.locator(".jp-OutputArea")
        expect(outputs.locator("table")).to_contain_text("5,478")
        images = outputs.locator("img:visible")
        expect(images).to_have_count(len(pictures))
        assert all(images.evaluate_all("all => all.map(i => i.naturalWidth > 0 && i.alt)"))
        expect(outputs.locator(".lazytree-widget:visible")).to_have_count(0)
