//! A position before any rule has been checked.

use core::fmt;

use crate::{Bitboard, Board, CastlingSide, Color, File, Rank, Role, Square};

/// What a FEN says, unchecked. Each game validates it into a position of its own. It parses from and displays as FEN.
///
/// ```
/// use rookroll_core::{Chess, Setup, Square};
///
/// // Queen odds.
/// let mut setup = Setup::START;
/// setup.board.set(Square::D1, None);
/// let position = Chess::from_setup(&setup)?;
/// assert_eq!(position.to_string(), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq - 0 1");
/// # Ok::<(), rookroll_core::SetupError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Setup {
    /// The pieces.
    pub board: Board,
    /// The side to move.
    pub turn: Color,
    /// The squares of the rooks that may still castle.
    pub castling_rooks: Bitboard,
    /// The square that a pawn has just passed.
    pub en_passant: Option<Square>,
    /// The moves of either side since the last capture or pawn move.
    pub halfmove_clock: u32,
    /// The number of the move. A position reads 0 as 1.
    pub fullmove_number: u32,
    /// Whether the game is Chess960. A position also becomes that if it [needs to](Self::needs_chess960).
    pub chess960: bool,
    /// In Dice Chess, the dice that are rolled and not yet spent: a FEN's seventh field.
    pub unspent: [Option<Role>; 3],
    /// With three dice, whether the turn so far is legal only if the king is captured next. A FEN cannot say this.
    pub must_capture_king: bool,
    /// The passed squares beside `en_passant`. They count only while that is set.
    pub(crate) more_en_passant: Bitboard,
}

impl Setup {
    /// An empty board, with White to move.
    pub const EMPTY: Self = Self { board: Board::EMPTY, castling_rooks: Bitboard::EMPTY, ..Self::START };

    /// The start of a game.
    pub const START: Self = Self {
        board: Board::START,
        turn: Color::White,
        castling_rooks: Bitboard(0x8100_0000_0000_0081),
        en_passant: None,
        halfmove_clock: 0,
        fullmove_number: 1,
        chess960: false,
        unspent: [None; 3],
        must_capture_king: false,
        more_en_passant: Bitboard::EMPTY,
    };

    /// The Chess960 start with this number, from 0 to 959. The usual array is 518.
    #[must_use]
    pub fn chess960(number: u16) -> Option<Self> {
        if number >= 960 {
            return None;
        }
        let number = usize::from(number);
        let mut rank = [Role::Pawn; 8];
        rank[number % 4 * 2 + 1] = Role::Bishop;
        rank[number / 4 % 4 * 2] = Role::Bishop;
        let (first, second) = (0..5).flat_map(|a| (a + 1..5).map(move |b| (a, b))).nth(number / 96)?;
        // Each piece takes the so-manyth free square, and the king ends up between the rooks.
        let pieces = [(Role::Queen, number / 16 % 6), (Role::Knight, second), (Role::Knight, first)];
        for (role, place) in pieces.into_iter().chain([(Role::Rook, 0), (Role::King, 0), (Role::Rook, 0)]) {
            *rank.iter_mut().filter(|slot| **slot == Role::Pawn).nth(place)? = role;
        }
        let board = Board::with_back_rank(rank);
        Some(Self { board, castling_rooks: board.by_role(Role::Rook), chess960: true, ..Self::START })
    }

    /// Whether a castling right belongs to a king or a rook that is not on its usual square.
    #[must_use]
    #[inline]
    pub fn needs_chess960(&self) -> bool {
        Color::ALL.into_iter().any(|color| {
            let rooks = self.castling_rooks & Rank::First.relative_to(color);
            let king_at_home = self.board.pieces(color, Role::King).contains(Square::E1.relative_to(color));
            rooks.any() && (!king_at_home || (rooks - File::A - File::H).any())
        })
    }

    /// Drops the castling rights and the en passant square that the board rules out, as careless programs leave them
    /// in a FEN. Outside Chess960 that includes the rights of a king or rook off its usual square. Returns whether
    /// anything was dropped.
    pub fn drop_impossible_rights(&mut self) -> bool {
        let before = *self;
        for rook in self.castling_rooks {
            let alone = Self { castling_rooks: rook.into(), ..before };
            if alone.check_castling().is_err() || !self.chess960 && alone.needs_chess960() {
                self.castling_rooks -= rook;
            }
        }
        if self.passed_squares().several() || self.has_unspent_dice() {
            self.set_passed_squares(self.passed_squares_with_three_dice());
        } else {
            self.en_passant = self.en_passant.filter(|&square| self.was_just_passed(square));
        }
        *self != before
    }

    #[inline]
    pub(crate) fn validate(&self) -> Result<(), SetupError> {
        for color in Color::ALL {
            if self.board.pieces(color, Role::King).several() {
                return Err(SetupError::ExtraKing { color });
            }
        }
        if let Some(square) = (self.board.by_role(Role::Pawn) & Bitboard::BACK_RANKS).first() {
            return Err(SetupError::PawnOnBackRank { square });
        }
        self.check_castling()?;
        if self.has_unspent_dice() {
            return Err(SetupError::UnspentDice);
        }
        match self.en_passant {
            Some(_) if self.more_en_passant.any() => Err(SetupError::SeveralEnPassant),
            Some(square) if !self.was_just_passed(square) => Err(SetupError::EnPassant { square }),
            _ => Ok(()),
        }
    }

    #[inline]
    fn check_castling(&self) -> Result<(), SetupError> {
        for rook in self.castling_rooks {
            let color = if rook.rank() < Rank::Fifth { Color::White } else { Color::Black };
            let home = Rank::First.relative_to(color);
            let king =
                (self.board.pieces(color, Role::King) & home).first().ok_or(SetupError::CastlingKing { color })?;
            if !(self.board.pieces(color, Role::Rook) & home).contains(rook) {
                return Err(SetupError::CastlingRook { color, square: rook });
            }
            let side = CastlingSide::of(king, rook);
            if (self.castling_rooks & side.wing(king)).several() {
                return Err(SetupError::CastlingTwice { color, side });
            }
        }
        Ok(())
    }

    #[inline]
    fn was_just_passed(&self, square: Square) -> bool {
        let way = Bitboard::from(square).forward(self.turn) | square;
        square.rank() == Rank::Sixth.relative_to(self.turn)
            && (way & self.board.occupied()).is_empty()
            && self.board.pieces(!self.turn, Role::Pawn).contains(square.en_passant_twin())
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self::START
    }
}

/// Why a [`Setup`] is not a position of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SetupError {
    /// A side has no king.
    MissingKing {
        /// That side.
        color: Color,
    },
    /// A side has more than one king.
    ExtraKing {
        /// That side.
        color: Color,
    },
    /// A pawn stands on the first or the eighth rank.
    PawnOnBackRank {
        /// Where.
        square: Square,
    },
    /// The side that has just moved is in check.
    OpponentInCheck {
        /// That side.
        color: Color,
    },
    /// A side may castle, but its king is not on its back rank.
    CastlingKing {
        /// That side.
        color: Color,
    },
    /// A side may castle with a rook that is not there.
    CastlingRook {
        /// That side.
        color: Color,
        /// Where the rook should be.
        square: Square,
    },
    /// A side may castle with two rooks on one wing.
    CastlingTwice {
        /// That side.
        color: Color,
        /// The wing.
        side: CastlingSide,
    },
    /// No pawn can have just passed the en passant square.
    EnPassant {
        /// That square.
        square: Square,
    },
    /// There are several en passant squares, in a game with one move a turn.
    SeveralEnPassant,
    /// The unspent dice do not fit the game, or it has no dice.
    UnspentDice,
}

impl fmt::Display for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::MissingKing { color } => write!(f, "{color} has no king"),
            Self::ExtraKing { color } => write!(f, "{color} has more than one king"),
            Self::PawnOnBackRank { square } => write!(f, "a pawn cannot stand on {square}"),
            Self::OpponentInCheck { color } => write!(f, "{color} is in check, but it is {}'s turn", !color),
            Self::CastlingKing { color } => write!(f, "{color} has a castling right, but no king on the back rank"),
            Self::CastlingRook { color, square } => write!(f, "{color} has a castling right, but no rook on {square}"),
            Self::CastlingTwice { color, side } => write!(f, "{color} has two rights to castle {side}"),
            Self::EnPassant { square } => write!(f, "no pawn can have just passed the en passant square {square}"),
            Self::SeveralEnPassant => f.write_str("only Dice Chess with three dice has several en passant squares"),
            Self::UnspentDice => f.write_str("the seventh field holds unspent dice that this game cannot have"),
        }
    }
}

impl core::error::Error for SetupError {}
