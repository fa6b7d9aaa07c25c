//! Who is connected, and by which key.

use rand::Rng;
use rookroll_ai::{Level, Rating};
use rookroll_dice::Rule;
use rookroll_session::rules;

use super::shelf::{Invitation, Kind};
use super::{Client, ClientId, Hub, Screen};
use crate::reply::{Reply, Welcome};
use crate::request::Request;
use crate::{Error, limits};

/// A guest and a watcher come with the id of their game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Owner,
    Guest(String),
    Watcher(String),
}

impl Role {
    /// The one game that it may see, unless it is the owner.
    pub(super) fn game(&self) -> Option<&String> {
        match self {
            Self::Owner => None,
            Self::Guest(id) | Self::Watcher(id) => Some(id),
        }
    }

    pub(super) fn permit(&self, request: &Request) -> Result<(), Error> {
        use Request::{
            Analyze, Download, Edit, Engine, Export, Leave, Open, Pace, Play, Practise, Rematch, Review, Try,
        };
        match (self, request) {
            (Self::Owner, _) | (_, Pace { .. } | Leave | Open { .. } | Download { .. }) => Ok(()),
            (Self::Watcher(_), _) => Err(rookroll_session::Refusal::Watching.into()),
            (_, Play { .. } | Rematch { .. }) => Ok(()),
            (_, Analyze { .. } | Edit { .. } | Engine { .. } | Review | Export | Practise { .. } | Try { .. }) => {
                Ok(())
            }
            _ => Err(Error::OwnerOnly),
        }
    }
}

impl Hub {
    /// Connects a page that may do everything. The host must have made sure that it is the owner's.
    pub fn connect_owner(&mut self) -> ClientId {
        self.admit(Role::Owner)
    }

    /// Connects a guest or a watcher by the key in their link.
    ///
    /// # Errors
    ///
    /// If no game has that key, or too many pages use it.
    pub fn connect(&mut self, key: &str) -> Result<ClientId, Error> {
        let role = self.invitations.get(key).ok_or(Error::UnknownKey)?.clone();
        let (most, what) = match role {
            Role::Guest(_) => (limits::GUEST_PAGES, "pages in one seat"),
            _ => (limits::WATCHERS, "watchers of one game"),
        };
        if self.clients.values().filter(|client| client.role == role).count() >= most {
            return Err(Error::TooMany(most, what));
        }
        Ok(self.admit(role))
    }

    /// Forgets a page. Its game stays.
    pub fn disconnect(&mut self, client: ClientId, now: std::time::Duration) {
        self.now = now;
        self.show(client, Screen::None);
        self.clients.remove(&client);
    }

    /// A secret of 128 bits, fit for a link.
    pub fn new_key(&mut self) -> String {
        format!("{:016x}{:016x}", self.random.next_u64(), self.random.next_u64())
    }

    fn admit(&mut self, role: Role) -> ClientId {
        let client = self.next_id();
        let address = self.address.clone();
        let welcome = Welcome {
            is_owner: role == Role::Owner,
            address: address.as_deref(),
            rules: Rule::ALL.map(|rule| (rule, rules::rule(rule).replace('\n', " "))),
            levels: Level::ALL.iter().map(|level| (level.name(), level.rating().map(Rating::get))).collect(),
            file_bytes: limits::OPENED_FILE_BYTES,
        };
        self.send(client, &Reply::Welcome(welcome));
        self.clients.insert(client, Client { role, is_brisk: false, screen: Screen::None });
        client
    }

    pub(super) fn restore_invitations(&mut self) {
        let ids: Vec<String> = self.shelf.all(Kind::Secrets).map(|(id, _)| id.to_owned()).collect();
        for id in ids {
            if let Some(invitation) = self.shelf.secrets(&id).and_then(|secrets| secrets.invitation) {
                self.invite(&id, &invitation);
            }
        }
    }

    /// Makes an invitation's keys lead to this game. Ids rise with time, so after rematches they lead to the last.
    pub(super) fn invite(&mut self, id: &str, invitation: &Invitation) {
        self.invitations.insert(invitation.guest_key.clone(), Role::Guest(id.to_owned()));
        self.invitations.insert(invitation.watcher_key.clone(), Role::Watcher(id.to_owned()));
    }
}
