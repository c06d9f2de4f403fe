"""The widgets in use, on the desktop and on the site. The tests of each host share one kernel."""

import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Semaphore, Thread

import pytest

from tests.browser.notebook import IMPORTS, PATIENCE

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect

# An opponent that thinks until the test lets it move: it waits for an answer from `Gate`.
HELD = """
import sys, urllib.request
def held(position):
    if sys.platform == "emscripten":
        from pyodide.http import open_url
    else:
        open_url = urllib.request.build_opener(urllib.request.ProxyHandler({{}})).open
    open_url("http://127.0.0.1:{port}/").read()
    return position.moves()[-1]
"""
# Go forward from inside the page, and list each part with a corner that cannot be seen.
STEP_TO_THE_END = """async (stepper) => {
  const find = (selector) => stepper.querySelector(selector);
  const [count, forward] = [find('[data-part="count"]'), find('[data-part="forward"]')];
  const hidden = [];
  for (let seen = 1; ; seen++) {
    for (const selector of ['[data-part="forward"]', ".lazytree-sentence", "[aria-current]"]) {
      const part = find(selector), { left, top, right, bottom } = part.getBoundingClientRect();
      const corners = [[left + 4, top + 4], [right - 4, bottom - 4]];
      const holder = part.closest("svg") ?? part;
      if (!corners.every(([x, y]) => holder.contains(document.elementFromPoint(x, y)))) {
        hidden.push(`${selector} at ${count.textContent}`);
      }
    }
    if (forward.ariaDisabled === "true") return { seen, hidden };
    await new Promise((changed) => {
      new MutationObserver(changed).observe(count, { childList: true });
      forward.click();
    });
  }
}"""


class Gate(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.release()
        self.server.allowed.acquire()
        self.send_response(200)
        self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def gate(notebook):
    with ThreadingHTTPServer(("127.0.0.1", 0), Gate) as server:
        server.asked, server.allowed = Semaphore(0), Semaphore(0)
        Thread(target=server.serve_forever, daemon=True).start()
        notebook.run(HELD.format(port=server.server_port))
        yield server
        server.allowed.release(10)
        server.shutdown()


@pytest.fixture(scope="module")
def notebook(open_notebook):
    with open_notebook(["", ""]) as opened:
        opened.run(IMPORTS)
        yield opened


def cell(board, name):
    return board.locator(f'.lazytree-cell[data-name="{name}"]')


def button(widget, name):
    return widget.get_by_role("button", name=name, exact=True)


def status(board):
    return board.get_by_role("status")


def test_a_game_is_played_to_its_end_by_clicking(notebook):
    board = notebook.widget("GameBoard(Board(), lambda board: board.moves()[-1])")
    for mine, reply in ("19", "28"):
        cell(board, mine).click()
        expect(status(board)).to_have_text(f"O played {reply}. X to move.")
    board.get_by_role("switch").check()
    expect(cell(board, 3)).to_contain_text("wins now")
    cell(board, 3).click()
    expect(status(board)).to_have_text("X wins.")
    expect(board.locator(".lazytree-winning")).to_have_count(3)
    button(board, "Undo").click()
    expect(cell(board, 3)).to_have_attribute("data-mark", "")
    button(board, "New game").click()
    expect(board.locator('.lazytree-cell[data-mark=""]')).to_have_count(9)


def test_my_move_and_a_sign_of_thinking_show_before_the_reply(notebook, gate):
    board = notebook.widget("GameBoard(Othello(), held)")
    expect(board.locator(".lazytree-column-name")).to_have_text(list("abcdefgh"))
    expect(board.locator(".lazytree-row-name")).to_have_text(["", *"12345678"])
    cell(board, "d3").click()
    expect(status(board)).to_have_text("White (O) is thinking…")
    expect(board.locator(".lazytree-last")).to_have_attribute("data-name", "d3")
    expect(board).to_contain_text("Black (X) 4, White (O) 1")
    gate.allowed.release()
    expect(status(board)).to_have_text("White (O) played c5. Black (X) to move.")
    expect(board.locator(".lazytree-last")).to_have_attribute("data-name", "c5")


def test_new_game_is_heard_while_the_opponent_thinks(notebook, gate):
    board = notebook.widget("GameBoard(Board(), held)")
    cell(board, 1).click()
    expect(status(board)).to_have_text("O is thinking…")
    assert gate.asked.acquire(timeout=PATIENCE / 1000)
    button(board, "New game").click()
    expect(status(board)).to_have_text("Starting a new game…")
    gate.allowed.release()
    expect(status(board)).to_have_text("X to move.")
    expect(board.locator('.lazytree-cell[data-mark=""]')).to_have_count(9)


def test_the_game_goes_on_after_the_kernel_is_interrupted(notebook, gate):
    board = notebook.widget("GameBoard(Board(), held)")
    cell(board, 1).click()
    expect(status(board)).to_have_text("O is thinking…")
    assert gate.asked.acquire(timeout=PATIENCE / 1000)
    notebook.menu("Kernel", "Interrupt Kernel")
    gate.allowed.release(2)
    # Whether an interrupt reaches a widget's work depends on the kernel.
    expect(status(board)).to_have_text(re.compile("Interrupted|O played 9"))
    if button(board, "Go on").is_visible():
        button(board, "Go on").click()
    expect(status(board)).to_have_text("O played 9. X to move.")


def test_an_interrupted_opponent_can_be_asked_again(notebook):
    board = notebook.widget(
        "first = iter([True])\n"
        "def opponent(board):\n"
        "    if next(first, False): raise KeyboardInterrupt\n"
        "    return 4\n"
        "GameBoard(Board(), opponent)"
    )
    cell(board, 1).click()
    expect(status(board)).to_have_text("Interrupted. O to move.")
    button(board, "Go on").click()
    expect(status(board)).to_have_text("O played 5. X to move.")


def test_a_click_anywhere_in_a_column_drops_a_piece(notebook):
    board = notebook.widget("GameBoard(ConnectFour())")
    expect(board.locator(".lazytree-column-name")).to_have_text(list("1234567"))
    cell(board, 4).first.click()
    expect(cell(board, 4).last).to_have_attribute("data-mark", "X")
    expect(status(board)).to_have_text(re.compile(r"O played \d\. X to move\."))


def test_a_pass_is_said_plainly_and_can_be_made_by_keyboard(notebook):
    board = notebook.widget('GameBoard(Othello.parse("XO.. .... .... XO.. X"), side=None)')
    cell(board, "c1").press("Enter")
    expect(status(board)).to_have_text("White (O) has no move, and must pass.")
    notebook.page.keyboard.press("Enter")
    expect(status(board)).to_have_text("Black (X) to move.")


def test_qubics_layers_stand_side_by_side_and_the_keyboard_keeps_its_place(notebook):
    board = notebook.widget("GameBoard(Qubic(), lambda board: board.moves()[-1])")
    cell(board, 3).focus()
    for keys, mine, reply in ("Right Down", 20, 63), ("Up", 16, 62), ("Left Left", 2, 61):
        for key in [*(f"Arrow{way}" for way in keys.split()), "Enter"]:
            notebook.page.keyboard.press(key)
        expect(status(board)).to_have_text(f"O played {reply}. X to move.")
        expect(cell(board, mine)).to_have_attribute("data-mark", "X")
        expect(cell(board, mine)).to_be_focused()
    assert len({cell(board, first).bounding_box()["y"] for first in (0, 16, 32, 48)}) == 1
    expect(cell(board, 51)).to_be_in_viewport(ratio=0.99)


def test_the_board_rolls_the_dice(notebook):
    board = notebook.widget('GameBoard(Pig(20), lambda pig: "hold" if pig.at_stake else "roll")')
    button(board, "roll").click()
    expect(status(board)).to_have_text("X rolled 6. X to move.")


def test_the_stepper_keeps_its_controls_sentence_and_node_in_view(notebook):
    stepper = notebook.widget('Stepper(game_tree(Board.parse("OX. XXO ...")))')
    button(stepper, "Forward").click()
    expect(stepper).to_contain_text("step 2 of 113")
    assert stepper.evaluate(STEP_TO_THE_END) == {"seen": 112, "hidden": []}


def test_the_stepper_goes_back_jumps_and_plays(notebook):
    stepper = notebook.widget("Stepper(textbook, index=2)")
    button(stepper, "Back").click()
    expect(stepper).to_contain_text("step 2 of 34")
    stepper.get_by_role("slider").fill("17")
    expect(stepper.locator(".lazytree-sentence")).to_contain_text("Cut-off, as α = 3 ≥ β = 2")
    stepper.get_by_role("slider").fill("31")
    button(stepper, "Play").click()
    expect(stepper.locator(".lazytree-sentence")).to_contain_text("The search ends with 3")
    expect(button(stepper, "Play")).to_be_visible()


def test_a_student_predicts_a_value_and_a_cut_off(notebook):
    stepper = notebook.widget("Stepper(textbook, index=14)")
    stepper.get_by_role("switch", name="Quiz me").check()
    expect(stepper.locator(".lazytree-quiz")).to_be_visible()
    button(stepper, "Forward").click()
    expect(stepper.get_by_role("textbox")).to_be_focused()
    for typed, verdict in ("b", "Type a number"), ("2", "✓ Right: it is 2."):
        notebook.page.keyboard.type(typed)
        notebook.page.keyboard.press("Enter")
        expect(status(stepper)).to_contain_text(verdict)
    button(stepper, "No cut-off").click()
    expect(status(stepper)).to_have_text(
        "✗ Not “No cut-off”: α = 3 ≥ β = 2, so there is a cut-off."
    )
    expect(stepper).to_contain_text("1 of 2 right")


def test_each_cell_shows_one_widget_and_a_closed_one_says_so(notebook):
    notebook.widget("first = GameBoard(Board())\nfirst")
    notebook.widget("GameBoard(Nim([1, 2]))", 1)
    outputs = notebook.page.locator(".jp-OutputArea")
    expect(outputs.locator(".lazytree-live:visible")).to_have_count(2)
    expect(outputs.locator("img:visible, .lazytree-needs-run:visible")).to_have_count(0)
    expect(notebook.run("first.close()\nfirst", 1)).to_contain_text("has been closed")
    expect(outputs.locator("img:visible")).to_have_count(1)


def test_a_deep_tree_fits_the_cell_and_a_path_takes_move_names(notebook):
    output = notebook.run('draw(game_tree(Othello()), path="d3 c5", depth=3)')
    image = output.locator("img")
    expect(image).to_have_attribute("alt", re.compile(r"\d{3} nodes shown"))
    assert image.evaluate(
        "image => image.decode().then(() => image.width <= image.parentNode.clientWidth)"
    )


def test_pig_has_a_line_for_each_turn_and_keeps_my_one(notebook):
    board = notebook.widget(
        "class Unlucky(Pig):\n"
        "    def probability(self, face): return int(face == (1 if self.turn > 0 else 2))\n"
        'GameBoard(Unlucky(), lambda pig: "hold" if pig.at_stake > 10 else "roll")'
    )
    button(board, "roll").click()
    expect(status(board)).to_contain_text("hold. X to move.")
    lines = ["X rolled 1.", "O rolled 2, 2, 2, 2, 2, 2, then played hold.", "X to move."]
    assert status(board).inner_text().splitlines() == lines


def test_a_move_of_nim_is_explained_and_marked(notebook):
    board = notebook.widget("GameBoard(Nim([4, 3]), lambda nim: (0, 3))")
    cell(board, "b1").click()
    expect(status(board)).to_have_text("O played a3. X to move.")
    expect(board.locator(".lazytree-last")).to_have_count(3)


@pytest.mark.parametrize(
    ("member", "words"),
    [
        ("def grid(self): return [[1 / (self.heaps[0] - 2)]]", "See line 2, in grid: def grid"),
        ("def play(self, move): Nim.play(self, move)", "line 2, gave None. Did you forget"),
    ],
)
def test_a_bug_in_my_game_is_shown_with_its_line(notebook, member, words):
    board = notebook.widget(
        f"class Mine(Nim):\n    {member}\nGameBoard(Mine([4]), lambda _: (0, 1))"
    )
    cell(board, "a1").click()
    expect(status(board)).to_contain_text(words)
    expect(board).not_to_have_class(re.compile("lazytree-busy"))


def test_plain_keys_stay_in_a_widget_and_the_others_are_the_notebooks(notebook):
    page, board = notebook.page, notebook.widget("board = GameBoard(Board(), side=None)\nboard")
    for key in "x", "r", "d", "d", "Enter":
        cell(board, 1).press(key)
    expect(status(board)).to_have_text("O to move.")
    expect(page.locator(".jp-CodeCell")).to_have_count(2)
    page.evaluate("addEventListener('keydown', (key) => (window.lastKey = key), true)")
    cell(board, 2).press("ControlOrMeta+s")
    assert page.evaluate("lastKey.defaultPrevented")  # Or the browser would save the web page.
    notebook.until_saved()
    cell(board, 2).press("Escape")
    expect(notebook.cell(0)).to_be_focused()

    notebook.run("earlier = board", 1)
    before = notebook.prompt().text_content()
    cell(board, 2).press("Shift+Enter")
    expect(notebook.prompt()).not_to_have_text(before)
    expect(notebook.run("len(earlier.history)", 1).locator("pre")).to_have_text("2")


def test_a_clicker_steps_and_does_not_scroll(notebook):
    stepper = notebook.widget("Stepper(textbook)")
    stepper.locator(".lazytree-sentence").click()
    keys = {"ArrowRight": 2, "PageDown": 3, "PageUp": 2, "ArrowLeft": 1, "End": 34, "Home": 1}
    for key, step in keys.items():
        notebook.page.keyboard.press(key)
        expect(stepper).to_contain_text(f"step {step} of 34")
        expect(button(stepper, "Forward")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("values", "typed"), [("[0.4446, 0.4446, 0.4436]", "0.445"), ("[5, 6, 6]", "5 2/3")]
)
def test_the_dice_quiz_accepts_right_work(notebook, values, typed):
    stepper = notebook.widget(f"Stepper(from_nested(chance({values})), index=8, quiz=True)")
    expect(stepper).to_contain_text("so far, as if there were no others")
    stepper.get_by_role("textbox").fill(typed)
    button(stepper, "Check").click()
    expect(status(stepper)).to_contain_text("✓ Right")


@pytest.mark.parametrize("widget", ["GameBoard(Board())", "Stepper(textbook)"])
def test_widgets_in_a_box_stand_side_by_side_in_the_window(notebook, widget):
    output = notebook.run(f"from ipywidgets import HBox\nHBox([{widget} for _ in 'ab'])")
    expect(output.locator(".lazytree-live")).to_have_count(2)
    left, right = (each.bounding_box() for each in output.locator(".lazytree-live").all())
    whole = output.bounding_box()
    assert left["width"] > 300
    assert left["x"] + left["width"] <= right["x"] + 1
    assert right["x"] + right["width"] <= whole["x"] + whole["width"] + 1


DAMAGING = ["Control+z", "Control+Shift+z", "Control+y", "Control+Backspace", "Control+Shift+Minus"]


def expect_no_key_to_change_the_cells(notebook):
    editors = notebook.page.locator(".jp-CodeCell .cm-content")
    before = editors.all_inner_texts()
    for key in DAMAGING:
        notebook.page.keyboard.press(key)
        assert editors.all_inner_texts() == before, key


def test_undo_takes_back_a_move_and_not_the_typing(notebook):
    board = notebook.widget("GameBoard(Board(), side=None)", 1)
    for name, mover in (1, "O"), (2, "X"):
        cell(board, name).click()
        expect(status(board)).to_have_text(f"{mover} to move.")
    expect_no_key_to_change_the_cells(notebook)
    expect(cell(board, 2)).to_have_attribute("data-mark", "")
    expect(cell(board, 1)).to_have_attribute("data-mark", "X")


def test_undo_in_the_quiz_empties_the_box_and_not_the_cell(notebook):
    box = notebook.widget("Stepper(textbook, index=3, quiz=True)", 1).get_by_role("textbox")
    box.press_sequentially("12")
    box.press("Control+z")
    expect(box).to_have_value("")
    expect_no_key_to_change_the_cells(notebook)


def test_the_arrows_go_through_the_quiz_and_choose_an_answer(notebook):
    keys, stepper = notebook.page.keyboard, notebook.widget("Stepper(textbook, index=2, quiz=True)")
    stepper.locator(".lazytree-sentence").click()
    keys.press("ArrowRight")
    expect(stepper.get_by_role("textbox")).to_be_focused()
    for key in "3", "ArrowLeft", "1":
        keys.press(key)
    expect(stepper.get_by_role("textbox")).to_have_value("13")
    for key in "Control+z", "ArrowRight":
        keys.press(key)
    expect(button(stepper, "Cut-off")).to_be_focused()
    keys.press("ArrowRight")
    expect(button(stepper, "No cut-off")).to_be_focused()
    keys.press("Enter")
    expect(status(stepper)).to_contain_text("✓ Right")
    expect(stepper).to_contain_text("step 6 of 34")


def test_a_click_on_the_background_gives_a_board_the_arrows(notebook):
    board = notebook.widget("GameBoard(Board(), side=None)")
    for background, name in (".lazytree-status", 2), (".lazytree-board", 3):
        part = board.locator(background)
        part.click(position={"x": part.bounding_box()["width"] - 5, "y": 5})
        for key in "ArrowDown", "ArrowRight", "Enter":
            notebook.page.keyboard.press(key)
        expect(cell(board, name)).to_have_class(re.compile("lazytree-last"))


def test_a_board_says_that_it_waits_for_a_busy_kernel(notebook, gate):
    first = notebook.widget("GameBoard(Board(), held)")
    second = notebook.widget("GameBoard(Board(), side=None)", 1)
    cell(first, 1).click()
    assert gate.asked.acquire(timeout=PATIENCE / 1000)
    cell(second, 5).click()
    expect(second).to_contain_text("Waiting for Python")
    gate.allowed.release()
    expect(status(second)).to_have_text("O to move.")
    expect(second).not_to_contain_text("Waiting for Python")


def test_numbers_are_shown_as_marks_and_names_and_a_missing_score_is_named(notebook):
    board = notebook.widget(
        "class Mine(Nim):\n"
        "    def move_name(self, move): return move[1]\n"
        "    def grid(self): return [[Cell(self.heaps[0], (0, 1), 1)]]\n"
        "    def score(self): Nim.score(self)\n"
        "GameBoard(Mine([2]), side=None)"
    )
    expect(board.locator(".lazytree-cell")).to_have_text(["2", "2"])
    cell(board, 2).click()
    expect(status(board)).to_contain_text("score() must return a number, but it gave None")


def test_an_opponent_may_answer_with_a_row_and_a_column(notebook):
    board = notebook.widget("def choose(position): return 2, 1\nGameBoard(Board(), choose)")
    cell(board, 1).click()
    expect(status(board)).to_have_text("O played 8. X to move.")


def test_a_student_steps_through_their_own_function(notebook):
    stepper = notebook.widget(
        "def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)\n"
        "Stepper(calls(fib, 2), quiz=True)"
    )
    button(stepper, "Forward").click()
    expect(stepper).to_contain_text("What does fib(1) return?")
    for key in "1", "Enter":
        notebook.page.keyboard.press(key)
    expect(status(stepper)).to_have_text("✓ Right: it returns 1.")
    notebook.page.keyboard.press("End")
    expect(stepper.locator(".lazytree-sentence")).to_contain_text("fib(2) returns 1, at line 1")


def test_the_pass_button_is_on_the_screen(notebook):
    rows = " ".join(["XO......", *["........"] * 6, "XO......"])
    board = notebook.widget(f'GameBoard(Othello.parse("{rows} X"), side=None)')
    cell(board, "c8").click()
    expect(button(board, "pass")).to_be_in_viewport(ratio=0.9)


def test_the_last_move_of_qubic_is_seen_in_a_narrow_window(notebook):
    size = notebook.page.viewport_size
    notebook.page.set_viewport_size({**size, "width": 700})
    try:
        board = notebook.widget("GameBoard(Qubic(), lambda board: board.moves()[-1])")
        cell(board, 0).click()
        expect(status(board)).to_have_text("O played 63. X to move.")
        expect(cell(board, 63)).to_be_in_viewport(ratio=0.9)
    finally:
        notebook.page.set_viewport_size(size)


def test_a_double_click_is_one_move(notebook):
    board, mouse = notebook.widget("GameBoard(ConnectFour(), side=None)"), notebook.page.mouse
    cell(board, 4).first.click()
    expect(status(board)).to_have_text("O to move.")
    mouse.down(click_count=2)
    mouse.up(click_count=2)
    cell(board, 1).first.click()
    expect(cell(board, 1).last).to_have_attribute("data-mark", "O")


def test_an_unknown_outcome_fits_its_cell(notebook):
    board = notebook.widget(
        "from unittest.mock import patch\n"
        'with patch("lazytree.players.turns.BUDGET", 64):\n'
        "    board = GameBoard(Qubic(), show_outcomes=True)\n"
        "board"
    )
    unknown = board.locator('[data-tone="unknown"]').first
    assert unknown.evaluate("cell => cell.lastChild.offsetWidth <= cell.clientWidth")


def test_a_chart_on_my_own_axes_is_shown_once(notebook, host):
    if host == "site":
        pytest.skip("the site has no matplotlib")
    output = notebook.run(
        "from matplotlib import pyplot\nfrom lazytree.charts import levels_chart\n"
        "levels_chart(compare(textbook), ax=pyplot.subplots()[1])"
    )
    notebook.run("pass", 1)  # By now any second picture has come.
    expect(output.locator("img")).to_have_count(1)
