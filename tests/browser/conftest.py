"""A JupyterLab and a built site, served on this machine only, and a Chromium to drive them."""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.browser.notebook import PATIENCE, LabNotebook, SiteNotebook
from website.build import build
from website.serving import serving

SETTINGS = {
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
            assert any(answers(address) for _ in range(PATIENCE // 250)), (home / "log").read_text()
            yield address, token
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

    expect.set_options(timeout=PATIENCE)
    found = map(shutil.which, (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser"))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=next(filter(None, found), None))


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """LAZYTREE_SITE may name a site that is already built."""
    if built := os.environ.get("LAZYTREE_SITE"):
        return Path(built).resolve()
    build(folder := tmp_path_factory.mktemp("site"))
    return folder


@pytest.fixture(scope="session")
def site(site_folder, tmp_path_factory):
    """The site's address, under a sub-path."""
    host = tmp_path_factory.mktemp("host")
    (host / "class").mkdir()
    (host / "class" / "games").symlink_to(site_folder)
    with serving(host) as address:
        yield f"{address}class/games/"


@contextmanager
def offline(browser):
    """A fresh 1280 x 720 window, in which a request to another machine is blocked, and fails."""
    outside = []

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        context.set_default_timeout(PATIENCE)
        context.route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), refuse)
        yield context
    assert outside == []


@pytest.fixture
def context(browser):
    with offline(browser) as window:
        yield window


@pytest.fixture
def page(context):
    return context.new_page()


@pytest.fixture(scope="module", params=["desktop", "site"])
def host(request):
    return request.param


@pytest.fixture(scope="module")
def open_notebook(request, browser, host):
    """Opens a notebook of the given cells on each host in turn, in a window of its own."""

    @contextmanager
    def open_(cells, theme="light"):
        if host == "site":
            address, kind = request.getfixturevalue("site"), SiteNotebook
        else:
            server, token = request.getfixturevalue("lab")
            address = f"{server}/lab/workspaces/{secrets.token_hex(4)}?token={token}"
            kind = LabNotebook
        with offline(browser) as window:
            page = window.new_page()
            page.emulate_media(color_scheme=theme)
            yield kind.holding(cells, page, address)

    return open_
