//! All that outlasts a hub, as texts under the names `ID.KIND`.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use rookroll_core::Color;
use rookroll_notation::GameTree;
use serde::{Deserialize, Serialize};

use super::Effect;
use crate::{Error, limits};

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    /// A kept game, as PGN.
    Game,
    /// Its [`Secrets`], as JSON.
    Secrets,
    /// Edits that were not saved, as PGN.
    Draft,
    /// A file that was opened in the page: its name, and on the next line its bytes in Base64.
    File,
}

impl Kind {
    fn ending(self) -> &'static str {
        [".pgn", ".secrets", ".draft", ".file"][self as usize]
    }
}

/// What a game's PGN does not say, so that no list or download can give it away.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Secrets {
    pub(super) seed: u64,
    pub(super) invitation: Option<Invitation>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Invitation {
    pub(super) guest_key: String,
    pub(super) watcher_key: String,
    pub(super) guest_side: Color,
    pub(super) has_joined: bool,
}

#[derive(Debug)]
pub(super) struct Shelf {
    texts: BTreeMap<String, Arc<str>>,
    /// The names that the host has yet to store.
    changed: Vec<String>,
    last_id: u128,
}

impl Shelf {
    pub(super) fn new(stored: impl IntoIterator<Item = (String, String)>) -> Self {
        let texts: BTreeMap<String, Arc<str>> = stored.into_iter().map(|(name, text)| (name, text.into())).collect();
        let ids = texts.keys().filter_map(|name| name.split_once('.')?.0.parse::<u64>().ok());
        Self { last_id: ids.max().unwrap_or(0).into(), texts, changed: Vec::new() }
    }

    /// An id that sorts after all before it.
    pub(super) fn new_id(&mut self, now: Duration) -> String {
        self.last_id = now.as_millis().max(self.last_id + 1);
        format!("{:013}", self.last_id)
    }

    pub(super) fn new_game_id(&mut self, now: Duration) -> Result<String, Error> {
        if self.all(Kind::Game).count() >= limits::KEPT_GAMES {
            return Err(Error::TooMany(limits::KEPT_GAMES, "kept games"));
        }
        Ok(self.new_id(now))
    }

    pub(super) fn get(&self, id: &str, kind: Kind) -> Option<&Arc<str>> {
        self.texts.get(&format!("{id}{}", kind.ending()))
    }

    /// Each with its id, oldest first.
    pub(super) fn all(&self, kind: Kind) -> impl DoubleEndedIterator<Item = (&str, &Arc<str>)> {
        self.texts.iter().filter_map(move |(name, text)| Some((name.strip_suffix(kind.ending())?, text)))
    }

    pub(super) fn put(&mut self, id: &str, kind: Kind, text: Option<String>) {
        if self.get(id, kind).map(|kept| &**kept) == text.as_deref() {
            return;
        }
        let name = format!("{id}{}", kind.ending());
        match text {
            Some(text) => self.texts.insert(name.clone(), text.into()),
            None => self.texts.remove(&name),
        };
        self.changed.push(name);
    }

    pub(super) fn game(&self, id: &str) -> Result<GameTree, Error> {
        self.get(id, Kind::Game).ok_or(Error::NoSuchGame)?.parse().map_err(Error::unreadable)
    }

    pub(super) fn secrets(&self, id: &str) -> Option<Secrets> {
        serde_json::from_str(self.get(id, Kind::Secrets)?).ok()
    }

    pub(super) fn put_secrets(&mut self, id: &str, secrets: &Secrets) {
        self.put(id, Kind::Secrets, serde_json::to_string(secrets).ok());
    }

    pub(super) fn take_changes(&mut self) -> impl Iterator<Item = Effect> {
        self.changed.drain(..).map(|name| {
            let text = self.texts.get(&name).cloned();
            Effect::Store(name, text)
        })
    }
}

/// The id of a record's draft. It is a hash (FNV-1a) that no release changes, so the draft is found wherever the record is.
pub(super) fn draft_id(saved: &GameTree) -> String {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    format!("x{:016x}", saved.to_string().bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}
