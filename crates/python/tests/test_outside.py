"""Outside engines, books, tables and pictures."""

import os
import random
import struct
import sys
from pathlib import Path
from xml.etree import ElementTree

import chess
import chess.engine
import chess.polyglot
import chess.syzygy
import pytest
import rookroll
from rookroll import Board, Move
from rookroll.engine import EngineError, EngineTerminatedError, Limit, Mate, SimpleEngine

FAKE = [sys.executable, str(Path(__file__).with_name("fake_engine.py"))]


@pytest.fixture
def engine():
    with SimpleEngine.popen_uci(FAKE) as engine:
        yield engine


def test_an_engine_is_understood_as_python_chess_does():
    def talk(module):
        with module.engine.SimpleEngine.popen_uci(FAKE) as engine:
            limit = module.engine.Limit(depth=2)
            lines = engine.analyse(module.Board(), limit, multipv=2)
            played = engine.play(module.Board(), limit)
            told = [{key: repr(value) for key, value in line.items() if key not in ("string", "wdl")} for line in lines]
            options = [vars(engine.options[name]) for name in ["hash", "Mood", "Log File"]]
            return told, lines[0]["wdl"].black().expectation(), played.move, played.ponder, dict(engine.id), options

    assert talk(rookroll) == talk(chess)


def test_what_an_engine_is_told(engine):
    board = Board()
    for san in ["Nf3", "Nf6"]:
        board.push_san(san)
    engine.configure({"hash": 32, "Clear Hash": None})
    limit = Limit(time=0.25, white_clock=60, white_inc=1)
    heard = engine.analyse(board, limit, root_moves=[Move.from_uci("e2e4")], options={"Hash": 8})["string"]
    assert heard.split("|")[1:] == [
        "setoption name Hash value 32",
        "setoption name Clear Hash",
        "setoption name Hash value 8",
        "ucinewgame",
        "isready",
        "position startpos moves g1f3 g8f6",
        "go wtime 60000 winc 1000 movetime 250 searchmoves e2e4",
    ]
    board.halfmove_clock = 40
    heard = engine.analyse(board, Limit(nodes=5))["string"]
    assert heard.split("|") == ["setoption name Hash value 32", f"position fen {board.fen()}", "go nodes 5"]


def test_an_endless_analysis_is_stopped(engine):
    with engine.analysis(Board()) as analysis:
        assert [analysis.get()["depth"] for _ in range(2)] == [1, 2]
    assert analysis.wait().move.uci() == "e2e4"
    engine.analysis(Board())
    assert engine.play(Board(), Limit(depth=1)).ponder.uci() == "e7e5"
    engine.quit()
    with pytest.raises(EngineTerminatedError):
        engine.ping()


@pytest.mark.parametrize(
    "options", [{"Nothing": 1}, {"Hash": 65}, {"Hash": "big"}, {"MultiPV": 2}, {"Mood": "sad"}, {"Log File": "a\nquit"}]
)
def test_options_that_are_refused(engine, options):
    with pytest.raises(EngineError, match=next(iter(options))):
        engine.configure(options)


@pytest.mark.parametrize(
    ("mood", "error"), [("crash", EngineTerminatedError), ("hang", TimeoutError), ("cheat", EngineError)]
)
def test_an_engine_that_fails(engine, mood, error):
    engine.configure({"Mood": mood})
    engine.ping()
    if mood == "hang":
        engine._process.timeout = 0.1
    with pytest.raises(error):
        engine.play(Board(), Limit(time=0.01))


def test_boards_that_an_engine_cannot_take(engine):
    with pytest.raises(rookroll.PositionError):
        engine.play(Board(None), Limit(depth=1))
    with pytest.raises(EngineError, match="Chess960"):
        engine.play(Board.from_chess960_pos(1), Limit(depth=1))


def test_our_engine_takes_the_same_calls():
    board = Board("r5k1/8/8/8/8/8/5PPP/6K1 b")
    engine = rookroll.Engine()
    assert engine.analyse(board, Limit(mate=1))["score"].white() == Mate(-1)
    assert len(engine.analyse(board, Limit(depth=2), multipv=3)) == 3
    assert engine.play(board, Limit(black_clock=1), root_moves=[Move.from_uci("g8h8")]).move.uci() == "g8h8"
    board.push_san("Ra1#")
    assert (engine.play(board, Limit(depth=1)).move, engine.analyse(board, Limit(depth=1))["score"].relative) == (
        None,
        Mate(0),
    )


def test_a_book_is_read_as_python_chess_does(tmp_path):
    fen = "4k3/1P6/8/8/8/8/8/4K2R w K - 0 1"
    key = Board(fen).zobrist_hash()
    # Castling, a promotion to a knight, a move of weight 0, an illegal one, and another position's.
    rows = [(key, 4 << 6 | 7, 5), (key, 1 << 12 | 49 << 6 | 57, 9), (key, 4 << 6 | 3, 0), (key, 63, 4), (key + 1, 1, 1)]
    path = tmp_path / "book.bin"
    path.write_bytes(b"".join(struct.pack(">QHHI", *row, 7) for row in rows))

    def read(module):
        board = module.Board(fen)
        rng = random.Random(3)
        with module.polyglot.open_reader(path) as book:
            picks = [pick(board, random=rng) for pick in [book.choice, book.weighted_choice] * 9]
            found = [*book, *book.find_all(board, minimum_weight=0), book.find(board), book[-1], *picks]
            return [tuple(entry) for entry in found], book.get(module.Board())

    assert read(rookroll) == read(chess)
    path.write_bytes(b"no book")
    with pytest.raises(OSError, match="Polyglot"):
        rookroll.polyglot.open_reader(path)


def test_folders_without_tables(tmp_path):
    with pytest.raises(FileNotFoundError):
        rookroll.syzygy.open_tablebase(tmp_path / "missing")
    with pytest.raises(OSError, match="no Syzygy tables"):
        rookroll.syzygy.open_tablebase(tmp_path)
    assert rookroll.syzygy.Tablebase().get_wdl(Board(), 9) == 9


@pytest.mark.skipif("ROOKROLL_SYZYGY" not in os.environ, reason="ROOKROLL_SYZYGY names no folder of tables")
def test_tables_are_probed_as_python_chess_does():
    rng = random.Random(4)
    answers = set()
    folder = os.environ["ROOKROLL_SYZYGY"]
    with rookroll.syzygy.open_tablebase(folder) as ours, chess.syzygy.open_tablebase(folder) as theirs:
        for _ in range(400):
            board = Board(None)
            pieces = map(rookroll.Piece.from_symbol, ["K", "k", *rng.choices("QRBNPqrbnp", k=rng.randrange(1, 3))])
            board.set_piece_map(dict(zip(rng.sample(range(64), 5), pieces, strict=False)))
            if board.is_valid():
                other = chess.Board(board.fen())
                assert (ours.get_wdl(board), ours.get_dtz(board)) == (theirs.get_wdl(other), theirs.get_dtz(other))
                answers.add(ours.get_wdl(board))
        assert ours.get_dtz(Board()) is None
    assert answers >= {-2, 0, 2}


def test_a_picture_has_its_marks():
    def shapes(**marks):
        return [element.attrib for element in ElementTree.fromstring(rookroll.svg.board(Board(), **marks)).iter()]

    plain = shapes()
    marks = [{"lastmove": Move.from_uci("e2e4")}, {"check": 4}, {"arrows": [(1, 18)]}, {"squares": [20, 21]}]
    assert [len(shapes(**mark)) - len(plain) for mark in marks] == [2, 1, 1, 2]
    assert {"color": "#cc0000cc"} in shapes(fill={20: "#cc0000cc"})
    assert {"color": '"><x'} in shapes(arrows=[rookroll.svg.Arrow(1, 1, color='"><x')], style="</style>")
    assert shapes(flipped=True) == shapes(orientation=rookroll.BLACK) != plain
    assert (shapes(size=90)[0]["width"], "width" in plain[0]) == ("90", False)
    assert "<text" not in rookroll.svg.board(coordinates=False)
    assert "white-king" in rookroll.svg.piece(Board().piece_at(4))
