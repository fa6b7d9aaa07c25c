//! Keeping the pages true to the library: when others change it, and when it cannot be written.

use std::time::Duration;

use rookroll_library::{GameId, Library, Memory};
use rookroll_session::sentence;

use super::access::Role;
use super::{ClientId, Hub, Screen};
use crate::Error;
use crate::reply::Reply;

type Failure = rookroll_library::Error;

/// The library of the records that a host has stored. If they cannot be used, it is an empty one.
pub(super) fn library_of(stored: Vec<(String, String)>) -> (Library, Result<Memory, Failure>) {
    // Ids then only count up.
    let open = |memory: &Memory| Library::in_memory(memory, || Duration::ZERO);
    // Before there was a library, a text's name was that of a file.
    let (records, texts): (Vec<_>, Vec<_>) = stored.into_iter().partition(|(name, _)| name.contains('/'));
    let memory = Memory::new(records);
    let opened = open(&memory).and_then(|mut library| {
        if !texts.is_empty() {
            library.migrate("browser", texts)?;
        }
        Ok(library)
    });
    match opened {
        Ok(library) => (library, Ok(memory)),
        Err(error) => (open(&Memory::default()).expect("empty memory holds no faulty record"), Err(error)),
    }
}

impl Hub {
    /// Comes before all that the host asks.
    pub(super) fn catch_up(&mut self, now: Duration) {
        self.now = now;
        let version = self.library.version().ok();
        if version != self.version {
            self.version = version;
            self.refresh_all();
        }
    }

    pub(super) fn refresh_all(&mut self) {
        for id in self.tables.keys().copied().collect::<Vec<_>>() {
            self.refresh_table(id);
        }
        for client in self.clients.keys().copied().collect::<Vec<_>>() {
            self.refresh_guest(client);
            self.refresh_board(client);
        }
    }

    /// Shows a game's new moves or notes on each board that has it.
    pub(super) fn refresh_boards(&mut self, id: GameId) {
        let has_game = |screen: &Screen| matches!(screen, Screen::Board(board) if board.notes.id == Some(id));
        let clients = self.clients.iter().filter(|(_, client)| has_game(&client.screen));
        for client in clients.map(|(&client, _)| client).collect::<Vec<_>>() {
            self.refresh_board(client);
        }
    }

    /// A guest's screen closes with its link. One with an engine also closes when a game of that link begins.
    pub(super) fn refresh_guest(&mut self, client: ClientId) {
        let Some(entry) = self.clients.get(&client).filter(|entry| !matches!(entry.screen, Screen::None)) else {
            return;
        };
        let Some(key) = entry.role.key() else { return };
        let is_at_table = matches!(entry.screen, Screen::Table(_));
        match self.library.game_of_key(key) {
            Ok(None) => self.show_gone(client, &Error::UnknownKey),
            Ok(Some(id)) if !is_at_table && self.is_between_devices_now(id).unwrap_or(true) => {
                self.show(client, Screen::None);
                self.send(client, &Reply::Call { id, is_started: true });
            }
            _ => {}
        }
    }

    pub(super) fn show_gone(&mut self, client: ClientId, why: &Error) {
        self.show(client, Screen::None);
        self.send(client, &Reply::Gone { text: sentence(why) });
    }

    /// Changes the library in one transaction.
    pub(super) fn write<T>(&mut self, work: impl FnOnce(&mut Library) -> Result<T, Failure>) -> Result<T, Error> {
        let result = self.library.transaction(work);
        self.note_write(result.as_ref().err());
        Ok(result?)
    }

    /// Tells the owner when saving starts or stops failing.
    pub(super) fn note_write(&mut self, failure: Option<&Failure>) {
        let trouble = match failure {
            Some(failure @ Failure::Write { .. }) => Some(sentence(failure)),
            Some(_) => return,
            None => None,
        };
        if trouble != self.trouble {
            self.trouble = trouble;
            let owners = self.clients.iter().filter(|(_, client)| client.role == Role::Owner);
            for client in owners.map(|(&client, _)| client).collect::<Vec<_>>() {
                self.tell_trouble(client);
            }
        }
    }

    pub(super) fn tell_trouble(&mut self, client: ClientId) {
        let trouble = self.trouble.clone();
        self.send(client, &Reply::Storage { trouble: trouble.as_deref() });
    }
}
