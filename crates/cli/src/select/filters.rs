//! The filters as options.

use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command};
use rookroll_query::{Filter, FilterError};

use crate::source::Source;

/// An option for each of [`Filter::KINDS`].
#[derive(Clone, Debug, Default)]
pub(super) struct FilterArgs(pub(super) Filter);

impl clap::Args for FilterArgs {
    fn augment_args(command: Command) -> Command {
        command.args(Filter::KINDS.iter().map(|kind| {
            let help = match kind.value {
                "TEXT" | "COLOR" | "R" | "S" | "FEN" => kind.help.to_owned(),
                _ => format!("{}, such as {}", kind.help, kind.example),
            };
            Arg::new(kind.name)
                .long(kind.name)
                .aliases((kind.name == "color").then_some("colour"))
                .value_name(kind.value)
                .action(ArgAction::Append)
                .help(help)
                .help_heading("Filters (a game must pass all; either end of a range may be left out)")
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for FilterArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let pairs = Filter::KINDS.iter().flat_map(|kind| {
            matches.get_many::<String>(kind.name).into_iter().flatten().map(|value| (kind.name, value.as_str()))
        });
        let mut pairs: Vec<(&str, &str)> = pairs.collect();
        let files = matches.try_get_many::<PathBuf>("files").ok().flatten();
        let account = files.and_then(owner_of).filter(|_| lacks_player(&pairs));
        pairs.extend(account.as_deref().map(|name| ("player", name)));
        Filter::from_pairs(pairs).map(Self).map_err(|error| {
            let message = match error {
                FilterError::Value { name, value, cause, example } => {
                    format!("invalid value {value:?} for --{name}: {cause}\n\n  example: --{name} {example}")
                }
                _ => error.to_string(),
            };
            clap::Error::raw(ErrorKind::ValueValidation, message)
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}

/// Whether the filters speak of a player without naming one.
fn lacks_player(pairs: &[(&str, &str)]) -> bool {
    let is_own_result = |value: &str| ["win", "loss"].iter().any(|own| own.eq_ignore_ascii_case(value.trim()));
    let speaks_of_one =
        pairs.iter().any(|&(name, value)| name == "color" || (name == "result" && is_own_result(value)));
    speaks_of_one && !pairs.iter().any(|(name, _)| ["player", "white", "black"].contains(name))
}

/// The user's name, if every input is an account of that name.
pub(super) fn owner_of<'a>(files: impl Iterator<Item = &'a PathBuf>) -> Option<String> {
    let mut names = files.map(|path| Some(Source::of(path)?.account()?.name().to_lowercase()));
    let first = names.next()??;
    names.all(|name| name.as_ref() == Some(&first)).then_some(first)
}
