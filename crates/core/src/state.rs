//! What both games know about a position, and how a move changes it.

use core::hash::{Hash, Hasher};
use core::hint::select_unpredictable;

use crate::masks::Masks;
use crate::zobrist;
use crate::{Bitboard, Board, CastlingSide, Color, Move, Piece, Rank, Role, Setup, SetupError, Square, UciMove};

/// A consistent position with its hash, under no game's rules yet: the part that chess and Dice Chess share.
///
/// You need it only to write a variant, which wraps it and implements [`Position`](crate::Position).
///
/// ```
/// use rookroll_core::{Setup, Square, State};
///
/// // The kings may touch: check is a rule of chess, not of the state.
/// let state = State::from_setup(&"8/8/8/8/8/8/1k6/K7 w - -".parse::<Setup>()?)?;
/// let capture = state.interpret("a1b2".parse()?)?;
/// assert_eq!(state.after(capture).board().occupied().single(), Some(Square::B2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    pub(crate) board: Board,
    pub(crate) castling_rooks: Bitboard,
    /// The pieces and the side to move.
    pub(crate) hash: u64,
    pub(crate) halfmove_clock: u32,
    pub(crate) fullmove_number: u32,
    pub(crate) turn: Color,
    /// Set only if a pawn stands ready to capture.
    pub(crate) en_passant: Option<Square>,
    pub(crate) barred_en_passant: Barred,
    pub(crate) chess960: bool,
}

/// An en passant square that chess has dropped, as the capture would expose the king. Only the Polyglot key counts it,
/// so it does not make positions differ.
#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct Barred(pub(crate) Option<Square>);

impl PartialEq for Barred {
    #[inline(always)]
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl State {
    /// Checks what both games require, and drops an en passant square that no pawn attacks.
    ///
    /// # Errors
    ///
    /// If a side has two kings, a pawn is on a back rank, or a castling right or the en passant square cannot be.
    #[inline]
    pub fn from_setup(setup: &Setup) -> Result<Self, SetupError> {
        setup.validate()?;
        Ok(Self::from_valid_setup(setup))
    }

    #[inline]
    pub(crate) fn from_valid_setup(setup: &Setup) -> Self {
        let mut state = Self {
            board: setup.board,
            castling_rooks: setup.castling_rooks,
            hash: setup.turn.pick(0, zobrist::BLACK_TO_MOVE),
            halfmove_clock: setup.halfmove_clock,
            fullmove_number: setup.fullmove_number.max(1),
            turn: setup.turn,
            en_passant: setup.en_passant,
            barred_en_passant: Barred(None),
            chess960: setup.chess960 || setup.needs_chess960(),
        };
        for square in setup.board.occupied() {
            let color = if setup.board.by_color(Color::White).contains(square) { Color::White } else { Color::Black };
            state.hash ^= zobrist::piece(setup.board.role_of_occupant(square).of(color), square);
        }
        if state.en_passant_capturers().is_empty() {
            state.en_passant = None;
        }
        state
    }

    /// The same position, open to editing.
    #[must_use]
    #[inline]
    pub fn to_setup(&self) -> Setup {
        let Self { board, turn, castling_rooks, en_passant, halfmove_clock, fullmove_number, chess960, .. } = *self;
        Setup { board, turn, castling_rooks, en_passant, halfmove_clock, fullmove_number, chess960, ..Setup::EMPTY }
    }

    /// The pieces.
    #[must_use]
    #[inline(always)]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The side to move.
    #[must_use]
    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The rooks of both sides that still have the right to castle.
    #[must_use]
    #[inline(always)]
    pub fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks
    }

    /// Where a pawn would land if it captured en passant.
    #[must_use]
    #[inline(always)]
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// As [`Position::key`](crate::Position::key).
    #[must_use]
    #[inline(always)]
    pub fn key(&self) -> u64 {
        if self.castling_rooks.is_empty() && self.en_passant.is_none() {
            return self.hash;
        }
        self.hash ^ zobrist::rights(self.castling_rooks | self.en_passant)
    }

    /// The state after a move or a pass that [`interpret`](Self::interpret) or a generator gave. Any other move
    /// gives nonsense, but no panic.
    #[must_use]
    #[inline(always)]
    pub fn after(&self, mv: Move) -> Self {
        self.after_by(self.turn, mv)
    }

    /// As [`after`](Self::after) for a move that does not end the turn. It sets no en passant square. A pass then ends
    /// the turn.
    #[must_use]
    #[inline(always)]
    pub fn after_within_turn(&self, mv: Move) -> Self {
        let mut next = self.after(mv);
        next.turn = self.turn;
        next.hash ^= zobrist::BLACK_TO_MOVE;
        next.fullmove_number = self.fullmove_number;
        next.en_passant = None;
        next
    }

    /// The same state with this en passant square, which a pawn of the other side must have passed.
    #[must_use]
    #[inline(always)]
    pub fn with_en_passant(self, en_passant: Option<Square>) -> Self {
        Self { en_passant, ..self }
    }

    /// Takes the side to move apart, so that a caller that knows it can have it compiled in.
    #[inline(always)]
    pub(crate) fn after_by(&self, us: Color, mv: Move) -> Self {
        let mut next = self.after_turn(us);
        let from = mv.from();
        let to = mv.to();
        if mv.is_plain() {
            next.play_plain(mv.role().of(us), from, to);
        } else if mv.is_castle() {
            let (king_to, rook_to) = CastlingSide::of(from, to).targets(from.rank());
            next.shift(us, Role::King, from, king_to);
            next.shift(us, Role::Rook, to, rook_to);
            next.castling_rooks -= from.rank();
        } else if mv.is_pass() {
            next.halfmove_clock = self.halfmove_clock;
        } else {
            next.capture(!us, if mv.is_en_passant() { to.en_passant_twin() } else { to });
            next.toggle(us, Role::Pawn, from);
            next.toggle(us, mv.promotion().unwrap_or(Role::Pawn), to);
            next.halfmove_clock = 0;
        }
        next
    }

    /// This does not branch on the piece, which the CPU cannot predict in a game.
    #[inline(always)]
    fn play_plain(&mut self, piece: Piece, from: Square, to: Square) {
        let us = piece.color;
        let masks = Masks::of(piece);
        let their_pawns = self.board.pieces(!us, Role::Pawn);
        let beside_pawns = (their_pawns.west() | their_pawns.east()) & masks.double_push_rank;
        let target = Bitboard::from(to);
        if ((self.board.by_color(!us) | beside_pawns) & target).any() {
            if (beside_pawns & target).any() && from.rank() == Rank::Second.relative_to(us) {
                self.en_passant = Some(to.en_passant_twin());
            }
            self.capture(!us, to);
        }
        self.board.toggle(piece, target | from);
        self.hash ^= zobrist::piece(piece, from) ^ zobrist::piece(piece, to);
        self.halfmove_clock &= masks.clock;
        self.castling_rooks -= masks.castling_rank | target | from;
    }

    /// As [`after`](Self::after), for a plain move that captures nothing and allows no capture en passant. Where the
    /// piece is compiled in, the compiler can tell which sets stay as they are.
    #[inline(always)]
    pub(crate) fn after_quiet(&self, piece: Piece, from: Square, to: Square) -> Self {
        let mut next = self.after_turn(piece.color);
        next.shift(piece.color, piece.role, from, to);
        if piece.role == Role::Pawn {
            next.halfmove_clock = 0;
        }
        if matches!(piece.role, Role::King | Role::Rook) {
            next.castling_rooks -= rights_of(piece, from);
        }
        next
    }

    /// What every move changes.
    #[inline(always)]
    fn after_turn(&self, us: Color) -> Self {
        Self {
            board: self.board,
            castling_rooks: self.castling_rooks,
            hash: self.hash ^ zobrist::BLACK_TO_MOVE,
            halfmove_clock: self.halfmove_clock.saturating_add(1),
            fullmove_number: self.fullmove_number.saturating_add(us as u32),
            turn: !us,
            en_passant: None,
            barred_en_passant: Barred(None),
            chess960: self.chess960,
        }
    }

    #[inline(always)]
    fn capture(&mut self, color: Color, square: Square) {
        if self.board.by_color(color).contains(square) {
            let role = self.board.role_of_occupant(square);
            self.toggle(color, role, square);
            self.halfmove_clock = 0;
            self.castling_rooks -= rights_of(role.of(color), square);
        }
    }

    #[inline(always)]
    fn shift(&mut self, color: Color, role: Role, from: Square, to: Square) {
        self.board.toggle(role.of(color), Bitboard::from(from) ^ to);
        self.hash ^= zobrist::piece(role.of(color), from) ^ zobrist::piece(role.of(color), to);
    }

    #[inline(always)]
    fn toggle(&mut self, color: Color, role: Role, square: Square) {
        self.board.toggle(role.of(color), square.into());
        self.hash ^= zobrist::piece(role.of(color), square);
    }

    #[inline]
    pub(crate) fn uci(&self, mv: Move) -> UciMove {
        let to = if self.chess960 { mv.to() } else { mv.destination() };
        if mv.is_pass() { UciMove::Pass } else { UciMove::Move { from: mv.from(), to, promotion: mv.promotion() } }
    }
}

/// Where the rooks stand that can no longer castle once this piece has moved or been taken.
#[inline(always)]
fn rights_of(piece: Piece, square: Square) -> Bitboard {
    select_unpredictable(piece.role == Role::King, Rank::First.relative_to(piece.color).into(), square.into())
}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.key());
    }
}
