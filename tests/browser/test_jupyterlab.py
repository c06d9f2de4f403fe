import nbformat
import pytest
from nbclient import NotebookClient

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect

IMPORTS = """
from lazytree import *
from lazytree.charts import *
from lazytree.games import *
from lazytree.widgets import *
from tictactoe import *
textbook = from_nested([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
"""


def notebook(*cells):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [nbformat.v4.new_code_cell(cell.strip()) for cell in (IMPORTS, *cells)]
    return nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})


def cell(page, name):
    return page.locator(f'.lazytree-cell[data-name="{name}"]')


def test_a_game_is_played_to_its_end_by_clicking(open_notebook):
    page = open_notebook(notebook("GameBoard(Board(), lambda board: board.moves()[-1])"), run=True)
    status = page.locator(".lazytree-game [role=status]")
    for mine, reply in ("19", "28"):
        cell(page, mine).click()
        expect(status).to_have_text(f"O played {reply}. X to move.")
    page.get_by_role("switch").check()
    expect(cell(page, 3)).to_contain_text("wins now")
    cell(page, 3).click()
    expect(status).to_have_text("X wins.")
    expect(page.locator(".lazytree-winning")).to_have_count(3)
    page.get_by_role("button", name="Undo", exact=True).click()
    expect(cell(page, 3)).to_have_attribute("data-mark", "")
    page.get_by_role("button", name="New game").click()
    expect(page.locator('.lazytree-cell[data-mark=""]')).to_have_count(9)


def test_the_keyboard_crosses_qubics_layers(open_notebook):
    page = open_notebook(notebook("GameBoard(Qubic(), side=None)"), run=True, theme="dark")
    cell(page, 3).focus()
    for key in ("ArrowRight", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(cell(page, 20)).to_have_attribute("data-mark", "X")
    for key in ("ArrowUp", "Space"):
        page.keyboard.press(key)
    expect(cell(page, 16)).to_have_attribute("data-mark", "O")


def test_stepping_forward_and_back(open_notebook):
    page = open_notebook(notebook("Stepper(textbook)"), run=True)
    stepper = page.locator(".lazytree-stepper")
    for button, step in [("Forward", 2), ("Forward", 3), ("Back", 2)]:
        stepper.get_by_role("button", name=button).click()
        expect(stepper).to_contain_text(f"step {step} of 34")
    stepper.get_by_role("slider").fill("17")
    expect(stepper.locator(".lazytree-sentence")).to_contain_text("Cut-off, as α = 3 ≥ β = 2")
    stepper.get_by_role("slider").fill("31")
    stepper.get_by_role("button", name="Play").click()
    expect(stepper.locator(".lazytree-sentence")).to_contain_text("The search ends with 3")
    expect(stepper.get_by_role("button", name="Play")).to_be_visible()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_pictures_appear_in_an_untrusted_notebook_with_no_live_widgets(open_notebook, theme):
    pictures = [
        "alphabeta(textbook)",
        "Qubic()",
        "predict(Board())",
        "node('<script>&')",
        "levels_chart(compare(textbook))",
        "Stepper(textbook)",
        "GameBoard(Board())",
    ]
    executed = NotebookClient(notebook(*pictures, "census(Board())"), store_widget_state=False)
    page = open_notebook(executed.execute(), run=False, theme=theme)
    images = page.locator(".jp-OutputArea img:visible")
    expect(images).to_have_count(len(pictures))
    assert all(images.evaluate_all("all => all.map(image => image.naturalWidth > 0 && image.alt)"))
    expect(page.locator(".jp-OutputArea table")).to_contain_text("5,478")
    expect(
        page.locator("[title*='0 of 9 code cells trusted'], [title*='1 of 9 code cells trusted']")
    ).to_be_attached()


def test_a_widget_gives_way_to_its_picture_once_the_kernel_is_gone(open_notebook):
    page = open_notebook(notebook("GameBoard(Board())", "Stepper(textbook)"), run=True)
    expect(page.locator(".lazytree-widget:visible")).to_have_count(2)
    expect(page.locator(".jp-OutputArea img:visible")).to_have_count(0)
    with page.expect_response(
        lambda response: response.request.method == "PUT" and "contents" in response.url
    ):
        page.keyboard.press("Control+s")
    page.get_by_role("menuitem", name="Kernel", exact=True).click()
    page.get_by_text("Shut Down Kernel", exact=True).click()
    page.get_by_text("No Kernel").first.wait_for()
    page.reload()
    expect(page.get_by_text("model not found")).to_have_count(2)
    expect(page.get_by_text("model not found").first).to_be_hidden()
    expect(page.locator(".jp-OutputArea img:visible")).to_have_count(2)
