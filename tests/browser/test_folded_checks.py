"""A folded check, as a student meets it."""

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from lazytree.course.handouts import folded

pytestmark = pytest.mark.browser

CHECK = "# Check: double\nfrom lazytree.testing import check_pure\ncheck_pure(double, [((2,), 4)])"


def test_a_folded_check_shows_its_name_runs_and_opens(open_notebook):
    cells = folded(
        new_notebook(cells=[new_code_cell("# Answer: double"), new_code_cell(CHECK)])
    ).cells
    with open_notebook(cells) as notebook:
        check, keyboard = notebook.cell(1), notebook.page.keyboard
        (line := check.locator(".jp-InputPlaceholder")).wait_for()
        assert "# Check: double" in line.inner_text()
        assert "check_pure" not in check.inner_text()

        notebook.write("def double(n): return 2 * n")
        keyboard.press("Shift+Enter")
        keyboard.press("Shift+Enter")
        check.get_by_text("Passed").wait_for()
        assert line.is_visible()

        line.get_by_text("# Check: double").click()
        check.get_by_role("textbox").get_by_text("check_pure").first.wait_for()
