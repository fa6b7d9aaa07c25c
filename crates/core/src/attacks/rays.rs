//! Tables that do not depend on what stands on the board.

use crate::Square;

/// Steps as (files, ranks).
type Steps<'a> = &'a [(i8, i8)];

const DIAGONAL: Steps = &[(1, 1), (-1, -1), (1, -1), (-1, 1)];
const STRAIGHT: Steps = &[(1, 0), (-1, 0), (0, 1), (0, -1)];
const AROUND: Steps = &[(1, 1), (-1, -1), (1, -1), (-1, 1), (1, 0), (-1, 0), (0, 1), (0, -1)];
const JUMPS: Steps = &[(1, 2), (-1, 2), (1, -2), (-1, -2), (2, 1), (-2, 1), (2, -1), (-2, -1)];

const KING: [u64; 64] = table(AROUND, 1);
const KNIGHT: [u64; 64] = table(JUMPS, 1);
const BISHOP: [u64; 64] = table(DIAGONAL, 7);
const ROOK: [u64; 64] = table(STRAIGHT, 7);

/// By role, with a white pawn first and a black one last.
pub(super) static UNBLOCKED: [[u64; 64]; 7] =
    [table(&[(1, 1), (-1, 1)], 1), KNIGHT, BISHOP, ROOK, table(AROUND, 7), KING, table(&[(1, -1), (-1, -1)], 1)];
pub(super) static BETWEEN: [[u64; 64]; 64] = pairs(false);
pub(super) static LINE: [[u64; 64]; 64] = pairs(true);
pub(super) static KING_ZONES: [[u64; 64]; 3] = [zones(&KNIGHT), zones(&BISHOP), zones(&ROOK)];
/// As [`KING_ZONES`], by colour, for the squares that a king may cross as it castles.
pub(super) const CASTLING_ZONES: [[u64; 3]; 2] = {
    const FILES_B_TO_G: u64 = 0x7e;
    const fn on_rank(rank: u32) -> [u64; 3] {
        let squares = FILES_B_TO_G << (8 * rank);
        [zone(&KNIGHT, squares), zone(&BISHOP, squares), zone(&ROOK, squares)]
    }
    [on_rank(0), on_rank(7)]
};

/// The squares reached from each square by repeating one of the steps up to `range` times.
pub(super) const fn table(steps: Steps, range: i8) -> [u64; 64] {
    let mut table = [0; 64];
    let mut i = 0;
    while i < 64 * steps.len() {
        let from = i % 64;
        let (files, ranks) = steps[i / 64];
        let mut count = 1;
        while count <= range {
            let Some(to) = Square::wrapping(from as u32).offset(files * count, ranks * count) else { break };
            table[from] |= 1 << to as u8;
            count += 1;
        }
        i += 1;
    }
    table
}

const fn pairs(whole_line: bool) -> [[u64; 64]; 64] {
    let mut pairs = [[0; 64]; 64];
    let mut direction = 0;
    while direction < AROUND.len() {
        // Opposite steps are neighbours in `AROUND`.
        let ahead = table(&[AROUND[direction]], 7);
        let behind = table(&[AROUND[direction ^ 1]], 7);
        let mut from = 0;
        while from < 64 {
            let mut targets = ahead[from];
            while targets != 0 {
                let to = targets.trailing_zeros() as usize;
                pairs[from][to] = if whole_line { ahead[from] | behind[to] } else { ahead[from] & behind[to] };
                targets &= targets - 1;
            }
            from += 1;
        }
        direction += 1;
    }
    pairs
}

const fn zones(reach: &[u64; 64]) -> [u64; 64] {
    let mut zones = [0; 64];
    let mut king = 0;
    while king < 64 {
        zones[king] = zone(reach, KING[king]);
        king += 1;
    }
    zones
}

/// From where a piece with this reach could attack any of the squares.
const fn zone(reach: &[u64; 64], mut squares: u64) -> u64 {
    let mut zone = 0;
    while squares != 0 {
        zone |= reach[squares.trailing_zeros() as usize];
        squares &= squares - 1;
    }
    zone
}

/// From where a square can be attacked: the rays that lead to higher squares and those that lead to lower, each as two
/// diagonals, a file and a rank; then for White and for Black the leaps of a pawn, a knight, nothing and a king.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Approaches([[u64; 4]; 4]);

#[cfg(target_arch = "x86_64")]
pub(crate) static APPROACHES: [Approaches; 64] = {
    let directions = [(1, 1), (-1, 1), (0, 1), (1, 0), (-1, -1), (1, -1), (0, -1), (-1, 0)];
    let mut approaches = [Approaches([[0; 4]; 4]); 64];
    let mut direction = 0;
    while direction < 8 {
        let along = table(&[directions[direction]], 7);
        let mut square = 0;
        while square < 64 {
            let Approaches(sets) = &mut approaches[square];
            sets[direction / 4][direction % 4] = along[square];
            sets[2] = [UNBLOCKED[6][square], KNIGHT[square], 0, KING[square]];
            sets[3] = [UNBLOCKED[0][square], KNIGHT[square], 0, KING[square]];
            square += 1;
        }
        direction += 1;
    }
    approaches
};
