//! A player of a match, as the command line names it.

use std::{fmt, str::FromStr};

use rookroll_ai::Strength;
use rookroll_ai::uci::Settings;

use crate::args::LimitArgs;
use crate::outside;

#[derive(Clone, Debug)]
pub(super) struct Entrant {
    name: String,
    pub(super) kind: Kind,
    pub(super) limit: LimitArgs,
}

#[derive(Clone, Debug)]
pub(super) enum Kind {
    Own(Strength),
    Random,
    Outside(Settings),
}

/// The two players of one match.
#[derive(Clone, Copy)]
pub(super) struct Pairing<'a> {
    pub(super) first: &'a Entrant,
    pub(super) second: &'a Entrant,
}

/// Numbers the players that have the same name, so that a table and its games tell them apart.
pub(super) fn tell_apart(entrants: &mut [Entrant]) {
    let names: Vec<String> = entrants.iter().map(Entrant::to_string).collect();
    for (index, entrant) in entrants.iter_mut().enumerate() {
        if names.iter().filter(|&name| *name == names[index]).count() > 1 {
            entrant.name += &format!(" #{}", index + 1);
        }
    }
}

impl FromStr for Entrant {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let with_limit = text.rsplit_once(':').and_then(|(player, limit)| Some((player, read_limit(limit)?)));
        let (player, limit) = with_limit.unwrap_or((text, LimitArgs::default()));
        let kind = match player.split_once(':') {
            None if player == "ai" => Kind::Own(Strength::default()),
            None if player == "random" => Kind::Random,
            None if player == "human" => {
                return Err("a match is between engines; use `rookroll play` to play yourself".into());
            }
            Some(("ai", strength)) => Kind::Own(strength.parse::<Strength>().map_err(|error| error.to_string())?),
            _ => Kind::Outside(outside::command(player)?),
        };
        Ok(Self { name: text.to_owned(), kind, limit })
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

/// Reads `depth 3`, `nodes 1000` or `movetime 20`.
fn read_limit(text: &str) -> Option<LimitArgs> {
    let mut limit = LimitArgs::default();
    let (name, number) = text.split_once([' ', '='])?;
    match name {
        "depth" => limit.depth = Some(number.parse().ok()?),
        "nodes" => limit.nodes = Some(number.parse().ok()?),
        "movetime" => limit.movetime = Some(number.parse().ok()?),
        _ => return None,
    }
    Some(limit)
}
