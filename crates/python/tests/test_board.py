import copy
import csv
import pickle
import random

import pytest
import rookroll
from conftest import SAMPLES
from rookroll import Board, Move, Piece


@pytest.mark.parametrize(
    ("call", "kind", "says"),
    [
        (lambda: Board("8/8 w"), rookroll.FenError, "ranks"),
        (lambda: Board("8/8/8/8/8/8/8/7K w").can_mate(True), rookroll.PositionError, "king"),
        (lambda: Board("8/8/8/8/8/8/8/8 w", dice="pass"), rookroll.PositionError, "king"),
        (lambda: Board("P3k3/8/8/8/8/8/8/4K3 w").is_stalemate(), rookroll.PositionError, "a8"),
        (lambda: Board(dice="four"), rookroll.ArgumentError, "reroll"),
        (lambda: Board().push_san("Ke3"), rookroll.IllegalMoveError, "king"),
        (lambda: Board().push_san("hello"), rookroll.InvalidMoveError, "hello"),
        (lambda: Board("4k3/8/8/8/8/8/4K3/R6R w").push_san("Rd1"), rookroll.AmbiguousMoveError, "a1"),
        (lambda: Board().push_uci("e2e9"), rookroll.InvalidMoveError, "e2e9"),
        (lambda: Board().push(Move.from_uci("f1c4")), rookroll.IllegalMoveError, "e2"),
        (lambda: Board().san(Move(0, 63, rookroll.KING)), rookroll.IllegalMoveError, "a1h8k"),
        (lambda: Board().piece_at(64), rookroll.ArgumentError, "63"),
        (lambda: Move(-1, 0), rookroll.ArgumentError, "63"),
        (lambda: Piece.from_symbol("x"), rookroll.ArgumentError, "PNBRQK"),
        (lambda: Board.from_chess960_pos(960), rookroll.ArgumentError, "959"),
        (lambda: Board().choices(1), rookroll.ArgumentError, "no rolls"),
        (lambda: Board(dice="pass").choices(7), rookroll.ArgumentError, "6"),
        (lambda: Board(dice="pass").push_turn([2], Move.from_uci("e2e4")), rookroll.IllegalMoveError, "knight"),
    ],
)
def test_refusals_say_why(call, kind, says):
    with pytest.raises(kind, match=says) as raised:
        call()
    assert isinstance(raised.value, ValueError)
    assert raised.value.cause in str(raised.value)


def test_a_refused_move_changes_nothing():
    board = Board("4k3/4r3/8/8/8/8/4N3/4K3 w - - 0 1")
    with pytest.raises(rookroll.IllegalMoveError, match="pinned"):
        board.push(Move.from_uci("e2c3"))
    assert (board.fen(), board.move_stack) == ("4k3/4r3/8/8/8/8/4N3/4K3 w - - 0 1", [])
    with pytest.raises(IndexError):
        board.pop()


def test_a_move_that_was_listed_elsewhere_is_checked():
    fen = "4k3/4r3/8/8/8/8/4N3/4K2R w K - 0 1"
    for other in [Board(fen, dice="pass"), Board(fen.replace("4r3", "3r4"))]:
        assert Move.from_uci("e2c3") in list(other.legal_moves)
        with pytest.raises(rookroll.IllegalMoveError):
            Board(fen).push(Move.from_uci("e2c3"))
    assert Move.from_uci("e1g1") in list(Board(fen).legal_moves)
    with pytest.raises(rookroll.IllegalMoveError):
        Board(fen, chess960=True).push(Move.from_uci("e1g1"))


def test_legal_moves_follow_the_board():
    board = Board()
    moves = board.legal_moves
    board.push_san("e4")
    assert Move.from_uci("e7e5") in moves
    assert "e7e5" not in moves
    assert Move.null() not in moves
    assert random.choice(moves) in moves
    assert moves[-1] == list(moves)[19]


def test_a_null_move_is_played_but_never_legal():
    board = Board()
    board.push(Move.null())
    assert board.turn == rookroll.BLACK
    assert not board.pop()
    assert not board.is_legal(Move.null())
    checked = Board("4k3/4r3/8/8/8/8/8/4K3 w")
    checked.push(Move.null())
    assert (checked.was_into_check(), checked.halfmove_clock) == (True, 1)


def test_only_a_move_that_was_listed_as_pseudo_legal_may_expose_the_king():
    board = Board("4k3/4r3/8/8/8/8/4N3/4K3 w - - 0 1")
    (listed,) = board.generate_pseudo_legal_moves(to_mask=rookroll.BB_C3)
    board.push(listed)
    assert board.was_into_check()
    with pytest.raises(rookroll.IllegalMoveError, match="pinned"):
        board.push(board.pop())
    assert rookroll.Engine().best_move(board, depth=1) in board.legal_moves


class Counting(Board):
    def __init__(self, fen=rookroll.STARTING_FEN, *, label="none"):
        super().__init__(fen)
        self.label = label


def test_a_subclass_is_copied_and_pickled_as_itself():
    board = Counting(label="mine")
    board.push_san("e4")
    again = pickle.loads(pickle.dumps(board))
    assert (type(again), again.label, again.peek().uci()) == (Counting, "mine", "e2e4")
    assert (type(board.copy()), board.copy(), type(board.root())) == (Counting, board, Counting)


def test_a_position_is_built_piece_by_piece():
    board = Board(None)
    board.set_piece_at(rookroll.E1, Piece.from_symbol("K"))
    board.set_piece_at(rookroll.H1, Piece(rookroll.ROOK, rookroll.WHITE))
    assert not board.is_valid()
    assert "<svg" in board._repr_svg_()
    assert board.legal_moves.count() == 14
    board.set_piece_at(rookroll.E8, Piece.from_symbol("k"))
    board.set_castling_fen("K")
    board.push_san("O-O")
    assert board.fen() == "4k3/8/8/8/8/8/8/5RK1 b - - 1 1"


def test_setting_the_turn_keeps_the_moves_and_their_repetitions():
    board = Board()
    for san in ["Nf3", "Nf6", "Ng1", "Ng8"]:
        board.push_san(san)
    board.turn = rookroll.BLACK
    assert len(board.move_stack) == 4
    board.turn = rookroll.WHITE
    assert board.is_repetition(2)


def test_copies_are_their_own():
    board = Board()
    for san in ["e4", "e5", "Nf3"]:
        board.push_san(san)
    copies = [board.copy(), copy.deepcopy(board), board.copy(stack=1), board.copy(stack=False)]
    assert copies == [board] * 4
    board.pop()
    assert [len(each.move_stack) for each in copies] == [3, 3, 1, 0]


def test_square_sets():
    pawns = Board().pieces(rookroll.PAWN, rookroll.WHITE)
    assert (len(pawns), int(pawns)) == (8, 0xFF00)
    assert pawns & [rookroll.E2, rookroll.E4] == {rookroll.E2}
    assert rookroll.E2 in pawns
    assert rookroll.E2 not in ~pawns
    assert pawns - 0x0F00 == 0xF000


def test_choices_for_each_roll():
    with (SAMPLES.parent / "cases" / "dice" / "moves.tsv").open() as file:
        rows = list(csv.reader(file, delimiter="\t"))[1:]
    assert len(rows) > 20
    for _, rule, roll, fen, moves in rows:
        assert sorted(map(str, Board(fen, dice=rule).choices(int(roll)))) == sorted(moves.split())


@pytest.mark.parametrize("rule", ["pass", "reroll", "pawn"])
def test_a_game_of_dice_keeps_its_rolls(rule):
    board = Board(dice=rule)
    dice = rookroll.Dice(7)
    rng = random.Random(7)
    thrown = []
    while not board.is_game_over():
        thrown.append(dice.rolls(board))
        assert thrown[-1][-1] in board.standing_rolls()
        board.push_turn(thrown[-1], rng.choice(board.choices(dice.roll(board))))
    assert board.outcome() == rookroll.Outcome(rookroll.Termination.KING_CAPTURED, not board.turn)
    game = rookroll.Game.from_pgn(str(rookroll.Game.from_board(board)))
    assert [node.rolls for node in game.mainline()] == thrown
    assert (game.headers["DiceRule"], game.headers["Result"]) == (rule, board.result())
    assert game.end().board() == board
