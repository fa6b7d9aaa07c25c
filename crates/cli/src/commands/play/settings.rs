//! Who plays and with which dice, and the tags that keep this in a saved game.

use std::fmt;

use std::str::FromStr;
use std::time::SystemTime;

use anyhow::{anyhow, bail};
use rookroll_ai::Level;
use rookroll_core::{Color, Position};
use rookroll_dice::Face;
use rookroll_notation::{GameTree, Tags};

use super::Args;
use crate::time_control::TimeControl;

/// The version of the tags below.
const VERSION: &str = "1";
const PLAYER_TAGS: [&str; 2] = ["WhitePlayer", "BlackPlayer"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Player {
    Human,
    Ai(Level),
}

impl FromStr for Player {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_lowercase().as_str() {
            "human" => Ok(Self::Human),
            "ai" => Ok(Self::Ai(Level::default())),
            other => {
                let level = other.strip_prefix("ai:").ok_or("a player is human, ai or ai:LEVEL")?;
                level.parse().map(Self::Ai).map_err(|error| error.to_string())
            }
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.write_str("human"),
            Self::Ai(level) => write!(f, "ai:{level}"),
        }
    }
}

impl Player {
    fn name(self) -> String {
        match self {
            Self::Human => "Human".to_owned(),
            Self::Ai(level) => format!("Rookroll ({level})"),
        }
    }

    /// Who plays against this player if nobody is named.
    fn usual_opponent(self) -> Self {
        if self == Self::Human { Self::Ai(Level::Club) } else { Self::Human }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub(super) players: [Player; 2],
    pub(super) seed: u64,
    pub(super) own_dice: bool,
    pub(super) time_control: Option<TimeControl>,
    /// The rolls that the side to move had made when the game was saved.
    pub(super) pending: Vec<Face>,
}

impl Settings {
    pub(super) fn new(args: &Args) -> Self {
        let white = args.white.unwrap_or(Player::Human);
        // `--black human` alone asks for a game between two people.
        let players = [white, args.black.unwrap_or(white.usual_opponent())];
        let seed = args.seed.unwrap_or_else(crate::args::fresh_seed);
        Self { players, seed, own_dice: args.own_dice, time_control: args.clock, pending: Vec::new() }
    }

    /// The settings of a saved game, but for those that the command line gives.
    pub(super) fn resumed(args: &Args, tree: &GameTree) -> anyhow::Result<Self> {
        let (tags, fresh) = (&tree.tags, Self::new(args));
        match tags.get("PlayVersion") {
            Some(VERSION) => {}
            Some(version) => bail!("its PlayVersion is {version}, and this program knows only {VERSION}"),
            // Any other record goes on with a person at the move.
            None if args.white.or(args.black).is_none() && tree[tree.end()].position().turn() == Color::Black => {
                return Ok(Self { players: [fresh.players[1], fresh.players[0]], ..fresh });
            }
            None => return Ok(fresh),
        }
        let player = |given: Option<Player>, index: usize| -> anyhow::Result<Player> {
            Ok(given.or(tag(tags, PLAYER_TAGS[index], str::parse)?).unwrap_or(fresh.players[index]))
        };
        Ok(Self {
            players: [player(args.white, 0)?, player(args.black, 1)?],
            seed: args.seed.or(tag(tags, "Seed", str::parse)?).unwrap_or(fresh.seed),
            own_dice: args.own_dice || tags.get("OwnDice") == Some("1"),
            time_control: args.clock.or(tag(tags, "TimeControl", TimeControl::in_seconds)?),
            pending: tag(tags, "PendingRoll", |rolls| rolls.split(',').map(str::parse).collect())?.unwrap_or_default(),
        })
    }

    pub(super) fn write(&self, tags: &mut Tags) {
        for (color, player) in Color::ALL.into_iter().zip(self.players) {
            // A name that somebody typed in stays.
            let (name_tag, player_tag) = (color.pick("White", "Black"), PLAYER_TAGS[color.index()]);
            let own_name = tags.get(player_tag).and_then(|saved| saved.parse().ok()).map(Player::name);
            if tags.known(name_tag).is_none_or(|name| Some(name) == own_name.as_deref()) {
                tags.set(name_tag, player.name());
            }
            tags.set(player_tag, player.to_string());
        }
        tags.extend([("PlayVersion", VERSION.to_owned()), ("Seed", self.seed.to_string())]);
        tags.extend(self.own_dice.then_some(("OwnDice", "1")));
        tags.extend(self.time_control.map(|control| ("TimeControl", control.to_string())));
    }
}

pub(super) fn write_pending(tags: &mut Tags, rolls: &[Face]) {
    tags.remove("PendingRoll");
    if !rolls.is_empty() {
        tags.set("PendingRoll", rolls.iter().map(ToString::to_string).collect::<Vec<_>>().join(","));
    }
}

fn tag<T, E: fmt::Display>(tags: &Tags, name: &str, read: impl Fn(&str) -> Result<T, E>) -> anyhow::Result<Option<T>> {
    tags.known(name).map(read).transpose().map_err(|error| anyhow!("its {name} tag is wrong: {error}"))
}

/// The date in UTC, as the `Date` tag has it.
pub(super) fn today() -> String {
    date(SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs() / 86_400))
}

fn date(mut days: u64) -> String {
    let (mut year, mut month) = (1970, 1);
    loop {
        let length = match month {
            2 => 28 + u64::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if days < length {
            return format!("{year}.{month:02}.{:02}", days + 1);
        }
        days -= length;
        (year, month) = (year + month / 12, month % 12 + 1);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn dates() {
        assert_eq!([0, 11_016, 20_088].map(super::date), ["1970.01.01", "2000.02.29", "2024.12.31"]);
    }
}
