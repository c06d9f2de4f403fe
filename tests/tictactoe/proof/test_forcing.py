from functools import reduce
from itertools import pairwise
from random import Random

from lazytree.kit.bits import from_text, members
from tictactoe import Qubic, forced_win
from tictactoe.proof.checking import keeps_lines
from tictactoe.proof.cube import CUBE, gaps, standard_form
from tictactoe.proof.forcing import quick_line, zone

RICH = [cell for cell in range(64) if CUBE.crossing[cell].bit_count() == 7]


def boards(count, marks):
    """Unfinished boards with X to move, and so many marks on the best cells that threats abound."""
    for seed in range(count):
        rng = Random(seed)
        cells = list(dict.fromkeys(rng.choices(RICH * 4 + list(range(64)), k=60)))[: 2 * marks]
        board = Qubic()
        for cell in cells:
            board = board.play(cell) if board.moves() else board
        if board.moves():
            yield board


def wins(board, line):
    """Does each move of X's threaten the next cell, with O never able to win first?"""
    for place, move in enumerate(line):
        x, o = from_text(board.cells)
        if move not in board.moves() or (place % 2 and (gaps(o, x) or not gaps(x, o) >> move & 1)):
            return False
        board = board.play(move)
    return board.winner == 1


def test_it_finds_a_line_exactly_when_forced_win_does():
    found = [(board, quick_line(*from_text(board.cells))) for board in boards(120, 5)]
    assert all((line is None) == (forced_win(board) is None) for board, line in found)
    assert all(wins(board, line) for board, line in found if line)
    assert 20 < sum(line is None for _, line in found) < 100


def test_it_agrees_with_the_exhaustive_search(lines_of):
    for row in lines_of("qubic-forcing.txt", 10):
        cells, length = row.split()
        board = Qubic.parse(cells, "X")
        line = quick_line(*from_text(board.cells))
        assert line is None if length == "none" else wins(board, line)


def test_it_gives_up_at_its_limit():
    x, o = from_text(reduce(Qubic.play, [0, 21, 3, 42, 12, 22, 48, 41], Qubic()).cells)
    assert quick_line(x, o, 1) is None
    assert quick_line(x, o)


def test_a_line_survives_every_mark_outside_its_zone():
    tried = 0
    for board in boards(50, 5):
        x, o = from_text(board.cells)
        if line := quick_line(x, o):
            for cell in members(CUBE.board & ~(x | o | zone(x, o, line))):
                assert wins(board.skip().play(cell), line)
                tried += 1
    assert tried > 400


def test_line_counts_hold_each_open_line_in_the_tier_of_its_count():
    for x, o in (from_text(board.cells) for board in boards(20, 9)):
        open_lines = [(line, cells) for line, cells in enumerate(CUBE.masks) if not cells & o]
        places = [(x & cells).bit_count() * CUBE.count + line for line, cells in open_lines]
        assert [*members(CUBE.line_counts(x, o))] == sorted(places)


def test_there_are_192_symmetries_and_each_keeps_the_lines():
    images = set(map(tuple, CUBE.rearrangements()))
    assert len(images) == 192
    assert all(map(keeps_lines, images))
    assert not keeps_lines([1, 0, *range(2, 64)])
    assert not keeps_lines([0] * 64)


def test_a_standard_form_is_an_image_of_its_board_and_the_same_for_all():
    x, o = from_text(next(boards(1, 4)).cells)
    images = {
        tuple(sum(1 << image[cell] for cell in members(side)) for side in (x, o))
        for image in CUBE.rearrangements()
    }
    assert standard_form(x, o) in images
    assert all(standard_form(*one) == standard_form(*other) for one, other in pairwise(images))
