//! Slider attacks in one look-up, indexed by the PEXT instruction.

use super::lines::{Axis, MASKS, slide};
use crate::{Square, bitboard::A_FILE};

pub(crate) const BISHOP: usize = 0;
pub(crate) const ROOK: usize = 1;

const BISHOP_ATTACKS: usize = 5_248;
const ROOK_ATTACKS: usize = 102_400;

/// A slider's attacks from a square are `attacks[start + pext(occupied, blockers)]`. It is all one static, so that one
/// register points at it.
pub(crate) struct Dense {
    /// The squares that can block. Those at the end of a ray hide nothing, so they are left out.
    pub(crate) blockers: [[u64; 64]; 2],
    pub(crate) starts: [[usize; 64]; 2],
    /// From each start, exactly one element for each subset of the blockers.
    pub(crate) attacks: [u64; BISHOP_ATTACKS + ROOK_ATTACKS],
}

#[allow(long_running_const_eval)]
pub(crate) static DENSE: Dense = {
    let mut dense = Dense { blockers: [[0; 64]; 2], starts: [[0; 64]; 2], attacks: [0; BISHOP_ATTACKS + ROOK_ATTACKS] };
    let mut start = 0;
    let mut index = 0;
    while index < 128 {
        let slider = index / 64;
        let square = index % 64;
        dense.blockers[slider][square] = blockers(slider == ROOK, square);
        dense.starts[slider][square] = start;
        start += 1 << dense.blockers[slider][square].count_ones();
        index += 1;
    }
    assert!(start == dense.attacks.len());
    let (bishops, rooks) = dense.attacks.split_at_mut(BISHOP_ATTACKS);
    fill_bishop_attacks(bishops);
    fill_rook_attacks(rooks);
    dense
};

const fn blockers(rook: bool, square: usize) -> u64 {
    let inner_files = !(A_FILE | A_FILE << 7);
    let inner_ranks = 0x00ff_ffff_ffff_ff00;
    if rook {
        MASKS[Axis::Rank as usize][square] & inner_files | MASKS[Axis::File as usize][square] & inner_ranks
    } else {
        (MASKS[Axis::Diagonal as usize][square] | MASKS[Axis::AntiDiagonal as usize][square])
            & inner_files
            & inner_ranks
    }
}

/// The attacks along `axis` for each subset of `mask`, in PEXT order, and how many there are.
const fn subsets(axis: Axis, square: usize, mask: u64) -> ([u64; 64], usize) {
    let mut attacks = [0; 64];
    let mut count = 0;
    let mut subset = 0u64;
    loop {
        attacks[count] = slide(axis, Square::wrapping(square as u32), subset);
        count += 1;
        subset = subset.wrapping_sub(mask) & mask;
        if subset == 0 {
            return (attacks, count);
        }
    }
}

const fn fill_bishop_attacks(table: &mut [u64]) {
    let mut filled = 0;
    let mut index = 0;
    while index < 64 {
        let square = Square::wrapping(index as u32);
        let mask = blockers(false, index);
        let mut subset = 0u64;
        loop {
            table[filled] = slide(Axis::Diagonal, square, subset) | slide(Axis::AntiDiagonal, square, subset);
            filled += 1;
            subset = subset.wrapping_sub(mask) & mask;
            if subset == 0 {
                break;
            }
        }
        index += 1;
    }
}

// The compiler interprets this, so the inner loop is kept to a minimum. A rook's index has three parts: from the low
// bits up, the file below it, its rank, and the file above it.
const fn fill_rook_attacks(table: &mut [u64]) {
    let mut filled = 0;
    let mut square = 0;
    while square < 64 {
        let mask = blockers(true, square);
        let on_file = mask & MASKS[Axis::File as usize][square];
        let (files, file_count) = subsets(Axis::File, square, on_file);
        let (ranks, rank_count) = subsets(Axis::Rank, square, mask ^ on_file);
        let below_count = 1 << (on_file & ((1 << square) - 1)).count_ones();
        let mut file = 0;
        while file < file_count {
            let along_file = files[file];
            let mut index = filled + file % below_count + file / below_count * below_count * rank_count;
            let mut rest = ranks.split_at(rank_count).0;
            while let [along_rank, later @ ..] = rest {
                table[index] = along_file | *along_rank;
                index += below_count;
                rest = later;
            }
            file += 1;
        }
        filled += file_count * rank_count;
        square += 1;
    }
}
