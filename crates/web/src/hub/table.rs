//! A game that is open: when it goes on by itself, and what each page sees of it.

use std::collections::BTreeMap;
use std::time::Duration;

use rookroll_core::{Color, Position};
use rookroll_dice::Rule;
use rookroll_library::GameId;
use rookroll_query::Opening;
use rookroll_session::play::{Event, Offer, Phase, Presence};
use rookroll_session::{Answer, Ticket};

use super::access::Role;
use super::sitting::Sitting;
use super::{Client, ClientId, Effect, SearchId};
use crate::reply::{self, PlayScreen, Remote, Reply, Series};
use crate::request::{Kind, rule_of};
use crate::row::Fortune;

/// How long a turn that needs no person stays to be seen: for itself, for each roll, and for a pass.
const TURN: Duration = Duration::from_millis(450);
const ROLL: Duration = Duration::from_millis(500);
const PASS: Duration = Duration::from_millis(600);
const BRISK_TURN: Duration = Duration::from_millis(60);
/// The page shows no more of a turn's rolls.
const MOST_ROLLS_SHOWN: usize = 4;

type Clients = BTreeMap<ClientId, Client>;

#[derive(Debug)]
pub(super) struct Table {
    pub(super) sitting: Sitting,
    pub(super) viewers: Vec<(ClientId, Role)>,
    /// The last game of its series.
    pub(super) latest: GameId,
    /// Whether the keys of its invitation still work.
    pub(super) has_links: bool,
    pub(super) search: Option<(SearchId, Ticket)>,
    /// The AI's move, until its roll has been seen.
    pub(super) held: Option<(Ticket, Answer)>,
    /// When something last happened in the game.
    pub(super) changed: Duration,
    /// When to try a search again that failed or found no room.
    pub(super) retry: Option<Duration>,
    /// After a failed write the game and its clocks stand still. This is when to try again.
    pub(super) stalled_until: Option<Duration>,
    pub(super) wake: Option<Duration>,
}

impl Table {
    pub(super) fn new(id: GameId, sitting: Sitting, now: Duration) -> Self {
        Self {
            sitting,
            viewers: Vec::new(),
            latest: id,
            has_links: true,
            search: None,
            held: None,
            changed: now,
            retry: None,
            stalled_until: None,
            wake: None,
        }
    }

    /// The one side that a role plays between two devices.
    pub(super) fn seat(&self, role: &Role) -> Option<Color> {
        let guest_side = self.sitting.invitation.as_ref()?.guest_side;
        match role {
            Role::Owner => Some(!guest_side),
            Role::Guest(_) => Some(guest_side),
            Role::Watcher(_) => None,
        }
    }

    /// Tells the game who is there. No clock runs while one player is awaited.
    pub(super) fn take_attendance(&mut self, now: Duration) {
        for color in Color::ALL {
            let is_here = self.viewers.iter().any(|(_, role)| self.seat(role) == Some(color));
            let Sitting { play, invitation, state, .. } = &mut self.sitting;
            let has_come = &mut state.has_come[color.index()];
            *has_come |= is_here;
            let presence = match invitation {
                _ if self.stalled_until.is_some() => Presence::Awaited,
                Some(_) if !*has_come => Presence::Awaited,
                Some(_) if !is_here => Presence::Away,
                _ => Presence::Here,
            };
            play.set_presence(color, presence, now);
            if let Some(invitation) = invitation.as_mut().filter(|invitation| invitation.guest_side == color) {
                invitation.has_joined |= is_here;
            }
        }
    }

    /// Between two devices a timed game goes on when both have left. Any other game waits.
    pub(super) fn is_needed(&self, now: Duration) -> bool {
        let Sitting { play, invitation, state, .. } = &self.sitting;
        let passes_on_a_clock =
            play.phase() == Phase::Pass && play.clocks(now).is_some() && state.has_come == [true; 2];
        let goes_on = self.sitting.running_clock(now).is_some() || passes_on_a_clock;
        !self.viewers.is_empty() || (invitation.is_some() && goes_on)
    }

    /// When a pass or the AI's move has waited long enough to be followed.
    pub(super) fn seen_at(&self, clients: &Clients, now: Duration) -> Duration {
        let play = &self.sitting.play;
        let turn = play.turn();
        // Several dice land at once, and take longer to read than one.
        let rolls = match turn.dice_count() {
            _ if turn.position().is_within_turn() => 0,
            0 | 1 => turn.rolls().len().min(MOST_ROLLS_SHOWN) as u32,
            _ => 2,
        };
        let is_brisk = self.viewers.iter().filter_map(|(viewer, _)| clients.get(viewer)).all(|client| client.is_brisk);
        let time_left = play.clocks(now).map(|clocks| clocks[play.position().turn().index()]);
        let pause = match play.phase() {
            _ if is_brisk => BRISK_TURN,
            Phase::Pass => TURN + ROLL * rolls + PASS,
            // It is the AI's own time that passes.
            _ => (TURN + ROLL * rolls).min(time_left.map_or(Duration::MAX, |left| left / 100)),
        };
        self.changed + pause
    }

    pub(super) fn set_wake(&mut self, clients: &Clients, now: Duration) {
        let waits = self.sitting.play.phase() == Phase::Pass || self.held.is_some();
        let flag = self.sitting.running_clock(now).map(|left| now + left);
        let moments = [waits.then(|| self.seen_at(clients, now)), flag, self.retry, self.sitting.next_save()];
        self.wake = self.stalled_until.or(moments.into_iter().flatten().min());
    }

    /// The game as each of its viewers may see it.
    pub(super) fn screens(&self, id: GameId, events: &[Event], now: Duration) -> Vec<Effect> {
        if self.viewers.is_empty() {
            return Vec::new();
        }
        let play = &self.sitting.play;
        let tree = play.record();
        let view = play.view(now);
        let record = reply::record(tree);
        let events = reply::told(events);
        let opening = Opening::of_tree(tree);
        let rule = rule_of(tree.start());
        let screen = |(viewer, role): &(ClientId, Role)| {
            let sides: Vec<Color> = match self.sitting.invitation {
                Some(_) => self.seat(role).into_iter().collect(),
                None => Color::ALL.into_iter().filter(|&color| play.is_human(color)).collect(),
            };
            let screen = PlayScreen {
                id,
                game: Kind::of(tree.start()),
                rule,
                view: &view,
                record: &record,
                events: &events,
                network: rule.map_or("chess", Rule::name),
                rolled: view.board.roll.as_ref().map(ToString::to_string),
                offer: view.offer.map(|offer| offer_sentence(offer, &sides)),
                is_thinking: self.search.is_some() || self.retry.is_some(),
                verdict: if let [side] = sides[..] { Fortune::of(tree, side) } else { None },
                sides,
                opening: opening.as_ref().map(|opening| &*opening.name),
                series: self.series(id),
                remote: self.remote(role),
            };
            Effect::Send(*viewer, Reply::Play(screen).to_json())
        };
        self.viewers.iter().map(screen).collect()
    }

    fn series(&self, id: GameId) -> Option<Series> {
        let games = self.sitting.state.games_before + 1;
        (games > 1 || self.latest != id).then(|| Series { games, points: self.sitting.points(), latest: self.latest })
    }

    fn remote(&self, role: &Role) -> Option<Remote<'_>> {
        let invitation = self.sitting.invitation.as_ref()?;
        Some(Remote {
            keys: (*role == Role::Owner && self.has_links).then_some([&invitation.guest_key, &invitation.watcher_key]),
            has_joined: invitation.has_joined,
            watchers: self.viewers.iter().filter(|(_, role)| matches!(role, Role::Watcher(_))).count(),
            rematch: self.sitting.state.rematch,
        })
    }
}

/// For a page that moves for these sides.
fn offer_sentence(offer: Offer, sides: &[Color]) -> String {
    match offer {
        Offer::Draw(by) if sides == [by] => "You have offered a draw.".to_owned(),
        Offer::TakeBack(by) if sides == [by] => "You have asked to take a move back.".to_owned(),
        _ => offer.to_string(),
    }
}
