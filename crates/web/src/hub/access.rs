//! Who is connected, and by which key.

use std::time::Duration;

use rand::Rng;
use rookroll_ai::{Level, Rating};
use rookroll_dice::Rule;
use rookroll_library::{GameId, PLAYED};
use rookroll_session::Refusal;
use rookroll_session::termination::Ending;

use super::{Client, ClientId, Hub, Screen};
use crate::reply::{KnownRule, Reply, Welcome};
use crate::request::Request;
use crate::{Error, limits};

/// A guest and a watcher come with their key. The library says which games it opens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Owner,
    Guest(String),
    Watcher(String),
}

impl Role {
    pub(super) fn key(&self) -> Option<&str> {
        match self {
            Self::Owner => None,
            Self::Guest(key) | Self::Watcher(key) => Some(key),
        }
    }

    pub(super) fn permit(&self, request: &Request) -> Result<(), Error> {
        use Request as R;
        match (self, request) {
            (Self::Owner, _) => Ok(()),
            (_, R::Ping { .. } | R::Pace { .. } | R::Leave | R::Open { .. } | R::Download { .. }) => Ok(()),
            (Self::Watcher(_), _) => Err(Refusal::Watching.into()),
            (_, R::Play { .. } | R::Rematch { .. } | R::NoRematch) => Ok(()),
            (_, R::Analyze { .. } | R::Edit { .. } | R::Comment { .. } | R::Engine { .. } | R::Review) => Ok(()),
            (_, R::Export | R::Practise { .. } | R::Try { .. }) => Ok(()),
            _ => Err(Error::OwnerOnly),
        }
    }
}

impl Hub {
    /// Connects a page that may do everything. The host must have made sure that it is the owner's.
    pub fn connect_owner(&mut self) -> ClientId {
        self.admit_owner(None)
    }

    /// Connects a guest or a watcher by the key in their link.
    ///
    /// # Errors
    ///
    /// If no game has that key, or too many pages use it.
    pub fn connect(&mut self, key: &str) -> Result<ClientId, Error> {
        let game = self.library.game_of_key(key)?.ok_or(Error::UnknownKey)?;
        let invitation = self.library.seat(game)?.and_then(|seat| seat.invitation).ok_or(Error::UnknownKey)?;
        let (role, most, what) = if invitation.guest_key == key {
            (Role::Guest(key.to_owned()), limits::GUEST_PAGES, "pages in one seat")
        } else {
            (Role::Watcher(key.to_owned()), limits::WATCHERS, "watchers of one game")
        };
        if self.clients.values().filter(|client| client.role == role).count() >= most {
            return Err(Error::TooMany(most, what));
        }
        Ok(self.admit(role, None))
    }

    /// Forgets a page. Its game stays.
    pub fn disconnect(&mut self, client: ClientId, now: Duration) {
        self.catch_up(now);
        self.show(client, Screen::None);
        self.clients.remove(&client);
    }

    /// A secret of 128 bits, fit for a link.
    pub fn new_key(&mut self) -> String {
        format!("{:016x}{:016x}", self.random.next_u64(), self.random.next_u64())
    }

    /// `key` is told to the page.
    pub(crate) fn admit_owner(&mut self, key: Option<String>) -> ClientId {
        let client = self.admit(Role::Owner, key);
        if let Some(text) = self.fault.clone() {
            self.send(client, &Reply::Closed { text });
        } else if self.trouble.is_some() {
            self.tell_trouble(client);
        }
        client
    }

    fn admit(&mut self, role: Role, key: Option<String>) -> ClientId {
        let client = self.next_id();
        let welcome = Welcome {
            is_owner: role == Role::Owner,
            key,
            address: self.address.clone(),
            rules: Rule::ALL.map(KnownRule::new).into(),
            levels: Level::ALL.iter().map(|level| (level.name(), level.rating().map(Rating::get))).collect(),
            ratings: [Rating::MIN, Rating::MAX].map(Rating::get),
            played: PLAYED,
            piece_bytes: limits::PIECE_BYTES,
        };
        self.send(client, &Reply::Welcome(welcome));
        self.clients.insert(client, Client::new(role));
        client
    }

    /// The game that a page gets when it names one. A guest or a watcher who names none of their link gets its latest.
    pub(super) fn game_for(&self, role: &Role, wanted: Option<GameId>) -> Result<GameId, Error> {
        let Some(key) = role.key() else { return wanted.ok_or(Error::NoSuchGame) };
        let games = self.library.games_of_key(key)?;
        wanted.filter(|id| games.contains(id)).or(games.last().copied()).ok_or(Error::NoSuchGame)
    }

    /// Whether two people on two devices are playing this game, so that no engine may look at it.
    pub(super) fn is_between_devices_now(&self, id: GameId) -> Result<bool, Error> {
        let is_invited = self.library.seat(id)?.is_some_and(|seat| seat.invitation.is_some());
        Ok(is_invited && Ending::of(&self.library.game(id)?.record()).is_none())
    }
}
