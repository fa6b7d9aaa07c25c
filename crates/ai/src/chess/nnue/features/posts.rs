//! The squares from which a piece would attack some man of a set.
//!
//! Sliders' lines are filled for four sets at once (Kogge-Stone), which vector instructions do with no branch and no table.

use rookroll_core::Bitboard;

/// The squares that attack a target, and those that attack two.
#[derive(Clone, Copy)]
pub(super) struct Posts {
    pub(super) once: Bitboard,
    pub(super) twice: Bitboard,
}

impl Posts {
    /// From the squares that attack a target in each of two directions.
    #[inline(always)]
    pub(super) fn of(first: Bitboard, second: Bitboard) -> Self {
        Self { once: first | second, twice: first & second }
    }

    /// For a piece that moves in the directions of both.
    #[inline(always)]
    pub(super) fn join(self, other: Self) -> Self {
        Self { once: self.once | other.once, twice: self.twice | other.twice | self.once & other.once }
    }

    #[inline(always)]
    pub(super) fn of_knight(targets: Bitboard) -> Self {
        let one_file_off = Self::of(targets.west(), targets.east());
        let two_files_off = Self::of(targets.west().west(), targets.east().east());
        one_file_off.up_and_down(2).join(two_files_off.up_and_down(1))
    }

    #[inline(always)]
    fn up_and_down(self, ranks: u32) -> Self {
        let up = |squares: Bitboard| Bitboard(squares.0 << (8 * ranks));
        let down = |squares: Bitboard| Bitboard(squares.0 >> (8 * ranks));
        Self { once: up(self.once), twice: up(self.twice) }
            .join(Self { once: down(self.once), twice: down(self.twice) })
    }
}

const LANES: usize = 4;
const NOT_A_FILE: u64 = 0xfefe_fefe_fefe_fefe;
const NOT_H_FILE: u64 = 0x7f7f_7f7f_7f7f_7f7f;

/// A slider's posts for each of four sets of targets.
#[derive(Clone, Copy, Default)]
pub(super) struct Lines {
    once: [u64; LANES],
    twice: [u64; LANES],
}

impl Lines {
    #[inline(always)]
    pub(super) fn straight(targets: &[Bitboard; LANES], occupied: Bitboard) -> Self {
        let mut lines = Self::default();
        lines.fill::<8>(targets, occupied, !0);
        lines.fill::<-8>(targets, occupied, !0);
        lines.fill::<1>(targets, occupied, NOT_A_FILE);
        lines.fill::<-1>(targets, occupied, NOT_H_FILE);
        lines
    }

    #[inline(always)]
    pub(super) fn diagonal(targets: &[Bitboard; LANES], occupied: Bitboard) -> Self {
        let mut lines = Self::default();
        lines.fill::<9>(targets, occupied, NOT_A_FILE);
        lines.fill::<-9>(targets, occupied, NOT_H_FILE);
        lines.fill::<7>(targets, occupied, NOT_H_FILE);
        lines.fill::<-7>(targets, occupied, NOT_A_FILE);
        lines
    }

    #[inline(always)]
    pub(super) fn posts(&self, lane: usize) -> Posts {
        Posts { once: Bitboard(self.once[lane]), twice: Bitboard(self.twice[lane]) }
    }

    /// Adds one direction. A step that ends outside `landings` has left the board by its side.
    #[inline(always)]
    fn fill<const STEP: i32>(&mut self, targets: &[Bitboard; LANES], occupied: Bitboard, landings: u64) {
        let shift = |set: u64, steps: i32| if STEP > 0 { set << (STEP * steps) } else { set >> (-STEP * steps) };
        let one_open = landings & !occupied.0;
        let two_open = one_open & shift(one_open, 1);
        let four_open = two_open & shift(two_open, 2);
        for (lane, set) in targets.iter().enumerate() {
            let mut filled = set.0;
            filled |= one_open & shift(filled, 1);
            filled |= two_open & shift(filled, 2);
            filled |= four_open & shift(filled, 4);
            let posts = landings & shift(filled, 1);
            self.twice[lane] |= self.once[lane] & posts;
            self.once[lane] |= posts;
        }
    }
}

#[cfg(test)]
mod tests {
    use rookroll_core::{Square, attacks};

    use super::*;
    use crate::math::scramble;

    #[test]
    fn whole_sets_give_what_their_men_give_one_by_one() {
        for seed in 0..500 {
            let random = |draw: u64| Bitboard(scramble(8 * seed + draw));
            let occupied = random(0) & random(1);
            let targets = [2, 3, 4, 5].map(|draw| occupied & random(draw));
            for (lane, &set) in targets.iter().enumerate() {
                let check = |found: Posts, of_square: &dyn Fn(Square) -> Bitboard| {
                    let each = set.into_iter().map(|square| Posts::of(of_square(square), Bitboard::EMPTY));
                    let plain = each.fold(Posts::of(Bitboard::EMPTY, Bitboard::EMPTY), Posts::join);
                    assert_eq!((found.once, found.twice), (plain.once, plain.twice), "seed {seed}");
                };
                check(Posts::of_knight(set), &attacks::knight);
                check(Lines::diagonal(&targets, occupied).posts(lane), &|square| attacks::bishop(square, occupied));
                check(Lines::straight(&targets, occupied).posts(lane), &|square| attacks::rook(square, occupied));
            }
        }
    }
}
