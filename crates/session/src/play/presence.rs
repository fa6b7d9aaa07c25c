//! Players on other devices, who come late or leave.

use std::time::Duration;

use rookroll_core::{Color, Outcome, Position, Reason};
use serde::{Deserialize, Serialize};

use super::{Phase, Play};
use crate::Refusal;
use crate::termination::{self, ABANDONED};

/// How long a player may be away on their own turn.
const GRACE: Duration = Duration::from_secs(60);

/// Whether a player is at the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Presence {
    /// The player has not come yet, so no clock runs.
    Awaited,
    /// The player is there, as both are at first.
    Here,
    /// The player has left. After a minute of their own turn, the other side may claim the game.
    Away,
}

impl Play {
    /// Says whether a player is there. The record does not keep it.
    pub fn set_presence(&mut self, color: Color, presence: Presence, now: Duration) {
        if self.presence[color.index()].0 != presence {
            self.presence[color.index()] = (presence, now);
            self.run_clocks(now);
        }
    }

    /// Time away counts only on a player's own turn.
    pub(super) fn count_absence_from(&mut self, color: Color, now: Duration) {
        self.presence[color.index()].1 = now;
    }

    /// How long a player who has left still has. A game that can be aborted cannot be claimed.
    pub(super) fn time_to_return(&self, color: Color, now: Duration) -> Option<Duration> {
        let (presence, since) = self.presence[color.index()];
        let is_due = self.position().turn() == color && self.phase() != Phase::Over;
        (presence == Presence::Away && is_due && !self.may_abort())
            .then(|| GRACE.saturating_sub(now.saturating_sub(since)))
    }

    pub(super) fn claim_absence(&mut self, claimant: Color, as_draw: bool, now: Duration) -> Result<(), Refusal> {
        if self.time_to_return(!claimant, now) != Some(Duration::ZERO) {
            return Err(Refusal::NotAbsent);
        }
        let outcome = if as_draw {
            Outcome::draw(Reason::Forfeit)
        } else {
            self.position().outcome_against(!claimant, Reason::Forfeit)
        };
        termination::record(&mut self.tree, outcome);
        self.tree.tags.set("Termination", ABANDONED);
        self.announce(outcome);
        Ok(())
    }
}
