//! Slider attacks in one look-up, indexed by the PEXT instruction.

use super::lines::{Axis, MASKS, slide};
use crate::{Square, bitboard::A_FILE};

/// How to look up one square's attacks: `attacks[pext(occupied, blockers)]`.
pub(crate) struct Entry {
    /// The squares that can block. Those at the end of a ray hide nothing, so they are left out.
    pub(crate) blockers: u64,
    /// Exactly one element for each subset of `blockers`.
    pub(crate) attacks: &'static [u64],
}

pub(crate) static BISHOP: [Entry; 64] = entries(false, &BISHOP_ATTACKS);
pub(crate) static ROOK: [Entry; 64] = entries(true, &ROOK_ATTACKS);

static BISHOP_ATTACKS: [u64; 5_248] = bishop_attacks();
#[allow(long_running_const_eval)]
static ROOK_ATTACKS: [u64; 102_400] = rook_attacks();

const fn blockers(rook: bool, square: usize) -> u64 {
    let (inner_files, inner_ranks) = (!(A_FILE | A_FILE << 7), 0x00ff_ffff_ffff_ff00);
    if rook {
        MASKS[Axis::Rank as usize][square] & inner_files | MASKS[Axis::File as usize][square] & inner_ranks
    } else {
        (MASKS[Axis::Diagonal as usize][square] | MASKS[Axis::AntiDiagonal as usize][square])
            & inner_files
            & inner_ranks
    }
}

const fn entries(rook: bool, mut rest: &'static [u64]) -> [Entry; 64] {
    let mut entries = [const { Entry { blockers: 0, attacks: &[] } }; 64];
    let mut square = 0;
    while square < 64 {
        let blockers = blockers(rook, square);
        let (attacks, later) = rest.split_at(1 << blockers.count_ones());
        entries[square] = Entry { blockers, attacks };
        rest = later;
        square += 1;
    }
    entries
}

/// The attacks along `axis` for each subset of `mask`, in PEXT order, and how many there are.
const fn subsets(axis: Axis, square: usize, mask: u64) -> ([u64; 64], usize) {
    let (mut attacks, mut count, mut subset) = ([0; 64], 0, 0u64);
    loop {
        attacks[count] = slide(axis, Square::wrapping(square as u32), subset);
        count += 1;
        subset = subset.wrapping_sub(mask) & mask;
        if subset == 0 {
            return (attacks, count);
        }
    }
}

const fn bishop_attacks() -> [u64; 5_248] {
    let (mut table, mut filled, mut index) = ([0; 5_248], 0, 0);
    while index < 64 {
        let (square, mask, mut subset) = (Square::wrapping(index as u32), blockers(false, index), 0u64);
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
    table
}

// The compiler interprets this, so the inner loop is kept to a minimum. A rook's index has three parts: from the low
// bits up, the file below it, its rank, and the file above it.
const fn rook_attacks() -> [u64; 102_400] {
    let (mut table, mut filled, mut square) = ([0; 102_400], 0, 0);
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
    table
}
