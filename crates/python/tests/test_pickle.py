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
    game.headers["Time Class"] = "two\nlines"
    game.add_san("e4").comment = "[%roll 9]"
    assert (again(game).headers, again(game).next().comment) == (game.headers, "[%roll 9]")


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
