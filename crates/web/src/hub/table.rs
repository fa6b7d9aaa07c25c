//! A game that is open: when it goes on by itself, and what each page sees of it.

use std::collections::HashMap;
use std::time::Duration;

use rookroll_core::{Color, Position};
use rookroll_render::caption;
use rookroll_session::play::{Event, Phase, Play};
use rookroll_session::{Answer, Ticket};

use super::access::Role;
use super::shelf::Secrets;
use super::{Client, ClientId, Effect, SearchId};
use crate::job::network_of;
use crate::reply::{self, PlayScreen, Remote, Reply};

/// How long a turn that needs no person stays to be seen: for itself, for each roll, and for a pass.
const TURN: Duration = Duration::from_millis(450);
const ROLL: Duration = Duration::from_millis(500);
const PASS: Duration = Duration::from_millis(600);
const BRISK_TURN: Duration = Duration::from_millis(60);
/// The page shows no more of a turn's rolls.
const MOST_ROLLS_SHOWN: usize = 4;

#[derive(Debug)]
pub(super) struct Table {
    pub(super) play: Play,
    pub(super) secrets: Secrets,
    pub(super) viewers: Vec<ClientId>,
    /// The revision that is on the shelf.
    pub(super) saved: Option<u64>,
    pub(super) search: Option<(SearchId, Ticket)>,
    /// The AI's move, until its roll has been seen.
    pub(super) held: Option<(Ticket, Answer)>,
    /// When the game last changed.
    pub(super) changed: Duration,
    /// When to try a search again that failed or found no room.
    pub(super) retry: Option<Duration>,
    pub(super) wake: Option<Duration>,
    /// Who has asked for another game.
    pub(super) rematch: Option<Color>,
}

impl Table {
    pub(super) fn new(play: Play, secrets: Secrets, now: Duration) -> Self {
        Self {
            play,
            secrets,
            viewers: Vec::new(),
            saved: None,
            search: None,
            held: None,
            changed: now,
            retry: None,
            wake: None,
            rematch: None,
        }
    }

    /// The record without its seed.
    pub(super) fn pgn(&self) -> String {
        self.play.record().to_string().replacen(&format!("[Seed \"{}\"]\n", self.secrets.seed), "", 1)
    }

    /// The one side that a role plays between two devices.
    pub(super) fn seat(&self, role: &Role) -> Option<Color> {
        let guest_side = self.secrets.invitation.as_ref()?.guest_side;
        match role {
            Role::Owner => Some(!guest_side),
            Role::Guest(_) => Some(guest_side),
            Role::Watcher(_) => None,
        }
    }

    /// The time of the side to move.
    fn time_left(&self, now: Duration) -> Option<Duration> {
        let clocks = self.play.clocks(now).filter(|_| self.play.phase() != Phase::Over)?;
        Some(clocks[self.play.position().turn().index()])
    }

    /// Between two devices a clock runs on when both have left. Any other game waits.
    pub(super) fn runs_unseen(&self, now: Duration) -> bool {
        self.secrets.invitation.is_some() && self.play.view(now).seats.iter().any(|seat| seat.is_running)
    }

    /// When a pass or the AI's move has waited long enough to be followed.
    pub(super) fn seen_at(&self, clients: &HashMap<ClientId, Client>, now: Duration) -> Duration {
        let rolls = self.play.turn().rolls().len().min(MOST_ROLLS_SHOWN) as u32;
        let pause = match self.play.phase() {
            _ if self.viewers.iter().filter_map(|viewer| clients.get(viewer)).all(|client| client.is_brisk) => {
                BRISK_TURN
            }
            Phase::Pass => TURN + ROLL * rolls + PASS,
            // It is the AI's own time that passes.
            _ => (TURN + ROLL * rolls).min(self.time_left(now).map_or(Duration::MAX, |left| left / 100)),
        };
        self.changed + pause
    }

    pub(super) fn set_wake(&mut self, clients: &HashMap<ClientId, Client>, now: Duration) {
        let waits = self.play.phase() == Phase::Pass || self.held.is_some();
        let flag = self.time_left(now).map(|left| now + left);
        self.wake = [waits.then(|| self.seen_at(clients, now)), flag, self.retry].into_iter().flatten().min();
    }

    /// The game as each of its viewers may see it.
    pub(super) fn screens(
        &self,
        id: &str,
        events: &[Event],
        clients: &HashMap<ClientId, Client>,
        now: Duration,
    ) -> Vec<Effect> {
        let tree = self.play.record();
        let view = self.play.view(now);
        let record = reply::record(tree);
        let events = reply::told(events);
        let captured = Color::ALL.map(|color| caption::captured(tree, self.play.end(), color));
        let roles = || self.viewers.iter().filter_map(|viewer| Some((*viewer, &clients.get(viewer)?.role)));
        let screen = |(viewer, role): (ClientId, &Role)| {
            let remote = self.secrets.invitation.as_ref().map(|invitation| Remote {
                keys: (*role == Role::Owner).then_some([&invitation.guest_key, &invitation.watcher_key]),
                has_joined: invitation.has_joined,
                is_present: Color::ALL.map(|color| roles().any(|(_, role)| self.seat(role) == Some(color))),
                watchers: roles().filter(|(_, role)| matches!(role, Role::Watcher(_))).count(),
                rematch: self.rematch,
            });
            let sides = match remote {
                Some(_) => self.seat(role).into_iter().collect(),
                None => Color::ALL.into_iter().filter(|&color| self.play.is_human(color)).collect(),
            };
            let screen = PlayScreen {
                id,
                view: &view,
                record: &record,
                events: &events,
                network: network_of(tree.start().dice()),
                captured: &captured,
                rolled: view.board.roll.as_ref().map(ToString::to_string),
                offer: view.offer.map(|offer| offer.to_string()),
                is_thinking: self.search.is_some() || self.retry.is_some(),
                sides,
                remote,
            };
            Effect::Send(viewer, Reply::Play(screen).to_json())
        };
        roles().map(screen).collect()
    }
}
