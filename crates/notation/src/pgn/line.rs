//! The state of the line that is being read.

use rookroll_core::{Move, Outcome, Position};

use crate::AnyPosition;
use crate::read::findings::Span;

/// The main line or a variation, as far as it has been read.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub(super) position: AnyPosition,
    pub(super) last: Option<Played>,
    /// The `(` of a variation.
    pub(super) opening: Span,
}

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "dice"), allow(dead_code))]
pub(super) struct Played {
    pub(super) before: AnyPosition,
    pub(super) mv: Move,
    pub(super) span: Span,
    pub(super) has_rolls: bool,
}

/// Watches the main line for the draws that end a game by themselves.
#[derive(Debug, Default)]
pub(super) struct Draws {
    /// The positions since the last capture or pawn move, the current one apart.
    keys: Vec<u64>,
    /// The game has gone past a draw, so the board no longer decides its result.
    pub(super) passed: bool,
}

impl Draws {
    /// Called as a move is played from `position`. Gives the first draw that the game goes past.
    #[inline]
    pub(super) fn leave(&mut self, position: &AnyPosition, mv: Move) -> Option<Outcome> {
        if self.passed {
            return None;
        }
        let clock = position.halfmove_clock();
        if clock == 0 {
            self.keys.clear();
        }
        let suspect = match position.chess() {
            Some(chess) => {
                chess.is_insufficient_material() || (self.keys.len() >= 16 && self.repetitions(position) >= 5)
            }
            None => mv.is_pass(),
        };
        let outcome = if suspect || clock >= 150 { self.outcome(position) } else { None };
        self.passed = outcome.is_some();
        if position.chess().is_some() {
            self.keys.push(position.key());
        }
        outcome
    }

    pub(super) fn outcome(&self, position: &AnyPosition) -> Option<Outcome> {
        position.outcome_after(self.repetitions(position))
    }

    fn repetitions(&self, position: &AnyPosition) -> usize {
        let key = position.key();
        1 + self.keys.iter().filter(|&&earlier| earlier == key).count()
    }
}
