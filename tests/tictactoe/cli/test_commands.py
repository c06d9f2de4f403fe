import re
from functools import partial

import pytest

from lazytree import solve
from lazytree.games import Nim, Othello
from lazytree.kit.bits import mask
from tictactoe import MNK, Board, ConnectFour
from tictactoe.proof.book import HEADING, read_book
from tictactoe.proof.search import find_book


def test_alone_it_plays_and_the_end_of_input_is_no_error(run):
    code, out, _ = run(typed=b"5\n\xff\n")
    assert code == 0
    assert "O: computer plays" in out
    assert "not a legal move" in out
    assert "\x1b" not in out


def test_a_piped_game_between_two_users(run):
    _, out, _ = run("play", "-o", "user", "--keys", "letters", typed=b"a\nd\nb\ne\nc\nquit\n")
    assert "X wins." in out


def test_searching_players_report_their_work(run):
    _, out, _ = run("play", "XO.X.O...", "-x", "alphabeta", "-o", "minimax")
    assert "X: alphabeta plays 7." in out
    assert "nodes by depth: 1 5 10 24 21 21" in out


def test_a_seed_repeats_a_game(run):
    arguments = "play", "-g", "connect4", "-x", "random", "-o", "random", "--seed"
    assert run(*arguments, "1") == run(*arguments, "1") != run(*arguments, "2")


@pytest.mark.parametrize(
    ("arguments", "position"),
    [
        ([], Board()),
        (["--X-O----"], Board.parse("..X.O....")),
        (["XO.", ".X.", "..O", "--player", "o"], Board.parse("XO..X...O", -1)),
        (["-1", "1", "0", "0", "1", "0", "0", "0", "-1"], Board.parse("OX..X...O")),
        (["-g", "nim:3,4", "b2 a1"], Nim([2, 2])),
        (["XXXOO...."], Board.parse("XXXOO....")),
        (["-g", "4x3x3", "--player", "O"], MNK(4, 3, 3, -1)),
        (["-g", "connect4:4x4", "2233"], ConnectFour.parse("2233", 4, 4)),
        (["-g", "othello", "-----OX--XO----- X;"], Othello(4)),
        (["-g", "nim:max=2,misere", "3 4"], Nim([3, 4], 2, True)),
    ],
)
def test_solve_gives_the_librarys_answer(as_json, arguments, position):
    answer, solution = as_json("solve", *arguments), solve(position)
    assert answer["value"] == solution.value
    if solution.move is not None:
        move = tuple(answer["move"]) if isinstance(position, Nim) else answer["move"]
        assert solve(position.play(move)).value == solution.value
    assert len(answer["moves"]) == len(position.moves())


def test_solve_in_words(run):
    _, out, _ = run("solve", ".....XOOX")
    assert "Best line: 3\n" in out
    assert "wins now" in out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_and_standard_input(as_json, tmp_path, encoding):
    content = "Problème\r\n...\r\n..X\r\nOOX\r\n".encode(encoding)
    (tmp_path / "board").write_bytes(content)
    assert as_json("solve", "--file", str(tmp_path / "board"))["move"] == 2
    assert as_json("solve", "--file", "-", typed=content)["move"] == 2


def test_work_that_cannot_finish_says_what_is_known(run, as_json):
    code, out, _ = run("solve", "-g", "9,9,5", "--max-nodes", "2,000")
    assert code == 0
    assert "Not solved in 2,000 nodes: value from" in out
    assert "--max-nodes" in out
    assert as_json("solve", "-g", "othello", "--max-nodes", "50")["proven"] is False


def test_a_win_by_threats_tightens_what_is_known(run):
    board = "XO.X........X.........................O.O...................X..O"
    _, out, _ = run("solve", "-g", "qubic", board, "--max-nodes", "8000")
    assert "X wins by threats" in out
    assert "value from -" not in out


def test_an_easy_position_with_hard_moves_keeps_to_a_total_budget(as_json):
    board = "XXX.OO.........O" + "." * 48
    answer = as_json("solve", "-g", "qubic", board, "--max-nodes", "8000")
    assert (answer["move"], answer["proven"]) == (3, True)
    assert "unknown" in {move["result"] for move in answer["moves"]}


def test_compare(run, as_json):
    _, out, _ = run("compare", "XO.X.O...", "--details")
    assert all(words in out for words in (" X | O | 3", "182", "100 (55%)", "ordered", "solver"))
    sweep = as_json("compare", "-g", "qubic", "--depth", "2", "--repeats", "1")
    assert [row["nodes"] for row in sweep["rows"] if row["name"] == "minimax"] == [65, 4097]
    assert as_json("compare", "XO.X.O...", "--depth", "5")["rows"][-1]["name"] == "solver"
    _, out, _ = run("compare", "-g", "qubic", "--depth", "9", "--max-nodes", "100")
    assert "Stopped at depth 1. To go on, raise --max-nodes above 100." in out


def test_analyze(run, as_json):
    answer = as_json("analyze", "--symmetry", "--sample", "3")
    assert (answer["positions"], len(answer["sample"])) == (765, 3)
    _, out, _ = run("analyze", "-g", "qubic", "--max-positions", "99", "--max-nodes", "99")
    assert "--max-positions" in out
    assert "unknown" in out


def test_tournament(as_json):
    rows = as_json("tournament", "random", "random", "computer", "--openings", "2")["rows"]
    assert (rows[0]["name"], rows[0]["losses"]) == ("computer", 0)
    assert {row["name"] for row in rows[1:]} == {"random #1", "random #2"}


@pytest.mark.parametrize("command", ["play", "solve", "compare", "analyze", "tournament", "proof"])
def test_help_has_examples(run, command):
    code, out, _ = run(command, "--help")
    assert code == 0
    assert f"  tictactoe {command} " in out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["solve", "XO"], "found 2 cells"),
        (["solve", ""], "no board"),
        (["solve", "XXX......"], "--player"),
        (["solve", "[red]........"], "'r'"),
        (["solve", "--file", "-"], "over 1 MB"),
        (["solve", "--file", "no such file"], "no such file"),
        (["solve", "X........", "--file", "-"], "not both"),
        (["solve", "--game", "chess"], "not a game"),
        (["solve", "--game", "99,99,5"], "from 1 to 19"),
        (["solve", "--game", "nim:3,x"], "'x'"),
        (["solve", "--game", "nim:5000"], "1,000 moves"),
        (["solve", "-"], "over 1 MB"),
        (["tournament", "random", "computer", "--board", "XXXOO...."], "already over"),
        (["compare", "--depth", "-1"], "not in the range x>=1"),
        (["play", "-x", "alphabeta:0"], "depth"),
        (["play", "-g", "qubic", "--keys", "letters"], "3x3"),
        (["tournament", "random"], "two players"),
        (["tournament", "random", "user"], "cannot enter"),
        (["tournament", "random", "mcts", "--openings", "999999999999"], "<=10000"),
        (["tournament", "random", "mcts", "--seconds", "0"], "number of seconds"),
        (["tournament", "-g", "pig", "random", "alphabeta:2"], "expectiminimax, mcts"),
        (["play", "-g", "pig", "-o", "minimax"], "expectiminimax, mcts"),
        (["solve", "-g", "pig"], "use play, compare or tournament"),
        (["analyze", "-g", "pig"], "use play, compare or tournament"),
        (["play", "-x", "mcts:0"], "playouts"),
        (["solve", "-g", "othello", "f5d6a1"], "move 3 cannot be a1"),
        (["frobnicate"], "No such command"),
    ],
)
def test_bad_arguments_exit_2_with_one_message(run, arguments, words):
    code, out, err = run(*arguments, typed=b"." * 1_000_001)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert words in err


def test_a_lost_side_resists_in_the_best_line(as_json):
    board = Board.parse("O.X .X. OO.")
    assert as_json("solve", board.cells)["best_line"][0] in (3, 8)


def test_dice_are_rolled_and_a_seed_repeats_them(run):
    game = "play", "-g", "pig:12", "-x", "expectiminimax:2", "-o", "random", "--seed"

    def rolls(seed):
        _, out, _ = run(*game, seed)
        assert out.endswith(" wins.\n")
        return [line for line in out.splitlines() if line.startswith("The dice give")]

    assert rolls(1) == rolls(1) != rolls(2)


def test_a_person_plays_pig_against_the_computer(run):
    typed = b"predicted\n" + b"roll\nhold\n" * 2
    code, out, _ = run("play", "-g", "pig:30", "-o", "computer:300", "--seed", 1, typed=typed)
    assert code == 0
    assert all(words in out for words in ("With dice", "The dice give", "computer:300 plays roll"))


def test_measuring_with_dice(as_json):
    rows = as_json("compare", "-g", "pig", "--depth", 3, "--reference", "--repeats", 1)["rows"]
    assert [row["name"] for row in rows[-2:]] == ["expectiminimax", "reference expectiminimax"]
    assert rows[-1]["value"] == rows[-2]["value"]
    table = as_json("tournament", "-g", "pig:10", "mcts:5", "expectiminimax:2", "--openings", 1)
    assert (sum(row["wins"] for row in table["rows"]), table["forfeits"]) == (2, [])


def test_compare_counts_leaves_and_times_the_definitions(as_json):
    table = as_json("compare", "-g", "connect4", "--depth", 2, "--reference", "--repeats", 1)
    rows = {row["name"]: row for row in table["rows"]}
    assert (rows["minimax"]["leaves"], rows["minimax"]["branching"]) == (49, pytest.approx(7))
    assert rows["reference minimax"]["nodes"] == 57
    assert rows["reference alpha-beta"]["value"] == rows["alpha-beta"]["value"]


def test_the_output_is_utf_8_whatever_the_systems_encoding(run):
    _, out, _ = run("proof", "check", "--sample", 1, encoding="cp1252")
    assert out.startswith("✓ Passed")


@pytest.mark.parametrize(
    "command",
    [
        "compare XO.X.O... -s minimax --details --repeats 1",
        "analyze -g connect4 --max-positions 99 --max-nodes 99",
        "analyze XO.X.O...",
        "solve XO.X.O...",
        "tournament random alphabeta:1 --openings 1",
        "play -g qubic -x random -o random --seed 1 --max-plies 1",
    ],
)
def test_at_40_columns_no_word_or_number_is_split(run, command):
    def words(out):
        return set(re.findall(r"[a-z]{3,}|\d+,\d+", out.replace("ms", "")))

    (_, narrow, _), (_, wide, _) = (run(*command.split(), columns=n) for n in (40, 200))
    assert max(map(len, narrow.splitlines())) <= 40
    assert words(narrow) == words(wide)


def test_solve_says_that_x_wins_qubic_and_how_it_knows(run, as_json):
    _, out, _ = run("solve", "-g", "qubic")
    assert out.startswith("X to move.\nX wins with best play, starting at 0. This comes from the")
    answer = as_json("solve", "-g", "qubic", "--player", "O", "--max-nodes", 99)
    assert (answer["stored_move"], answer["move"], answer["upper"]) == (0, 0, -1)
    assert [move["result"] for move in answer["moves"]].count("win") == 16
    assert as_json("solve")["stored_move"] is None


def test_proof_check_passes_the_stored_proof_and_fails_a_false_one(run, tmp_path):
    code, out, _ = run("proof", "check", "--sample", 1)
    assert (code, out[:25]) == (0, "✓ Passed: no flaw under 1")
    (path := tmp_path / "proof.txt").write_text(f"{HEADING}\n/ / 0\n")
    code, out, _ = run("proof", "check", path)
    assert code == 1
    assert "the proof stops" in out


def test_proof_find_writes_a_proof_and_keeps_what_it_replaces(run, tmp_path, monkeypatch):
    (path := tmp_path / "proof.txt").write_text("mine")
    assert run("proof", "check", path)[0] == 2
    easy = partial(find_book, start=(mask([25, 38, 41]), mask([22, 27, 31])))
    monkeypatch.setattr("tictactoe.cli.proof.find_book", easy)
    assert run("proof", "find", path)[0] == 0
    assert read_book(path.read_text()).move(mask([25, 38, 41]), mask([22, 27, 31])) is not None
    assert (tmp_path / "proof.old-1.txt").read_text() == "mine"
