import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pyarrow as pa
import pytest
import rookroll
from conftest import lichess_games
from rookroll import Game, Library
from rookroll.library import Fetched, Imported


def blacks(source, **options):
    return [game.headers["Black"] for game in rookroll.read_games(source, **options)]


def test_reading_makes_no_folder(data):
    assert (blacks("library:"), Library().collections(), Library().search()) == ([], {}, [])
    with pytest.raises(rookroll.LibraryError, match="Club"):
        rookroll.read_games("library:Club")
    assert not data.exists()


def test_an_import_is_read_wherever_a_path_goes(games):
    library = Library()
    assert library.import_games(games, into="Club") == Imported(2, 0, 0)
    assert library.import_games(games.read_bytes()) == Imported(0, 0, 2)
    library.add(Game.from_pgn('[Black "Other"] 1. c4 *'))
    assert library.collections() == {"Club": 2, "Imported": 1}
    assert blacks("library:") == ["Smith", "Lee", "Other"]
    assert blacks(["library:club", games], player="lee") == ["Lee", "Lee"]
    table = pickle.loads(pickle.dumps(rookroll.read_table("library:Club", "moves", ["uci"])))
    assert (len(pa.table(table)), len(next(rookroll.read_positions("library:")).ply)) == (9, 10)


def test_another_folder_and_a_file_of_that_name(games, tmp_path, monkeypatch):
    Library(tmp_path / "other").import_games(games, elo="2000..")
    assert (blacks("library:", data=tmp_path / "other"), blacks("library:")) == (["Smith"], [])
    if sys.platform != "win32":
        monkeypatch.chdir(tmp_path)
        games.rename("library:")
        assert blacks("./library:") == ["Smith", "Lee"]
    with pytest.raises(rookroll.LibraryError, match="test_library"):
        Library(__file__).add(Game())


def test_the_games_before_a_fault_are_kept(faulty):
    with pytest.raises(rookroll.PgnError):
        Library().import_games(faulty)
    assert Library().import_games(faulty, errors="skip") == Imported(1, 0, 1)


def test_an_import_counts_all_its_batches_across_a_warning():
    games = [f'[Black "Number {number}"]\n\n1. e4 *\n\n' for number in range(2100)]
    games.insert(1500, "1. e4 e4 *\n\n")
    with pytest.warns(rookroll.PgnWarning):
        assert Library().import_games("".join(games).encode(), errors="warn") == Imported(2100, 0, 0)
    assert Library().collections() == {"Imported": 2100}


def test_searching_and_deleting(games):
    library = Library()
    library.import_games(games, into="Club")
    (found,) = library.search("muller elo:2000..")
    assert (found.white, found.black_elo, found.result, found.has_notes) == ("Müller, Jörg", 2050, "1-0", False)
    assert [game.black for game in library.search("player:smith", limit=1)] == ["Lee"]
    library.delete(found.id)
    with pytest.raises(rookroll.LibraryError, match="no such game"):
        library.game(found.id)
    library.rename_collection("Club", "Old")
    assert (library.delete_collection("old"), library.search()) == (1, [])


def test_two_writers_keep_each_others_notes_and_the_game_as_played():
    library = Library()
    id = library.add(Game.from_pgn("1. f3 e5 2. g4 Qh4# 0-1"))
    first, second = library.game(id), library.game(id)
    first.next().comment = "Weak."
    library.save_notes(first)
    second.promote_to_main(second.add_san("e4"))
    library.save_notes(second)
    first.end().comment = "Mate."
    library.save_notes(first)
    assert str(next(rookroll.read_games("library:"))).endswith(
        "1. f3 { Weak. } ( 1. e4 ) 1... e5 2. g4 Qh4# { Mate. } 0-1"
    )
    with pytest.raises(rookroll.ArgumentError, match="add"):
        library.save_notes(Game())


def test_a_review_is_kept():
    game = Game.from_pgn("1. f3 e5 2. g4 Qh4# 0-1")
    deep = Library().review(game, nodes=2000)
    assert (deep.moves[2].flaw, deep.moves[2].refutation[0].uci()) == ("allows-mate", "d8h4")
    assert Library().review(game, nodes=100) == deep != Library().review(game, nodes=3000)


def test_threads_and_processes_write_at_once():
    script = "import rookroll as r, sys\nfor n in range(10): r.Library().add(r.Game({'Black': sys.argv[1] + str(n)}))"
    others = [subprocess.Popen([sys.executable, "-c", script, name]) for name in "ab"]
    library = pickle.loads(pickle.dumps(Library()))
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda number: library.add(Game({"Black": f"c{number}"})), range(10)))
    assert [other.wait() for other in others] == [0, 0]
    assert sorted(blacks("library:")) == [f"{name}{number}" for name in "abc" for number in range(10)]


def test_an_account_is_fetched_once_and_read_offline(lichess):
    lichess.games = lichess_games("1. e4 1-0", "1. d4 0-1")
    seen = []
    assert Library().fetch("lichess:Anna", seen.append) == Fetched(added=2, updated=0, passed_over=0, kept=2)
    assert seen[-1].added == 2
    lichess.games = lichess_games("1. e4 1-0", "1. d4 0-1", "1. c4 1-0")
    assert blacks("lichess:anna") == ["Rival1", "Rival2", "Rival3"]
    lichess.games = "<html>Log in to use this network</html>"
    with pytest.warns(RuntimeWarning, match="kept so far"):
        assert blacks("lichess:anna", result="0-1") == ["Rival2"]


def test_what_a_site_does_not_have(lichess):
    assert len(next(rookroll.read_games("lichess:study/AbCd1234")).mainline()) == 3
    assert blacks("lichess:anna") == []
    with pytest.raises(rookroll.SiteError, match="no user named nobody"):
        rookroll.read_games("lichess:nobody")
    with pytest.raises(rookroll.ArgumentError, match="letters"):
        rookroll.read_games("lichess:../admin")
