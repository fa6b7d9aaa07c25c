//! Small tables of how the pieces move.

/// By side, target and kind of move: the squares that lead there on an empty board. None lead a pawn to promotion.
pub(super) static REACH: [[[u64; 8]; 64]; 2] = {
    let mut table = [[[0; 8]; 64]; 2];
    let mut index = 0;
    while index < 2 * 64 * 64 {
        let (side, to, from) = (index / 4096, index / 64 % 64, index % 64);
        let (files, ranks) = (usize::abs_diff(to % 8, from % 8), usize::abs_diff(to / 8, from / 8));
        let (to_rank, from_rank) = if side == 0 { (to / 8, from / 8) } else { (7 - to / 8, 7 - from / 8) };
        let (steps, diagonal) = (to_rank == from_rank + 1 && to_rank < 7, files == ranks && files > 0);
        let straight = (files == 0) != (ranks == 0);
        let pushes = files == 0 && (steps || (from_rank == 1 && to_rank == 3));
        let near = (diagonal || straight) && files < 2 && ranks < 2;
        let kinds = [pushes, files * ranks == 2, diagonal, straight, diagonal || straight, near, steps && diagonal];
        let mut kind = 0;
        while kind < kinds.len() {
            table[side][to][kind] |= (kinds[kind] as u64) << from;
            kind += 1;
        }
        index += 1;
    }
    table
};

/// The squares between a target and a piece, counted from the target. See [`between`].
static BETWEEN: [u64; 256] = {
    let mut table = [0; 256];
    let mut index = 0;
    while index < 8 * 7 {
        let ((files, ranks), distance) = (DIRECTIONS[index / 7], index as i32 % 7 + 1);
        let mut step = 1;
        while step < distance {
            table[((files + 16 * ranks) * distance) as u8 as usize] |= 1 << (((files + 8 * ranks) * step) & 63);
            step += 1;
        }
        index += 1;
    }
    table
};

/// The squares between two on a line, rotated right by `to`. With ranks 16 apart, a difference tells the direction.
#[inline(always)]
pub(super) fn between(to: u32, from: u32) -> u64 {
    BETWEEN[usize::from((from + (from & 56)).wrapping_sub(to + (to & 56)) as u8)]
}

/// Files and ranks. Four lead to higher squares and four to lower; in each four, the diagonals come first.
const DIRECTIONS: [(i32, i32); 8] = [(1, 1), (-1, 1), (0, 1), (1, 0), (-1, -1), (1, -1), (0, -1), (-1, 0)];

/// From where a square can be attacked.
#[derive(Clone, Copy)]
#[repr(C, align(128))]
pub(super) struct Approaches {
    /// The rays in the order of [`DIRECTIONS`].
    pub(super) rays: [[u64; 4]; 2],
    /// In the third and the fourth place, where knights and pawns attack it.
    pub(super) leaps: [u64; 4],
    /// Where a king attacks it.
    pub(super) ring: u64,
}

/// By the side that attacks, and the square.
pub(super) static APPROACHES: [[Approaches; 64]; 2] = {
    const fn bit(square: usize, files: i32, ranks: i32) -> u64 {
        let (file, rank) = (square as i32 % 8 + files, square as i32 / 8 + ranks);
        if file & !7 == 0 && rank & !7 == 0 { 1 << (8 * rank + file) } else { 0 }
    }
    let mut table = [[Approaches { rays: [[0; 4]; 2], leaps: [0; 4], ring: 0 }; 64]; 2];
    let mut index = 0;
    while index < 2 * 64 * 8 * 7 {
        let (side, square, direction) = (index / (64 * 56), index / 56 % 64, index / 7 % 8);
        let ((files, ranks), distance) = (DIRECTIONS[direction], index as i32 % 7 + 1);
        let (entry, behind) = (&mut table[side][square], if side == 0 { -1 } else { 1 });
        entry.rays[direction / 4][direction % 4] |= bit(square, files * distance, ranks * distance);
        entry.leaps = [0, 0, REACH[side][square][1], bit(square, -1, behind) | bit(square, 1, behind)];
        entry.ring = REACH[side][square][5];
        index += 1;
    }
    table
};
