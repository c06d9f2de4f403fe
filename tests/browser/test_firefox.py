"""One short visit to the site in Firefox. Playwright needs its own build, so Marionette drives."""

import os
import shutil
import socket

import pytest

from lazytree.course.lessons import course
from tests.browser.notebook import PATIENCE

pytestmark = pytest.mark.browser

PANEL = "const panel = window.jupyterapp?.shell.currentWidget;"
CELL = "panel.content.widgets.find((cell) => cell.model.sharedModel.source.includes(arguments[0]))"
INDEX = f"panel.content.widgets.indexOf({CELL})"


class Tab:
    def __init__(self, driver):
        self.driver = driver

    def evaluate(self, expression, *values):
        return self.driver.execute_script(f"{PANEL} return {expression}", values, sandbox=None)

    def until(self, expression, *values):
        from marionette_driver import Wait

        Wait(self.driver, PATIENCE / 1000, 0.5).until(
            lambda _: self.evaluate(expression, *values), message=f"{expression} with {values}"
        )

    def until_idle(self):
        self.until("panel?.sessionContext.session?.kernel?.status === 'idle'")

    def until_output(self, cell, text):
        self.until(f"{CELL}.outputArea.node.textContent.includes(arguments[1])", cell, text)

    def click(self, selector):
        self.driver.find_element("css selector", selector).click()

    def write(self, cell, source):
        """Replace the source of the cell that holds this text, and select it."""
        self.evaluate(f"void (panel.content.activeCellIndex = {INDEX})", cell)
        self.evaluate("panel.content.activeCell.model.sharedModel.setSource(arguments[0])", source)

    def press(self, command):
        self.click(f".jp-NotebookPanel-toolbar [data-command='notebook:{command}']")


@pytest.fixture
def tab(tmp_path):
    from marionette_driver.marionette import Marionette

    program = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "Put Firefox on the path, or its location in FIREFOX."
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    options = {"workspace": str(tmp_path), "gecko_log": str(tmp_path / "log"), "headless": True}
    driver = Marionette(bin=program, port=port, startup_timeout=PATIENCE / 1000, **options)
    try:
        driver.start_session()
        yield Tab(driver)
    finally:
        driver.cleanup()


def test_open_a_lesson_pass_a_check_stop_a_loop_and_reload(site, tab):
    exercise = course()[0].exercises[0]
    tab.driver.navigate(site)
    tab.click("li a")
    tab.until_idle()
    tab.write(f"# Answer: {exercise.name}", f"{exercise.solution}\n# mine")
    tab.evaluate("void jupyterapp.commands.execute('notebook:run-all-above')")
    tab.press("run-cell-and-select-next")
    tab.press("run-cell-and-select-next")
    tab.until_output(f"# Check: {exercise.name}", "✓")

    def run(source, shown):
        tab.write("# mine", f"{source}\n# mine")
        tab.press("run-cell-and-select-next")
        tab.until_output("# mine", shown)

    run("kept = 6\nprint('begun')\nwhile True: pass", "begun")
    tab.press("interrupt-kernel")
    tab.until_output("# mine", "KeyboardInterrupt")
    run("from functools import cache\ndef f(n): return cache(f)(n)\nf(0)", "RecursionError")
    run("print(kept * 700)", "4200")

    tab.until("!panel.context.model.dirty")
    tab.driver.refresh()
    tab.until("panel?.context.isReady")
    assert tab.evaluate(f"{CELL}.model.sharedModel.source", "# mine") == "print(kept * 700)\n# mine"
