import shutil
import subprocess
import sys

import pytest

from lazytree import alphabeta, draw, from_nested, game_tree, node, predict
from lazytree.games import Nim
from tictactoe import Board, Qubic

PICTURE = draw(alphabeta(from_nested([[3, 12, 8], [2, 4, 6], [14, 5, 2]])))
WORDS = [r"\input{x}$a_b^c$%", '#panic("&~")', "^^5c--<<"]
ODD = draw(node("\ud800é中", map(node, WORDS)))
needs_pdftotext = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")


def words_in(pdf):
    return subprocess.check_output(["pdftotext", pdf, "-"], encoding="utf-8").split()


def test_the_suffix_chooses_the_form(tmp_path):
    for name, content in {"a.svg": PICTURE.svg, "a.DOT": PICTURE.dot}.items():
        PICTURE.save(tmp_path / name)
        assert (tmp_path / name).read_text(encoding="utf-8") == content
    assert PICTURE.dot.count("->") == 12
    with pytest.raises(ValueError, match=r"\.svg, \.png, \.pdf, \.tex"):
        PICTURE.save(tmp_path / "a.gif")


def test_a_png_has_two_dots_for_each_pixel(tmp_path):
    pytest.importorskip("typst")
    image = pytest.importorskip("PIL.Image")
    PICTURE.save(tmp_path / "a.png")
    with image.open(tmp_path / "a.png") as png:
        assert f'viewBox="0 0 {png.width // 2} {png.height // 2}"' in PICTURE.svg
        assert (11, 122, 83) in {colour for _, colour in png.convert("RGB").getcolors(10**6)}


@needs_pdftotext
def test_text_stays_text_in_a_pdf(tmp_path):
    pytest.importorskip("typst")
    ODD.save(tmp_path / "a.pdf")
    assert set(WORDS) <= set(words_in(tmp_path / "a.pdf"))


def test_without_the_extra_the_error_names_it_and_the_old_file_is_kept(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    (tmp_path / "a.png").write_bytes(b"old")
    with pytest.raises(ModuleNotFoundError, match=r"\[export\]"):
        PICTURE.save(tmp_path / "a.png")
    assert (tmp_path / "a.png").read_bytes() == b"old"


def test_tex_has_every_shape_and_none_of_a_users_commands(tmp_path):
    ODD.save(tmp_path / "a.tex")
    body = (tmp_path / "a.tex").read_text(encoding="utf-8").partition("{tikzpicture}")[2]
    assert body.count(r"\path") == sum(map(ODD.svg.count, ("<rect", "<path", "<text")))
    assert r"\input" not in body
    assert "^^" not in body


@pytest.mark.slow
@needs_pdftotext
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
@pytest.mark.parametrize(
    ("picture", "words"),
    [(PICTURE, ["14", "pruned"]), (ODD, WORDS), (draw(Board().play(4)), ["9"])],
)
def test_the_tex_compiles(picture, words, tmp_path):
    picture.save(tmp_path / "a.tex")
    subprocess.run(["pdflatex", "-interaction=batchmode", "a.tex"], cwd=tmp_path, check=True)
    assert set(words) <= set(words_in(tmp_path / "a.pdf"))


def test_dot_keeps_outcomes_and_layers():
    assert draw(predict(Board())).dot.count("draw") == 9
    assert draw(predict(Nim([1, 2]))).dot.count(": loses") == 2
    assert "....  X...  ....  ...." in draw(game_tree(Qubic().play(16)), depth=0).dot
