//! Slider attacks one line at a time, from 10 kB of tables: the path for any CPU.
//!
//! A multiplication gathers a line's six inner squares into an index. The table holds the attacks along that line,
//! repeated over the whole board, and the line's mask cuts them back out.

use super::rays::table;
use crate::{Square, bitboard::A_FILE};

#[derive(Clone, Copy)]
pub(super) enum Axis {
    Rank,
    File,
    Diagonal,
    AntiDiagonal,
}

pub(super) static MASKS: [[u64; 64]; 4] = [
    table(&[(1, 0), (-1, 0)], 7),
    table(&[(0, 1), (0, -1)], 7),
    table(&[(1, 1), (-1, -1)], 7),
    table(&[(1, -1), (-1, 1)], 7),
];

/// By file, then by the occupancy of files b to g: the attacked files, on every rank.
static ACROSS: [[u64; 64]; 8] = spread(false);
/// By rank, then by the occupancy of ranks 2 to 7: the attacked ranks, on every file.
static UPRIGHT: [[u64; 64]; 8] = spread(true);

/// Carries a2, a3, … a7 to the top six bits, in that order.
const GATHER_A_FILE: u64 = 1 << 50 | 1 << 43 | 1 << 36 | 1 << 29 | 1 << 22 | 1 << 15;
const INNER_A_FILE: u64 = A_FILE & 0x00ff_ffff_ffff_ff00;

#[inline(always)]
pub(super) const fn slide(axis: Axis, square: Square, occupied: u64) -> u64 {
    let mask = MASKS[axis as usize][square.index()];
    let file = square.file().index();
    let rank = square.rank().index();
    mask & match axis {
        Axis::Rank => ACROSS[file][(occupied >> (8 * rank + 1) & 63) as usize],
        Axis::File => UPRIGHT[rank][((occupied >> file & INNER_A_FILE).wrapping_mul(GATHER_A_FILE) >> 58) as usize],
        _ => ACROSS[file][((occupied & mask).wrapping_mul(A_FILE << 1) >> 58) as usize],
    }
}

const fn spread(upright: bool) -> [[u64; 64]; 8] {
    let mut table = [[0; 64]; 8];
    let mut i = 0;
    while i < 8 * 64 {
        let place = i / 64;
        let occupied = (i % 64) << 1;
        let mut other = 0;
        while other < 8 {
            let (low, high) = if other < place { (other, place) } else { (place, other) };
            if other != place && occupied & ((1 << high) - (2 << low)) == 0 {
                table[place][i % 64] |= if upright { 0xff << (8 * other) } else { A_FILE << other };
            }
            other += 1;
        }
        i += 1;
    }
    table
}
