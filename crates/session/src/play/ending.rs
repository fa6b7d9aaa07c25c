//! Ending a game: by a claim, by aborting it, and in the record.

use std::time::Duration;

use rookroll_core::{Color, Move, Outcome, Position, Reason};
use rookroll_notation::{AnyPosition, GameResult};
use rookroll_render::caption;

use super::{Event, Phase, Play};
use crate::Refusal;
use crate::termination::{self, ABANDONED};

impl Play {
    /// The rule by which a draw can be claimed.
    #[must_use]
    pub fn claimable_draw(&self) -> Option<Reason> {
        self.position().claimable_draw_after(self.tree.repetitions(self.end))
    }

    /// How the game ended, as a sentence with the result.
    #[must_use]
    pub fn ending(&self) -> Option<String> {
        let result = self.tree.result();
        let words = match (termination::is_abandoned(&self.tree), result.winner()) {
            (true, _) if result == GameResult::Unknown => return Some(Event::Aborted.to_string()),
            (true, Some(winner)) => format!("{winner} wins, as {} has left", !winner),
            (true, None) => "Draw, as a player has left".to_owned(),
            (false, _) => caption::ending(&self.tree).filter(|_| self.phase() == Phase::Over)?,
        };
        Some(format!("{words} ({result})."))
    }

    /// The turn's choices after which a draw could be claimed.
    pub(super) fn claiming_moves(&self) -> Vec<Move> {
        let rolled = self.turn().rolled();
        rolled.legal_moves().iter().copied().filter(|&mv| self.allows_claim(&rolled.after_unchecked(mv))).collect()
    }

    /// Whether a draw could be claimed in a position that comes next.
    fn allows_claim(&self, after: &AnyPosition) -> bool {
        let earlier = self.tree.ancestors(self.end).take(self.position().halfmove_clock() as usize + 1);
        let repetitions = 1 + earlier.filter(|&id| self.tree[id].position().key() == after.key()).count();
        after.claimable_draw_after(repetitions).is_some()
    }

    pub(super) fn claim_draw(&mut self) -> Result<(), Refusal> {
        if self.may_undo() {
            return Err(Refusal::WithinTurn);
        }
        self.declare(Outcome::draw(self.claimable_draw().ok_or(Refusal::NoClaim)?));
        Ok(())
    }

    pub(super) fn claim_draw_with(&mut self, seat: Option<Color>, text: &str, now: Duration) -> Result<(), Refusal> {
        self.check_may_move(seat)?;
        let moves = self.turn().read(text)?;
        let after = self.turn().after(&moves);
        if after.outcome().is_none() && !self.allows_claim(&after) {
            return self.claim_draw().map_err(|_| Refusal::NoClaimAfterMove);
        }
        moves.iter().try_for_each(|&mv| self.make_move(mv, now))?;
        if self.phase() == Phase::Over {
            return Ok(());
        }
        self.events.retain(|event| !matches!(event, Event::Rolled(_)));
        self.claim_draw()
    }

    pub(super) fn may_abort(&self) -> bool {
        !Color::ALL.into_iter().all(|color| self.has_moved(color))
    }

    pub(super) fn abort(&mut self) -> Result<(), Refusal> {
        if !self.may_abort() {
            return Err(Refusal::TooLateToAbort);
        }
        self.tree.tags.set("Termination", ABANDONED);
        self.close(Event::Aborted);
        Ok(())
    }

    pub(super) fn declare(&mut self, outcome: Outcome) {
        termination::record(&mut self.tree, outcome);
        self.announce(outcome);
    }

    /// Tells of an ending that the record has.
    pub(super) fn announce(&mut self, outcome: Outcome) {
        self.close(Event::Ended { outcome, text: self.ending().unwrap_or_default() });
    }

    fn close(&mut self, event: Event) {
        // No roll is to come, so the seed of fresh dice can be told.
        if self.is_repeatable {
            self.tree.tags.set("Seed", self.settings.seed.to_string());
        }
        self.offer = None;
        self.events.push(event);
        self.changed();
    }
}
