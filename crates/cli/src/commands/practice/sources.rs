//! The files and filters of `practice` and `repertoire add`, in which `--color` needs no player.

use clap::error::ErrorKind;
use clap::{ArgMatches, Command};
use rookroll_core::Color;
use rookroll_notation::Tags;
use rookroll_query::{Header, PlayerName};

use crate::select::GamesArgs;
use crate::typed_moves;

const COLOR_HELP: &str =
    "Your side in a repertoire: white or black [default: its Orientation, or what its lines suggest]";

#[derive(Debug)]
pub(crate) struct Sources {
    pub(crate) games: GamesArgs,
    /// `--color`, where no player is named.
    pub(crate) color: Option<Color>,
}

impl clap::Args for Sources {
    fn augment_args(command: Command) -> Command {
        GamesArgs::augment_args(command)
            .mut_arg("files", |arg| arg.required(false))
            .mut_arg("color", |arg| arg.help(COLOR_HELP).help_heading(None))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Sources {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut matches = matches.clone();
        let has_player = ["player", "white", "black"].into_iter().any(|name| matches.contains_id(name));
        let typed = if has_player { None } else { matches.remove_many::<String>("color").and_then(Iterator::last) };
        let refusal = |typed| format!("invalid value {typed:?} for --color: expected white or black");
        let side = |typed: String| {
            typed_moves::side(&typed).ok_or(clap::Error::raw(ErrorKind::ValueValidation, refusal(typed)))
        };
        Ok(Self { color: typed.map(side).transpose()?, games: GamesArgs::from_arg_matches(&matches)? })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}

/// The side of the player whom the filters name, or else of an account that is read.
pub(crate) fn own_side(games: &GamesArgs, tags: &Tags) -> Option<Color> {
    let header = Header::from(tags);
    let accounts = games.account_names();
    games.filter().side_of_player(&header).or_else(|| PlayerName::side_of_any(&accounts, header.players()))
}
