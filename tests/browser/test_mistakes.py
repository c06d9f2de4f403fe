"""A beginner's mistakes on the site. The tests share one page, and most of them one kernel."""

import re

import pytest

from lazytree.course.lessons import code_cells, course
from lazytree.course.slicing import Cell, names, needed
from tests.browser.conftest import offline
from tests.browser.notebook import SiteNotebook

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect

LESSONS = {lesson.number: lesson for lesson in course()}
EXERCISES = {each.name: (lesson, each) for lesson in course() for each in lesson.exercises}
EAGER = """
from functools import partial
from toolz import curry
from lazytree import levels, node
{decorator}
def prune_above(limit, tree):
    kept = [child for child in tree.children if child.label <= limit]
    {first}
    return node(tree.label, list(map({function}, kept)))
"""
NO_BASE_CASE = """
from toolz import curry
@curry
def repeated(f, n, x):
    return repeated(f, n - 1)(f(x))
"""


def eager(function, decorator="", first=""):
    return EAGER.format(function=function, decorator=decorator, first=first)


@pytest.fixture(scope="module")
def notebook(browser, site):
    with offline(browser) as window:
        yield SiteNotebook.holding(["", ""], window.new_page(), site)


def checked(notebook, name, answer):
    """The output of an exercise's check, after as much of its lesson as it needs."""
    lesson, exercise = EXERCISES[name]
    cells = [cell.source for cell in code_cells(lesson.notebook)]
    above = [Cell(source, True) for source in cells[: cells.index(exercise.answer)]]
    source = "\n".join([*needed(names(exercise.check).uses, above), answer])
    assert notebook.run(re.sub(r"\n\s*\n", "\n", source)).text_content() == ""
    return notebook.run(exercise.check, 1)


def expect_restart(notebook):
    expect(notebook.prompt()).to_have_text("[ ]:")
    notebook.until_idle()
    expect(notebook.run("print('next')")).to_have_text("next")
    expect(notebook.message()).to_have_count(0)


@pytest.mark.parametrize(
    "source",
    [
        "i = 0\nwhile i < 10: print(i)",
        "while True:\n    try: print('again')\n    except Exception: pass",
        "while True: display(1)",
        "print('x' * 10**7)",
        "'x' * 10**6",
        "from IPython.display import clear_output\nwhile True: clear_output()",
    ],
)
def test_too_much_output_stops_the_cell_and_says_why(notebook, source):
    output = notebook.run(source)
    expect(output).to_contain_text("Python was stopped, because it showed more")
    assert len(output.inner_text().splitlines()) < 20
    expect(notebook.run("print('next')")).to_have_text("next")


def test_a_huge_error_is_cut_short(notebook):
    output = notebook.run("raise ValueError('x' * 10**7)")
    expect(output).to_contain_text("ValueError: xxx")
    assert len(output.text_content()) < 100_000


def test_a_board_says_when_my_opponent_prints_without_end(notebook):
    board = notebook.widget(
        "from lazytree.games import Nim\nfrom lazytree.widgets import GameBoard\n"
        "def chatty(position):\n    while True: print(position)\nGameBoard(Nim([3]), chatty)"
    )
    board.locator('[data-name="a1"]').click()
    expect(board.get_by_role("status")).to_contain_text("showed more than the page can hold")


def test_much_printing_comes_whole_and_in_order(notebook):
    output = notebook.run("for n in range(5000): print(n)\ndisplay(5000)\nprint(5001)")
    expect(output).to_contain_text("5001")
    assert output.inner_text().split() == list(map(str, range(5002)))


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("prune_above", eager("partial(prune_above, limit)")),
        ("prune_above", eager("prune_above(limit)", decorator="@curry")),
        ("prune_above", eager("partial(prune_above, limit)", first="len(list(levels(tree)))")),
        ("repeated", NO_BASE_CASE),
    ],
    ids=["partial", "curry", "levels", "no base case"],
)
def test_an_endless_answer_gets_a_verdict(notebook, name, answer):
    expect(checked(notebook, name, answer)).to_contain_text(
        re.compile("✗ Failed.*(without end|stopped)")
    )


@pytest.mark.parametrize("call", ["cache(f)(n)", "sorted([n], key=f)", "compose(abs, f)(n)"])
def test_endless_recursion_through_c_in_my_own_cell_is_an_error(notebook, call):
    imports = "from functools import cache\nfrom toolz import compose"
    output = notebook.run(f"{imports}\ndef f(n): return {call}\nf(0)")
    expect(output).to_contain_text("RecursionError")


def test_the_calls_of_my_function_are_drawn_and_stepped_through(notebook):
    fib = "def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)"
    output = notebook.run(f"from lazytree import calls\n{fib}\ncalls(fib, 4)")
    expect(output.locator("img")).to_be_visible()
    expect(notebook.run("print(calls(fib, 4))")).to_contain_text(re.compile(r"fib\(4\) +→ 3"))
    stepper = notebook.widget("from lazytree.widgets import Stepper\nStepper(calls(fib, 4))")
    expect(stepper).to_contain_text("fib(")


@pytest.mark.parametrize(
    "call", ["f(n + 1)", "cache(f)(n)", "list(map(f, [n]))", "curry(f)(n)", "partial(f, n)()"]
)
def test_endless_recursion_under_calls_gives_its_tree(notebook, call):
    imports = "from functools import *\nfrom toolz import curry\nfrom lazytree import calls"
    source = f"{imports}\ndef f(n): return {call}\nrun = calls(f, 0)"
    output = notebook.run(f"{source}\nprint(repr(run.label.error))\nrun")
    expect(output).to_contain_text(re.compile("^RecursionError"))
    expect(output.locator("img")).to_be_visible()


def test_a_deep_fold_still_has_room(notebook):
    output = notebook.run(
        "from lazytree import fold, unfold\n"
        "fold(lambda n, below: n + sum(below), unfold(lambda n: [n - 1] * (n > 0), 200))"
    )
    expect(output.locator("pre")).to_have_text("20100")


@pytest.mark.parametrize("body", ["while True: pass", "__import__('time').sleep(1.5)"])
def test_the_assignment_refuses_a_slow_player(notebook, body):
    output = checked(notebook, "choose", f"def choose(position):\n    {body}")
    expect(output).to_contain_text("overran the time limit")


def test_the_file_to_hand_in_is_made_checked_and_imported(notebook):
    cells = {cell.id: cell.source for cell in LESSONS[11].notebook.cells}
    notebook.run(f"{cells['cell-1']}\nfrom lazytree import random_player, tournament")
    expect(notebook.run("import my_entry")).to_contain_text("ModuleNotFoundError")
    notebook.run(cells["file"].replace("choose", "chose"))
    expect(notebook.run(cells["try-file"], 1)).to_contain_text("must define a function called")
    for body, verdict in (
        ("return lead", "'lead' is not defined"),
        ("return position.moves()[0]", "✓"),
    ):
        notebook.run(cells["file"].replace("raise NotImplementedError", body))
        expect(notebook.run(cells["try-file"], 1)).to_contain_text(verdict)
    expect(notebook.run("import my_entry\nmy_entry.choose")).to_contain_text("my_entry.choose(")
    with notebook.page.context.expect_page() as opened:
        notebook.page.get_by_role("link", name="Your files").click()
    with opened.value as files:
        files.locator(".jp-DirListing").get_by_text("my_entry.py").click()
        with files.expect_download() as started:
            files.get_by_role("button", name="Download").click()
        assert "return position.moves()[0]" in started.value.path().read_text()


def test_no_lesson_needs_a_terminal():
    cells = (cell for lesson in LESSONS.values() for cell in lesson.notebook.cells)
    assert not [cell.source for cell in cells if "in a terminal" in cell.source]


@pytest.mark.parametrize(
    "endless",
    [
        "while True: pass",
        "while True:\n    try: n += 1\n    except Exception: pass",
        "import time\ntime.sleep(1000)",
        "import time\nwhile True: time.sleep(1)",
        "from lazytree import *\nfrom tictactoe import Qubic\nminimax(game_tree(Qubic()))",
    ],
)
def test_the_stop_button_stops_a_cell_and_keeps_its_printing_and_variables(notebook, endless):
    notebook.start(f"kept = []\nfor n in range(200): kept += [print(n)]\n{endless}")
    expect(notebook.output()).to_contain_text("199")
    notebook.stop()
    expect(notebook.output()).to_contain_text("KeyboardInterrupt")
    expect(notebook.run("print(len(kept))")).to_have_text("200")
    expect(notebook.message()).to_have_count(0)


def test_a_stop_that_comes_too_late_does_not_stop_the_next_cell(notebook):
    notebook.run(
        "from js import Date\nfrom pyodide.code import run_js\n"
        "busy = run_js('(end) => { while (Date.now() < end); }')"
    )
    notebook.start("print('begun')\nbusy(Date.now() + 2000)")
    expect(notebook.output()).to_contain_text("begun")
    notebook.stop()
    notebook.until_idle()
    notebook.stop()
    expect(notebook.run("import time\ntime.sleep(1)\nprint('next')")).to_have_text("next")


def test_a_restart_is_offered_if_the_cell_goes_on(notebook):
    notebook.start("from itertools import repeat\nprint('begun')\nany(repeat(0))")
    expect(notebook.output()).to_have_text("begun")
    notebook.stop()
    notebook.message("has not stopped").get_by_role("button", name="Restart Python").click()
    expect_restart(notebook)


def test_filling_the_memory_is_an_error_and_the_variables_stay(notebook):
    notebook.run(
        "from lazytree import unfold, walk\ntree = unfold(lambda n: [n + 1] * (n < 9) * 9, 0)"
    )
    for _ in range(2):
        output = notebook.run("list(bytes(2000) + b'.' for _ in walk(tree))")
        expect(output).to_contain_text("MemoryError: Python was stopped, because it has filled")
        expect(notebook.run("print(tree.label, len([0] * 10**7))")).to_have_text("0 10000000")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import os\nos.abort()", "Python crashed"),
        ("from itertools import repeat\nlist(map(bytearray, repeat(10**6)))", "filled the memory"),
    ],
)
def test_the_page_says_when_python_has_died_and_starts_it_again(notebook, source, cause):
    notebook.start(source)
    expect(notebook.message(cause)).to_contain_text("run the cells above again")
    expect_restart(notebook)


def test_names_are_completed(notebook):
    notebook.run("from tictactoe import Board\nboard = Board()")
    notebook.write("board.winning_c")
    notebook.cell(0).locator(".jp-mod-completer-enabled").wait_for()
    notebook.page.keyboard.press("Tab")
    expect(notebook.page.locator(".jp-Completer-item")).to_contain_text("winning_cells")


def test_after_a_reload_i_am_told_to_run_the_cells_above_and_can_go_back(page, site):
    check = (
        "# Check: double\nfrom lazytree.testing import check_pure\ncheck_pure(double, [((2,), 4)])"
    )
    cells = ["factor = 2", "def double(n): return factor * n", check, ""]
    notebook = SiteNotebook.holding(cells, page, site)
    notebook.run(cells[0])
    notebook.save()
    notebook.reload()
    expect(notebook.prompt()).to_have_text("[ ]:")
    notebook.run(cells[1], 1)
    for source, index in (check, 2), ("# Mine\nfactor", 3):
        notebook.cell(index).get_by_role("textbox").first.fill(source)
        notebook.save()
        output = notebook.run(source, index)
        expect(output).to_contain_text(re.compile("^(.*:)?○.*run the cells above first", re.I))
    expect(notebook.run("factr", 3)).to_contain_text("NameError")

    page.get_by_role("link", name="Contents and help").click()
    expect(page.get_by_role("heading", name="Your work")).to_be_visible()
    page.get_by_role("link", name="1. Functions").first.click()
    expect(page.locator(".jp-Notebook:visible .jp-InputPrompt:has-text('[')").first).to_have_text(
        "[ ]:"
    )


def test_plain_http_is_warned_of(context, site):
    def from_this_machine(route):
        route.fulfill(response=route.fetch(url=route.request.url.replace(elsewhere, here)))

    page, here, elsewhere = context.new_page(), "//127.0.0.1:", "//school.test:"
    page.route(re.compile(re.escape(elsewhere)), from_this_machine)
    page.goto(f"{site}tree/index.html".replace(here, elsewhere))
    expect(page.get_by_text("needs HTTPS")).to_be_visible()
    page.unroute_all(behavior="ignoreErrors")
