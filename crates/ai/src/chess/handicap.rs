//! Playing to a rating, with the faults of a person: thinking briefly, overlooking moves, and misjudging them.

use rookroll_core::cpu::Cpu;
use rookroll_core::{Chess, Game, Move, Position, Role};

use super::evaluation::mop_up;
use super::worker::Worker;
use crate::Rating;
use crate::math::{noise, scramble};

/// The faults of one rating.
#[derive(Clone, Copy, Debug)]
struct Faults {
    /// No new depth starts after so many nodes.
    nodes: f32,
    /// The deviation of the error in judging a move, in centipawns.
    error: f32,
    /// The chance of overlooking a move that is as hard to see as most.
    blindness: f32,
}

/// From the least rating up, in steps of [`STEP`].
const LADDER: [Faults; 11] = [
    Faults { nodes: 0.0, error: 200.0, blindness: 0.85 },
    Faults { nodes: 0.0, error: 135.0, blindness: 0.6 },
    Faults { nodes: 0.0, error: 96.0, blindness: 0.38 },
    Faults { nodes: 110.0, error: 70.0, blindness: 0.235 },
    Faults { nodes: 200.0, error: 53.0, blindness: 0.155 },
    Faults { nodes: 400.0, error: 38.0, blindness: 0.09 },
    Faults { nodes: 820.0, error: 28.0, blindness: 0.054 },
    Faults { nodes: 1_650.0, error: 21.0, blindness: 0.028 },
    Faults { nodes: 3_100.0, error: 17.5, blindness: 0.015 },
    Faults { nodes: 6_000.0, error: 15.5, blindness: 0.008 },
    Faults { nodes: 12_500.0, error: 13.0, blindness: 0.004 },
];
const STEP: u16 = 200;

impl Faults {
    fn of(rating: Rating) -> Self {
        let above_least = rating.get() - Rating::MIN.get();
        let below = LADDER[usize::from(above_least / STEP)];
        let above = LADDER[usize::from(above_least.div_ceil(STEP))];
        let between = |low: f32, high: f32| low + (high - low) * f32::from(above_least % STEP) / f32::from(STEP);
        Self {
            nodes: between(below.nodes, above.nodes),
            error: between(below.error, above.error),
            blindness: between(below.blindness, above.blindness),
        }
    }
}

/// The faults as they fall on one turn.
pub(super) struct Handicap {
    faults: Faults,
    /// Picks the errors and the moves that are overlooked.
    pub(super) salt: u64,
    /// The mover's own last move.
    last_move: Option<Move>,
}

impl Handicap {
    pub(super) fn new(rating: Rating, seed: u64, game: &Game<Chess>) -> Self {
        let mut faults = Faults::of(rating);
        if mop_up(game.position().board()).is_some() {
            // People learn to mate a bare king early, and the steps towards it are smaller than the usual error.
            faults.error /= 6.0;
            faults.blindness /= 6.0;
            faults.nodes = faults.nodes.max(400.0);
        }
        let salt = scramble(seed ^ (game.moves().len() as u64) << 40) ^ game.position().key();
        Self { faults, salt, last_move: game.moves().iter().rev().nth(1).copied() }
    }

    /// Even the weakest player asks what the answer to a move will be.
    pub(super) fn is_done(&self, depth: u32, nodes: u64) -> bool {
        depth >= 2 && nodes as f32 >= self.faults.nodes
    }

    /// How many centipawns too well the player thinks of a move: by chance, and by its appeal.
    pub(super) fn bias(&self, position: &Chess, mv: Move) -> i32 {
        (self.faults.error * (noise(self.salt ^ u64::from(mv.to_bits())) + self.appeal(position, mv))) as i32
    }

    /// People are drawn to captures, checks and development, and seldom retreat, dither or walk their king.
    fn appeal(&self, position: &Chess, mv: Move) -> f32 {
        let board = position.board();
        let advance = advance(position, mv);
        let is_opening = position.fullmove_number() <= 12 && board.occupied().len() >= 26;
        let is_capture = position.captured(mv).is_some();
        let is_minor = matches!(mv.role(), Role::Knight | Role::Bishop);
        let leaves_home = mv.from().rank().relative_to(position.turn()).index() == 0;
        let files_from_edge = mv.to().file().index().min(7 - mv.to().file().index());
        let is_quiet_opening = is_opening && !is_capture && !mv.is_castle();
        let habits = [
            (is_capture, 0.9),
            (position.after_unchecked(mv).is_check(), 0.6),
            (mv.is_castle(), 1.5),
            (advance < 0 && !is_capture, -0.6),
            (self.last_move.is_some_and(|last| last.to() == mv.from() && last.from() == mv.to()), -1.0),
            (mv.role() == Role::King && !mv.is_castle() && !is_capture && board.occupied().len() > 16, -1.5),
            (mv.promotion().is_some_and(|role| role != Role::Queen), -4.0),
            (is_quiet_opening && is_minor && leaves_home, 0.8),
            (is_quiet_opening && mv.role() == Role::Pawn && files_from_edge == 3, 1.0),
            (is_quiet_opening && mv.role() == Role::Pawn && files_from_edge < 2, -0.6),
            (is_quiet_opening && is_minor && files_from_edge == 0, -1.8),
            (is_quiet_opening && mv.role() == Role::Rook, -1.2),
        ];
        habits.into_iter().filter(|&(applies, _)| applies).map(|(_, appeal)| appeal).sum()
    }

    /// A move that is overlooked is overlooked wherever it comes up in this turn's search. Long moves, backward moves
    /// and knights' moves are the hardest to see, and taking the piece that has just moved the easiest.
    #[inline(never)]
    fn overlooks(&self, position: &Chess, mv: Move, last: Move) -> bool {
        let mut difficulty = 0.6;
        for (applies, more) in [
            (mv.from().distance(mv.to()) >= 3, 0.5),
            (advance(position, mv) < 0, 0.5),
            (mv.role() == Role::Knight, 0.3),
            (position.captured(mv).is_none(), 0.2),
        ] {
            difficulty += if applies { more } else { 0.0 };
        }
        if mv.to() == last.to() {
            difficulty *= 0.3;
        }
        let chance = scramble(!self.salt ^ u64::from(mv.to_bits())) as u16;
        f32::from(chance) < 65_536.0 * difficulty * self.faults.blindness
    }
}

/// The ranks that a move gains.
fn advance(position: &Chess, mv: Move) -> i32 {
    position.turn().pick(1, -1) * (mv.to().rank().index() as i32 - mv.from().rank().index() as i32)
}

impl<C: Cpu> Worker<'_, C> {
    /// Whether a move below the root goes unseen. An answer to check never does, or there would be false mates.
    #[inline(always)]
    pub(super) fn overlooks(&self, position: &Chess, mv: Move, ply: usize) -> bool {
        let Some(handicap) = self.shared.handicap else { return false };
        !self.frames[ply].in_check && handicap.overlooks(position, mv, self.frames[ply - 1].mv)
    }
}
