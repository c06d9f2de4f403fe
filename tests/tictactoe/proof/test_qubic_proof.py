import pickle
import re
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count
from multiprocessing import get_context
from random import Random

import pytest

from lazytree import ParseError, computer, game_tree, match, prove, random_player
from lazytree.kit.bits import from_text, mask
from lazytree.testing import check_proof
from tictactoe import Board, Qubic, forced_win, qubic_proof
from tictactoe.proof.book import HEADING, Book, Entry, read_book, stored_book
from tictactoe.proof.checking import check_book
from tictactoe.proof.choices import likely_moves
from tictactoe.proof.cube import CUBE, standard_form
from tictactoe.proof.unfolding import stored_move

FIRST = Entry(0, 0, 0)


@pytest.fixture(scope="module")
def patashnik(data):
    """His dictionary: a number in a board stands for so many empty cells."""

    def entry(board, move):
        cells = re.sub(r"\d+", lambda gap: "." * int(gap[0]), board)
        return Entry(*from_text(cells.upper()), int(move))

    rows = (data / "qubic.dictionary").read_text().rpartition("---\n")[2].splitlines()
    return Book(entry(*row.split(" ")) for row in rows)


def board_of(entry):
    cells = ("X" if entry.x >> at & 1 else "O" if entry.o >> at & 1 else "." for at in range(64))
    return Qubic.parse("".join(cells), "X")


@pytest.mark.parametrize("sample", [6, pytest.param(100, marks=pytest.mark.slow)])
def test_a_sample_of_our_proof(sample):
    report = check_book(stored_book(), sample=sample, seed=sample)
    assert report, str(report)
    assert f"no flaw under {sample} of" in report.message


def test_a_sample_of_patashniks_proof(patashnik):
    assert len(patashnik.entries) == 2929
    assert check_book(patashnik, sample=3)


@pytest.mark.exhaustive
@pytest.mark.parametrize("whose", ["ours", "patashnik"])
def test_a_whole_proof(whose, request):
    book = stored_book() if whose == "ours" else request.getfixturevalue("patashnik")
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        report = check_book(book, executor=pool)
    assert report.message.startswith("X wins Qubic"), str(report)


@pytest.mark.parametrize("sample", [1, pytest.param(2929, marks=pytest.mark.exhaustive)])
def test_forced_win_finds_a_line_wherever_patashnik_says_there_is_one(patashnik, sample):
    def holds(board):
        """His own rules for the first player."""
        if patashnik.move(*from_text(board.cells)) is not None or forced_win(board):
            return True
        blocks = [cell for cell in board.moves() if board.skip().play(cell).winner]
        return len(blocks) == 1 and holds_after(board.play(blocks[0]))

    def holds_after(board):
        return all(holds(board.play(reply)) for reply in board.moves())

    for entry in Random(0).sample(patashnik.entries, sample):
        assert holds_after(board_of(entry).play(entry.move)), str(entry)


def test_our_order_of_moves_ranks_patashniks_high(patashnik):
    def is_likely(x, o, move):
        first_six = zip(range(6), likely_moves(x, o), strict=False)
        forms = {standard_form(x | 1 << cell, o) for _, cell in first_six}
        return standard_form(x | 1 << move, o) in forms

    sample = patashnik.entries[::10]
    assert sum(is_likely(*entry) for entry in sample) > 0.93 * len(sample)


def test_a_missing_entry_is_found():
    with ThreadPoolExecutor(2) as pool:
        report = check_book(Book([FIRST]), executor=pool)
    assert not report
    assert report.moves == (0, 1)
    assert 'in the entry "/ / 0", after the moves [0, 1], the proof stops' in report.message


def test_a_bad_move_is_found():
    first, *others = stored_book().entries
    damaged = Book([first._replace(move=1), *others])
    size = len(damaged.entries)
    seed = next(seed for seed in count() if Random(seed).sample(range(size), 1) == [0])
    assert check_book(stored_book(), sample=1, seed=seed)
    assert check_book(damaged, sample=1, seed=seed).message.startswith('in the entry "/ / 1"')


def test_a_book_must_start_from_the_empty_board():
    assert "no move for the empty board" in check_book(Book(stored_book().entries[-1:])).message


def test_a_false_symmetry_is_refused(monkeypatch):
    monkeypatch.setattr(CUBE, "rearrangements", lambda: [[1, 0, *range(2, 64)]])
    assert "does not map lines to lines" in check_book(stored_book()).message


def test_the_books_own_look_up_is_not_trusted(monkeypatch):
    monkeypatch.setattr(Book, "move", lambda *_: 63)
    assert not check_book(Book([FIRST]))


def test_a_false_forcing_line_is_not_trusted(monkeypatch):
    monkeypatch.setattr("tictactoe.proof.unfolding.quick_line", lambda *_: (63,))
    assert not check_book(Book([FIRST]))


def test_a_book_reads_back():
    assert read_book(str(stored_book())).entries == stored_book().entries
    assert len(str(stored_book())) < 1_000_000
    assert read_book(f"{HEADING}\r\n0 3 / 21 22 / 12\r\n\r\n").entries == (
        Entry(mask([0, 3]), mask([21, 22]), 12),
    )


@pytest.mark.parametrize("line", ["0 / 1", "0 / 1 / 64", "0 / 1 / 1", "0 / / 1", "a / b / c"])
def test_a_bad_line_is_named(line):
    with pytest.raises(ParseError, match="line 3"):
        read_book(f"{HEADING}\n/ / 0\n{line}\n")


def test_another_format_is_refused():
    with pytest.raises(ParseError, match="format 1"):
        read_book(HEADING.replace("1", "2"))


def strongest_reply(rng, replies):
    """One that keeps X in the book if any does, and else one that does not lose at once."""
    replies = list(replies)
    in_book = [child for child in replies if stored_move(child.label) is not None]
    return rng.choice(
        in_book or [max(replies, key=lambda child: -child.label.player * child.label.score())]
    )


@pytest.mark.parametrize("seed", range(3))
def test_the_tree_leads_to_a_win_against_the_best_defence(seed):
    tree, rng = qubic_proof(), Random(seed)
    while tree.label.moves():
        if tree.label.player > 0:
            [tree] = tree.children
        else:
            assert tuple(child.edge for child in tree.children) == tree.label.moves()
            tree = strongest_reply(rng, tree.children)
    assert tree.label.winner == 1


def test_a_part_of_the_tree_is_a_proof_and_pickles():
    tree = qubic_proof()
    while stored_move(tree.label) is not None:
        tree = tree.children[0].children[0]
    assert check_proof(pickle.loads(pickle.dumps(tree)))


@pytest.mark.parametrize("games", [3, pytest.param(150, marks=pytest.mark.slow)])
def test_the_computer_wins_every_game_it_starts_without_searching(games):
    for seed in range(games):
        first = 1 if seed % 2 else -1
        board, rng = Qubic(first), Random(seed)
        while board.moves():
            decision = computer(seed).decide(board)
            assert decision.method == "known win"
            if (board := board.play(decision.move)).moves():
                board = strongest_reply(rng, game_tree(board).children).label
        assert board.winner == first


def test_only_stored_qubic_positions_have_a_stored_move():
    assert stored_move(Qubic()) == 0
    assert [stored_move(each) for each in (Board(), Qubic().play(0), Qubic().play(1).play(0))] == [
        None
    ] * 3


def test_a_finished_or_open_game_has_no_winning_move():
    *_, end = match(computer(), random_player(), Qubic())
    assert end.winner == 1
    assert end.winning_move() is Qubic().play(0).winning_move() is None


def test_prove_takes_the_stored_proof_as_a_hint():
    proof = prove(Qubic(), max_nodes=10)
    assert (proof.result, proof.tree.children[0].edge) == (True, 0)
