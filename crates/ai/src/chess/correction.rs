//! Correction history: how far searches have found the static evaluation to be off in positions that are alike.

use rookroll_core::{Chess, Color, Position, Role};

use super::history::{apply_gravity, boxed};

pub(super) const LIMIT: i32 = 1_024;
const SLOT_BITS: u32 = 13;
const TABLES: usize = 4;

/// A position's place in each table.
#[derive(Clone, Copy)]
pub(super) struct Slots([usize; TABLES]);

impl Slots {
    /// By the pawns, by each side's other men, and by the last two moves.
    #[inline(always)]
    pub(super) fn of(position: &Chess, last_moves: [usize; 2]) -> Self {
        let board = position.board();
        let pawns = board.by_role(Role::Pawn);
        let keys = [
            pawns.0 ^ (pawns & board.by_color(Color::White)).0.rotate_left(29),
            (board.by_color(Color::White) - pawns).0,
            (board.by_color(Color::Black) - pawns).0,
            (last_moves[0] << 10 | last_moves[1]) as u64,
        ];
        let mut slots = [0; TABLES];
        for table in 0..TABLES {
            let hash = (keys[table] ^ keys[table] >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS);
            slots[table] = (2 * table + position.turn().index()) << SLOT_BITS | hash as usize;
        }
        Self(slots)
    }
}

pub(super) struct Corrections(Box<[i16; (2 * TABLES) << SLOT_BITS]>);

impl Corrections {
    pub(super) fn new() -> Self {
        Self(boxed(0))
    }

    pub(super) fn clear(&mut self) {
        self.0.fill(0);
    }

    /// The sum of the entries, each of which is within [`LIMIT`] of zero.
    #[inline(always)]
    pub(super) fn sum(&self, slots: Slots) -> i32 {
        slots.0.into_iter().map(|slot| i32::from(self.0[slot])).sum()
    }

    /// Learns that a search scored above the corrected evaluation, or below if the bonus is negative.
    #[inline(always)]
    pub(super) fn update(&mut self, slots: Slots, bonus: i32) {
        let bonus = bonus.clamp(-LIMIT / 4, LIMIT / 4);
        for slot in slots.0 {
            apply_gravity(&mut self.0[slot], bonus, LIMIT);
        }
    }
}
