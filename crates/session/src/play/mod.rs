//! A game in play: turns, dice, clocks, offers, take-backs, hints and the tutor.

mod actions;
mod ai;
mod clock;
mod ending;
mod message;
mod offers;
mod presence;
mod saved;
mod settings;
mod take_back;
mod view;

use std::time::Duration;

use rookroll_ai::Limits;
use rookroll_core::{Color, Move, Position};
use rookroll_dice::{SeededDice, Turn};
use rookroll_notation::{AnyPosition, GameResult, GameTree, NodeId};
use rookroll_render::caption;
use serde::{Deserialize, Serialize};

use self::ai::Request;
use self::clock::Clocks;
pub use self::message::{Action, Event, Offer};
pub use self::presence::Presence;
pub use self::saved::ResumeError;
pub use self::settings::Settings;
pub use self::view::{Allowed, Premove, Seat, View};
use crate::view::Choice;
use crate::{Participant, Refusal, Situation, Ticket, termination};

/// What the game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    /// A roll of the players' own dice.
    Roll,
    /// A person's move.
    Human,
    /// The answer to [`Play::question`].
    Ai,
    /// [`Action::Pass`]: the roll allows no move.
    Pass,
    /// Nothing.
    Over,
}

/// A game in play. Wherever a method takes `now`, that is the time since any start that stays the same.
#[derive(Clone, Debug)]
pub struct Play {
    /// The AI's effort for a move. The default is a million positions, or a share of its clock.
    pub limits: Option<Limits>,
    tree: GameTree,
    end: NodeId,
    settings: Settings,
    clocks: Option<Clocks>,
    /// The revision whose record tells the time of the side to move.
    clock_noted_at: u64,
    offer: Option<Offer>,
    /// Each side's, and since when it holds.
    presence: [(Presence, Duration); 2],
    /// Whether the seed has given every roll so far, and so would repeat the game.
    is_repeatable: bool,
    /// What a person is waiting to hear from the AI.
    request: Option<Request>,
    /// The ways to play this turn that the tutor has stopped.
    stopped: Vec<Turn>,
    /// The moves with which the AI means to finish its turn.
    plan: Vec<Move>,
    ticket: Ticket,
    revision: u64,
    /// What has happened in the call that is under way.
    events: Vec<Event>,
}

impl Play {
    /// Goes on from the end of a record's main line. For a saved game, take [`Settings::resumed`].
    ///
    /// A clock that runs does so from `now`. To count the time since a game was saved, give that moment.
    #[must_use]
    pub fn new(mut tree: GameTree, mut settings: Settings, now: Duration) -> Self {
        if tree.start().dice().is_none() || settings.own_dice {
            settings.fix_seed(settings.seed);
        }
        let is_between_people = settings.players.iter().all(|player| *player == Participant::Human);
        let offer = Offer::read(&tree.tags).filter(|_| is_between_people);
        // A finished game is only being looked at.
        if tree.result() == GameResult::Unknown {
            settings.write(&mut tree.tags);
        }
        let end = tree.end();
        let mut play = Self {
            limits: None,
            clocks: settings.time_control.map(|control| Clocks::resumed(control, &tree)),
            clock_noted_at: 0,
            is_repeatable: end == NodeId::ROOT && settings.rolls.is_empty(),
            tree,
            end,
            settings,
            offer,
            presence: [(Presence::Here, now); 2],
            request: None,
            stopped: Vec::new(),
            plan: Vec::new(),
            ticket: Ticket::default(),
            revision: 0,
            events: Vec::new(),
        };
        play.begin_turn();
        play.finish(now);
        play
    }

    /// The game with its settings in its tags. Written as PGN, it is the saved game.
    #[must_use]
    pub fn record(&self) -> &GameTree {
        &self.tree
    }

    /// A number that rises whenever the record changes, and so should be saved.
    #[must_use]
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The record's last move.
    #[must_use]
    pub fn end(&self) -> NodeId {
        self.end
    }

    /// How the game is played.
    #[must_use]
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The position, with this turn's rolls.
    #[must_use]
    pub fn turn(&self) -> Situation<'_> {
        Situation::at(&self.tree, self.end, &self.settings.rolls)
    }

    /// The position.
    #[must_use]
    pub fn position(&self) -> &AnyPosition {
        self.tree[self.end].position()
    }

    /// Whether a person plays that side.
    #[must_use]
    pub fn is_human(&self, color: Color) -> bool {
        self.settings.players[color.index()] == Participant::Human
    }

    /// What the game is waiting for.
    #[must_use]
    pub fn phase(&self) -> Phase {
        let turn = self.turn();
        if self.tree.result() != GameResult::Unknown || termination::is_abandoned(&self.tree) {
            Phase::Over
        } else if turn.awaits_roll() {
            Phase::Roll
        } else if *turn.choices() == [Move::PASS] {
            Phase::Pass
        } else if self.is_human(self.position().turn()) {
            Phase::Human
        } else {
            Phase::Ai
        }
    }

    /// Ends the game if the board says so. Otherwise keeps the rolls that were made, if they fit, or makes new ones.
    fn begin_turn(&mut self) {
        self.stopped.clear();
        self.plan.clear();
        let outcome = termination::on_the_board(&self.tree, self.end);
        if outcome.is_some() || self.turn().check_rolls().is_err() {
            self.settings.rolls.clear();
        }
        match (self.phase(), outcome, self.position().dice()) {
            (Phase::Over, ..) => return,
            (_, Some(outcome), _) => return self.declare(outcome),
            (Phase::Roll, _, Some(position)) if !self.settings.own_dice => {
                self.settings.rolls = SeededDice::new(self.settings.seed).rolls(position).collect();
            }
            _ => {}
        }
        self.events.extend(self.turn().roll().map(Event::Rolled));
        self.changed();
    }

    /// Call it after any change to the game. What the AI was asked before then no longer counts.
    fn changed(&mut self) {
        self.settings.write_rolls(&mut self.tree.tags);
        Offer::write(self.offer, &mut self.tree.tags);
        self.revision += 1;
        self.set_request(None);
    }

    fn set_request(&mut self, request: Option<Request>) {
        self.request = request;
        self.ticket.advance();
    }

    /// Sets the clocks going as the phase asks, and gives the events.
    fn finish(&mut self, now: Duration) -> Vec<Event> {
        self.run_clocks(now);
        std::mem::take(&mut self.events)
    }

    /// Plays one of the turn's choices.
    fn make_move(&mut self, mv: Move, now: Duration) -> Result<(), Refusal> {
        let before = self.turn().rolled();
        let color = before.turn();
        self.end = self.tree.add_turn(self.end, &self.settings.rolls, mv).map_err(|_| Refusal::BadAnswer)?;
        self.tree.tags.remove("PlyCount");
        self.settings.rolls.clear();
        let place = self.events.len();
        if self.position().is_within_turn() {
            self.changed();
        } else {
            self.end_turn(color, now);
        }
        let is_check = self.position().is_check() && self.phase() != Phase::Over;
        let number = caption::move_number(&self.tree, self.end);
        self.events.insert(place, Event::Moved { color, number, choice: Choice::new(&before, mv), is_check });
        Ok(())
    }

    fn end_turn(&mut self, color: Color, now: Duration) {
        self.tree[self.end].notes.set_clock(self.clocks.as_mut().map(|clocks| clocks.press(color, now)));
        self.offer.take_if(|offer| *offer != Offer::Draw(color));
        self.count_absence_from(!color, now);
        self.begin_turn();
    }
}
