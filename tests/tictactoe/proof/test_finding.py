from functools import partial

import pytest

from lazytree import ParseError
from lazytree.kit.bits import mask
from tictactoe.proof.book import stored_book
from tictactoe.proof.checking import audit_entries
from tictactoe.proof.choices import Choice, choices
from tictactoe.proof.cube import CUBE, standard_form
from tictactoe.proof.journal import Journal
from tictactoe.proof.search import find_book

START = standard_form(mask([25, 38, 41]), mask([22, 27, 31]))  # It needs only a few entries.


def search(path, progress=lambda left: None):
    return find_book(partial(Journal(path).examine, None, progress), START)


@pytest.fixture(scope="module")
def found():
    return find_book(partial(map, choices), START)


def test_what_the_search_finds_passes_the_check(found):
    audits = audit_entries(found, CUBE.rearrangements(), found.entries)
    assert len(audits) > 1
    assert [each.flaw for each in audits] == [None] * len(audits)


def test_it_resumes_after_an_interruption_in_the_middle_of_a_line(found, tmp_path):
    def interrupt(left):
        raise KeyboardInterrupt

    path, heard = tmp_path / "journal", []
    with pytest.raises(KeyboardInterrupt):
        search(path, interrupt)
    assert START in Journal(path).known
    path.write_bytes(path.read_bytes() + b"[[12, 3")
    assert search(path).entries == found.entries
    assert search(path, heard.append).entries == found.entries
    assert heard == []  # The last run had nothing left to examine.


def test_it_avoids_a_move_that_leads_to_a_dead_end_or_else_gives_up():
    start, dead, easy = (0, 0), (1, 2), (1, 4)
    options = {start: [Choice(5, (dead,)), Choice(6, (easy,))], dead: [], easy: [Choice(7, ())]}
    assert [entry.move for entry in find_book(partial(map, options.get)).entries] == [6, 7]
    assert find_book(partial(map, {**options, easy: []}.get)) is None


@pytest.mark.parametrize(("text", "words"), [("notes\n", "not the journal"), ("[1]\n", "damaged")])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_that_is_no_journal_is_left_alone(tmp_path, text, words, newline):
    path = tmp_path / "journal"
    text = f"Qubic search, format 1\n{text}" if words == "damaged" else text
    path.write_text(text, newline=newline)
    with pytest.raises(ParseError, match=words):
        Journal(path)
    assert path.read_text() == text


@pytest.mark.parametrize("place", [0, 1, 20, 500, 3000, -1])
def test_the_stored_moves_are_among_those_that_the_search_tries(place):
    x, o, move = stored_book().entries[place]
    assert move in [choice.move for choice in choices((x, o))]
