//! A game in play, as a page shows it.

use std::time::Duration;

use rookroll_core::{Color, Reason};
use rookroll_render::caption;
use serde::{Deserialize, Serialize};

use super::{Offer, Phase, Play};
use crate::Participant;
use crate::view::BoardView;

/// All that players and watchers may see. It does not hold the seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct View {
    /// What the game is waiting for.
    pub phase: Phase,
    /// White and Black.
    pub seats: [Seat; 2],
    /// The event, the date, and the game with its rule.
    pub details: Vec<String>,
    /// The position.
    pub board: BoardView,
    /// The offer that waits for an answer.
    pub offer: Option<Offer>,
    /// The rule by which a draw can be claimed.
    pub claim: Option<Reason>,
    /// Whether the tutor is on.
    pub tutor: bool,
    /// How the game ended, as a sentence.
    pub ending: Option<String>,
}

/// One side of the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Seat {
    /// Who plays.
    pub player: Participant,
    /// The name in the record.
    pub name: String,
    /// The time left in milliseconds, if there are clocks.
    pub clock_ms: Option<u64>,
    /// Whether that clock runs.
    pub is_running: bool,
}

impl Play {
    /// The game as it stands.
    #[must_use]
    pub fn view(&self, now: Duration) -> View {
        let phase = self.phase();
        let seat = |color: Color| Seat {
            player: self.settings.players[color.index()].clone(),
            name: caption::player(&self.tree.tags, color),
            clock_ms: self.clocks.map(|clocks| clocks.left(color, now).as_millis().try_into().unwrap_or(u64::MAX)),
            is_running: self.clocks.is_some_and(|clocks| clocks.runner() == Some(color)),
        };
        View {
            phase,
            seats: Color::ALL.map(seat),
            details: caption::details(&self.tree),
            board: BoardView::new(&self.tree, self.end, self.turn(), phase == Phase::Human),
            offer: self.offer,
            claim: self.claimable_draw().filter(|_| phase != Phase::Over),
            tutor: self.settings.tutor,
            ending: self.ending(),
        }
    }
}
