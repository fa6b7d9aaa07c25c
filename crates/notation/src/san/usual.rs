//! A short way for the moves that fill nearly all of any game. It hardly branches on the move, as a wrong guess costs
//! the CPU more than the whole reading.

use std::hint::select_unpredictable;

use rookroll_core::{Bitboard, Move, Position, Role, Square, attacks};

use super::resolve::{pushers, unblocked_among};
use super::spelling::{file, officer, rank};

/// The squares that a file's letter or a rank's digit names. Other bytes name none.
static ORIGINS: [u64; 256] = {
    let (mut origins, mut index) = ([0; 256], 0);
    while index < 8 {
        origins[b'a' as usize + index] = 0x0101_0101_0101_0101 << index;
        origins[b'1' as usize + index] = 0xff << (8 * index);
        index += 1;
    }
    origins
};

/// The legal move that a standard text without its mark means. It gives up on a wrong text, and on castling,
/// promotion, en passant and a piece whose twin is pinned.
#[inline(always)]
pub(super) fn parse<P: Position>(position: &P, text: &[u8]) -> Option<Move> {
    let (prefix, &[to_file, to_rank]) = text.split_last_chunk()?;
    let to = Square::new(file(to_file)?, rank(to_rank)?);
    let (role, captures) = (officer(text[0]).unwrap_or(Role::Pawn), text[prefix.len().saturating_sub(1)] == b'x');
    let is_pawn = role == Role::Pawn;
    let origin_len = prefix.len().wrapping_sub(usize::from(!is_pawn) + usize::from(captures));
    let origins = select_unpredictable(origin_len == 1, ORIGINS[usize::from(text[usize::from(!is_pawn)])], !0);
    let fits_a_pawn = (origin_len == usize::from(captures)) & file(text[0]).is_some();

    let (board, us) = (position.board(), position.turn());
    if !select_unpredictable(is_pawn, fits_a_pawn, origin_len < 2) | (captures != board.occupied().contains(to)) {
        return None;
    }
    let reach = select_unpredictable(is_pawn & !captures, pushers(position, to), attacks::unblocked(role.of(!us), to));
    let mut pieces = board.pieces(us, role) & reach & Bitboard(origins);
    if pieces.several() {
        pieces = unblocked_among(position, pieces, to);
    }
    Some(Move::new(role, pieces.single()?, to)).filter(|&mv| position.is_legal(mv))
}

#[cfg(test)]
mod tests {
    use rookroll_core::Chess;

    use super::*;
    use crate::san::{San, parse_in_full};

    #[test]
    fn what_it_reads_the_full_way_reads_too() {
        let (mut position, mut read) = (Chess::new(), 0);
        for ply in 0..400_usize {
            let moves = position.legal_moves();
            for &mv in moves.iter() {
                let (san, to) = (San::new(&position, mv), mv.to());
                let (first, from) = (&san.as_str()[..1], mv.from());
                let (file, rank) = (from.file(), from.rank());
                let origins = [String::new(), file.to_string(), rank.to_string(), from.to_string(), "x".into()];
                for letter in ["", first, "P", "x"] {
                    for text in origins.iter().flat_map(|at| ["", "x", "-"].map(|x| format!("{letter}{at}{x}{to}"))) {
                        if let Some(found) = parse(&position, text.as_bytes()) {
                            assert_eq!(parse_in_full(&position, text.as_bytes()), Ok(found), "{text} in {position}");
                            read += 1;
                        }
                    }
                }
            }
            let pick = (ply * 7_919).checked_rem(moves.len());
            position = pick.map_or_else(Chess::new, |pick| position.after_unchecked(moves[pick]));
        }
        assert!(read > 10_000, "{read}");
    }
}
