//! What a thread has learned about which moves are good.

use rookroll_core::{Chess, Color, Move, Position, Role};

const LIMIT: i32 = 16_384;
/// A piece and the square that it moves to.
const ARRIVALS: usize = 12 * 64;

/// The last two moves, as arrivals.
pub(super) type Context = [usize; 2];

#[inline(always)]
pub(super) fn arrival(color: Color, mv: Move) -> usize {
    (color.index() * 6 + mv.role().index()) * 64 + mv.to().index()
}

#[derive(Clone)]
pub(super) struct History {
    /// By colour and both squares.
    quiet: Vec<i16>,
    /// By an earlier arrival and this one.
    follow_up: Vec<i16>,
    /// By arrival and victim.
    capture: Vec<i16>,
}

impl History {
    pub(super) fn new() -> Self {
        let (quiet, follow_up) = (vec![0; 2 * 64 * 64], vec![0; ARRIVALS * ARRIVALS]);
        Self { quiet, follow_up, capture: vec![0; ARRIVALS * 6] }
    }

    #[inline(always)]
    fn quiet_slots(color: Color, mv: Move, context: Context) -> (usize, Context) {
        let (squares, arrival) = (mv.from().index() * 64 + mv.to().index(), arrival(color, mv));
        (color.index() * 64 * 64 + squares, [context[0] * ARRIVALS + arrival, context[1] * ARRIVALS + arrival])
    }

    #[inline(always)]
    pub(super) fn quiet(&self, color: Color, mv: Move, context: Context) -> i32 {
        let (plain, [last, before]) = Self::quiet_slots(color, mv, context);
        i32::from(self.quiet[plain]) + i32::from(self.follow_up[last]) + i32::from(self.follow_up[before])
    }

    #[inline(always)]
    pub(super) fn reward_quiet(&mut self, color: Color, mv: Move, context: Context, bonus: i32) {
        let (plain, [last, before]) = Self::quiet_slots(color, mv, context);
        nudge(&mut self.quiet[plain], bonus);
        nudge(&mut self.follow_up[last], bonus);
        nudge(&mut self.follow_up[before], bonus);
    }

    #[inline(always)]
    fn capture_slot(position: &Chess, mv: Move) -> usize {
        arrival(position.turn(), mv) * 6 + position.captured(mv).unwrap_or(Role::King).index()
    }

    #[inline(always)]
    pub(super) fn capture(&self, position: &Chess, mv: Move) -> i32 {
        self.capture[Self::capture_slot(position, mv)].into()
    }

    #[inline(always)]
    pub(super) fn reward_capture(&mut self, position: &Chess, mv: Move, bonus: i32) {
        nudge(&mut self.capture[Self::capture_slot(position, mv)], bonus);
    }
}

/// The nearer a count is to the limit, the less a bonus moves it that way.
#[inline(always)]
fn nudge(count: &mut i16, bonus: i32) {
    *count += (bonus - i32::from(*count) * bonus.abs() / LIMIT) as i16;
}
