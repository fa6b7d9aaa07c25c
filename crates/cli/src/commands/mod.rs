//! One module a command. Each has its `Args`, with examples, and a `run`.

mod check;
mod completions;
mod export;
mod man;
mod moves;
mod perft;
mod replay;

use crate::status::Status;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    Replay(replay::Args),
    Check(check::Args),
    Export(export::Args),
    Moves(moves::Args),
    Perft(perft::Args),
    Completions(completions::Args),
    Man(man::Args),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Replay(args) => replay::run(&args),
            Self::Check(args) => check::run(&args),
            Self::Export(args) => export::run(&args),
            Self::Moves(args) => moves::run(&args),
            Self::Perft(args) => perft::run(&args),
            Self::Completions(args) => completions::run(&args),
            Self::Man(args) => man::run(&args),
        }
    }
}
