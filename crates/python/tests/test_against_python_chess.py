"""python-chess is the judge here, and is used nowhere else in the package."""

import io
import itertools
import random

import chess
import chess.pgn
import chess.polyglot
import pytest
import rookroll
import rookroll.squares
from conftest import PGN, real_files

OF_BOARD = """fen board_fen epd ply is_check is_checkmate is_stalemate is_insufficient_material is_game_over result
is_repetition is_fivefold_repetition is_fifty_moves is_seventyfive_moves has_legal_en_passant piece_count __str__"""
CLAIMS = "can_claim_fifty_moves can_claim_threefold_repetition can_claim_draw"
FIELDS = "turn castling_rights halfmove_clock fullmove_number occupied pawns knights bishops rooks queens kings"
OF_COLOR = "king has_castling_rights has_kingside_castling_rights has_queenside_castling_rights"
OF_MOVE = """san uci is_capture is_en_passant is_zeroing is_castling is_kingside_castling is_queenside_castling
gives_check gives_checkmate"""


def agree(names, ours, theirs, *args):
    for name in names.split():
        assert getattr(ours, name)(*args) == getattr(theirs, name)(*args), (name, args, theirs.fen())


def compare(ours, theirs, rng):
    agree(OF_BOARD, ours, theirs)
    assert [getattr(ours, name) for name in FIELDS.split()] == [getattr(theirs, name) for name in FIELDS.split()]
    assert sorted(map(str, ours.legal_moves)) == sorted(map(str, theirs.legal_moves))
    assert ours.legal_moves.count() == theirs.legal_moves.count()
    assert sorted(map(str, ours.generate_legal_captures())) == sorted(map(str, theirs.generate_legal_captures()))
    assert ours.zobrist_hash() == chess.polyglot.zobrist_hash(theirs)
    assert list(ours.checkers()) == list(theirs.checkers())
    square = rng.randrange(64)
    agree("piece_type_at color_at attacks_mask", ours, theirs, square)
    for color in chess.COLORS:
        agree(OF_COLOR, ours, theirs, color)
        agree("attackers_mask is_attacked_by", ours, theirs, color, square)
        if theirs.color_at(square) == color:
            agree("is_pinned", ours, theirs, color, square)
    for move in itertools.islice(theirs.pseudo_legal_moves, 8):
        assert (rookroll.Move.from_uci(move.uci()) in ours.legal_moves) == theirs.is_legal(move)


@pytest.mark.parametrize("seed", range(40))
def test_random_games(seed):
    rng = random.Random(seed)
    if seed % 3:
        ours, theirs = rookroll.Board(), chess.Board()
    else:
        number = rng.randrange(960)
        ours, theirs = rookroll.Board.from_chess960_pos(number), chess.Board.from_chess960_pos(number)
    fens = []
    while not theirs.is_game_over() and len(fens) < 300:
        fens.append(theirs.fen())
        moves = list(theirs.legal_moves)
        special = [move for move in moves if theirs.is_castling(move) or theirs.is_en_passant(move)]
        move = rng.choice(special or moves)
        own = rookroll.Move(move.from_square, move.to_square, move.promotion)
        for name in OF_MOVE.split():
            assert getattr(ours, name)(own) == getattr(theirs, name)(move), (name, move, theirs.fen())
        assert ours.parse_san(theirs.san(move)) == own
        # A move that this position was the last to list takes a shorter way than one that another has listed since.
        list((ours if seed % 2 else rookroll.Board(theirs.fen(), dice="pass")).legal_moves)
        ours.push(own)
        theirs.push(move)
        compare(ours, theirs, rng)
    assert ours.root().variation_san(ours.move_stack) == theirs.root().variation_san(theirs.move_stack)
    assert ours.mirror().fen() == theirs.mirror().fen()
    assert {square: str(piece) for square, piece in ours.piece_map().items()} == {
        square: str(piece) for square, piece in theirs.piece_map().items()
    }
    written = chess.pgn.read_game(io.StringIO(str(rookroll.Game.from_board(ours))))
    assert written.end().board().fen() == theirs.fen()
    for fen in reversed(fens):
        assert ours.pop().uci() == theirs.pop().uci()
        assert ours.fen() == fen


def test_draws_by_repetition_and_by_the_clock():
    seen = set()
    for seed in range(30):
        rng = random.Random(seed)
        fen = f"4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - {rng.choice([0, 95, 140])} 80"
        ours, theirs = rookroll.Board(fen), chess.Board(fen)
        while not theirs.is_game_over():
            near = [move for move in theirs.legal_moves if move.to_square in (3, 4, 5, 59, 60)]
            move = rng.choice(near)
            ours.push_uci(move.uci())
            theirs.push(move)
            agree(f"{OF_BOARD} {CLAIMS}", ours, theirs)
            for claim in (False, True):
                own, other = ours.outcome(claim_draw=claim), theirs.outcome(claim_draw=claim)
                assert (own and own.termination.name) == (other and other.termination.name)
                seen.add(own and own.termination.name)
    assert seen == {None, "FIFTY_MOVES", "THREEFOLD_REPETITION", "SEVENTYFIVE_MOVES", "FIVEFOLD_REPETITION"}


def test_constants():
    names = [name for name in vars(rookroll.squares) if name.isupper() and not name.startswith("_")]
    assert len(names) > 64
    for name in names:
        assert getattr(rookroll, name) == getattr(chess, name), name
    for square in chess.SQUARES:
        for name in ["square_name", "square_file", "square_rank", "square_mirror"]:
            assert getattr(rookroll, name)(square) == getattr(chess, name)(square)
        assert rookroll.square_distance(square, 21) == chess.square_distance(square, 21)


def outline(game):
    """Every move of every line, with its clock and the number of its replies."""
    rows = []
    waiting = [game]
    while waiting:
        node = waiting.pop()
        rows += [(child.move.uci(), child.clock(), len(child.variations)) for child in node.variations]
        waiting += node.variations
    return rows


# python-chess misreads or refuses some of what people type, so it cannot judge these.
UNJUDGED = ("messy-", "typed-")


@pytest.mark.parametrize(
    "path", [path for path in real_files() if not path.name.startswith(UNJUDGED)], ids=lambda path: path.name
)
def test_real_files(path):
    judged = 0
    with path.open(encoding="utf-8-sig", errors="replace") as handle:
        for ours in itertools.islice(rookroll.read_games(path), 150):
            theirs = chess.pgn.read_game(handle)
            assert not theirs.errors
            assert outline(ours) == outline(theirs), ours.number
            assert ours.end().board().epd() == theirs.end().board().epd()
            assert ours.headers["Result"] == theirs.headers["Result"]
            judged += 1
    assert judged


def test_the_same_edits_give_the_same_game():
    def edit(module):
        game = module.pgn.read_game(io.StringIO(PGN))
        node = game.next()
        for uci in ["e7e6", "c7c6", "d7d5"]:
            node.add_variation(module.Move.from_uci(uci), comment=uci, nags=[2])
        node.promote(module.Move.from_uci("c7c6"))
        node.demote(module.Move.from_uci("e7e5"))
        node.remove_variation(module.Move.from_uci("e7e6"))
        node.promote_to_main(module.Move.from_uci("d7d5"))
        last = node.next().add_line([module.Move.from_uci(uci) for uci in ["e4d5", "d8d5"]], comment="early")
        last.nags.add(6)
        last.parent.set_clock(61.5)
        node.add_main_variation(module.Move.from_uci("g8f6"))
        game.headers["Event"] = "Test"
        return chess.pgn.read_game(io.StringIO(str(game)))

    assert str(edit(rookroll)) == str(edit(chess))
