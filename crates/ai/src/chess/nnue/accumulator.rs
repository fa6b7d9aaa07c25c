//! Both sides' accumulators, kept from one evaluation to the next.
//!
//! They follow the positions that are evaluated, not the moves. Those differ by a few squares in a search, and so
//! nothing is done for a node that needs no evaluation, or to take a move back.

use rookroll_core::{Bitboard, Board, Color};

use super::planes::{PLANES, Perspective, Planes};
use super::{Nnue, Row, WIDTH};

#[derive(Clone, Debug)]
pub(super) struct Entry {
    /// White's and Black's.
    pub(super) sums: [Row; 2],
    /// What they are the sums of.
    pub(super) planes: Planes,
}

/// An entry for each pair of wings that the kings can be on, as a king that changes wings changes every input.
#[derive(Clone, Debug)]
pub struct Accumulators([Entry; 4]);

impl Default for Accumulators {
    fn default() -> Self {
        const EMPTY: Entry = Entry { sums: [Row::ZERO; 2], planes: Planes([Bitboard::EMPTY; PLANES]) };
        Self([EMPTY; 4])
    }
}

impl Accumulators {
    /// Brings an entry to this board, and gives it. The network must always be the same.
    #[inline(always)]
    pub(super) fn follow(&mut self, network: &Nnue, board: &Board) -> &Entry {
        let white = Perspective::new(board, Color::White);
        let black = Perspective::new(board, Color::Black);
        let entry = &mut self.0[wings(board)];
        let planes = Planes::of(board);
        let mut stale = 0u32;
        for plane in 0..PLANES {
            stale |= u32::from(entry.planes.0[plane] != planes.0[plane]) << plane;
        }
        // One loop over all changes ends with one misprediction, where a loop for each plane would have several.
        while stale != 0 {
            let plane = stale.trailing_zeros() as usize;
            let known = &mut entry.planes.0[plane];
            let Some(square) = (*known ^ planes.0[plane]).first() else { break };
            let sign = 1 - 2 * i16::from(known.contains(square));
            *known ^= Bitboard::from(square);
            stale &= !(u32::from(*known == planes.0[plane]) << plane);
            add_signed(&mut entry.sums[0], &network.squares[white.input(plane, square)], sign);
            add_signed(&mut entry.sums[1], &network.squares[black.input(plane, square)], sign);
        }
        entry
    }
}

#[inline(always)]
fn wings(board: &Board) -> usize {
    let is_mirrored = |color: Color| usize::from(Perspective::new(board, color).is_mirrored);
    2 * is_mirrored(Color::White) + is_mirrored(Color::Black)
}

#[inline(always)]
fn add_signed(sum: &mut Row, row: &Row, sign: i16) {
    let row = *row;
    for unit in 0..WIDTH {
        sum.0[unit] = sum.0[unit].wrapping_add(row.0[unit].wrapping_mul(sign));
    }
}
