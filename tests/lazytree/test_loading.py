import json
import pickle
import sys

import pytest

from lazytree.kit.loading import load, skipped_in, why_undefined


@pytest.fixture
def loaded(tmp_path, monkeypatch):
    def loaded(text, name="program_under_test.py"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return load(tmp_path / name)

    monkeypatch.setattr(sys, "path", [*sys.path])
    yield loaded
    for name, module in list(sys.modules.items()):
        if str(vars(module).get("__file__")).startswith(str(tmp_path)):
            del sys.modules[name]


def reasons(module):
    return {each.code: each.reason for each in skipped_in(vars(module))}


def notebook(*sources):
    cells = [{"cell_type": "code", "source": each.splitlines(True)} for each in sources]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Mine"}, *cells]})


SEARCH = "def count(n): return n and 1 + count(n - 1)\n"
GAME = """
class Game:
    def __init__(self): self.moves = []
    def play(self): self.moves.append(0); self.ask()
    def ask(self): return input()
game = Game()
game.play()
"""


def test_a_game_is_skipped_before_it_can_change_anything(loaded):
    module = loaded(GAME)
    assert (module.game.moves, reasons(module)) == ([], {"game.play()": "asks for input"})


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("while True:\n try: input()\n except: pass", "asks for input"),
        ("import sys; line = sys.stdin.readline()", "asks for input"),
        ("ask = input; name = ask()", "asks for input"),
        ("while True: print(count(3))", "plays a game"),
        ("from json import nothing", "cannot be imported"),
        ("import no_such_module", "needs no_such_module, a module that is not installed"),
    ],
)
def test_what_is_skipped_and_what_follows_it_runs(loaded, statement, reason):
    module = loaded(f"{SEARCH}{statement}\nafter = 1")
    [found] = reasons(module).values()
    assert (found.startswith(reason), module.after) == (True, 1)


def test_no_window_is_opened(loaded, tmp_path):
    (tmp_path / "pyglet.py").write_text("opened = []\nclass Window:\n def __init__(s): opened += s")
    module = loaded("from pyglet import *\nclass App(Window): pass\napp = App()\nsize = app.size")
    assert reasons(module) == {"app = App()": "uses a window", "size = app.size": "needs app"}


def test_tables_are_built(loaded):
    module = loaded(
        SEARCH + "T = []\ndef fill(): T.append(count(2))\nfill()\nfor n in 1, 2: fill()"
    )
    assert (module.T, reasons(module)) == ([2, 2, 2], {})


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("import no_such_module as it", "no_such_module, a module that is not installed"),
        ("if __name__ == '__main__': it = int()", "only for running it as a script"),
    ],
)
def test_a_name_that_was_skipped_is_explained(loaded, statement, words):
    with pytest.raises(NameError) as caught:
        loaded(f"{statement}\ndef f(): return it").f()
    assert words in why_undefined(caught.value)


def test_under_the_guard_only_new_constants_are_defined(loaded):
    lines = "mark = 'O'; depth = 1; board = [mark] * 2; board[0] = 'X'; lost = unknown; n = int()"
    module = loaded(f"depth = 9\nif __name__ == '__main__': {lines}")
    assert (module.mark, module.depth, module.board) == ("O", 9, ["O", "O"])
    assert not {"lost", "n"} & vars(module).keys()


def test_any_other_error_is_raised(loaded):
    with pytest.raises(ZeroDivisionError):
        loaded("1 / 0")
    with pytest.raises(SyntaxError):
        loaded("x = 1\nreturn x")


def test_it_runs_as_python_would_run_it(loaded):
    text = "from __future__ import annotations\r\ndef f(x: Unknown): return 'é'\r\n"
    module = loaded(text.encode("utf-8-sig"))
    assert pickle.loads(pickle.dumps(module.f))(1) == "é"
    assert loaded("def f(x): return 2").f(1) == 2


def test_a_neighbour_is_loaded_in_the_same_way(loaded, tmp_path):
    (tmp_path / "its_game.py").write_text(GAME)
    assert loaded("from its_game import game").game.moves == []


def test_a_file_takes_no_other_modules_place(loaded):
    assert loaded("x = 1", "json.py").x == 1
    assert sys.modules["json"] is json


def test_a_notebook(loaded):
    cells = "!pip install x\n%time a = 1\nb = (7\n % 4)", "def f(:", "1 / 0\ndef f(): return b"
    module = loaded(notebook(*cells), "my work.ipynb")
    assert module.f() == 3
    assert [each.place for each in skipped_in(vars(module))] == ["cell 2, line 1", "cell 3, line 1"]
    with pytest.raises(ValueError, match="not a notebook"):
        loaded("<html>", "page.ipynb")
