//! The `rookroll` program. It holds no rules: each command is a thin layer over the libraries.
//!
//! This library exists so that the tests and the Python package can hold the program. It is no interface to depend on.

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
mod source;
mod status;
mod store;
mod tables;
mod thinking;
mod tui;
mod typed_moves;
mod typed_turns;
mod viewer;
#[cfg(any(windows, test))]
mod wildcards;
mod words;

use std::ffi::OsString;
use std::io::IsTerminal;
use std::process::ExitCode;
use std::thread;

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

/// What Linux and macOS give the main thread. Windows gives it an eighth of that.
const STACK_BYTES: usize = 8 << 20;

#[doc(hidden)]
#[must_use]
pub fn main() -> ExitCode {
    run(std::env::args_os().collect()).into()
}

/// Runs a command line, whose first word is the program, and gives the exit status. A process may do so only once.
#[doc(hidden)]
#[must_use]
pub fn run(arguments: Vec<OsString>) -> u8 {
    if !cfg!(windows) {
        return run_here(arguments);
    }
    match thread::Builder::new().stack_size(STACK_BYTES).spawn(|| run_here(arguments)) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => status::exit_code(Err(error.into())),
    }
}

fn run_here(arguments: Vec<OsString>) -> u8 {
    rookroll_files::allow_many_open_files();
    // Many chess GUIs and bots cannot pass an argument.
    let is_engine = arguments.len() == 1 && !std::io::stdin().is_terminal();
    let arguments = args::with_dice_rule(arguments);
    #[cfg(windows)]
    let arguments = wildcards::expand(arguments);
    let cli = if is_engine { Cli::parse_from(["rookroll", "uci"]) } else { commands::parse(arguments) };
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
