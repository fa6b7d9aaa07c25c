"""python-chess is the judge here, and is used nowhere else in the package."""

import io
import itertools
import pickle
import random

import chess
import chess.engine
import chess.pgn
import chess.polyglot
import pytest
import rookroll
from conftest import real_files

OF_BOARD = """fen shredder_fen castling_xfen castling_shredder_fen clean_castling_rights status is_valid checkers_mask
has_pseudo_legal_en_passant has_chess960_castling_rights was_into_check chess960_pos unicode __repr__
 board_fen epd ply is_check is_checkmate is_stalemate is_insufficient_material is_game_over result
is_repetition is_fivefold_repetition is_fifty_moves is_seventyfive_moves has_legal_en_passant __str__"""
CLAIMS = "can_claim_fifty_moves can_claim_threefold_repetition can_claim_draw"
FIELDS = (
    "turn ep_square castling_rights halfmove_clock fullmove_number occupied pawns knights bishops rooks queens kings"
)
OF_COLOR = (
    "king has_insufficient_material has_castling_rights has_kingside_castling_rights has_queenside_castling_rights"
)
OF_MOVE = """san uci is_capture is_en_passant is_zeroing is_castling is_kingside_castling is_queenside_castling
gives_check lan xboard is_irreversible is_into_check"""
OF_ANY_MOVE = "is_legal is_pseudo_legal is_capture is_en_passant is_castling"
LISTS = """legal_moves legal_captures legal_ep castling_moves pseudo_legal_moves pseudo_legal_captures
pseudo_legal_ep"""


def agree(names, ours, theirs, *args):
    for name in names.split():
        assert getattr(ours, name)(*args) == getattr(theirs, name)(*args), (name, args, theirs.fen())


def compare(ours, theirs, rng):
    agree(OF_BOARD, ours, theirs)
    assert [getattr(ours, name) for name in FIELDS.split()] == [getattr(theirs, name) for name in FIELDS.split()]
    assert sorted(map(str, ours.legal_moves)) == sorted(map(str, theirs.legal_moves))
    assert ours.legal_moves.count() == theirs.legal_moves.count()
    masks = [rng.getrandbits(64) | rng.getrandbits(64) for _ in range(2)]
    for name in LISTS.split():
        for args in ([], masks):
            own, other = (sorted(map(str, getattr(board, f"generate_{name}")(*args))) for board in (ours, theirs))
            assert own == other, (name, theirs.fen())
    for en_passant in ("fen", "xfen"):
        assert ours.fen(en_passant=en_passant) == theirs.fen(en_passant=en_passant)
    assert ours.move_stack == theirs.move_stack
    own, other = ours.outcome(), theirs.outcome()
    assert (own and (own.termination.name, own.winner)) == (other and (other.termination.name, other.winner))
    assert ours.zobrist_hash() == chess.polyglot.zobrist_hash(theirs)
    assert list(ours.checkers()) == list(theirs.checkers())
    square = rng.randrange(64)
    agree("piece_type_at color_at attacks_mask", ours, theirs, square)
    for color in chess.COLORS:
        agree(OF_COLOR, ours, theirs, color)
        agree("attackers_mask is_attacked_by is_pinned pin_mask", ours, theirs, color, square)
        agree("attackers_mask", ours, theirs, color, square, masks[0] & theirs.occupied)
    any_move = chess.Move(square, (square + rng.randrange(1, 64)) % 64)
    for move in [any_move, chess.Move.null(), *itertools.islice(theirs.pseudo_legal_moves, 8)]:
        agree(OF_ANY_MOVE, ours, theirs, move)
        assert (move in ours.legal_moves) == theirs.is_legal(move)


@pytest.mark.parametrize("seed", range(15))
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


@pytest.mark.parametrize("seed", range(10))
def test_boards_that_no_game_leads_to(seed):
    rng = random.Random(seed)
    for _ in range(60):
        theirs = chess.Board(None, chess960=rng.random() < 0.3)
        for symbol in "Kk"[rng.choice([0, 0, 0, 1, 2]) :] + "".join(
            rng.choices("QRRBNPPPqrrbnppp", k=rng.randrange(24))
        ):
            squares = range(8, 56) if symbol in "Pp" else rng.choice([range(64), [0, 4, 7, 56, 60, 63]])
            theirs.set_piece_at(rng.choice(squares), chess.Piece.from_symbol(symbol))
        theirs.turn = rng.random() < 0.5
        fen = f"{theirs.board_fen()} {'bw'[theirs.turn]} {rng.choice(['KQkq', 'Kq', '-'])} - 0 1"
        ours, theirs = rookroll.Board(fen, chess960=theirs.chess960), chess.Board(fen, chess960=theirs.chess960)
        assert ours.fen() == theirs.fen()
        # Where no rook fits a letter of the FEN, the two guess differently at the square that was meant.
        theirs.castling_rights = ours.castling_rights
        for _ in range(4):
            compare(ours, theirs, rng)
            move = rng.choice([rookroll.Move.null(), *ours.pseudo_legal_moves])
            ours.push(move)
            theirs.push(chess.Move.from_uci(move.uci()))
        for _ in range(4):
            assert ours.pop() == theirs.pop()
            agree("fen status", ours, theirs)


EDITS = [
    lambda board, module: setattr(board, "turn", not board.turn),
    lambda board, module: setattr(board, "halfmove_clock", 7),
    lambda board, module: setattr(board, "castling_rights", board.castling_rights & ~module.BB_H1),
    lambda board, module: setattr(board, "ep_square", None),
    lambda board, module: board.set_piece_at(module.A3, module.Piece.from_symbol("N")),
    lambda board, module: board.remove_piece_at(module.A1),
    lambda board, module: board.set_castling_fen("Kq"),
    lambda board, module: board.apply_mirror(),
    lambda board, module: board.apply_transform(module.flip_horizontal),
    lambda board, module: board.clear_stack(),
    lambda board, module: board.reset(),
    *[lambda board, module: board.move_stack and board.pop()] * 5,
]


@pytest.mark.parametrize("seed", range(10))
def test_edits_among_moves(seed):
    rng = random.Random(seed)
    ours, theirs = rookroll.Board(), chess.Board()
    for _ in range(200):
        if rng.random() < 0.3 or not theirs.legal_moves:
            edit = rng.choice(EDITS)
            edit(ours, rookroll)
            edit(theirs, chess)
        else:
            move = rng.choice(list(theirs.legal_moves))
            ours.push(move)
            theirs.push(move)
        kept = rng.randrange(1, 4)
        pairs = [(ours, theirs), (ours.root(), theirs.root()), (ours.copy(stack=kept), theirs.copy(stack=kept))]
        for own, other in [*pairs, (pickle.loads(pickle.dumps(ours)), theirs)]:
            assert (own.board_fen(), own.turn, own.ep_square) == (other.board_fen(), other.turn, other.ep_square)
            assert (own.move_stack, own.halfmove_clock) == (other.move_stack, other.halfmove_clock)


def test_nine_pawns_are_not_valid():
    board = rookroll.Board("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - - 0 1")
    assert (board.is_valid(), board.status()) == (False, rookroll.STATUS_TOO_MANY_WHITE_PAWNS)


def test_their_moves_and_pieces_are_ours():
    assert chess.Move.from_uci("e2e4") in rookroll.Board().legal_moves
    assert chess.Move.from_uci("e2e4") in set(rookroll.Board().legal_moves)
    assert chess.Move.from_uci("e2e5") not in rookroll.Board().legal_moves
    assert {chess.Piece.from_symbol("q"): 9}[rookroll.Piece.from_symbol("q")] == 9


@pytest.mark.parametrize(
    ("ours", "theirs"), [(rookroll, chess), (rookroll.pgn, chess.pgn), (rookroll.engine, chess.engine)]
)
def test_constants(ours, theirs):
    names = [name for name in vars(ours).keys() & vars(theirs).keys() if name.isupper() and name != "SKIP"]
    assert names
    for name in names:
        assert getattr(ours, name) == getattr(theirs, name), name


def test_functions_of_squares_and_masks():
    rng = random.Random(1)
    of_masks = [name for name in vars(chess) if name.startswith(("shift_", "flip_"))] + ["lsb", "msb", "popcount"]
    for a in chess.SQUARES:
        calls = [(name, a) for name in ["square_name", "square_file", "square_rank", "square_mirror"]]
        calls += [(name, rng.getrandbits(64)) for name in of_masks]
        for name in ["square_distance", "square_manhattan_distance", "square_knight_distance", "ray", "between"]:
            calls += [(name, a, b) for b in rng.sample(chess.SQUARES, 12)]
        for name, *args in calls:
            assert getattr(rookroll, name)(*args) == getattr(chess, name)(*args), (name, args)


def test_square_sets():
    rng = random.Random(2)
    for _ in range(20):
        mask, other = rng.getrandbits(64) & rng.getrandbits(64), rng.getrandbits(64)
        ours, theirs = rookroll.SquareSet(mask), chess.SquareSet(mask)
        agree_on = "union intersection difference symmetric_difference issubset issuperset isdisjoint"
        calls = [(name, other) for name in agree_on.split()] + [(name,) for name in ["mirror", "tolist", "pop"]]
        calls += [("__lshift__", 3), ("add", 5), ("discard", 9), ("__ixor__", other), ("difference_update", [1, 2])]
        for name, *args in calls:
            assert repr(getattr(ours, name)(*args)) == repr(getattr(theirs, name)(*args)), name
            assert (str(ours), list(reversed(ours))) == (str(theirs), list(reversed(theirs)))


@pytest.mark.parametrize(
    "operations",
    ['bm Nf3 e4; id "a; \\"b\\""; ce -12; x 0.5; c0 "12";', "pv e4 e5 Nf3; sm d4; noop; hmvc 3; fmvn 9;", "am;", ""],
)
def test_epd(operations):
    line = f"{chess.Board().epd()} {operations}"
    (ours, own), (theirs, other) = rookroll.Board.from_epd(line), chess.Board.from_epd(line)
    assert (ours.fen(), own, ours.epd(**own)) == (theirs.fen(), other, theirs.epd(**other))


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
