"""A JupyterLab of the tests' own, on this machine only, and a headless Chromium to drive it."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from urllib.request import ProxyHandler, build_opener

import nbformat
import pytest

SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "apputils-extension/themes": {"adaptive-theme": True},
}


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    home = tmp_path_factory.mktemp("lab")
    (home / "work").mkdir()
    for name, values in SETTINGS.items():
        path = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port, token = spare.getsockname()[1], secrets.token_hex()
    folders = ("CONFIG", "config"), ("DATA", "data"), ("RUNTIME", "runtime")
    environment = {f"JUPYTER_{key}_DIR": str(home / name) for key, name in folders} | {
        "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(home / "workspaces"),
        "JUPYTER_TOKEN": token,
    }
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
    command += ["--ip=127.0.0.1", f"--port={port}", "--LabApp.extension_manager=readonly"]
    with (
        (home / "log").open("w") as log,
        subprocess.Popen(
            command, cwd=home / "work", env=os.environ | environment, stderr=log
        ) as server,
    ):
        try:
            address = f"http://127.0.0.1:{port}"
            assert any(answers(address) for _ in range(240)), (home / "log").read_text()
            yield home / "work", address, token
        finally:
            server.terminate()


def answers(address):
    with suppress(OSError), build_opener(ProxyHandler({})).open(f"{address}/api", timeout=5):
        return True
    time.sleep(0.25)
    return False


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    found = map(shutil.which, (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser"))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=next(filter(None, found), None))


@pytest.fixture
def open_notebook(lab, browser, request):
    """Opens a notebook in JupyterLab, and if asked runs all of it."""
    folder, address, token = lab
    context = browser.new_context(viewport={"width": 1280, "height": 1000})
    context.set_default_timeout(60_000)

    def open_(notebook, *, run, theme="light"):
        name = secrets.token_hex(4)
        nbformat.write(notebook, folder / f"{name}.ipynb")
        page = context.new_page()
        page.emulate_media(color_scheme=theme)
        page.goto(f"{address}/lab/workspaces/{name}/tree/{name}.ipynb?token={token}")
        page.get_by_text("| Idle").wait_for()
        if run:
            page.get_by_role("menuitem", name="Run", exact=True).click()
            page.get_by_text("Run All Cells", exact=True).click()
        return page

    yield open_
    context.close()
