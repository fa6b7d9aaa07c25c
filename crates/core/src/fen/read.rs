//! Reading FEN.

use core::str::FromStr;

use super::FenError;
use crate::dfen::read_dice;
use crate::{Bitboard, Board, CastlingSide, Color, File, Piece, Rank, Role, Setup, Square};

impl FromStr for Setup {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        let text = text.trim_ascii_start();
        let wrong_count = || FenError::Fields { count: text.split_ascii_whitespace().count() };
        let (board, length) =
            read_board(text.as_bytes()).ok_or_else(|| match text.split_ascii_whitespace().next() {
                Some(field) => board_error(field),
                None => wrong_count(),
            })?;
        let mut fields = text.as_bytes()[length..].split(u8::is_ascii_whitespace).filter(|field| !field.is_empty());
        let turn = match fields.next().ok_or_else(wrong_count)? {
            b"w" => Color::White,
            b"b" => Color::Black,
            _ => return Err(FenError::Turn),
        };
        let castling_rooks = read_castling(&board, fields.next().ok_or_else(wrong_count)?).ok_or(FenError::Castling)?;
        let mut setup = Self { board, turn, castling_rooks, ..Self::EMPTY };
        match fields.next().ok_or_else(wrong_count)? {
            [b'-'] => {}
            &[file, rank] => setup.en_passant = Some(Square::from_ascii(file, rank).ok_or(FenError::EnPassant)?),
            several => setup.set_passed_squares(read_squares(several).ok_or(FenError::EnPassant)?),
        }
        setup.halfmove_clock = fields.next().map_or(Some(0), read_number).ok_or(FenError::HalfmoveClock)?;
        setup.fullmove_number = fields.next().map_or(Some(1), read_number).ok_or(FenError::FullmoveNumber)?;
        if let Some(dice) = fields.next() {
            let letters = if dice == b"-" { &[] } else { dice };
            setup.unspent = read_dice(letters).filter(|_| fields.next().is_none()).ok_or_else(wrong_count)?;
        }
        Ok(setup)
    }
}

impl FromStr for Board {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        match read_board(text.as_bytes()) {
            Some((board, length)) if length == text.len() => Ok(board),
            _ => Err(board_error(text)),
        }
    }
}

// Beside the twelve pieces, the classes of a byte.
const GAP: u8 = 12;
const SLASH: u8 = 13;
const OTHER: u8 = 14;

/// For each byte, its class and how many squares it covers. Reading by table leaves no branch to mispredict.
static BYTES: [(u8, u8); 256] = {
    let mut table = [(OTHER, 0); 256];
    let mut byte = 0;
    while byte < 128 {
        table[byte as usize] = match (Piece::from_char(byte as char), byte) {
            (Some(piece), _) => (piece.role as u8 * 2 + piece.color as u8, 1),
            (None, b'1'..=b'8') => (GAP, byte - b'0'),
            (None, b'/') => (SLASH, 0),
            (None, _) => (OTHER, 0),
        };
        byte += 1;
    }
    table
};

/// The board that starts the text, and its length in bytes.
fn read_board(text: &[u8]) -> Option<(Board, usize)> {
    // Filled in reading order, so with the ranks reversed.
    let mut sets = [0u64; 16];
    let mut covered = 0u32;
    let mut slashes = 0u32;
    let mut length = 0;
    for &byte in text.iter().take(64 + 7) {
        let (class, width) = BYTES[usize::from(byte)];
        if class == OTHER {
            break;
        }
        sets[usize::from(class & 15)] |= 1u64.wrapping_shl(covered);
        covered += u32::from(width);
        slashes += u32::from(class == SLASH);
        length += 1;
    }
    let rank_starts = crate::bitboard::A_FILE - 1;
    let ends_here = text.get(length).is_none_or(u8::is_ascii_whitespace);
    if covered != 64 || slashes != 7 || sets[usize::from(SLASH)] != rank_starts || !ends_here {
        return None;
    }
    let mut board = Board::EMPTY;
    for role in Role::ALL {
        for color in Color::ALL {
            board.toggle(role.of(color), Bitboard(sets[role.index() * 2 + color.index()].swap_bytes()));
        }
    }
    Some((board, length))
}

/// What is wrong with a board that could not be read.
#[cold]
fn board_error(field: &str) -> FenError {
    let class = |found: char| BYTES[if found.is_ascii() { found as usize } else { 0 }];
    if let Some(found) = field.chars().find(|&found| class(found).0 == OTHER) {
        return FenError::Piece { found };
    }
    let count = field.split('/').count();
    let lengths = field.split('/').map(|row| row.chars().map(|found| usize::from(class(found).1)).sum::<usize>());
    match Rank::ALL.into_iter().rev().zip(lengths).find(|&(_, length)| length != 8) {
        Some((rank, length)) if count == 8 => FenError::RankLength { rank, count: length },
        _ => FenError::Ranks { count },
    }
}

fn read_castling(board: &Board, field: &[u8]) -> Option<Bitboard> {
    let mut rooks = Bitboard::EMPTY;
    for &letter in if field == b"-" { &[] } else { field } {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let home = Rank::First.relative_to(color);
        // A right without its rook names the corner, for validation to complain of.
        let rook = match letter.to_ascii_lowercase() {
            b'k' => outermost_rook(board, color, CastlingSide::Kingside).unwrap_or(Square::new(File::H, home)),
            b'q' => outermost_rook(board, color, CastlingSide::Queenside).unwrap_or(Square::new(File::A, home)),
            file => Square::new(File::from_char(file.into())?, home),
        };
        if rooks.contains(rook) && field.iter().filter(|&&other| other == letter).count() > 1 {
            return None;
        }
        rooks |= rook;
    }
    Some(rooks)
}

/// The rook that X-FEN's `K` or `Q` means.
pub(super) fn outermost_rook(board: &Board, color: Color, side: CastlingSide) -> Option<Square> {
    let king = (board.pieces(color, Role::King) & Rank::First.relative_to(color)).first()?;
    let rooks = board.pieces(color, Role::Rook) & side.wing(king);
    if side == CastlingSide::Kingside { rooks.last() } else { rooks.first() }
}

/// Several passed squares, as in `a3c3`.
#[cold]
fn read_squares(field: &[u8]) -> Option<Bitboard> {
    let read = |name: &[u8]| Square::from_ascii(name[0], *name.get(1)?);
    let squares: Bitboard = field.chunks(2).map(read).collect::<Option<_>>()?;
    let elsewhere = squares - Rank::Third - Rank::Sixth;
    (elsewhere.is_empty() && 2 * squares.len() == field.len()).then_some(squares)
}

fn read_number(field: &[u8]) -> Option<u32> {
    field.iter().try_fold(0u32, |number, &digit| number.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?))
}
