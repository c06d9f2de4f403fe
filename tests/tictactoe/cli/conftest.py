import io
import json
import sys

import pytest

from tictactoe.cli import commands, own_files, players


@pytest.fixture
def run(monkeypatch):
    """Runs a command in this process, and gives its exit code, output and errors."""

    def run(*arguments, typed=b"", encoding="utf-8", columns=""):
        streams = [io.TextIOWrapper(io.BytesIO(typed), encoding)]
        streams += [io.TextIOWrapper(io.BytesIO(), encoding, newline="\n") for _ in range(2)]
        with monkeypatch.context() as patch:
            patch.setenv("COLUMNS", str(columns or 200))
            for name, stream in zip(("stdin", "stdout", "stderr"), streams, strict=True):
                patch.setattr(sys, name, stream)
            try:
                code = commands.run(list(map(str, arguments)))
            except SystemExit as stop:
                code = stop.code
        return code, *(each.detach().getvalue().decode() for each in streams[1:])

    return run


@pytest.fixture
def as_json(run):
    def as_json(*arguments, **options):
        code, out, err = run(*arguments, "--json", **options)
        assert code == 0, err
        return json.loads(out, parse_constant=pytest.fail)

    return as_json


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a student's file in a new working folder, and afterwards forgets what was loaded."""

    def write(name, text):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    yield write
    own_files.LOADED.clear()
    own_files.value_named.cache_clear()
    players._own_player.cache_clear()
    for name, module in list(sys.modules.items()):
        if str(vars(module).get("__file__")).startswith(str(tmp_path)):
            del sys.modules[name]
