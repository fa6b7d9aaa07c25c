//! The history heuristics: what a thread has learned about which moves are good.

use rookroll_core::{Bitboard, Chess, Color, Move, Position, Role};

const LIMIT: i32 = 16_384;
const PIECE_SQUARES: usize = 12 * 64;

/// What a quiet move's history depends on, beside the move.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub(super) color: Color,
    /// The [`piece_to`] of the last move and of the one before.
    pub(super) earlier: [usize; 2],
    /// The squares that the opponent attacks.
    pub(super) threatened: Bitboard,
}

/// A number for the piece that moves and the square that it moves to.
#[inline(always)]
pub(super) fn piece_to(color: Color, mv: Move) -> usize {
    (color.index() * 6 + mv.role().index()) * 64 + mv.to().index()
}

pub(super) struct History {
    /// By colour, both squares, and whether each is attacked.
    butterfly: Vec<i16>,
    /// By the `piece_to` of an earlier move and of this one.
    continuation: Vec<i16>,
    /// By `piece_to` and victim.
    capture: Vec<i16>,
}

impl History {
    pub(super) fn new() -> Self {
        Self {
            butterfly: vec![0; 8 * 64 * 64],
            continuation: vec![0; PIECE_SQUARES * PIECE_SQUARES],
            capture: vec![0; PIECE_SQUARES * 6],
        }
    }

    #[inline(always)]
    pub(super) fn quiet(&self, context: &Context, mv: Move) -> i32 {
        let [last, before] = continuation_slots(context, mv);
        i32::from(self.butterfly[butterfly_slot(context, mv)])
            + i32::from(self.continuation[last])
            + i32::from(self.continuation[before])
    }

    #[inline(always)]
    pub(super) fn update_quiet(&mut self, context: &Context, mv: Move, bonus: i32) {
        apply_gravity(&mut self.butterfly[butterfly_slot(context, mv)], bonus, LIMIT);
        self.update_continuation(context, mv, bonus);
    }

    #[inline(always)]
    pub(super) fn update_continuation(&mut self, context: &Context, mv: Move, bonus: i32) {
        for slot in continuation_slots(context, mv) {
            apply_gravity(&mut self.continuation[slot], bonus, LIMIT);
        }
    }

    #[inline(always)]
    pub(super) fn capture(&self, position: &Chess, mv: Move) -> i32 {
        self.capture[capture_slot(position, mv)].into()
    }

    #[inline(always)]
    pub(super) fn update_capture(&mut self, position: &Chess, mv: Move, bonus: i32) {
        apply_gravity(&mut self.capture[capture_slot(position, mv)], bonus, LIMIT);
    }
}

#[inline(always)]
fn butterfly_slot(context: &Context, mv: Move) -> usize {
    let leaves_attack = usize::from(context.threatened.contains(mv.from()));
    let enters_attack = usize::from(context.threatened.contains(mv.to()));
    let table = context.color.index() * 4 + leaves_attack * 2 + enters_attack;
    (table * 64 + mv.from().index()) * 64 + mv.to().index()
}

#[inline(always)]
fn continuation_slots(context: &Context, mv: Move) -> [usize; 2] {
    let this = piece_to(context.color, mv);
    [context.earlier[0] * PIECE_SQUARES + this, context.earlier[1] * PIECE_SQUARES + this]
}

#[inline(always)]
fn capture_slot(position: &Chess, mv: Move) -> usize {
    piece_to(position.turn(), mv) * 6 + position.captured(mv).unwrap_or(Role::King).index()
}

/// Adds a bonus, which counts for less the nearer the entry is to the limit on that side.
#[inline(always)]
pub(super) fn apply_gravity(entry: &mut i16, bonus: i32, limit: i32) {
    *entry += (bonus - i32::from(*entry) * bonus.abs() / limit) as i16;
}
