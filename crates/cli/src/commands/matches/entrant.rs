//! A player of a match, as the command line names it.

use std::{fmt, path::Path, str::FromStr};

use rookroll_ai::Level;

use crate::args::LimitArgs;

#[derive(Clone, Debug)]
pub(super) struct Entrant {
    name: String,
    pub(super) kind: Kind,
    pub(super) limit: LimitArgs,
}

#[derive(Clone, Debug)]
pub(super) enum Kind {
    Own(Level),
    /// The program and its arguments.
    Outside(Vec<String>),
}

impl FromStr for Entrant {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let with_limit = text.rsplit_once(':').and_then(|(player, limit)| Some((player, read_limit(limit)?)));
        let (player, limit) = with_limit.unwrap_or((text, LimitArgs::default()));
        let kind = match player.split_once(':') {
            None if player == "ai" => Kind::Own(Level::Full),
            None if player == "human" => {
                return Err("a match is between engines; use `rookroll play` to play yourself".into());
            }
            Some(("ai", level)) => Kind::Own(level.parse::<Level>().map_err(|error| error.to_string())?),
            _ => {
                let command = player.strip_prefix("uci:").unwrap_or(player);
                // A path may hold spaces and backslashes, which a shell would read otherwise.
                let words =
                    if Path::new(command).is_file() { Some(vec![command.to_owned()]) } else { shlex::split(command) };
                Kind::Outside(
                    words
                        .filter(|words| !words.is_empty())
                        .ok_or("the engine's command is empty or has an open quote")?,
                )
            }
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
    let (mut limit, (name, number)) = (LimitArgs::default(), text.split_once([' ', '='])?);
    match name {
        "depth" => limit.depth = Some(number.parse().ok()?),
        "nodes" => limit.nodes = Some(number.parse().ok()?),
        "movetime" => limit.movetime = Some(number.parse().ok()?),
        _ => return None,
    }
    Some(limit)
}

/// Reads `NAME=VALUE`. A line break would start another UCI command.
pub(super) fn option(text: &str) -> Result<(String, String), String> {
    let (name, value) =
        text.split_once('=').filter(|_| !text.contains(char::is_control)).ok_or("expected NAME=VALUE, on one line")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}
