//! A player of a match, as the command line names it.

use std::num::{NonZeroU32, NonZeroU64, ParseIntError};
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
        let (player, limit) = split_limit(text)?;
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

/// Takes `:depth 3`, `:nodes 1000` or `:movetime 20` off the end of a player, if one stands there.
fn split_limit(text: &str) -> Result<(&str, LimitArgs), String> {
    let mut limit = LimitArgs::default();
    let Some((player, last)) = text.rsplit_once(':') else { return Ok((text, limit)) };
    let Some((name, number)) = last.split_once([' ', '=']) else { return Ok((text, limit)) };
    let refusal = |_: ParseIntError| format!("{name} takes a whole number of at least 1");
    match name {
        "depth" => limit.depth = Some(number.parse::<NonZeroU32>().map_err(refusal)?.get()),
        "nodes" => limit.nodes = Some(number.parse::<NonZeroU64>().map_err(refusal)?.get()),
        "movetime" => limit.movetime = Some(number.parse::<NonZeroU64>().map_err(refusal)?.get()),
        _ => return Ok((text, limit)),
    }
    Ok((player, limit))
}
