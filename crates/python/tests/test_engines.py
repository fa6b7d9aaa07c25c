import _thread
import contextlib
import threading
import time

import pyarrow as pa
import pytest
import rookroll
from conftest import SAMPLES
from rookroll import Board, Engine


def test_chess_finds_a_mate():
    search = Engine().search(Board("r5k1/8/8/8/8/8/5PPP/6K1 b"), depth=4, lines=2)
    best = search.lines[0]
    assert (best.move.uci(), best.score, best.evaluation.white().mate()) == ("a8a1", 1.0, -1)
    assert len(search.lines) == 2


def test_a_search_repeats_and_goes_on_after_a_null_move():
    board = Board()
    board.push(rookroll.Move.null())
    moves = {Engine(1200, seed=3).best_move(board, nodes=2000) for _ in range(2)}
    assert len(moves) == 1
    assert moves.pop() in board.legal_moves


def test_dice_takes_the_king():
    board = Board("4k3/8/8/8/8/8/8/K3R3 w", dice="reroll")
    assert Engine().best_move(board, rookroll.ROOK, depth=2).uci() == "e1e8"
    survey = Engine().survey(board, depth=2)
    assert [(face.roll, face.chance) for face in survey.faces] == [(4, 0.5), (6, 0.5)]
    assert survey.score == pytest.approx(sum(face.best.score for face in survey.faces) / 2, abs=1e-3)
    best = rookroll.rollout(board, board.choices(rookroll.ROOK), games=20)[0]
    assert (best.move.uci(), best.score) == ("e1e8", 1.0)


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: Engine("genius"), "genius"),
        (lambda: Engine().search(Board(), depth=0), "depth"),
        (lambda: Engine().search(Board(), time=float("nan")), "time"),
        (lambda: Engine().search(Board(), 3), "no rolls"),
        (lambda: Engine().search(Board(dice="pass")), "needs a roll"),
        (lambda: Engine(1200).search(Board(dice="pass"), 1), "rating"),
        (lambda: Engine().best_move(Board(dice="reroll"), 5), "rolled again"),
        (lambda: Engine().best_move(Board("k7/1Q6/1K6/8/8/8/8/8 b")), "over"),
    ],
)
def test_refusals(call, says):
    with pytest.raises(rookroll.ArgumentError, match=says):
        call()


def test_a_review_marks_a_blunder_and_leaves_the_game_alone():
    game = rookroll.Game.from_pgn("1. f3 e5 2. g4 Qh4# 0-1")
    review = rookroll.review(game, depth=4)
    blunder = review.moves[2]
    assert (blunder.san, blunder.mark, blunder.luck, review.white.blunders) == ("g4", "??", 0, 1)
    assert "mate in 1" in blunder.reason
    assert "mate in 1" in str(review.annotated)
    assert "{" not in str(game)


def test_a_review_of_dice_adds_up():
    review = rookroll.review(next(rookroll.read_games(SAMPLES / "dice-reroll.pgn")), nodes=500)
    assert review.white.luck == pytest.approx(sum(move.luck for move in review.moves if move.color), abs=1e-4)
    assert review.white.luck != 0


def swallowing(table):
    """pyarrow makes an error of its own of Ctrl-C, which must still get past a caller who catches that."""
    with contextlib.suppress(pa.ArrowException):
        pa.table(table)
    time.sleep(0.1)


DICE = Board(dice="pass")
ENDLESS = {
    "chess": lambda _: Engine().search(Board(), time=600),
    "dice": lambda _: Engine().survey(DICE, time=600),
    "rollout": lambda _: rookroll.rollout(DICE, DICE.choices(1), games=10**8),
    "review": lambda _: rookroll.review(rookroll.Game.from_pgn("1. e4 e5 *"), time=600),
    "games": lambda many: next(rookroll.read_games(many, player="nobody")),
    "table": lambda many: rookroll.read_table(many, player="nobody").to_pyarrow(),
    "stream": lambda many: swallowing(rookroll.read_table(many, player="nobody")),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_long_calls_free_the_gil_and_answer_ctrl_c(name, tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text("1. e4 e5 *\n\n" * 200_000)
    # The timer runs Python, so it needs the GIL.
    threading.Timer(0.5, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        ENDLESS[name]([str(path)] * 10_000)
