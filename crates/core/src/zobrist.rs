//! The random numbers of the position hash.

use crate::{Bitboard, Piece, Square};

/// By role, colour and square.
static PIECES: [[[u64; 64]; 2]; 6] = {
    let mut keys = [[[0; 64]; 2]; 6];
    let mut i = 0;
    while i < 6 * 2 * 64 {
        keys[i / 128][i / 64 % 2][i % 64] = mix(i as u64 + 1);
        i += 1;
    }
    keys
};

pub(crate) const BLACK_TO_MOVE: u64 = mix(1_000);

/// SplitMix64's output for a counter.
const fn mix(counter: u64) -> u64 {
    let mut bits = counter.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[inline(always)]
pub(crate) fn piece(piece: Piece, square: Square) -> u64 {
    PIECES[piece.role.index()][piece.color.index()][square.index()]
}

/// Castling rooks stand on the back ranks and the en passant square does not, so one set holds both. It is hashed when
/// the key is read, which keeps it out of every move.
#[inline(always)]
pub(crate) const fn rights(squares: Bitboard) -> u64 {
    // Folded, so that the eighth rank stirs as many bits as the first, and lifted clear of the other counters.
    mix((squares.0 ^ squares.0 >> 32) << 32 >> 20)
}
