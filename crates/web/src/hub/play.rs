//! Opening games and changing them. Each change is committed before it is shown, or else undone.

use std::time::Duration;

use rand::Rng;
use rookroll_core::Color;
use rookroll_library::GameId;
use rookroll_session::Refusal;
use rookroll_session::play::{Action, Event};

use super::sitting::Sitting;
use super::table::Table;
use super::{ClientId, Hub, Screen};
use crate::{Error, limits};

/// How long a game waits before it tries again a write or a search that failed.
pub(super) const RETRY: Duration = Duration::from_secs(3);

impl Hub {
    /// Saves the running clocks and stops them, for a host that is about to end.
    pub fn close(&mut self, now: Duration) {
        self.catch_up(now);
        while let Some(&id) = self.tables.keys().next() {
            self.close_table(id);
        }
    }

    pub(super) fn open(&mut self, client: ClientId, wanted: Option<GameId>) -> Result<(), Error> {
        let role = self.client(client)?.role.clone();
        let id = self.game_for(&role, wanted)?;
        if !matches!(self.client(client)?.screen, Screen::Table(open) if open == id) {
            self.load_table(id)?;
            self.show(client, Screen::Table(id));
            self.table(id)?.viewers.push((client, role));
        }
        self.update_table(id);
        Ok(())
    }

    pub(super) fn table(&mut self, id: GameId) -> Result<&mut Table, Error> {
        self.tables.get_mut(&id).ok_or(Error::NoSuchGame)
    }

    pub(super) fn check_room(&self) -> Result<(), Error> {
        let is_full = self.tables.len() >= limits::GAMES_AT_ONCE;
        if is_full { Err(Error::TooMany(limits::GAMES_AT_ONCE, "games at once")) } else { Ok(()) }
    }

    fn load_table(&mut self, id: GameId) -> Result<(), Error> {
        if self.tables.contains_key(&id) {
            return Ok(());
        }
        self.check_room()?;
        let game = Some(self.library.game(id)?).filter(|game| game.is_played).ok_or(Error::NoSuchGame)?;
        let sitting = Sitting::load(&self.library, &game, self.random.next_u64(), self.now)?;
        self.tables.insert(id, Table::new(id, sitting, self.now));
        self.find_latest(id);
        Ok(())
    }

    /// Takes over what another program, or a task, has done to an open game.
    pub(super) fn refresh_table(&mut self, id: GameId) {
        match self.reload_table(id) {
            Ok(has_changed) if self.find_latest(id) || has_changed => self.update_table(id),
            Err(error) if error.is_absence() => {
                for client in self.remove_table(id) {
                    self.show_gone(client, &Error::NoSuchGame);
                }
            }
            // What cannot be read now is met again at the next write.
            _ => {}
        }
    }

    /// Says whether the library's game was another.
    fn reload_table(&mut self, id: GameId) -> Result<bool, Error> {
        let game = self.library.game(id)?;
        if self.table(id)?.sitting.revision == game.revision {
            return Ok(false);
        }
        let sitting = Sitting::load(&self.library, &game, self.random.next_u64(), self.now)?;
        let table = self.table(id)?;
        table.sitting = sitting;
        table.held = None;
        let search = table.search.take();
        self.cancel(search.map(|(search, _)| search));
        Ok(true)
    }

    pub(super) fn leave_table(&mut self, client: ClientId, id: GameId) {
        if let Ok(table) = self.table(id) {
            table.viewers.retain(|(viewer, _)| *viewer != client);
            self.update_table(id);
        }
    }

    fn close_table(&mut self, id: GameId) {
        if let Some(table) = self.tables.get_mut(&id).filter(|table| table.sitting.next_save().is_some()) {
            // If this fails, the clock is charged as after a crash.
            let _ = table.sitting.save(&mut self.library, id, self.now, false);
        }
        for client in self.remove_table(id) {
            self.show(client, Screen::None);
        }
    }

    /// Gives the pages that had the game open.
    fn remove_table(&mut self, id: GameId) -> Vec<ClientId> {
        let Some(table) = self.tables.remove(&id) else { return Vec::new() };
        self.cancel(table.search.map(|(search, _)| search));
        table.viewers.into_iter().map(|(client, _)| client).collect()
    }

    /// The id of a page's game, and its one side if the game is between two devices.
    pub(super) fn seat_of(&self, client: ClientId) -> Result<(GameId, Option<Color>), Error> {
        let entry = self.clients.get(&client).ok_or(Error::NotHere)?;
        let Screen::Table(id) = entry.screen else { return Err(Error::NotHere) };
        Ok((id, self.tables.get(&id).ok_or(Error::NoSuchGame)?.seat(&entry.role)))
    }

    pub(super) fn play(&mut self, client: ClientId, action: Action) -> Result<(), Error> {
        let (id, seat) = self.seat_of(client)?;
        let now = self.now;
        self.change_table(id, |sitting| match (&sitting.invitation, &action) {
            (None, _) => Ok(sitting.play.apply(action, now)?),
            (_, Action::Hint | Action::Tutor { .. }) => Err(Error::NoHelp),
            (_, Action::TakeBack | Action::Accept) if sitting.is_over() => Err(Refusal::GameOver.into()),
            _ => Ok(sitting.play.apply_as(seat.ok_or(Refusal::Watching)?, action, now)?),
        })
    }

    /// Shows a game after somebody has come or gone.
    pub(super) fn update_table(&mut self, id: GameId) {
        // A failed write has stalled the game, which its pages see.
        let _ = self.change_table(id, |_| Ok(Vec::new()));
    }

    /// Changes a game, keeps it and shows it. If it cannot be kept, it is as before and stalled.
    pub(super) fn change_table(
        &mut self,
        id: GameId,
        change: impl FnOnce(&mut Sitting) -> Result<Vec<Event>, Error>,
    ) -> Result<(), Error> {
        let table = self.table(id)?;
        let before = table.sitting.clone();
        let events = change(&mut table.sitting)?;
        self.commit_table(id, before, &events, true)
    }

    /// With `is_news` off, the pages are told only if something has happened.
    pub(super) fn commit_table(
        &mut self,
        id: GameId,
        before: Sitting,
        events: &[Event],
        is_news: bool,
    ) -> Result<(), Error> {
        let now = self.now;
        let table = self.tables.get_mut(&id).ok_or(Error::NoSuchGame)?;
        let was_stalled = table.stalled_until.take().is_some();
        table.take_attendance(now);
        if was_stalled || table.sitting.needs_saving(now) {
            let failure = table.sitting.save(&mut self.library, id, now, true).err();
            self.note_write(failure.as_ref());
            if let Some(failure) = failure {
                self.undo(id, before, &failure)?;
                return Err(failure.into());
            }
        }
        if !events.is_empty() {
            self.table(id)?.changed = now;
            self.refresh_boards(id);
        }
        self.settle_table(id, (is_news || was_stalled || !events.is_empty()).then_some(events));
        Ok(())
    }

    fn undo(&mut self, id: GameId, before: Sitting, failure: &rookroll_library::Error) -> Result<(), Error> {
        let now = self.now;
        let table = self.table(id)?;
        table.sitting = before;
        table.stalled_until = Some(now + RETRY);
        table.take_attendance(now);
        if matches!(failure, rookroll_library::Error::Write { .. }) {
            self.settle_table(id, Some(&[]));
        } else {
            // Another program has been quicker.
            table.wake = Some(now + RETRY);
            self.refresh_table(id);
        }
        Ok(())
    }

    /// Closes a game that nobody needs, or else asks the AI what it needs and shows it with these events.
    fn settle_table(&mut self, id: GameId, events: Option<&[Event]>) {
        if self.tables.get(&id).is_some_and(|table| !table.is_needed(self.now)) {
            return self.close_table(id);
        }
        self.ask_for_table(id);
        if let Some(table) = self.tables.get_mut(&id) {
            table.set_wake(&self.clients, self.now);
            self.effects.extend(events.into_iter().flat_map(|events| table.screens(id, events, self.now)));
        }
    }
}
