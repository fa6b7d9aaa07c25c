import os
import pickle
import subprocess
import sys

import pyarrow as pa
import pytest
import rookroll
from conftest import SAMPLES
from rookroll import Board, Game, Move


def again(value):
    return pickle.loads(pickle.dumps(value))


def test_values():
    mate = Board("k7/1Q6/1K6/8/8/8/8/8 b")
    values = [Move.from_uci("e7e8n"), Move.null(), mate.piece_at(56), mate.checkers(), mate.outcome(), rookroll.Dice(5)]
    values += [Board(None), Board.from_chess960_pos(3), rookroll.Engine().search(Board(), depth=2)]
    assert again(values) == values
    assert list(again(Board().legal_moves)) == list(Board().legal_moves)


@pytest.mark.parametrize("name", ["classics.pgn", "dice-reroll.pgn", "dice-pass.pgn"])
def test_a_board_keeps_its_moves_and_rolls(name):
    board = next(rookroll.read_games(SAMPLES / name)).end().board()
    assert str(Game.from_board(again(board))) == str(Game.from_board(board))
    assert again(board) == board


def test_a_game_and_its_parts(games):
    game = next(rookroll.read_games(games))
    node = game.next().variation(1)
    node.comment = "two\nlines"
    assert (str(again(game)), again(game).number) == (str(game), 1)
    assert (again(node).comment, again(node).starts_variation()) == ("two\nlines", True)
    assert again([game.headers, node.nags, node.comments]) == [game.headers, node.nags, node.comments]
    review = rookroll.review(game, depth=1)
    assert again(review) == review


def test_a_game_keeps_what_no_file_could_hold():
    game = Game.from_board(Board(dice="pass"))
    game.add_san("e4").comment = "[%roll 9]"
    assert (again(game).headers, again(game).next().comment) == (game.headers, "[%roll 9]")


def test_a_game_that_nests_past_the_readers_limit():
    game = node = Game()
    for san, other in [("Nf3", "a3"), ("Nf6", "a6"), ("Ng1", "a3"), ("Ng8", "a6")] * 2600:
        node.add_san(other)
        node = node.add_san(san)
    assert str(again(game)) == str(game)
    assert again(node).ply() == 10_400


def released(name):
    return pickle.loads((SAMPLES.parent / "released" / "pickles" / f"{name}.pickle").read_bytes())


def test_released_boards():
    old = released("boards")
    assert Board().variation_san(old["chess"].move_stack) == "1. e4 -- 2. d4 Nf6 3. Bd3 e6 4. Nf3 Be7 5. O-O"
    assert old["legal_moves"].board is old["chess"]
    assert (old["chess960"].peek().uci(), old["chess960"].root().chess960_pos()) == ("f1g1", 3)
    assert [node.rolls for node in Game.from_board(old["dice"]).mainline()] == [[5, 2], [1]]
    assert old["half_built"].fen() == "8/8/8/8/8/8/8/4K3 w - - 0 1"
    assert (old["move"].uci(), old["null"], str(old["piece"]), old["squares"]) == ("e7e8n", Move.null(), "k", {49})
    assert (old["outcome"].result(), old["thrown"].seed) == ("1-0", 5)


def test_released_games():
    old = released("games")
    assert str(old["game"]).endswith(
        "{ Start } 1. e4 { [%eval 0.3] [%clk 0:05:00] } 1... e5 { Back } ( { Or } 1... c5 $1 { Sicilian } 2. -- d6 ) "
        "2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0"
    )
    assert (old["node"].san(), old["headers"]["White"]) == ("c5", "Müller")
    assert (old["nags"], old["comments"], old["score"].black().score()) == ({1}, ["Sicilian"], -30)
    assert (old["faulty"].errors[0].token, old["error"].line, old["faulty"].number) == ("Ke3", 9, 2)
    assert (old["dice"].headers["Time Class"], old["dice"].next().rolls) == ("two\nlines", [5, 2])


def test_released_readers():
    old = released("readers")
    assert [game.headers["White"] for game in old["games"]] == ["C"]
    assert [batch.ply.tolist() for batch in old["positions"]] == [[6, 7, 1]]
    assert pa.table(old["table"])["uci"].to_pylist()[-2:] == ["h5f7", "d2d4"]


def test_released_engines_and_environment():
    old = released("engines")
    assert repr(old["engine"]) == "Engine('beginner', seed=9, threads=1, hash_mib=16)"
    assert (old["search"].depth, old["survey"].faces[0].roll, len(old["rollout"])) == (2, 1, 1)
    blunder = old["review"].moves[2]
    assert (blunder.san, blunder.mark, blunder.reason) == ("g4", "??", "it allows mate in 1 (Qh4#)")
    assert "mate in 1" in repr(old["review"])
    table = released("environment")["env"]
    table.step(table.last()[0]["action_mask"].argmax())
    assert table.agent_selection == "player_1"


def test_errors(faulty):
    (error,) = again(list(rookroll.read_games(faulty, errors="keep"))[1]).errors
    assert (type(again(error)), again(error).line, str(again(error))) == (rookroll.PgnError, 7, str(error))


def test_readers_go_on_where_they_stood(faulty, games):
    reader = rookroll.read_games(faulty)
    next(reader)
    with pytest.raises(rookroll.PgnError):
        next(reader)
    assert [game.number for game in again(reader)] == [3]
    positions = rookroll.read_positions(games, batch_size=7)
    assert again(next(positions)).ply.tolist() == [1, 2, 3, 4, 5, 6, 7]
    assert [batch.game.tolist() for batch in again(positions)] == [[2, 2]]
    table = rookroll.read_table(games, "moves", player="lee")
    assert pa.table(again(table)) == pa.table(table)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
def test_a_reader_refuses_in_a_fork_rather_than_hang():
    script = """
import os, rookroll
reader = rookroll.read_positions(b"1. e4 e5 * " * 100, batch_size=1)
next(reader)
if os.fork():
    os.wait()
else:
    list(reader)
"""
    assert "another process" in subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr


def test_an_engine_keeps_its_settings():
    engine = rookroll.Engine("beginner", seed=9)
    assert again(engine).search(Board()).lines == engine.search(Board()).lines
