import pytest
import rookroll
from conftest import lichess_games
from rookroll import Library, Move

FOOLS_MATE = "1. f3 e5 2. g4 Qh4# 0-1"
REPERTOIRE = b"1. e4 e5 (1... c5 2. c3) 2. Nf3 Nc6 3. Bb5 *"


def test_a_planted_weakness_is_found_and_reviewed_only_once(lichess):
    lichess.games = lichess_games(*[FOOLS_MATE] * 2, "1. g4 e6 2. f3 Qh4# 0-1", "1. f4 e6 2. g4 Qh4# 0-1", "1. e4 1-0")
    steps = []
    found = rookroll.insights("lichess:anna", nodes=1000, progress=lambda *step: steps.append(step))
    assert (found.games, found.wins, found.losses, steps[-1]) == (5, 1, 4, (5, 5))
    worst = found.weaknesses[0]
    assert (worst.kind, worst.count, worst.examples[0].ply) == ("allows-mate", 4, 3)
    assert worst.words in str(found)
    assert worst.title in found.html
    assert found.details["months"][0]["games"] == 5
    assert Library().due().mistakes >= 3
    assert rookroll.insights("library:", "Anna", nodes=1000, progress=pytest.fail) == found


def test_stopped_insights_go_on():
    games = lichess_games("1. e4 1-0", "1. d4 1-0", "1. c4 1-0").encode()

    def stop(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        rookroll.insights(games, "anna", nodes=100, progress=stop)
    steps = []
    rookroll.insights(games, "anna", nodes=100, progress=lambda *step: steps.append(step))
    assert steps == [(1, 2), (2, 2)]


def test_whose_games_they_are(games, tmp_path):
    with pytest.raises(rookroll.ArgumentError, match="me="):
        rookroll.insights(games)
    with pytest.raises(rookroll.ArgumentError, match="no game"):
        rookroll.insights(games, "Smit")
    other = tmp_path / "other.pgn"
    other.write_text('[White "Alias"] 1. e4 e5 2. Nf3 Nc6 3. Bc4 1-0')
    found = rookroll.insights([games, other], ["Lee", "alias"], nodes=100, repertoire=REPERTOIRE)
    (left,) = found.departures
    assert (found.games, left.file, left.ply, left.by, left.expected) == (2, str(other), 5, "me", ["Bb5"])


def test_where_games_leave_a_repertoire():
    library = Library()
    assert library.keep_repertoire("White", REPERTOIRE, color=rookroll.WHITE) == 4
    games = lichess_games("1. e4 e6 *", "1. e4 c5 2. Nf3 *", "1. e4 e6 2. d4 *").encode()
    found = library.check_repertoire(games, "anna")
    assert [(each.played, each.expected) for each in found.mine] == [("Nf3", ["c3"])]
    assert [(each.line, each.count) for each in found.unanswered] == [("1. e4 e6", 2)]
    assert (library.repertoires(), library.forget_repertoire("White"), library.due().total) == ({"White": 4}, True, 0)


def test_a_repertoire_follows_its_file(tmp_path):
    path = tmp_path / "white.pgn"
    path.write_text("1. e4 e5 2. Nf3 *")
    assert Library().keep_repertoire("White", path, color=rookroll.WHITE) == 2
    path.write_bytes(REPERTOIRE)
    assert Library().due().total == 4
    path.write_text("")
    assert Library().due().total == 4
    path.unlink()
    assert Library().repertoires() == {"White": 4}


def test_what_is_due_is_practised_and_carried_to_another_device(tmp_path):
    library = Library()
    library.keep_repertoire("White", rookroll.Game.from_pgn("1. e4 e5 2. Nf3 *"), color=rookroll.WHITE)
    assert (library.due().due, library.due().repertoire) == (2, 2)
    practice = library.practice()
    with pytest.raises(rookroll.IllegalMoveError, match="e6"):
        practice.move("Qe6")
    while practice.task:
        answer = "Nf3" if practice.task.board.ply() else Move.from_uci("e2e4")
        assert "solved" in [event.type for event in practice.move(answer)]
        assert not practice.is_solving
        practice.next()
    assert (practice.score.solved, library.due().due, library.due().total) == (2, 0, 2)
    other = Library(tmp_path / "phone")
    other.import_cards(library.export_cards())
    assert other.due() == library.due()
    with pytest.raises(rookroll.ArgumentError):
        other.import_cards("1. e4")


def test_a_wrong_move_is_judged_by_the_engine():
    practice = Library().practice(b'[FEN "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1"] 1. Ra8# *')
    assert [event.type for event in practice.move("Kf1")] == ["wrong"]
    assert "rook" in str(practice.hint()[0])
    assert "Ra8#" in str(practice.solution()[0])


@pytest.mark.parametrize("dice", [False, True])
def test_the_built_in_puzzles(dice):
    practice = Library().puzzles(dice=dice)
    first = practice.task
    assert (bool(first.board.dice), first.roll is not None) == (dice, dice)
    practice.solution()
    practice.next()
    assert practice.task.board != first.board
