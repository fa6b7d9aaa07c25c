import bz2
import datetime
import gzip
import io
import threading
import time

import pytest
import rookroll
from conftest import FAULTY, PGN
from rookroll import Game, Move


def whites(source, **options):
    return [game.headers["White"] for game in rookroll.read_games(source, **options)]


def test_every_kind_of_source(games):
    data = PGN.encode()
    sources = [games, str(games), data, gzip.compress(data), bz2.compress(data), PGN.encode("utf-16")]
    for source in [*sources, PGN.encode("cp1252"), io.StringIO(PGN), io.BytesIO(data)]:
        assert whites(source) == ["Müller, Jörg", "Smith"]
    assert len(whites(sources)) == 12
    assert whites('[White "Таль"] *'.encode("cp1251"), encoding="windows-1251") == ["Таль"]


def test_sources_that_cannot_be_read(tmp_path):
    with pytest.raises(FileNotFoundError):
        rookroll.read_games(tmp_path / "missing.pgn")
    with pytest.raises(IsADirectoryError):
        whites(tmp_path)
    with pytest.raises(rookroll.ArgumentError, match="path"):
        whites(PGN)
    with pytest.raises(rookroll.PgnError):
        whites(gzip.compress(PGN.encode())[:-30])


def test_filters(games):
    board = rookroll.Board()
    board.push_san("d4")
    first, second = ["Müller, Jörg"], ["Smith"]
    assert whites(games, player="jorg muller", result="win") == first
    assert whites(games, player="smith", color=rookroll.WHITE) == second
    assert whites(games, player=["smith", "lee"]) == second
    assert whites(games, elo=(2000, None), date=datetime.date(2024, 3, 9), ending="checkmate") == first
    assert whites(games, plies=range(7), elo=None) == second
    assert whites(games, position=board, tag={"Black": "lee"}, games=2) == second
    for wrong in [{"elo": "high"}, {"colour": "white"}, {"threads": 0}, {"errors": "hide"}]:
        with pytest.raises(rookroll.ArgumentError):
            rookroll.read_games(games, **wrong)


def test_a_fault_has_its_place_and_reading_goes_on(faulty):
    reader = rookroll.read_games(faulty)
    assert next(reader).number == 1
    with pytest.raises(rookroll.PgnError) as raised:
        next(reader)
    error = raised.value
    assert (error.file, error.game, error.line, error.column, error.token) == (str(faulty), 2, 7, 13, "Ke3")
    assert "king" in error.cause
    assert [game.number for game in reader] == [3]


def test_what_becomes_of_faulty_games(faulty):
    assert whites(faulty, errors="skip") == ["A", "C"]
    with pytest.warns(rookroll.PgnWarning, match="line 7"):
        assert whites(faulty, errors="warn") == ["A", "C"]
    kept = list(rookroll.read_games(faulty, errors="keep"))
    assert [(len(game.errors), len(game.mainline())) for game in kept] == [(0, 1), (1, 2), (0, 1)]


def test_read_game_leaves_the_file_at_the_next_game():
    handle = io.StringIO("1. c4 { 1-0\n\nstill a comment } e5 *\n\n1. f4 * 1. g4 *\n\n" + FAULTY)
    assert [len(rookroll.read_game(handle).mainline()) for _ in range(3)] == [2, 1, 1]
    offset = handle.tell()
    assert rookroll.read_game(handle).headers["White"] == "A"
    with pytest.warns(rookroll.PgnWarning):
        (error,) = rookroll.read_game(handle).errors
    assert (error.game, error.line) == (5, 13)
    assert rookroll.read_game(handle).headers["White"] == "C"
    assert rookroll.read_game(handle) is None
    with pytest.raises(TypeError, match="read_games takes a path"):
        rookroll.read_game("games.pgn")
    handle.seek(offset)
    assert rookroll.read_game(handle).headers["White"] == "A"


def test_threads_keep_the_order():
    data = "".join(f'[White "{number}"]\n\n1. e4 e5 2. Nf3 *\n\n' for number in range(30_000)).encode()
    assert whites(data, threads=3) == [str(number) for number in range(30_000)]


def test_a_dropped_reader_stops_reading():
    class Endless:
        reads = 0

        def read(self, size):
            self.reads += 1
            assert threading.current_thread() is threading.main_thread()
            return b"1. e4 *\n\n" * 10_000

    source = Endless()
    assert next(rookroll.read_games(source)).number == 1
    reads = source.reads
    time.sleep(0.1)
    assert source.reads == reads


def test_walking_a_game(games):
    game = next(rookroll.read_games(games))
    e4 = game.next()
    e5, c5 = e4.variations
    assert (e4.parent, c5.game(), game.move) == (game, game, None)
    assert (c5.san(), c5.comment, c5.comments, c5.nags) == ("c5", "Sicilian", ["Sicilian"], {1})
    assert (c5.starts_variation(), c5.is_mainline(), e5.is_mainline()) == (True, False, True)
    assert (e5.clock(), e4.eval().black().score(), game.end().parent.eval().mate()) == (298.5, -30, 1)
    assert game.end().board().is_checkmate()
    assert game.headers["Site"] == "?"
    assert game._repr_svg_() == game.end().svg()
    assert "Sicilian" in game.html()


def test_writing_a_game():
    game = Game()
    game.headers["White"] = 'A "B"'
    game.headers["Round"] = 3
    game.headers["FEN"] = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"
    node = game.add_san("e4")
    node.comments.append("with } in it")
    node.set_eval(rookroll.Score(mate_in=-20, color=rookroll.BLACK), 9)
    node.set_clock(0.29)
    again = Game.from_pgn(str(game))
    assert dict(again.headers) == dict(game.headers)
    assert again.next().comment == "with } in it [%eval #20,9] [%clk 0:00:00.29]"
    with pytest.raises(rookroll.ArgumentError, match="has moves"):
        game.headers["FEN"] = rookroll.STARTING_FEN


def test_a_refused_edit_changes_nothing():
    game = Game.from_pgn("1. e4 e5 (1... -- 2. d4) *")
    before = str(game)
    with pytest.raises(rookroll.IllegalMoveError):
        game.add_line([Move.from_uci("d2d4"), Move.from_uci("d4d5")])
    with pytest.raises(rookroll.ArgumentError, match="own replies"):
        game.variations.append(game.end())
    with pytest.raises(rookroll.ArgumentError, match="one line"):
        game.headers["Event"] = "two\nlines"
    with pytest.raises(KeyError):
        game.remove_variation(Game.from_pgn("1. e4 *").next())
    assert str(game) == before


def test_removed_variations_are_freed_unless_they_are_held():
    resource = pytest.importorskip("resource")
    game = Game.from_pgn("1. e4 (1. d4 d5 { held }) e5 *")
    held, last = game[1][0], game.end()
    nodes = {held: "d5", last: "e5"}
    game.remove_variation(1)
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    for _ in range(4000):
        game.remove_variation(game.add_variation(Move.from_uci("c2c4"), comment="x" * 250_000))
    assert resource.getrusage(resource.RUSAGE_SELF).ru_maxrss < 1.5 * before
    assert (held.comment, held.parent.san(), nodes[game.end()], nodes[held]) == ("held", "d4", "e5", "d5")
    game.variations += [held.parent]
    assert str(game).endswith("1. e4 ( 1. d4 d5 { held } ) 1... e5 *")


def test_a_node_of_a_replaced_tree_raises():
    game = Game()
    node = game.add_san("e4")
    game.remove_variation(node)
    game.setup(rookroll.Board(dice="pawn"))
    assert game.board().dice == "pawn"
    with pytest.raises(rookroll.ArgumentError, match="removed"):
        node.san()
