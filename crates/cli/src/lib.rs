//! The `rookroll` program. It holds no rules: each command is a thin layer over the libraries.
//!
//! This library exists so that the tests can build the program for themselves. It is no interface to depend on.

mod args;
mod book;
mod chart;
mod commands;
mod data;
mod date;
mod diagnostics;
mod dialogue;
mod input;
mod interrupt;
mod output;
mod outside;
mod progress;
mod repertoires;
mod rescue;
mod safe_text;
mod select;
mod status;
mod store;
mod tables;
mod thinking;
mod tui;
mod typed_moves;
mod typed_turns;
mod viewer;
mod words;

use std::io::IsTerminal;
use std::process::ExitCode;

use clap::Parser;
use rookroll_ai::uci::lines;

/// Replay, check, review and play chess and Dice Chess.
#[derive(Debug, Parser)]
#[command(name = "rookroll", bin_name = "rookroll", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,

    #[command(flatten)]
    data: data::DataArg,
}

const AFTER_HELP: &str = "\
Examples:
  rookroll replay game.pgn
  rookroll check games.pgn.zst

With no arguments and no terminal, as a chess GUI starts it, the program is a UCI engine.

Exit status: 0 on success, 1 if some game in the input is faulty, 2 if the command could not run.";

#[doc(hidden)]
#[must_use]
pub fn main() -> ExitCode {
    // Many chess GUIs and bots cannot pass an argument.
    let is_engine = std::env::args_os().len() == 1 && !std::io::stdin().is_terminal();
    let arguments = args::with_dice_rule(std::env::args_os().collect());
    let cli = if is_engine { Cli::parse_from(["rookroll", "uci"]) } else { Cli::parse_from(arguments) };
    cli.data.apply();
    let result = cli.command.run();
    interrupt::wait_if_ending();
    status::exit_code(result)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn every_command_has_an_example() {
        let cli = super::Cli::command();
        for command in cli.get_subcommands() {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(help.contains(&format!("rookroll {}", command.get_name())), "{}", command.get_name());
        }
        cli.debug_assert();
    }
}
