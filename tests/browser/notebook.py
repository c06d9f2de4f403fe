"""A notebook that is open in the browser, worked through its menus and keys as a person would."""

import os
import re
import secrets

import nbformat

# In milliseconds. Only a hang should exceed it, even on a busy machine.
PATIENCE = int(os.environ.get("LAZYTREE_PATIENCE", 600)) * 1000
IMPORTS = """
from lazytree import *
from lazytree.games import *
from lazytree.widgets import *
from tictactoe import *
textbook = from_nested([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
"""


def upload(page, name, text):
    """Add a file, on a page that shows the list of files."""
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload").click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})
    page.locator(".jp-DirListing").get_by_text(name, exact=True).wait_for()


class Notebook:
    """What is the same in JupyterLab and on the site."""

    def __init__(self, page, address, name):
        self.page, self.address, self.name = page, address, name

    @classmethod
    def holding(cls, cells, page, address):
        """Upload and open some cells, each given as its source or as a cell with its outputs."""
        notebook = cls(page, address, f"0{secrets.token_hex(4)}.ipynb")
        cells = [nbformat.v4.new_code_cell(c) if isinstance(c, str) else c for c in cells]
        kernel = {"name": cls.KERNEL, "display_name": "Python", "language": "python"}
        content = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
        notebook.show_files()
        upload(page, notebook.name, nbformat.writes(content))
        notebook.open()
        notebook.until_idle()
        return notebook

    def reload(self):
        self.page.reload()
        self.until_idle()

    def menu(self, title, item):
        self.page.get_by_role("menuitem", name=title, exact=True).click()
        self.page.locator(".lm-Menu").get_by_text(item, exact=True).click()

    def cell(self, index):
        return self.page.locator(".jp-CodeCell").nth(index)

    def prompt(self, index=0):
        return self.cell(index).locator(".jp-InputPrompt")

    def output(self, index=0):
        return self.cell(index).locator(".jp-OutputArea")

    def write(self, source, index=0):
        self.cell(index).get_by_role("textbox").first.click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)

    def start(self, source, index=0):
        self.write(source, index)
        self.page.keyboard.press("Control+Enter")

    def run(self, source, index=0):
        """Replace a cell's source and run it. Gives its outputs, once it has finished."""
        before = self.prompt(index).text_content()
        self.start(source, index)
        self.prompt(index).filter(has_not_text=before, has_text=re.compile(r"\d")).wait_for()
        return self.output(index)

    def widget(self, source, index=0):
        """Run a cell that shows a widget. Gives the widget, once it is live."""
        widget = self.run(source, index).locator(".lazytree-live")
        widget.wait_for()
        return widget

    def save(self):
        self.menu("File", "Save Notebook")
        self.until_saved()


class LabNotebook(Notebook):
    KERNEL = "python3"

    def show_files(self):
        self.page.goto(self.address)
        self.page.get_by_role("tab", name="Launcher").wait_for()

    def open(self):
        self.page.locator(".jp-DirListing").get_by_text(self.name, exact=True).dblclick()

    def until_idle(self):
        self.page.get_by_text("| Idle").wait_for()

    def until_saved(self):
        self.page.locator(".lm-TabBar-tab.jp-mod-dirty").wait_for(state="detached")


class SiteNotebook(Notebook):
    """Its page has no status bar and no tabs, so Jupyter is asked what they would show."""

    KERNEL = "python"
    _PANEL = "window.jupyterapp?.shell.currentWidget"

    def show_files(self):
        self.page.goto(f"{self.address}tree/index.html")
        self.page.locator(".jp-DirListing-item").first.wait_for()

    def open(self):
        self.page.goto(f"{self.address}notebooks/index.html?path={self.name}")

    def until_idle(self):
        self._until("sessionContext.session?.kernel?.status === 'idle'")

    def until_saved(self):
        self._until("context.model.dirty === false")

    def _until(self, condition):
        self.page.wait_for_function(f"{self._PANEL}?.{condition}", polling=100)

    def cell_with(self, text):
        """The place of the first code cell that has this text. It is scrolled into view."""
        self._until("context.isReady")
        find = f"""(text) => {{
            const {{ content }} = {self._PANEL};
            const cells = content.widgets.filter((cell) => cell.model.type === "code");
            const place = cells.findIndex((cell) => cell.model.sharedModel.source.includes(text));
            return content.scrollToCell(cells[place], "center").then(() => place);
        }}"""
        return self.page.evaluate(find, text)

    def download(self, folder):
        with self.page.expect_download() as started:
            self.page.get_by_role("button", name="download it").click()
        started.value.save_as(path := folder / started.value.suggested_filename)
        return path

    def stop(self):
        self.page.get_by_role("button", name="Interrupt the kernel").click()

    def message(self, words=""):
        return self.page.locator(".Toastify__toast").filter(has_text=words)
