"""A notebook that is open in the browser, worked through its menus and keys as a person would."""

import re
import secrets

import nbformat

PATIENCE = 600_000  # milliseconds: only a hang should exceed it, even on a busy machine
IMPORTS = """
from lazytree import *
from lazytree.games import *
from lazytree.widgets import *
from tictactoe import *
textbook = from_nested([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
"""


class Notebook:
    """Uploads and opens some cells, each given as its source or as a cell with its outputs."""

    def __init__(self, page, cells, kernel):
        self.page, self.name = page, f"0{secrets.token_hex(4)}.ipynb"
        cells = [nbformat.v4.new_code_cell(c) if isinstance(c, str) else c for c in cells]
        metadata = {"kernelspec": {"name": kernel, "display_name": "Python", "language": "python"}}
        content = nbformat.writes(nbformat.v4.new_notebook(cells=cells, metadata=metadata))
        page.get_by_role("tab", name="Launcher").wait_for()
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Upload Files").click()
        upload = {"name": self.name, "mimeType": "application/json", "buffer": content.encode()}
        chooser.value.set_files(upload)
        self.open()
        self.until_idle()

    def open(self):
        self.page.locator(".jp-DirListing").get_by_text(self.name, exact=True).dblclick()

    def reload(self):
        self.page.reload()
        self.until_idle()

    def until_idle(self):
        self.page.get_by_text("| Idle").wait_for()

    def menu(self, title, item):
        self.page.get_by_role("menuitem", name=title, exact=True).click()
        self.page.locator(".lm-Menu").get_by_text(item, exact=True).click()

    def cell(self, index):
        return self.page.locator(".jp-CodeCell").nth(index)

    def prompt(self, index=0):
        return self.cell(index).locator(".jp-InputPrompt")

    def start(self, source, index=0):
        self.cell(index).get_by_role("textbox").first.click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)
        self.page.keyboard.press("Control+Enter")

    def run(self, source, index=0):
        """Replace a cell's source and run it. Gives its outputs, once it has finished."""
        before = self.prompt(index).text_content()
        self.start(source, index)
        self.prompt(index).filter(has_not_text=before, has_text=re.compile(r"\d")).wait_for()
        return self.cell(index).locator(".jp-OutputArea")

    def widget(self, source, index=0):
        """Run a cell that shows a widget. Gives the widget, once it is live."""
        widget = self.run(source, index).locator(".lazytree-live")
        widget.wait_for()
        return widget

    def save(self):
        self.menu("File", "Save Notebook")
        self.until_saved()

    def until_saved(self):
        self.page.locator(".lm-TabBar-tab.jp-mod-dirty").wait_for(state="detached")
