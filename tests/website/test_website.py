"""The parts of the site's builder that need no download. The rest is in browser/test_site.py."""

import re
import subprocess
import sys
from html import unescape
from urllib.request import ProxyHandler, build_opener

import nbformat
import pytest

from website.build import build
from website.contents import contents_page
from website.serving import serving


def write(path, *prose):
    path.parent.mkdir(exist_ok=True)
    cells = list(map(nbformat.v4.new_markdown_cell, prose))
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)


def test_an_entry_is_the_heading_and_the_first_sentences(tmp_path):
    long = "A `fold` follows [lesson 1](01.ipynb), and" + " so on" * 12 + "."
    write(tmp_path / "a.ipynb", f"# 2. Trees\n\nWhy?\n{long} Left out.\n\nAlso left out.")
    page = contents_page(tmp_path)
    assert (
        '"notebooks/index.html?path=a.ipynb">2. Trees</a> Why? A <code>fold</code> follows' in page
    )
    assert "lesson 1, and so on" in page
    assert "eft out" not in page
    assert "Solutions" not in page


def test_odd_titles_and_file_names_stay_text(tmp_path):
    write(tmp_path / "a.ipynb", "# <script>$x</script>\n<img src=x>")
    write(tmp_path / "solutions" / "b & c #1.ipynb")
    page = contents_page(tmp_path)
    assert "<script>$x</script></a> <img src=x>" in unescape(page)
    assert "<img" not in page
    assert 'path=solutions/b%20%26%20c%20%231.ipynb">b &amp; c #1</a>' in page


def test_a_folder_of_other_files_is_not_replaced(tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(FileExistsError, match="is not a built site"):
        build(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]


def test_a_failed_build_keeps_the_earlier_site(tmp_path, monkeypatch):
    (tmp_path / "static" / "pyodide").mkdir(parents=True)
    (tmp_path / "jupyter-lite.json").write_text("earlier")
    monkeypatch.setenv("PATH", "")
    with pytest.raises(FileNotFoundError, match=r"Install Node\.js"):
        build(tmp_path)
    assert (tmp_path / "jupyter-lite.json").read_text() == "earlier"


def test_serving_before_building_says_what_to_do(tmp_path):
    command = [sys.executable, "-m", "website", "serve", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr.split(". ")[-1]) == (1, "Run: make site\n")


def test_modules_are_served_as_javascript(tmp_path):
    (tmp_path / "a.mjs").touch()
    with (
        serving(tmp_path) as address,
        build_opener(ProxyHandler({})).open(f"{address}a.mjs") as got,
    ):
        assert got.headers["Content-Type"] == "text/javascript"


def test_a_route_links_to_those_of_its_lessons_that_exist(tmp_path):
    for name in ("01-a", "03-c", "12-l"):
        write(tmp_path / f"{name}.ipynb", f"# About {name}")
    route = contents_page(tmp_path, routes=True).split("Functional programming")[1].split("<dt>")[0]
    assert re.findall(r'path=(.*?).ipynb">(.*?)<', route) == [
        ("01-a", "About 01-a"),
        ("12-l", "About 12-l"),
        ("03-c", "About 03-c"),
    ]
    assert "routes" not in contents_page(tmp_path)
