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

/// A quiet move's histories as one number.
#[inline(always)]
pub(super) fn total([butterfly, last, before]: [i16; 3]) -> i32 {
    i32::from(butterfly) + i32::from(last) + i32::from(before)
}

pub(super) struct History {
    /// By colour, both squares, and whether each is attacked.
    butterfly: Box<[[[i16; 64 * 64]; 4]; 2]>,
    /// By the `piece_to` of an earlier move and of this one.
    continuation: Box<[[i16; PIECE_SQUARES]; PIECE_SQUARES]>,
    /// By `piece_to` and victim.
    capture: Box<[[i16; 6]; PIECE_SQUARES]>,
}

impl History {
    pub(super) fn new() -> Self {
        Self { butterfly: boxed([[0; 64 * 64]; 4]), continuation: boxed([0; PIECE_SQUARES]), capture: boxed([0; 6]) }
    }

    pub(super) fn clear(&mut self) {
        self.butterfly.as_flattened_mut().as_flattened_mut().fill(0);
        self.continuation.as_flattened_mut().fill(0);
        self.capture.as_flattened_mut().fill(0);
    }

    /// Gives the three histories of any quiet move in this context. What they share is looked up once.
    #[inline(always)]
    pub(super) fn quiet(&self, context: &Context) -> impl Fn(Move) -> [i16; 3] + use<'_> {
        let Context { color, earlier, threatened } = *context;
        let butterfly = &self.butterfly[color.index()];
        let last = &self.continuation[earlier[0]];
        let before = &self.continuation[earlier[1]];
        #[inline(always)]
        move |mv| {
            let this = piece_to(color, mv);
            [butterfly[exposure(threatened, mv)][from_to(mv)], last[this], before[this]]
        }
    }

    #[inline(always)]
    pub(super) fn update_quiet(&mut self, context: &Context, mv: Move, bonus: i32) {
        self.update_butterfly(context, mv, bonus);
        self.update_continuation(context, mv, bonus);
    }

    #[inline(always)]
    pub(super) fn update_butterfly(&mut self, context: &Context, mv: Move, bonus: i32) {
        let table = &mut self.butterfly[context.color.index()][exposure(context.threatened, mv)];
        apply_gravity(&mut table[from_to(mv)], bonus, LIMIT);
    }

    #[inline(always)]
    pub(super) fn update_continuation(&mut self, context: &Context, mv: Move, bonus: i32) {
        for earlier in context.earlier {
            apply_gravity(&mut self.continuation[earlier][piece_to(context.color, mv)], bonus, LIMIT);
        }
    }

    #[inline(always)]
    pub(super) fn capture(&self, position: &Chess, mv: Move) -> i32 {
        self.capture[piece_to(position.turn(), mv)][victim(position, mv)].into()
    }

    #[inline(always)]
    pub(super) fn update_capture(&mut self, position: &Chess, mv: Move, bonus: i32) {
        apply_gravity(&mut self.capture[piece_to(position.turn(), mv)][victim(position, mv)], bonus, LIMIT);
    }
}

/// An array that is made on the heap, since it would not fit a small stack.
pub(super) fn boxed<T: Clone, const N: usize>(element: T) -> Box<[T; N]> {
    vec![element; N].try_into().unwrap_or_else(|_| unreachable!("the vector has N elements"))
}

#[inline(always)]
fn exposure(threatened: Bitboard, mv: Move) -> usize {
    let leaves_attack = usize::from(threatened.contains(mv.from()));
    let enters_attack = usize::from(threatened.contains(mv.to()));
    leaves_attack * 2 + enters_attack
}

#[inline(always)]
fn from_to(mv: Move) -> usize {
    mv.from().index() * 64 + mv.to().index()
}

#[inline(always)]
fn victim(position: &Chess, mv: Move) -> usize {
    position.captured(mv).unwrap_or(Role::King).index()
}

/// Adds a bonus, which counts for less the nearer the entry is to the limit on that side.
#[inline(always)]
pub(super) fn apply_gravity(entry: &mut i16, bonus: i32, limit: i32) {
    *entry += (bonus - i32::from(*entry) * bonus.abs() / limit) as i16;
}
