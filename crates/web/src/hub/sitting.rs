//! A game in play with all that lasts of it, and its way into the library and out again.

use std::time::Duration;

use rookroll_core::Color;
use rookroll_library::{Game, GameId, Invitation, Library, Seat};
use rookroll_notation::GameTree;
use rookroll_session::play::{Phase, Play, Settings};
use serde::{Deserialize, Serialize};

use crate::Error;

type Failure = rookroll_library::Error;

/// A running clock is saved each time that it has lost this part of its time, within these bounds.
const CLOCK_PARTS: u32 = 60;
const CLOCK_SAVES: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(30)];
/// How late a host may wake the hub.
const LATENESS: Duration = Duration::from_millis(250);

#[derive(Clone, Debug)]
pub(super) struct Sitting {
    pub(super) play: Play,
    pub(super) invitation: Option<Invitation>,
    pub(super) state: State,
    dice: Dice,
    /// The library's revision of the game.
    pub(super) revision: u64,
    /// What the library has, unless it is known to be behind: the revision of `play`, and the state.
    saved: Option<(u64, State)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Dice {
    Fresh,
    /// Whoever has this seed knows the rolls to come, so only the seat holds it.
    Secret(u64),
    /// The player chose the seed in the terminal, and the record shows it.
    Open,
}

/// What the record does not say. It is stored, so a field that is added needs a default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct State {
    /// Whether White and Black have been at the table.
    pub(super) has_come: [bool; 2],
    /// Who has asked for another game.
    pub(super) rematch: Option<Color>,
    /// How many games of its series came before it.
    pub(super) games_before: u32,
    /// What this game's White and Black scored in those.
    pub(super) points_before: [f32; 2],
    /// The rematch.
    pub(super) next: Option<GameId>,
    /// While a clock runs: when it was saved, and when it is next saved, in milliseconds since 1970. After a crash the
    /// player is charged up to the latter, and so neither gains time nor pays for all the time without a hub.
    clock: Option<[u64; 2]>,
}

impl Sitting {
    pub(super) fn new(play: Play, invitation: Option<Invitation>) -> Self {
        Self { play, invitation, dice: Dice::Fresh, state: State::default(), revision: 0, saved: None }
    }

    pub(super) fn load(library: &Library, game: &Game, random: u64, now: Duration) -> Result<Self, Error> {
        let tree = game.record();
        let seat = library.seat(game.id)?;
        let state = seat.as_ref().map(State::of).unwrap_or_default();
        let Seat { seed, invitation, .. } = seat.unwrap_or_default();
        let dice = seed.map_or(if tree.tags.get("Seed").is_some() { Dice::Open } else { Dice::Fresh }, Dice::Secret);
        let settings =
            seed.map_or_else(|| Settings::fresh(random), Settings::new).resumed(&tree).map_err(Error::unreadable)?;
        let spent = state.clock.map(|clock| clock.map(Duration::from_millis));
        let spent = spent.map(|[saved, due]| now.min(due + LATENESS).saturating_sub(saved)).unwrap_or_default();
        let kept_text = tree.to_string();
        let play = Play::new(tree, settings, now.saturating_sub(spent));
        let mut sitting = Self { play, invitation, dice, state, revision: game.revision, saved: None };
        if sitting.record().to_string() == kept_text {
            sitting.mark_saved();
        }
        Ok(sitting)
    }

    /// Keeps it as a new game.
    pub(super) fn add(&mut self, library: &mut Library) -> Result<GameId, Failure> {
        let id = library.add_played(&self.record(), &self.seat())?;
        self.mark_saved();
        Ok(id)
    }

    /// After a failure it has to be put back as it was. `goes_on` says whether a clock that runs will go on running.
    pub(super) fn save(
        &mut self,
        library: &mut Library,
        id: GameId,
        now: Duration,
        goes_on: bool,
    ) -> Result<(), Failure> {
        self.play.note_clock(now);
        let left = self.running_clock(now).filter(|_| goes_on);
        let due = left.map(|left| now + (left / CLOCK_PARTS).clamp(CLOCK_SAVES[0], CLOCK_SAVES[1]));
        self.state.clock = due.map(|due| [now, due].map(|moment| moment.as_millis() as u64));
        self.revision = library.update_played(id, self.revision, &self.record(), &self.seat())?;
        self.mark_saved();
        Ok(())
    }

    pub(super) fn needs_saving(&self, now: Duration) -> bool {
        let is_saved = |(revision, state): &(u64, State)| *revision == self.play.revision() && *state == self.state;
        let has_clock_changed = self.running_clock(now).is_some() != self.state.clock.is_some();
        !self.saved.as_ref().is_some_and(is_saved)
            || has_clock_changed
            || self.next_save().is_some_and(|due| due <= now)
    }

    /// When the running clock has to be saved.
    pub(super) fn next_save(&self) -> Option<Duration> {
        self.state.clock.map(|[_, due]| Duration::from_millis(due))
    }

    /// The time of the side to move, if its clock runs.
    pub(super) fn running_clock(&self, now: Duration) -> Option<Duration> {
        Some(self.play.clocks(now)?[self.play.running_clock()?.index()])
    }

    pub(super) fn is_over(&self) -> bool {
        self.play.phase() == Phase::Over
    }

    /// Of this game's White and Black, in the series so far.
    pub(super) fn points(&self) -> [f32; 2] {
        let [white, black] = self.state.points_before;
        self.play.record().result().score().map_or([white, black], |score| [white + score, black + 1.0 - score])
    }

    fn mark_saved(&mut self) {
        self.saved = Some((self.play.revision(), self.state.clone()));
    }

    fn record(&self) -> GameTree {
        let mut record = self.play.record().clone();
        if self.dice != Dice::Open {
            record.tags.remove("Seed");
        }
        record
    }

    fn seat(&self) -> Seat {
        Seat {
            seed: if let Dice::Secret(seed) = self.dice { Some(seed) } else { None },
            invitation: self.invitation.clone(),
            state: serde_json::to_value(&self.state).unwrap_or_default(),
        }
    }
}

impl State {
    /// A game from before there was a library, or from the terminal, has no state.
    pub(super) fn of(seat: &Seat) -> Self {
        Self::deserialize(&seat.state).unwrap_or_else(|_| {
            let has_come = |color| seat.invitation.as_ref().is_none_or(|own| own.has_joined || own.guest_side != color);
            Self { has_come: Color::ALL.map(has_come), ..Self::default() }
        })
    }
}
