//! Opening games, playing in them, and keeping every change.

use std::time::Duration;

use rand::Rng;
use rookroll_core::Color;
use rookroll_session::play::{Action, Event, Phase, Play, Settings};
use rookroll_session::{Answer, Refusal};

use super::access::Role;
use super::searches::Asker;
use super::shelf::{Kind, Secrets};
use super::table::Table;
use super::{ClientId, Hub, Screen};
use crate::reply::Reply;
use crate::{Error, Job, limits};

/// How long a game waits before it asks again for a search that failed or found no room.
const RETRY: Duration = Duration::from_secs(3);

impl Hub {
    pub(super) fn open(&mut self, client: ClientId, id: String) -> Result<(), Error> {
        let entry = self.client(client)?;
        let role = entry.role.clone();
        let id = role.game().cloned().unwrap_or(id);
        if !matches!(&entry.screen, Screen::Table(open) if *open == id) {
            self.load_table(&id)?;
            self.show(client, Screen::Table(id.clone()));
        }
        let table = self.tables.get_mut(&id).ok_or(Error::NoSuchGame)?;
        if !table.viewers.contains(&client) {
            table.viewers.push(client);
        }
        if let (Role::Guest(_), Some(invitation)) = (role, &mut table.secrets.invitation) {
            invitation.has_joined = true;
            self.shelf.put_secrets(&id, &table.secrets);
        }
        self.update_table(&id, &[]);
        Ok(())
    }

    pub(super) fn check_room(&self) -> Result<(), Error> {
        let is_full = self.tables.len() >= limits::GAMES_AT_ONCE;
        if is_full { Err(Error::TooMany(limits::GAMES_AT_ONCE, "games at once")) } else { Ok(()) }
    }

    fn load_table(&mut self, id: &str) -> Result<(), Error> {
        if self.tables.contains_key(id) {
            return Ok(());
        }
        self.check_room()?;
        let tree = self.shelf.game(id)?;
        let secrets = self.shelf.secrets(id).unwrap_or(Secrets { seed: self.random.next_u64(), invitation: None });
        let mut settings = Settings::new(0).resumed(&tree).map_err(Error::unreadable)?;
        settings.seed = secrets.seed;
        self.shelf.put_secrets(id, &secrets);
        self.tables.insert(id.to_owned(), Table::new(Play::new(tree, settings, self.now), secrets, self.now));
        Ok(())
    }

    pub(super) fn leave_table(&mut self, client: ClientId, id: &str) {
        if let Some(table) = self.tables.get_mut(id) {
            table.viewers.retain(|&viewer| viewer != client);
            self.update_table(id, &[]);
        }
    }

    /// Gives the pages that had the game open.
    pub(super) fn close_table(&mut self, id: &str) -> Vec<ClientId> {
        let Some(table) = self.tables.remove(id) else { return Vec::new() };
        self.cancel(table.search.map(|(search, _)| search));
        for &viewer in &table.viewers {
            self.show(viewer, Screen::None);
        }
        table.viewers
    }

    /// The id of a page's game, and its one side if the game is between two devices.
    pub(super) fn seat_of(&self, client: ClientId) -> Result<(String, Option<Color>), Error> {
        let entry = self.clients.get(&client).ok_or(Error::NotHere)?;
        let Screen::Table(id) = &entry.screen else { return Err(Error::NotHere) };
        Ok((id.clone(), self.tables.get(id).ok_or(Error::NoSuchGame)?.seat(&entry.role)))
    }

    pub(super) fn play(&mut self, client: ClientId, action: Action) -> Result<(), Error> {
        let (id, seat) = self.seat_of(client)?;
        let table = self.tables.get_mut(&id).ok_or(Error::NoSuchGame)?;
        let play = &mut table.play;
        let events = match (&table.secrets.invitation, &action) {
            (None, _) => play.apply(action, self.now)?,
            (_, Action::Hint | Action::Tutor { .. }) => return Err(Error::NoHelp),
            (_, Action::TakeBack | Action::Accept) if play.phase() == Phase::Over => Err(Refusal::GameOver)?,
            (Some(invitation), Action::Move { .. })
                if !invitation.has_joined && play.settings().time_control.is_some() =>
            {
                return Err(Error::GuestMissing);
            }
            _ => play.apply_as(seat.ok_or(Refusal::Watching)?, action, self.now)?,
        };
        self.update_table(&id, &events);
        Ok(())
    }

    /// Takes the end of a game's search, or why it failed.
    pub(super) fn answer_table(&mut self, id: &str, answer: Result<Answer, String>) {
        let Some(table) = self.tables.get_mut(id) else { return };
        let Some((_, ticket)) = table.search.take() else { return };
        let mut events = Vec::new();
        let taken = answer.and_then(|answer| {
            if table.play.phase() == Phase::Ai && self.now < table.seen_at(&self.clients, self.now) {
                table.held = Some((ticket, answer));
            } else {
                events = table.play.answer(ticket, answer, self.now).map_err(|refusal| refusal.to_string())?;
            }
            Ok(())
        });
        if let Err(why) = taken {
            self.retry_later(id, &why);
        }
        self.update_table(id, &events);
    }

    fn retry_later(&mut self, id: &str, why: &str) {
        let Some(table) = self.tables.get_mut(id) else { return };
        table.retry = Some(self.now + RETRY);
        for viewer in table.viewers.clone() {
            self.send(viewer, &Reply::refusal(format_args!("the AI has to wait: {why}")));
        }
    }

    pub(super) fn wake_table(&mut self, id: &str) {
        let Some(table) = self.tables.get_mut(id) else { return };
        let now = self.now;
        table.retry.take_if(|retry| *retry <= now);
        let is_seen = table.seen_at(&self.clients, now) <= now;
        let done = match table.held.take_if(|_| is_seen) {
            Some((ticket, answer)) => table.play.answer(ticket, answer, now),
            None if is_seen && table.play.phase() == Phase::Pass => table.play.apply(Action::Pass, now),
            None => table.play.apply(Action::Tick, now),
        };
        if let Err(refusal) = &done {
            self.retry_later(id, &refusal.to_string());
        }
        self.update_table(id, &done.unwrap_or_default());
    }

    /// After anything has happened to a game: keeps it, asks the AI what it needs, and shows it.
    pub(super) fn update_table(&mut self, id: &str, events: &[Event]) {
        let Some(table) = self.tables.get_mut(id) else { return };
        if table.saved != Some(table.play.revision()) {
            table.saved = Some(table.play.revision());
            table.changed = self.now;
            self.shelf.put(id, Kind::Game, Some(table.pgn()));
        }
        if table.viewers.is_empty() && !table.runs_unseen(self.now) {
            self.close_table(id);
            return;
        }
        self.ask_for_table(id);
        if let Some(table) = self.tables.get_mut(id) {
            table.set_wake(&self.clients, self.now);
            self.effects.extend(table.screens(id, events, &self.clients, self.now));
        }
    }

    fn ask_for_table(&mut self, id: &str) {
        let Some(table) = self.tables.get_mut(id) else { return };
        let question = table.play.question(self.now);
        let wanted = question.as_ref().map(|question| question.ticket());
        table.held.take_if(|(ticket, _)| Some(*ticket) != wanted);
        table.retry.take_if(|_| wanted.is_none());
        let stale = table.search.take_if(|(_, ticket)| Some(*ticket) != wanted);
        let is_in_hand = table.search.is_some() || table.held.is_some() || table.retry.is_some();
        self.cancel(stale.map(|(search, _)| search));
        let Some(question) = question.filter(|_| !is_in_hand) else { return };
        let ticket = question.ticket();
        match (self.think(Asker::Table(id.to_owned()), Job::ask(question, false)), self.tables.get_mut(id)) {
            (Ok(search), Some(table)) => table.search = Some((search, ticket)),
            (Err(error), _) => self.retry_later(id, &error.to_string()),
            _ => {}
        }
    }
}
