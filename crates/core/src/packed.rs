//! A position in 32 bytes.

use core::fmt;

use crate::{Bitboard, Chess, Color, Position, Rank, Role, Setup, SetupError};

// A piece's code is twice its role's index, plus one if it is black, or one of these.
const CASTLING_ROOK: u8 = 12;
const EN_PASSANT_PAWN: u8 = 13;

const PIECES: usize = 8;
const FLAGS: usize = 24;
const HALFMOVE_CLOCK: usize = 25;
const FULLMOVE_NUMBER: usize = 28;

const BLACK_TO_MOVE: u8 = 1;
const CHESS960: u8 = 2;

impl Chess {
    /// The whole position in 32 bytes, to store or send. Later releases read and write the same bytes.
    ///
    /// | bytes | hold, lowest byte first |
    /// |---|---|
    /// | 0 to 7 | the occupied squares |
    /// | 8 to 23 | four bits for each piece from a1 on, the low ones first: 0 and 1 a white and a black pawn, and so on to 11 for the black king; 12 a rook that may castle; 13 a pawn that may be taken en passant |
    /// | 24 | 1 if Black is to move, plus 2 in Chess960 |
    /// | 25 to 27 | the halfmove clock |
    /// | 28 to 31 | the number of the move |
    ///
    /// So the first 25 bytes are equal exactly when positions repeat. It gives `None` for what no game reaches: more than
    /// 32 pieces, or a halfmove clock that does not fit.
    ///
    /// ```
    /// use rookroll_core::Chess;
    ///
    /// let bytes = Chess::new().pack().unwrap();
    /// assert_eq!(Chess::unpack(&bytes), Ok(Chess::new()));
    /// ```
    #[must_use]
    #[doc(alias("to_bytes", "compress"))]
    pub fn pack(&self) -> Option<[u8; 32]> {
        let board = self.board();
        if board.occupied().len() > 32 || self.halfmove_clock() >= 1 << 24 {
            return None;
        }
        let mut bytes = [0; 32];
        bytes[..PIECES].copy_from_slice(&board.occupied().0.to_le_bytes());
        for (index, (square, piece)) in board.iter().enumerate() {
            let code = if self.castling_rooks().contains(square) {
                CASTLING_ROOK
            } else if self.en_passant().is_some_and(|target| target.en_passant_twin() == square) {
                EN_PASSANT_PAWN
            } else {
                2 * piece.role as u8 + piece.color as u8
            };
            bytes[PIECES + index / 2] |= code << (4 * (index % 2));
        }
        bytes[FLAGS] = self.turn().pick(0, BLACK_TO_MOVE) | if self.is_chess960() { CHESS960 } else { 0 };
        bytes[HALFMOVE_CLOCK..FULLMOVE_NUMBER].copy_from_slice(&self.halfmove_clock().to_le_bytes()[..3]);
        bytes[FULLMOVE_NUMBER..].copy_from_slice(&self.fullmove_number().to_le_bytes());
        Some(bytes)
    }

    /// The reverse of [`pack`](Self::pack).
    ///
    /// # Errors
    ///
    /// If `pack` gives these bytes for no position.
    #[doc(alias = "from_bytes")]
    pub fn unpack(bytes: &[u8; 32]) -> Result<Self, UnpackError> {
        let number = |bytes: &[u8]| bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte));
        let mut setup = Setup::EMPTY;
        setup.turn = if bytes[FLAGS] & BLACK_TO_MOVE == 0 { Color::White } else { Color::Black };
        setup.chess960 = bytes[FLAGS] & CHESS960 != 0;
        setup.halfmove_clock = number(&bytes[HALFMOVE_CLOCK..FULLMOVE_NUMBER]) as u32;
        setup.fullmove_number = number(&bytes[FULLMOVE_NUMBER..]) as u32;
        let codes = bytes[PIECES..FLAGS].iter().flat_map(|byte| [byte & 15, byte >> 4]);
        for (square, code) in Bitboard(number(&bytes[..PIECES])).into_iter().zip(codes) {
            let piece = match code {
                CASTLING_ROOK => {
                    setup.castling_rooks |= square;
                    Role::Rook.of(if square.rank() == Rank::First { Color::White } else { Color::Black })
                }
                EN_PASSANT_PAWN => {
                    setup.en_passant = Some(square.en_passant_twin());
                    Role::Pawn.of(!setup.turn)
                }
                _ => {
                    let role = Role::ALL.get(usize::from(code / 2)).ok_or(UnpackError::Malformed)?;
                    role.of(Color::ALL[usize::from(code % 2)])
                }
            };
            setup.board.set(square, Some(piece));
        }
        let position = Self::from_setup(&setup).map_err(UnpackError::Invalid)?;
        if position.pack().as_ref() == Some(bytes) { Ok(position) } else { Err(UnpackError::Malformed) }
    }
}

/// Why [`Chess::unpack`] refused some bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum UnpackError {
    /// They do not follow the format.
    Malformed,
    /// They hold something that is no position of chess.
    Invalid(SetupError),
}

impl fmt::Display for UnpackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed => f.write_str("the bytes are not a packed position"),
            Self::Invalid(error) => write!(f, "the packed position is invalid: {error}"),
        }
    }
}

impl core::error::Error for UnpackError {}
