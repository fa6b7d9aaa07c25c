import datetime
import io

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import rookroll
from conftest import PGN, SAMPLES, real_files


def test_a_row_for_each_game(games):
    first, second = pa.table(rookroll.read_table(games)).to_pylist()
    assert (first["white"], first["white_elo"], first["plies"]) == ("Müller, Jörg", 2100, 7)
    assert (first["date"], first["file"]) == (datetime.date(2024, 3, 9), str(games))
    assert (second["game"], second["white_elo"], second["date"]) == (2, None, None)


def test_a_row_for_each_move(games):
    columns = ["ply", "san", "clock", "eval_cp", "eval_mate", "tag:Black"]
    table = rookroll.read_table(games, rows="moves", columns=columns, batch_size=4, games=1)
    assert [len(batch) for batch in table] == [4, 3]
    rows = [tuple(row.values()) for row in table.to_pyarrow().to_pylist()]
    assert rows[:2] == [(1, "e4", 300.0, 30, None, "Smith"), (2, "e5", 298.5, None, None, "Smith")]
    assert rows[5] == (6, "Nf6", None, None, 1, "Smith")


def test_no_game_gives_an_empty_table(games):
    table = rookroll.read_table(games, player="nobody")
    assert pa.table(table).shape == table.to_pyarrow().shape == (0, len(table.column_names))


def test_a_stream_has_empty_batches_while_no_game_passes():
    table = rookroll.read_table(b"1. e4 *\n\n" * 20_000 + PGN.encode(), columns=["game"], player="lee")
    assert [len(batch) for batch in pa.RecordBatchReader.from_stream(table)] == [0, 1]
    assert [len(batch) for batch in table] == [1]
    assert pl.DataFrame(table).rows() == duckdb.from_arrow(table).fetchall() == [(20_002,)]


def test_pandas_polars_and_duckdb_take_it(games):
    moves = rookroll.read_table(games, "moves", ["game", "uci", "clock"])
    assert pd.DataFrame.from_arrow(moves)["clock"].sum() == 598.5
    assert pl.DataFrame(moves)["uci"].to_list()[-2:] == ["d2d4", "d7d5"]
    assert duckdb.sql("select game, count(*) from moves group by 1 order by 1").fetchall() == [(1, 7), (2, 2)]


def test_faults_and_refusals(faulty):
    with pytest.raises(ValueError, match=r"(?s)game 2, line 7, column 13.*skip"):
        pa.table(rookroll.read_table(faulty))
    with pytest.raises(rookroll.PgnError):
        rookroll.read_table(faulty).to_pyarrow()
    assert pa.table(rookroll.read_table(faulty, errors="skip"))["game"].to_pylist() == [1, 3]
    for wrong in [{"columns": ["colour"]}, {"rows": "plies"}, {"batch_size": 0}, {"columns": ["tag:\0"]}]:
        with pytest.raises(rookroll.ArgumentError):
            rookroll.read_table(faulty, **wrong)


def test_an_open_file_is_not_found_empty_the_second_time():
    table = rookroll.read_table(io.StringIO(PGN))
    assert len(pa.table(table)) == 2
    with pytest.raises(ValueError, match="only once"):
        pa.table(table)


@pytest.mark.parametrize("path", real_files(), ids=lambda path: path.name)
def test_tables_agree_with_games(path):
    table = pa.table(rookroll.read_table(path, "moves", ["game", "uci", "clock"], errors="skip"))
    nodes = [(game.number, node) for game in rookroll.read_games(path, errors="skip") for node in game.mainline()]
    assert list(zip(*table.to_pydict().values(), strict=True)) == [
        (number, node.uci(), node.clock()) for number, node in nodes
    ]


def test_planes_are_seen_by_the_mover():
    board = rookroll.Board("r3k3/8/8/8/3pP3/8/8/4K3 b q e3 0 9")
    (planes,), _ = rookroll.encode([board])
    marked = {index: np.argwhere(plane).tolist() for index, plane in enumerate(planes[:14]) if plane.any()}
    assert marked == {0: [[4, 3]], 3: [[0, 0]], 5: [[0, 4]], 6: [[4, 4]], 11: [[7, 4]], 12: [[0, 0]], 13: [[5, 4]]}
    assert planes[14].all()
    assert not planes[15:].any()


@pytest.mark.parametrize("fen", ["n1n1k3/1P4P1/8/8/8/8/8/R3K2R w KQ", "r3k2r/8/8/8/8/8/1p4p1/N1N1K3 b kq"])
def test_each_move_has_an_action_of_its_own(fen):
    board = rookroll.Board(fen)
    _, (mask,) = rookroll.encode([board])
    moves = [board.action_to_move(action) for action in np.flatnonzero(mask)]
    assert sorted(map(str, moves)) == sorted(map(str, board.legal_moves))
    assert [board.move_to_action(move) for move in moves] == np.flatnonzero(mask).tolist()


def test_positions_agree_with_games():
    paths = [SAMPLES / "classics.pgn", SAMPLES / "dice-pass.pgn"]
    batches = list(rookroll.read_positions(paths, batch_size=50))
    assert {len(batch) for batch in batches[:-1]} == {50}
    rows = [(batch, row) for batch in batches for row in range(len(batch))]
    nodes = [node for game in rookroll.read_games(paths) for node in game.mainline()]
    for (batch, row), node in zip(rows, nodes, strict=True):
        board = node.parent.board()
        planes, mask = rookroll.encode([board], node.rolls[-1:] or None)
        assert np.array_equal(batch.planes[row], planes[0])
        assert np.array_equal(batch.mask[row], mask[0])
        assert mask.sum() == len(board.choices(node.rolls[-1]) if board.dice else board.legal_moves)
        assert board.action_to_move(batch.action[row]) == node.move
        assert (batch.file[row], batch.game[row], batch.ply[row]) == (bool(board.dice), node.game().number, node.ply())
        white = {"1-0": 1, "0-1": 0, "1/2-1/2": 0.5}[node.game().headers["Result"]]
        assert batch.result[row] == (white if board.turn else 1 - white)


def test_the_columns_that_must_be_named():
    match = b'[TimeControl "10+0.1"]\n\n1. e4 {+0.31/12 0.5s} d5 {[%emt 0:00:02]} 2. exd5 *'
    moves = pa.table(rookroll.read_table(match, "moves", ["emt", "piece", "captured", "phase"])).to_pydict()
    assert moves == {
        "emt": [0.5, 2, None],
        "piece": ["pawn"] * 3,
        "captured": [None, None, "pawn"],
        "phase": ["opening"] * 3,
    }
    reviewed = rookroll.review(rookroll.Game.from_pgn("1. f3 e5 2. g4 Qh4# 0-1"), depth=4)
    table = rookroll.read_table(str(reviewed.annotated).encode(), "moves", ["loss", "mark", "flaw"])
    loss = pytest.approx(reviewed.moves[2].loss, abs=0.01)
    assert pa.table(table).to_pylist()[2] == {"loss": loss, "mark": "blunder", "flaw": "allows-mate"}


def test_a_name_is_whole_words_and_an_opening_has_one_name():
    games = b'[White "anna_k"] [Opening "Francaise"] 1. e4 e6 * [White "Joanna_K99"] 1. e4 e6 2. d4 *'

    def column(name, **filters):
        return pa.table(rookroll.read_table(games, **filters))[name].to_pylist()

    assert (column("white", player="anna_k"), len(column("white", player="*anna*"))) == (["anna_k"], 2)
    assert [name.split()[0] for name in column("opening", opening="French")] == ["French", "French"]
