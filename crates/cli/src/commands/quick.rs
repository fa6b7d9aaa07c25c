//! Reading the arguments without describing every command first, which would take a third of the time to start.

use std::ffi::OsString;

use clap::{Args, Command, FromArgMatches, Parser};

use super::{best, check, explore, export, find, moves, perft, replay, stats};
use crate::Cli;
use crate::data::DataArg;

type Describe = fn(Command) -> Command;

/// The commands that scripts run again and again.
const QUICK: [(&str, Describe); 9] = [
    ("best", best::Args::augment_args),
    ("check", check::Args::augment_args),
    ("explore", explore::Args::augment_args),
    ("export", export::Args::augment_args),
    ("find", find::Args::augment_args),
    ("moves", moves::Args::augment_args),
    ("perft", perft::Args::augment_args),
    ("replay", replay::Args::augment_args),
    ("stats", stats::Args::augment_args),
];

/// As [`Cli::parse_from`], which still gives all help and every complaint.
pub(crate) fn parse(arguments: Vec<OsString>) -> Cli {
    parse_alone(&arguments).unwrap_or_else(|| Cli::parse_from(arguments))
}

fn parse_alone(arguments: &[OsString]) -> Option<Cli> {
    let asked = arguments.get(1)?;
    let (name, describe) = QUICK.into_iter().find(|(name, _)| asked == *name)?;
    let program = DataArg::augment_args(Command::new("rookroll")).subcommand(describe(Command::new(name)));
    Cli::from_arg_matches_mut(&mut program.try_get_matches_from(arguments).ok()?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_alone_is_read_as_it_is_among_all() {
        for line in ["rookroll moves --data here --uci", "rookroll export a.pgn --to csv --elo 2000.. --rows moves"] {
            let arguments: Vec<OsString> = line.split(' ').map(Into::into).collect();
            assert_eq!(format!("{:?}", parse_alone(&arguments).unwrap()), format!("{:?}", Cli::parse_from(arguments)));
        }
    }
}
