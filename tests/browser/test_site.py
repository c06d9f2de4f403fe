"""The built site as a student meets it: under a sub-path, with no other machine in reach."""

import io
import re
import tarfile

import nbformat
import pytest

from lazytree.course.lessons import ANSWER, CHECK, code_cells, course, marked
from tests.browser.notebook import PATIENCE, SiteNotebook, upload
from website.contents import OWN_PROGRAM
from website.serving import serving

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect

LESSONS = course()
WIDGET = "application/vnd.jupyter.widget-view+json"


def served(page, address):
    response = page.request.get(address)
    assert response.ok, address
    return response


def said(cell):
    texts = (out.get("text") or out.get("data", {}).get("text/plain", "") for out in cell.outputs)
    return "".join(texts)


def gist(cell):
    """What must be the same in a browser as on the desktop, where times and charts differ."""
    pictures = sum("<img" in out.get("data", {}).get("text/html", "") for out in cell.outputs)
    tests = re.findall(r"(\d+ (?:passed|failed|error))", said(cell))
    return bool(pictures), tests if cell.source.startswith("%%run_pytest") else []


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.path.stem)
def test_a_lesson_runs_from_top_to_bottom(site, page, lesson, tmp_path):
    given = nbformat.reads(served(page, f"{site}files/{lesson.path.name}").text(), 4)
    desktop = list(map(gist, code_cells(given)))
    for exercise in lesson.exercises:
        marked(ANSWER, exercise.name, given).source = exercise.solution
    for cell in code_cells(given):
        cell.outputs, cell.execution_count = [], None

    notebook = SiteNotebook.holding([*given.cells, "print('The', 'end')"], page, site)
    notebook.menu("Run", "Run All Cells")
    outputs = page.locator(".jp-OutputArea-output")
    ended = outputs.filter(has_text=re.compile(r"^The end\s*$|Traceback \(most|SyntaxError"))
    ended.first.wait_for(state="attached", timeout=3 * PATIENCE)
    ran = nbformat.read(notebook.download(tmp_path), 4)

    cells = code_cells(ran)[:-1]
    for cell in cells:
        faults = [out for out in cell.outputs if "ename" in out or out.get("name") == "stderr"]
        assert cell.execution_count, cell.source
        assert not faults, cell.source
    for exercise in lesson.exercises:
        assert said(marked(CHECK, exercise.name, ran)).startswith("✓")
    checks = [marked(CHECK, exercise.name, ran) for exercise in lesson.exercises]
    for cell, expected in zip(cells, desktop, strict=True):
        assert cell in checks or gist(cell) == expected, cell.source
        if "ProcessPoolExecutor" in cell.source:
            assert "browser" in said(cell)
    widgets = sum(WIDGET in out.get("data", {}) for cell in cells for out in cell.outputs)
    expect(page.locator(".lazytree-live")).to_have_count(widgets)


def test_the_contents_page_starts_with_the_routes_and_links_to_every_notebook(site, page):
    page.goto(site)
    routes = page.locator("dl").first
    expect(routes).to_be_in_viewport(ratio=1)
    expect(routes).to_contain_text("2. Lazy trees → 12. One tree, many searches → 3. Tic-tac-toe")
    expect(page.locator("li", has_text="12. One tree")).to_contain_text("queens")
    expect(page.get_by_text("Safari")).to_contain_text("Download your notebook")
    links = page.locator("li a").evaluate_all("all => all.map(link => link.href)")
    assert links == [f"{site}notebooks/index.html?path={lesson.path.name}" for lesson in LESSONS]


def test_it_holds_no_solutions(site, page):
    listed = served(page, f"{site}api/contents/all.json").json()["content"]
    assert "solutions" not in [entry["name"] for entry in listed]
    kernel = served(page, f"{site}static/pyodide/kernel.tar.xz").body()
    with tarfile.open(fileobj=io.BytesIO(kernel)) as archive:
        files = archive.getnames()
    assert "lazytree/tree.py" in files
    assert not [name for name in files if "course" in name or name.endswith(".ipynb")]


def test_a_lesson_fits_a_phone(site, page):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(site)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("link", name="1. Functions and folds").first.click()
    heading = page.get_by_role("heading", name="1. Functions and folds")
    expect(heading).to_be_in_viewport(ratio=1)
    assert heading.bounding_box()["width"] > 280
    for name in ("Contents and help", "Your files"):
        expect(page.get_by_role("link", name=name)).to_be_in_viewport(ratio=1)
    for name in ("download it", "Run this cell", "Interrupt the kernel"):
        expect(page.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)


def test_saved_printing_is_shown_as_it_was_printed(site, page):
    queens = SiteNotebook(page, site, LESSONS[11].path.name)
    queens.open()
    cells = code_cells(LESSONS[11].notebook)
    cell = next(c for c in cells if any(o.get("text", "").count("\n") > 1 for o in c.outputs))
    shown = queens.output(queens.cell_with(cell.source)).locator("pre").first
    assert shown.text_content() == cell.outputs[0].text


def test_a_first_visit_is_small_and_a_package_is_fetched_when_it_is_imported(site_folder, page):
    sizes = {}
    with serving(site_folder, on_reply=sizes.__setitem__) as address:
        page.goto(address)
        page.get_by_role("link", name="1. Functions and folds").first.click()
        notebook = SiteNotebook(page, address, LESSONS[0].path.name)
        notebook.until_idle()
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        assert sum(sizes.values()) < 25_000_000
        assert not [path for path in sizes if "ftfy" in path]
        place = notebook.cell_with("# Answer")
        expect(notebook.run("import ftfy\nftfy.fix_text('âœ”')", place)).to_contain_text("✔")
    expect(notebook.run("import pytest", place)).to_contain_text("Check your connection")


def test_my_program_is_checked_when_pasted_and_when_uploaded(site, page):
    page.goto(site)
    expect(link := page.get_by_role("link", name="Check your program")).to_be_in_viewport()
    link.click()
    notebook = SiteNotebook(page, site, OWN_PROGRAM)
    notebook.until_idle()
    given = nbformat.reads(served(page, f"{site}files/{OWN_PROGRAM}").text(), 4)
    imports, program, check = (cell.source for cell in code_cells(given))
    notebook.run(imports, notebook.cell_with(imports))
    notebook.run(program.partition("def choose")[0], notebook.cell_with(program))
    place = notebook.cell_with(check)
    expect(notebook.run(check, place)).to_contain_text("def choose(position)")

    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Your files").click()
    with opened.value as files:
        files.locator(".jp-DirListing-item").first.wait_for()
        upload(files, "tictactoe.py", program.partition("\n")[2])
    report = notebook.run(check.replace("my_program", "tictactoe"), place)
    expect(report).to_contain_text(re.compile("asks for input.*✗ choose.*should return"))
    expect(report.locator("img").last).to_be_visible()
