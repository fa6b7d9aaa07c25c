//! The tags that keep a game's settings, and its unfinished turn, in its record.

use std::fmt;

use rookroll_core::Color;
use rookroll_notation::{GameTree, Tags};

use super::{Offer, Settings};
use crate::Participant;

/// The version of these tags.
const VERSION: &str = "1";
const PLAYER_TAGS: [&str; 2] = ["WhitePlayer", "BlackPlayer"];

/// Why a saved game cannot be resumed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ResumeError {
    /// A later release saved it.
    #[error("its PlayVersion is {0}, and this program knows only {VERSION}")]
    Version(String),
    /// A tag cannot be read.
    #[error("its {name} tag is wrong: {reason}")]
    Tag {
        /// Which.
        name: &'static str,
        /// What is wrong with it.
        reason: String,
    },
}

impl Settings {
    /// Whether a record is a saved game, with settings in its tags.
    #[must_use]
    pub fn are_in(tree: &GameTree) -> bool {
        tree.tags.get("PlayVersion").is_some()
    }

    /// The settings of a saved game. Whatever the record does not say stays as it is here.
    ///
    /// # Errors
    ///
    /// If its tags are wrong, or of a later version.
    pub fn resumed(mut self, tree: &GameTree) -> Result<Self, ResumeError> {
        let tags = &tree.tags;
        match tags.get("PlayVersion") {
            Some(VERSION) => {}
            Some(version) => return Err(ResumeError::Version(version.to_owned())),
            None => return Ok(self),
        }
        for (player, name) in self.players.iter_mut().zip(PLAYER_TAGS) {
            if let Some(saved) = tag(tags, name, str::parse)? {
                *player = saved;
            }
        }
        if tags.get("FreshDice") != Some("1") {
            if let Some(seed) = tag(tags, "Seed", str::parse)? {
                self.fix_seed(seed);
            }
        } else if self.reserve.is_none() {
            self.draw_seed_from(self.seed);
        }
        self.own_dice |= tags.get("OwnDice") == Some("1");
        self.tutor |= tags.get("Tutor") == Some("1");
        if tags.get("Untimed") != Some("1") {
            self.time_control = tag(tags, "TimeControl", str::parse)?.or(self.time_control);
        }
        self.rolls = tag(tags, "PendingRoll", |rolls| rolls.split(',').map(str::parse).collect())?.unwrap_or_default();
        Ok(self)
    }

    pub(super) fn write(&self, tags: &mut Tags) {
        for (color, player) in Color::ALL.into_iter().zip(&self.players) {
            let name_tag = color.pick("White", "Black");
            let player_tag = PLAYER_TAGS[color.index()];
            // A name that somebody typed in stays.
            let own_name =
                tags.get(player_tag).and_then(|saved| saved.parse().ok()).map(|saved| Participant::name(&saved));
            if tags.known(name_tag).is_none_or(|name| Some(name) == own_name.as_deref()) {
                tags.set(name_tag, player.name());
            }
            tags.set(player_tag, player.to_string());
        }
        tags.set("PlayVersion", VERSION);
        set_or_remove(tags, "Seed", self.reserve.is_none().then(|| self.seed.to_string()));
        set_flag(tags, "FreshDice", self.reserve.is_some());
        set_flag(tags, "OwnDice", self.own_dice);
        set_flag(tags, "Tutor", self.tutor);
        tags.extend(self.time_control.map(|control| ("TimeControl", control.to_string())));
        // The record's own `TimeControl` stays, but must not start the clocks when the game is resumed.
        let is_untimed = self.time_control.is_none() && tags.known("TimeControl").is_some();
        set_flag(tags, "Untimed", is_untimed);
    }

    pub(super) fn write_rolls(&self, tags: &mut Tags) {
        tags.remove("PendingRoll");
        if !self.rolls.is_empty() {
            tags.set("PendingRoll", self.rolls.iter().map(ToString::to_string).collect::<Vec<_>>().join(","));
        }
    }
}

impl Offer {
    /// The offer that stood when the game was saved.
    pub(super) fn read(tags: &Tags) -> Option<Self> {
        let text = tags.get("PendingOffer")?;
        let mut offers = Color::ALL.into_iter().flat_map(|color| [Self::Draw(color), Self::TakeBack(color)]);
        offers.find(|offer| offer.tag_value() == text)
    }

    pub(super) fn write(offer: Option<Self>, tags: &mut Tags) {
        set_or_remove(tags, "PendingOffer", offer.map(Self::tag_value));
    }

    fn tag_value(self) -> String {
        format!("{} {}", self.by().pick("white", "black"), self.subject())
    }
}

pub(super) fn set_or_remove(tags: &mut Tags, name: &str, value: Option<String>) {
    match value {
        Some(value) => tags.set(name, value),
        None => drop(tags.remove(name)),
    }
}

fn set_flag(tags: &mut Tags, name: &str, is_set: bool) {
    set_or_remove(tags, name, is_set.then(|| "1".to_owned()));
}

fn tag<T, E: fmt::Display>(
    tags: &Tags,
    name: &'static str,
    read: impl Fn(&str) -> Result<T, E>,
) -> Result<Option<T>, ResumeError> {
    tags.known(name).map(read).transpose().map_err(|error| ResumeError::Tag { name, reason: error.to_string() })
}
